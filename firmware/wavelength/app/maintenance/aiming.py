"""Asks a person to put the needle on a tick or on the target, and reads where they put it."""

from msgspec import Struct

from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import STEP
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.buttons import Button
from wavelength.drivers.dial_encoder import DialEncoder
from wavelength.game.geometry import TARGET_SPACING_DEG, TICK_COUNT
from wavelength.language import _
from wavelength.mechanism.dial import Dial
from wavelength.mechanism.wheel import Wheel
from wavelength.troubles import Fault, Trouble

NEXT_SIGHT_DEG = 40.0
FROM_THE_END_DEG = 4.0
WHOLE_TRAVEL = 0.95  # of the window, as a sensor that has turned may see it


def sights(window_deg: float) -> list[float]:
    """Where to put the wheel for five aims at the target.

    Most are at the ends. There the needle is known best, by its stops, and parallax from one side
    is least. One is in the middle, which shows how large that parallax is.
    """
    left, right = FROM_THE_END_DEG, window_deg - FROM_THE_END_DEG - TARGET_SPACING_DEG
    return [left, right, left, right, window_deg / 2]


class Aimer(Struct):
    """An aim gives the dial's raw angle. Each method may raise Fault or MenuPressed."""

    console: Console
    encoder: DialEncoder
    header: str

    async def at_tick(self, tick: int) -> float:
        """Asks for the needle on a tick, and returns the raw angle. The outer two are stops."""
        request = Message(
            _("Aim at tick {number}").format(number=tick), (_("Count from the left"),)
        )
        footer = _("Press OK when it is exact")
        if tick in (1, TICK_COUNT):
            way = _("Turn fully left") if tick == 1 else _("Turn fully right")
            request, footer = Message(way, (_("until the dial stops"),)), _("Then press OK")
        page = Page(Prompt.AIM_NEEDLE, self.header, request, footer, number=tick)
        await self.console.ask(page, Button.OK)
        return await self.encoder.read()

    async def off_the_stops(self, dial: Dial, limit_deg: float) -> float:
        """How far the dial is out at an end stop. If that is over the limit, it tries the other.

        Only a dial that has been from one to the other is blamed: an early OK is no fault.
        """
        left_deg = dial.angle_of(await self.at_tick(1))
        if abs(left_deg) < limit_deg:
            return abs(left_deg)
        right_deg = dial.angle_of(await self.at_tick(TICK_COUNT))
        window_deg = dial.calibration.window_deg
        off_deg = abs(right_deg - window_deg)
        if off_deg < limit_deg:
            return off_deg
        if abs(right_deg - left_deg) < WHOLE_TRAVEL * window_deg:
            raise Fault(Trouble.DIAL_STILL)
        return off_deg

    async def at_target(self, wheel: Wheel) -> float:
        """Asks for the needle on the centre line, which an arrow can bring into view."""
        request = Message(_("Aim at the 4"), (_("Tip on its centre line"),))
        while True:
            page = Page(Prompt.AIM_TARGET, self.header, request, _("Then OK.  Can't see it? ▶"))
            if await self.console.ask(page, Button.OK, *STEP) is Button.OK:
                return await self.encoder.read()
            async with wheel.stepper.powered():
                await wheel.turn(wheel.steps_in(NEXT_SIGHT_DEG))
