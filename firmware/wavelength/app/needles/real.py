"""The needle on the face, which the dial turns."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from wavelength.app.needles.homing import home_dial
from wavelength.app.ui.console import Console
from wavelength.app.ui.prompts import Page
from wavelength.display.layout import Header
from wavelength.drivers.buttons import Button
from wavelength.mechanism.dial import Dial


class RealNeedle(Struct):
    """The `Needle` of a whole box."""

    console: Console
    dial: Dial
    least_move_deg: float = 1.0
    buttons: tuple[Button, ...] = ()

    async def make_ready(self, header: Header) -> None:
        await home_dial(self.console, self.dial, header, is_lost=True, may_give_up=True)

    async def wait_for_ok(self, page: Callable[[], Page]) -> bool:
        await self.console.ask(page, Button.OK)
        return self.dial.encoder.is_homed

    def follow(self) -> None:
        """It moves by itself."""

    def glance(self) -> float | None:
        return self.dial.glance()

    async def angle(self) -> float:
        return await self.dial.angle()

    def can_be_seen(self) -> bool:
        return True

    def angle_to_save(self) -> None:
        """It stays where it is."""

    def window(self, angles_deg: Iterable[float | None]) -> None:
        """It is its own picture."""
