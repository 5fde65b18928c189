"""A target that is only a number, and is drawn on the display while it may be seen."""

import asyncio
from random import Random

from msgspec import Struct

from wavelength.app.state.round import Round
from wavelength.app.targets.keeper import REVEAL_S, OnView, TargetInDoubt
from wavelength.app.targets.look import Look
from wavelength.display.layout import Window
from wavelength.drivers.clock import now, sleep_until
from wavelength.drivers.display_panel import DisplayPanel
from wavelength.game.geometry import Geometry
from wavelength.game.secrecy import Mishap

SPIN_S = 0.8  # so that a press of SPIN is seen to do something
SWEEP_FRAMES = 30
LINGER_S = 1.2


class DrawnTarget(Struct):
    """A `Keeper` for a box with no working wheel. Nothing can move its target, or uncover it."""

    geometry: Geometry
    random: Random
    display: DisplayPanel
    has_shown = False

    async def place(self, *, screen_drags: bool) -> float:
        await asyncio.sleep(SPIN_S)
        return self.random.uniform(*self.geometry.draw_range_deg)

    def window(self, wheel_deg: float) -> Window:
        return Window(self.geometry, self.geometry.nearest_centre(wheel_deg))

    def shows_far_end(self, centre_deg: float) -> bool:
        return False

    async def make_ready(self, round_: Round, *, is_first: bool) -> Round:
        return round_

    async def show(self, round_: Round, look: Look, *, is_first: bool) -> Round:
        self.display.refresh()  # interference may have mirrored it
        had_display = self.display.is_connected
        look.begin()
        await look.wait_for_end()
        look.end()
        if not (had_display and self.display.is_connected):
            raise TargetInDoubt(Mishap.BROKEN_OFF, round_)  # it never showed, or is frozen there
        return round_

    async def reveal(self, round_: Round, on_view: OnView) -> Round:
        started = now()
        for frame in range(SWEEP_FRAMES + 1):
            await sleep_until(started + REVEAL_S * frame / SWEEP_FRAMES)
            on_view(frame / SWEEP_FRAMES)
        await asyncio.sleep(LINGER_S)
        return round_

    async def wait_until_sure(self) -> None:
        """There is no screen to watch."""

    async def hide(self, stale_deg: float | None) -> None:
        """The next page hides it."""

    def is_marked_as_stale(self, wheel_deg: float) -> bool:
        return False
