"""The slip diagnostic as the host sees it: progress, the alignment check, and a verdict."""

from msgspec import Struct

from wavelength.app.maintenance.alignment import check_alignment
from wavelength.app.monitor import Monitor
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import notice, tell
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.display.layout import Message, Progress
from wavelength.drivers.clock import now
from wavelength.language import N_, _
from wavelength.mechanism.assembly import Mechanism
from wavelength.mechanism.diagnostic.measuring import Measurements, measure
from wavelength.mechanism.diagnostic.verdict import Diagnosis, Verdict, judge
from wavelength.troubles import Fault, Trouble

HEADER = N_("Slip diagnostic")
VERDICTS = {
    Verdict.PASS: N_("Diagnostic: PASS"),
    Verdict.WARN: N_("Diagnostic: WARN"),
    Verdict.FAIL: N_("Diagnostic: FAIL"),
}


class Diagnostic(Struct):
    """Runs the slip diagnostic, showing its progress on the display."""

    console: Console
    mechanism: Mechanism
    monitor: Monitor

    async def run(self) -> Diagnosis:
        """Measures and judges the box, and then tries to shut the screen. Raises MenuPressed."""
        jumps = self.mechanism.wheel_sensor.mirror_jumps
        jumps_before = jumps.count  # a knock may have made those
        try:
            found = await measure(self.mechanism, self._on_progress)
            found.supply_sagged = self.monitor.sagged_at >= now() - found.seconds
            # Nobody knocks the wheel in a test, and a mirrored one seems to run backwards.
            if jumps.count > jumps_before or (jumps.count and Trouble.REVERSED in found.faults):
                self.mechanism.distrust(Trouble.WHEEL_DIR)
            if not (found.faults or self._floating_dirs()):
                await self._check_alignment(found)
        except MenuPressed:
            await self._finish()
            raise
        await self._finish()
        if floating := self._floating_dirs():  # they make nonsense of every other measurement
            found = Measurements(faults=floating, seconds=found.seconds)
        return judge(
            found,
            backlash_deg=self.mechanism.wheel.calibration.backlash_deg,
            tolerance_deg=self.mechanism.settings.wheel.drift_tolerance_deg,
        )

    def _on_progress(self, label: str, share: float) -> None:
        self.console.heed_menu()
        self._show(label, share, _("MENU cancels"))

    def _show(self, label: str, share: float, footer: str = "") -> None:
        self.console.show(Page(Prompt.DIAGNOSING, _(HEADER), Progress(label, share), footer))

    def _floating_dirs(self) -> list[Trouble]:
        distrusted = self.mechanism.distrusted
        return [t for t in (Trouble.WHEEL_DIR, Trouble.DIAL_DIR) if t in distrusted]

    async def _check_alignment(self, found: Measurements) -> None:
        try:
            found.needle_off_deg, found.target_off_deg = await check_alignment(
                self.console, self.mechanism, _(HEADER), has_wheel=True
            )
        except Fault as fault:
            if fault.trouble is not Trouble.WHEEL_STUCK:  # the sweeps have told why in more detail
                found.faults.append(fault.trouble)

    async def _finish(self) -> None:
        self._show(_("Finishing"), 1.0)
        await self.mechanism.screen.try_to_shut()


async def tell_verdict(console: Console, diagnosis: Diagnosis) -> None:
    """Shows a page for each trouble, or one that says that all is well."""

    async def say(news: Message | Trouble, detail: str = "") -> None:
        await tell(console, notice(Prompt.DIAGNOSIS, _(VERDICTS[diagnosis.verdict]), news, detail))

    if diagnosis.verdict is Verdict.PASS:
        await say(Message(_("All is well"), (_("Ready for a game"),)))
    for trouble in diagnosis.troubles:
        await say(trouble, diagnosis.detail(trouble))
    worse = [_(f.trouble.cause) for f in diagnosis.figures if f.id in diagnosis.worsening]
    if worse:
        await say(Message(_("Getting worse"), tuple(dict.fromkeys(worse))[:2]))
