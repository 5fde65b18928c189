"""What a deck is."""

from enum import StrEnum

from msgspec import Struct

from wavelength.errors import UserError
from wavelength.language import _


class Problem(StrEnum):
    """The kind of a `DeckError`. The phone page has its own words for each, in every language."""

    UNUSABLE = "unusable"  # for any other reason
    NO_CARDS = "no-cards"
    NOT_TEXT = "not-text"
    UNCLEAR = "unclear"
    NO_FONT = "no-font"
    NEWER = "newer"
    TOO_LARGE = "too-large"
    TOO_MANY = "too-many"
    BACKUP_TOO_LARGE = "backup-too-large"
    BAD_NAME = "bad-name"
    NAME_TAKEN = "name-taken"
    GONE = "gone"
    STORAGE = "storage"
    SLOW = "slow"


class DeckError(UserError):
    """A deck that cannot be used.

    `cause` is in plain words, and `brief` in the few that the display holds. If a choice would
    settle it, `option` names that choice, and the whole message says how to give it.
    """

    def __init__(
        self,
        cause: str,
        brief: str | None = None,
        *,
        problem: Problem = Problem.UNUSABLE,
        option: str = "",
        example: str = "",
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.brief = brief or _("The file is not a deck")
        self.problem = problem
        self.option = option
        self.example = example
        self.file = ""

    def __str__(self) -> str:
        message = f"{self.file}: {self.cause}" if self.file else self.cause
        if self.option == "replace":
            return f"{message} Give another --name, or --replace."
        if self.option:
            return f"{message} Choose with --{self.option}, as in: --{self.option} {self.example}"
        return message


class Spectrum(Struct, frozen=True, omit_defaults=True):
    """Two opposite ends."""

    left: str
    right: str
    is_own: bool = False  # dealt from a user's deck, so it is never translated


# Two sides; the last card of a deck with an odd number of spectra has one.
Card = tuple[Spectrum, ...]


class Deck(Struct, frozen=True):
    """Spectra in order. Each two make a card."""

    spectra: tuple[Spectrum, ...]
    warnings: tuple[str, ...] = ()
    rows_left_out: int = 0
    words_in_doubt: tuple[str, ...] = ()  # those that depend on a guess at the code page

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(self.spectra[first : first + 2] for first in range(0, len(self.spectra), 2))
