"""What a server must supply for each page that it links to."""

from typing import Any, Protocol, TypeVar

from msgspec import Struct

Command = TypeVar("Command", contravariant=True)
View = dict[str, Any]


class Frame(Struct, frozen=True):
    """What a page is to show. Each key of `secret` replaces that of `public` while it is fresh."""

    public: View
    secret: View


class Host(Protocol[Command]):
    """The server's side of one page: it supplies what to show, and carries out commands."""

    def introduction(self) -> View:
        """Returns what never changes while the server runs."""

    def frame(self) -> Frame:
        """Returns what the page is to show now. A public key that is left out keeps its value."""

    def cost(self, command: Command) -> int:
        """Returns how many messages of the page's allowance a command uses up."""

    def obey(self, command: Command) -> None:
        """Carries out a fresh command."""

    def confirm(self, time: float) -> None:
        """Notes that every command from before this time has arrived and been obeyed."""

    def let_go(self) -> None:
        """Releases whatever the page holds, since it is gone or has fallen behind."""
