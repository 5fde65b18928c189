"""The maintenance jobs, as the commands and the menus run them. Each first voids a live round.

Most evenings need none of them, and a Zero imports slowly, so each is loaded when it is run.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.monitor import Monitor
from wavelength.app.playing_on import ask_to_void
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.drivers.buzzer import Buzzer
from wavelength.errors import UserError
from wavelength.language import _
from wavelength.mechanism.assembly import Mechanism
from wavelength.mechanism.calibration import Calibration, Part, parts_of
from wavelength.mechanism.diagnostic.history import History
from wavelength.mechanism.diagnostic.verdict import Diagnosis
from wavelength.storage import Record
from wavelength.troubles import Fault, Trouble

if TYPE_CHECKING:
    from wavelength.app.maintenance.findings import Finding


class Maintenance(Struct):
    """Runs the wiring check, the calibration, the alignment check and the slip diagnostic."""

    console: Console
    game: SavedGame
    diagnoses: Record[History]
    mechanism: Mechanism
    monitor: Monitor
    buzzer: Buzzer
    last_diagnosis: Diagnosis | None = None

    @property
    def can_diagnose(self) -> bool:
        return self.mechanism.settings.wheel.has_motor and not self.mechanism.uncalibrated

    @property
    def can_check_alignment(self) -> bool:
        has_needle = self.mechanism.settings.dial.descriptor.has_needle
        return has_needle and Part.DIAL not in self.mechanism.uncalibrated

    async def check(self, *, loose: bool = False) -> list[Finding]:
        """Runs the wiring check. `loose` is for parts that are not in the case yet."""
        from wavelength.app.maintenance.wiring_check import WiringCheck

        await self._make_way()
        check = WiringCheck(self.console, self.mechanism, self.monitor, self.buzzer, loose)
        return await check.run()

    async def calibrate(self, parts: list[Part]) -> Calibration:
        """Calibrates these parts, and raises Fault if the result cannot be saved."""
        await self.measure(parts)
        if not await self.game.can_be_saved():
            raise Fault(Trouble.NOT_SAVING)
        return self.mechanism.calibration

    async def measure(self, parts: list[Part]) -> None:
        """Calibrates these parts. The wheel needs the others, so missing ones come first."""
        from wavelength.app.maintenance.calibration import Calibrator

        await self._make_way()
        needed = [*parts, *self.mechanism.uncalibrated] if Part.WHEEL in parts else parts
        for part in parts_of(self.mechanism.settings):
            if part in needed:
                await Calibrator(self.console, self.mechanism, part, Part.DIAL in needed).run()

    async def check_alignment(self) -> bool:
        """Runs the alignment check. Returns whether that has opened the screen."""
        from wavelength.app.maintenance.alignment import check_alignment

        await self._make_way()
        is_wheel_in_doubt = Trouble.WHEEL_OFFSET in self.mechanism.distrusted
        has_wheel = self.can_diagnose and (is_wheel_in_doubt or not self.game.session.without)
        header = _("Check alignment")
        await check_alignment(self.console, self.mechanism, header, has_wheel=has_wheel)
        return has_wheel

    async def diagnose(self) -> Diagnosis:
        """Runs the slip diagnostic, and compares it with the runs before."""
        from wavelength.app.maintenance.diagnostic import Diagnostic

        if not self.mechanism.settings.wheel.has_motor:
            raise UserError("This box has no wheel to diagnose. Try `wavelength check`.")
        await self._make_way()
        self.last_diagnosis = None
        diagnosis = await Diagnostic(self.console, self.mechanism, self.monitor).run()
        self.last_diagnosis = diagnosis = self.diagnoses.value.compared(diagnosis)
        self.diagnoses.change(self.diagnoses.value.with_run(diagnosis))
        if diagnosis.measurements.drags_deg and Trouble.DRAG not in diagnosis.troubles:
            self.game.commit(replace(self.game.session, drags=()))
        return diagnosis

    async def _make_way(self) -> None:
        """Ends a live round, since a job shows the wheel and may leave it anywhere."""
        await ask_to_void(self.console, self.game)
        await self.game.forget_finished_target()
        if self.game.stale_target_deg is not None:  # a reboot could then resume it
            raise Fault(Trouble.NOT_SAVING)
