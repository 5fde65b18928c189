"""Calibration, one part at a time. It asks only for what no sensor can tell.

The needle is turned to its stops and aimed at the ticks between them. The wheel's sensor is mapped
by the stepper, and the needle is then aimed at the target, which gives the wheel's zero, its
direction and its gears' runout. The aims go on until the result is sure enough: see `aims.py`.
"""

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.maintenance.aiming import Aimer, sights
from wavelength.app.needles.homing import SHORT_OF_CALIBRATED_DEG, home_dial
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message, Progress
from wavelength.drivers.buttons import Button
from wavelength.game.geometry import TARGET_SPACING_DEG, TICK_COUNT, turn_between
from wavelength.language import N_, _
from wavelength.mechanism.aims import ENCODER, GEARS, SENSOR, Aim, Fit, fit_targets, fit_ticks
from wavelength.mechanism.assembly import DIAL_MISALIGNED, Mechanism
from wavelength.mechanism.calibration import (
    Calibration,
    DialCalibration,
    Part,
    WheelCalibration,
    dial_setup,
)
from wavelength.mechanism.curve import Curve, fit_curve
from wavelength.mechanism.screen_ends import find_screen_ends
from wavelength.mechanism.survey import survey_motor
from wavelength.mechanism.wheel import Wheel
from wavelength.troubles import Fault, Trouble

HEADERS = {
    Part.SCREEN: N_("Calibrate screen"),
    Part.DIAL: N_("Calibrate dial"),
    Part.WHEEL: N_("Calibrate wheel"),
}
CURES = {
    Part.SCREEN: (),
    Part.DIAL: DIAL_MISALIGNED,
    Part.WHEEL: (Trouble.WHEEL_OFFSET,),
}
# Standard errors. Together they put 1.5° between needle and target over four of them away.
DIAL_ERROR_DEG, WHEEL_ERROR_DEG = 0.21, 0.23
MIN_LAPS, MAX_LAPS = 2, 24  # of five aims each
LAST_LAP_ERROR_DEG = 0.3  # by then more aims gain little, so this will do
MAX_SCATTER_DEG = 2.5  # with more, nobody is aiming
SHORTEST_SWEEP_DEG = 10.0
SAME_TRAVEL = 0.025  # as a share; more than the stops can flex
ASTRAY_DEG = 1.5
TELLING_TURN_DEG = 30.0  # a quarter or half turn would look the same either way


class Calibrator(Struct):
    """Guides a person through the calibration of one part."""

    console: Console
    mechanism: Mechanism
    part: Part
    trusts_dial: bool = False  # it has just been calibrated

    async def run(self) -> None:
        """Calibrates the part and uses the result. On Fault or MenuPressed the old one stays."""
        measure = {Part.SCREEN: self._screen, Part.DIAL: self._dial, Part.WHEEL: self._wheel}
        try:
            self._refuse_floating_dir()
            calibration = await measure[self.part]()
            self._refuse_floating_dir()
        except (Fault, MenuPressed):
            self.mechanism.use(self.mechanism.calibration)  # restores the encoder's scale
            await self._tidy_up(_("Stopping…"))
            self._refuse_floating_dir()  # it makes nonsense of every other measurement
            raise
        self.mechanism.use(calibration)
        self.mechanism.trust_again(*CURES[self.part])
        await self._tidy_up(_("Done"))

    def _refuse_floating_dir(self) -> None:
        needed = {Part.DIAL: [Trouble.DIAL_DIR], Part.WHEEL: [Trouble.DIAL_DIR, Trouble.WHEEL_DIR]}
        for trouble in needed.get(self.part, ()):
            if trouble in self.mechanism.distrusted:
                raise Fault(trouble)

    async def _tidy_up(self, title: str) -> None:
        if self.part is not Part.DIAL:  # a box whose screen is broken can still calibrate its dial
            self._show(Message(title))
            await self.mechanism.screen.try_to_shut()

    @property
    def _header(self) -> str:
        return _(HEADERS[self.part])

    def _show(self, body: Message | Progress) -> None:
        self.console.show(Page(Prompt.CALIBRATING, self._header, body))

    async def _screen(self) -> Calibration:
        self._show(Message(_("Finding its ends…")))
        ends = await find_screen_ends(self.mechanism.screen, self.mechanism.nominal_ends)
        return replace(self.mechanism.calibration, screen=ends)

    async def _dial(self) -> Calibration:
        settings, encoder = self.mechanism.settings, self.mechanism.dial_encoder
        window_deg = settings.geometry.window_deg
        if encoder.sensor:
            self._show(Message(_("Measuring…")))
            await encoder.sensor.survey()
        travel_deg = await self._home_and_scale(window_deg)
        curve = await self._aim_at_ticks()
        if not encoder.sensor and encoder.measure_sweep()() - travel_deg > SHORT_OF_CALIBRATED_DEG:
            raise Fault(Trouble.DIAL_MISFIT)  # the sweep had stopped short, so its zero was wrong
        travel_deg = min(travel_deg, window_deg)  # a hard push flexes the stops
        dial = DialCalibration(
            settings.dial.kind, window_deg, curve, travel_deg, encoder.scale, dial_setup(settings)
        )
        return replace(self.mechanism.calibration, dial=dial)

    async def _aim_at_ticks(self) -> Curve:
        """Asks for aims until it can return the curve from the raw angle to the needle's."""
        encoder = self.mechanism.dial_encoder
        ticks_deg = self.mechanism.settings.geometry.ticks_deg
        aimer = Aimer(self.console, encoder, self._header)
        aims: list[Aim] = []
        for lap in range(1, MAX_LAPS + 1):
            # The stops are the same every time, so they are met on the first two laps only.
            ticks = range(1, TICK_COUNT + 1) if lap <= MIN_LAPS else range(2, TICK_COUNT)
            for tick in ticks:
                is_at_stop = tick in (1, TICK_COUNT)
                aims.append(Aim(await aimer.at_tick(tick), ticks_deg[tick - 1], is_at_stop))
            fit = fit_ticks(aims, SENSOR if encoder.sensor else ENCODER)
            if self._is_sure(fit, DIAL_ERROR_DEG, lap, aimer):
                return fit.curve
        raise Fault(Trouble.DIAL_MISFIT)

    async def _home_and_scale(self, window_deg: float) -> float:
        """Homes an encoder, and scales it so that its travel is the window. Returns that travel."""
        encoder = self.mechanism.dial_encoder
        encoder.scale = 1.0
        encoder.forget_home()
        if encoder.is_homed:
            return window_deg
        request = Message(_("Turn the dial"), (_("to both ends"),))
        page = Page(Prompt.SWEEP_DIAL, self._header, request, _("Then press OK"))

        def watched() -> Page:
            encoder.try_homing(SHORTEST_SWEEP_DEG)
            return page

        await self.console.ask(watched, Button.OK)
        if (travel_deg := encoder.measure_sweep()()) < SHORTEST_SWEEP_DEG:
            raise Fault(Trouble.DIAL_STILL)
        await self.console.ask(page, until=lambda: bool(encoder.try_homing(SHORTEST_SWEEP_DEG)))
        if abs(travel_deg / window_deg - 1) > SAME_TRAVEL:
            encoder.scale = window_deg / travel_deg
        return travel_deg * encoder.scale

    async def _wheel(self) -> Calibration:
        mechanism = self.mechanism
        window_deg = mechanism.settings.geometry.window_deg
        await self._check_dial()

        def on_progress(share: float) -> None:
            self.console.heed_menu()
            self._show(Progress(_("Measuring…"), share))

        on_progress(0)
        await mechanism.screen.open()
        survey = await survey_motor(mechanism.stepper, mechanism.wheel_sensor, on_progress)
        # Until it is aimed at, this wheel's angle is the motor's.
        rough = WheelCalibration(
            window_deg,
            survey.curve,
            step_direction=1,
            steps_per_turn=survey.steps_per_turn,
            backlash_deg=survey.backlash_deg,
            top_steps_per_s=survey.top_steps_per_s,
            gain=mechanism.wheel_sensor.gain(),
        )
        wheel = Wheel(mechanism.stepper, mechanism.wheel_sensor, rough, rough.safe_steps_per_s)
        gears = await self._aim_at_targets(wheel)
        points = [(raw, gears.true_deg(motor_deg)) for raw, motor_deg in survey.points]
        calibration = replace(
            rough,
            curve=fit_curve(points),
            step_direction=gears.direction,
            runout=_runout(gears),
        )
        return replace(mechanism.calibration, wheel=calibration, speed_limit=None)

    async def _check_dial(self) -> None:
        """Raises Fault if the dial's magnet has turned, as the wheel would inherit that error."""
        dial = self.mechanism.dial
        await home_dial(self.console, dial, self._header)
        if self.trusts_dial:
            return
        aimer = Aimer(self.console, dial.encoder, self._header)
        if await aimer.off_the_stops(dial, ASTRAY_DEG) >= ASTRAY_DEG:
            self.mechanism.distrust(Trouble.DIAL_OFFSET)
            raise Fault(Trouble.DIAL_OFFSET)

    async def _aim_at_targets(self, wheel: Wheel) -> Curve:
        """Asks for aims until it can return the curve from the motor's angle to the true one."""
        dial = self.mechanism.dial
        window_deg = self.mechanism.settings.geometry.window_deg
        aimer = Aimer(self.console, dial.encoder, self._header)
        aims: list[Aim] = []

        async def aim_after(turn_deg: float) -> None:
            async with wheel.stepper.powered():
                await wheel.approach(await wheel.angle() + turn_deg)
            needle_deg = dial.angle_of(await aimer.at_target(wheel))
            aims.append(Aim(await wheel.angle(), needle_deg))

        await aim_after(0)
        await aim_after(TELLING_TURN_DEG)
        fit = fit_targets(aims, window_deg)
        for lap in range(1, MAX_LAPS + 1):
            for sight_deg in sights(window_deg):
                goal_deg = sight_deg + lap * TARGET_SPACING_DEG  # each target has every other lap
                here_deg = fit.curve.true_deg(aims[-1].raw_deg)
                await aim_after(fit.curve.direction * turn_between(here_deg, goal_deg))
            fit = _same_way_round(fit_targets(aims, window_deg), fit)
            if self._is_sure(fit, WHEEL_ERROR_DEG, lap, aimer):
                return fit.curve
        raise Fault(Trouble.WHEEL_MISFIT)

    def _is_sure(self, fit: Fit, error_deg: float, laps: int, aimer: Aimer) -> bool:
        """Whether the aims so far will do, and if not, shows how far they have got.

        Raises Fault if more would not help.
        """
        self._refuse_floating_dir()
        if laps >= MIN_LAPS and (fit.scatter_deg > MAX_SCATTER_DEG or fit.blunders > laps + 1):
            raise Fault(Trouble.DIAL_MISFIT if self.part is Part.DIAL else Trouble.WHEEL_MISFIT)
        share = min((error_deg / fit.error_deg) ** 2, laps / MIN_LAPS)
        aimer.header = f"{self._header} {share:.0%}"
        return share >= 1 or (laps == MAX_LAPS and fit.error_deg < LAST_LAP_ERROR_DEG)


def _same_way_round(fit: Fit, earlier: Fit) -> Fit:
    """Turns a fit by half a turn if need be, so that it follows the same target as before."""
    if abs(turn_between(earlier.curve.true_deg(0), fit.curve.true_deg(0))) <= 90:
        return fit
    offset_deg, *harmonics = fit.curve.weights
    weights = offset_deg + TARGET_SPACING_DEG, *harmonics
    return replace(fit, curve=replace(fit.curve, weights=weights))


def _runout(gears: Curve) -> Curve:
    """The gears' wobble, as a function of the true angle rather than the motor's."""
    angles = [(gears.true_deg(motor), gears.wobble_deg(motor)) for motor in range(0, 360, 30)]
    return fit_curve([(true, true + wobble) for true, wobble in angles], GEARS, noise_deg=0.01)
