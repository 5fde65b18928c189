"""The lists that offer the maintenance jobs on the box, and the pages that tell their results."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wavelength import VERSION
from wavelength.app.maintenance.jobs import Maintenance
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import Action, Actions, choose, choose_action, notice, tell
from wavelength.app.ui.prompts import Prompt
from wavelength.display.layout import Message
from wavelength.language import N_, _
from wavelength.mechanism.assembly import DIAL_MISALIGNED, Mechanism
from wavelength.mechanism.calibration import Part, parts_of
from wavelength.troubles import Fault, Trouble

RECALIBRATE = {
    Part.SCREEN: N_("Recalibrate screen"),
    Part.DIAL: N_("Recalibrate dial"),
    Part.WHEEL: N_("Recalibrate wheel"),
}
SCREEN_TROUBLES = {Trouble.SCREEN_NOT_OPEN, Trouble.SCREEN_NOT_SHUT, Trouble.SCREEN_BETWEEN}
CURED_BY_CALIBRATING = {
    Part.SCREEN: SCREEN_TROUBLES,
    Part.DIAL: {*DIAL_MISALIGNED, Trouble.DIAL_CHANGED},
    Part.WHEEL: {Trouble.REVERSED, Trouble.BACKLASH, Trouble.WHEEL_OFFSET, Trouble.GEARBOX},
}
FOUND_BY_WIRING_CHECK = {
    *(Trouble.WHEEL_SENSOR, Trouble.DIAL_SENSOR, Trouble.WHEEL_DEAD, Trouble.COILS_SWAPPED),
    *(Trouble.SWITCH_STUCK, Trouble.SERVO, Trouble.WHEEL_DIR, Trouble.DIAL_DIR, *SCREEN_TROUBLES),
}
FOUND_BY_ALIGNMENT_CHECK = {*DIAL_MISALIGNED, Trouble.WHEEL_OFFSET}


class JobFailed(Fault):
    """A fault in a job that OK on the fault's page starts again."""

    def __init__(self, fault: Fault, retry: Action) -> None:
        super().__init__(fault.trouble)
        self.retry = retry


class Upkeep(Struct):
    """Maintenance for someone at the box, with no terminal."""

    console: Console
    mechanism: Mechanism
    jobs: Maintenance

    async def open_menu(self) -> None:
        entries = {
            **self.basic_jobs(),
            **self._alignment_check(),
            **self._recalibrations(parts_of(self.mechanism.settings)),
        }
        title = _("Upkeep") + f"  {VERSION}"
        job = await choose_action(self.console, Prompt.UPKEEP, title, entries)
        await job()

    def basic_jobs(self) -> Actions:
        """The entries that need no calibration."""
        entries: Actions = {"wiring-check": (_("Wiring check"), self.check_wiring)}
        if self.mechanism.settings.wheel.has_motor:
            entries["wheel-speed"] = _("Wheel speed"), self._choose_speed
        entries["ask-for-help"] = _("Report a problem"), self._tell_how_to_report
        return entries

    async def offer_remedies(self, trouble: Trouble, play_on: Action) -> None:
        """Lists the ways to go on with a sensor that is distrusted."""
        entries = self._alignment_check() if trouble in FOUND_BY_ALIGNMENT_CHECK else {}
        entries |= self._remedies({trouble})
        entries["play-without-it"] = _("Play without it"), play_on
        job = await choose_action(self.console, Prompt.FIX_IT, _("Fix it now?"), entries)
        await job()

    async def check_wiring(self) -> None:
        from wavelength.app.maintenance.findings import tell_findings

        await tell_findings(self.console, await self.jobs.check())

    async def check_alignment(self) -> None:
        try:
            has_opened = await self.jobs.check_alignment()
        except Fault as fault:
            raise JobFailed(fault, self.check_alignment) from None
        found = self.mechanism.distrusted
        news = found[0] if found else Message(_("All is well"))
        page = notice(Prompt.DIAGNOSIS, _("Check alignment"), news)
        self.console.show(page)
        if has_opened:
            await self.mechanism.screen.try_to_shut()
        await tell(self.console, page)

    async def diagnose(self) -> None:
        """Runs the slip diagnostic, offers each remedy, and then another run to try them."""
        from wavelength.app.maintenance.diagnostic import tell_verdict

        next_step = "test-again"
        while next_step == "test-again":
            diagnosis = await self.jobs.diagnose()
            await tell_verdict(self.console, diagnosis)
            remedies = self._remedies(set(diagnosis.troubles), diagnosis.safe_steps_per_s)
            next_step = ""
            retest: dict[str, str] = {}
            while (remedies or retest) and next_step not in ("test-again", "not-now"):
                labels = {key: label for key, (label, _remedy) in remedies.items()} | retest
                labels["not-now"] = _("Not now")
                header = _("Fix it now?") if remedies else _("Did that fix it?")
                next_step = await choose(self.console, Prompt.FIX_IT, header, labels)
                if next_step in remedies:
                    _label, remedy = remedies.pop(next_step)
                    await remedy()
                    retest = {"test-again": _("Test again")}

    def _alignment_check(self) -> Actions:
        if not self.jobs.can_check_alignment:
            return {}
        return {"check-alignment": (_("Check alignment"), self.check_alignment)}

    def _recalibrations(self, parts: list[Part]) -> Actions:
        return {
            f"recalibrate-{part}": (_(RECALIBRATE[part]), partial(self._recalibrate, part))
            for part in parts
        }

    def _remedies(self, troubles: set[Trouble], speed: int | None = None) -> Actions:
        """What can be done without a screwdriver. `speed` is a lower one that cures a slip."""
        remedies: Actions = {}
        if speed:
            slow_down = partial(self._set_speed, speed)
            remedies["take-the-lower-speed"] = _("Take the lower speed"), slow_down
        remedies |= self._recalibrations([p for p in Part if troubles & CURED_BY_CALIBRATING[p]])
        if troubles & FOUND_BY_WIRING_CHECK:
            remedies["run-the-wiring-check"] = _("Run the wiring check"), self.check_wiring
        return remedies

    async def _recalibrate(self, part: Part) -> None:
        from wavelength.app.maintenance.calibration import HEADERS

        try:
            await self.jobs.calibrate([part])
        except Fault as fault:
            if fault.trouble is Trouble.NOT_SAVING:  # it is in use, and is saved as soon as can be
                raise
            raise JobFailed(fault, partial(self._recalibrate, part)) from None
        await tell(self.console, notice(Prompt.CALIBRATED, _(HEADERS[part]), Message(_("Saved"))))

    async def _choose_speed(self) -> None:
        from wavelength.mechanism.survey import lower_speeds

        full = self.mechanism.full_steps_per_s
        limit = self.mechanism.calibration.speed_limit
        speeds = set(lower_speeds(full))
        if limit:
            speeds.add(limit)
        labels = {"full": _("Full: {speed} steps/s").format(speed=full)}
        for speed in sorted(speeds, reverse=True):
            labels[str(speed)] = _("{speed} steps/s").format(speed=speed)
        header = _("Wheel speed")
        chosen = await choose(self.console, Prompt.WHEEL_SPEED, header, labels, lit=str(limit))
        await self._set_speed(None if chosen == "full" else int(chosen))

    async def _set_speed(self, steps_per_s: int | None) -> None:
        self.mechanism.use(replace(self.mechanism.calibration, speed_limit=steps_per_s))
        speed = _("{speed} steps a second").format(speed=self.mechanism.steps_per_s)
        news = Message(_("Speed set"), (speed,))
        await tell(self.console, notice(Prompt.SPEED_SET, _("Wheel speed"), news))

    async def _tell_how_to_report(self) -> None:
        """Says how to make a report. The service may not write to the boot drive itself."""
        lines = (
            _("On the host's phone, or:"),
            "sudo wavelength report",
            _("Then share that zip"),
        )
        await tell(self.console, notice(Prompt.GET_HELP, _("Report a problem"), Message("", lines)))
