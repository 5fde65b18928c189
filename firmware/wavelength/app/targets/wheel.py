"""A target on the wheel, behind the screen, guarded against drift."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.state.round import Round
from wavelength.app.targets.keeper import REVEAL_S, OnView, TargetInDoubt
from wavelength.app.targets.look import Look
from wavelength.game.drift import MAX_DRAG_DEG, has_drifted, is_fair_target
from wavelength.game.secrecy import Mishap
from wavelength.mechanism.assembly import Mechanism
from wavelength.mechanism.calibration import Part
from wavelength.mechanism.spin import spin
from wavelength.troubles import Fault, Trouble

# An SD card that cannot be written may hold a target that has since been shown, and may work again
# after a reboot. So the wheel is parked half a turn from that target, where a spin cannot bring it
# near again, and a reboot finds it there.
PARKED_WITHIN_DEG = 10.0
STALE_FROM_DEG = 60.0  # more than any knock


class WheelTarget(Struct):
    """The `Keeper` of a whole box. The screen's switches tell whether its target has shown."""

    mechanism: Mechanism
    random: Random

    async def place(self, *, screen_drags: bool) -> float:
        if screen_drags:
            raise Fault(Trouble.DRAG)
        return await spin(self.mechanism.wheel, self.mechanism.settings.geometry, self.random)

    def window(self, wheel_deg: float) -> None:
        """The wheel is its own picture."""

    def shows_far_end(self, centre_deg: float) -> bool:
        return self.mechanism.settings.geometry.shows_far_end(centre_deg)

    async def make_ready(self, round_: Round, *, is_first: bool) -> Round:
        guard = self.mechanism.drift_guard
        if not is_first:
            return round_.noting(driven_back=await guard.restore(round_.wheel_deg))
        if has_drifted(round_.wheel_deg, await guard.angle(), MAX_DRAG_DEG):
            raise TargetInDoubt(Mishap.MOVED, round_)
        return round_

    async def show(self, round_: Round, look: Look, *, is_first: bool) -> Round:
        guard = self.mechanism.drift_guard.in_a_hurry()
        opening = await guard.open_screen(is_called_off=look.is_let_go)
        round_ = round_.noting(dragged=opening.dragged)
        if look.is_let_go():
            return round_
        if not is_first:
            round_ = round_.noting(driven_back=await guard.restore(round_.wheel_deg))
            look.begin()
            await look.wait_for_end()
            return round_
        geometry = self.mechanism.settings.geometry
        is_fair = is_fair_target(geometry, round_.wheel_deg, opening.wheel_deg)
        if not is_fair or guard.wheel.may_be_mirrored(round_.wheel_deg):
            raise TargetInDoubt(Mishap.MOVED, round_)
        look.begin()
        seen_deg = opening.wheel_deg
        is_looking = True
        while is_looking:
            is_looking = await look.goes_on()
            if await guard.has_left(seen_deg):
                if await guard.has_left(round_.wheel_deg):
                    raise TargetInDoubt(Mishap.MOVED, round_)
                seen_deg = round_.wheel_deg  # it was measured as it rocked, and is back
        return replace(round_, wheel_deg=seen_deg)

    async def reveal(self, round_: Round, on_view: OnView) -> Round:
        on_view(0.0)
        guard = self.mechanism.drift_guard
        round_ = round_.noting(dragged=(await guard.open_screen(REVEAL_S)).dragged)
        return round_.noting(driven_back=await guard.restore(round_.wheel_deg))

    @property
    def has_shown(self) -> bool:
        return self.mechanism.screen.switches.has_shown

    async def wait_until_sure(self) -> None:
        await self.mechanism.screen.switches.wait_until_known()

    async def hide(self, stale_deg: float | None) -> None:
        """Shuts the screen. If the wheel cannot be parked it stays open, which marks it too."""
        if stale_deg is not None:
            await self.mechanism.wheel.place(stale_deg + 180, PARKED_WITHIN_DEG)
        await self.mechanism.screen.shut()
        self.mechanism.screen.switches.watch_anew()

    def is_marked_as_stale(self, wheel_deg: float) -> bool:
        if Part.WHEEL in self.mechanism.uncalibrated:
            return False
        here_deg = self.mechanism.wheel.glance()
        return here_deg is not None and has_drifted(wheel_deg, here_deg, STALE_FROM_DEG)
