"""Takes a new or rebuilt box through its wiring check and its calibration."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from wavelength.app.equipment import Equipment
from wavelength.app.languages import LanguageMenu, language_label
from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.playing_on import PlayingOn
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Without
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import Action, Actions, choose_action, notice, tell
from wavelength.app.ui.prompts import Prompt
from wavelength.language import _
from wavelength.mechanism.calibration import Calibration, Part
from wavelength.troubles import Fault


class FirstStart(Struct):
    """Stands between a box that is not calibrated and its games."""

    console: Console
    game: SavedGame
    equipment: Equipment
    upkeep: Upkeep
    playing_on: PlayingOn
    languages: LanguageMenu
    shut_down: Action

    async def set_up(self) -> None:
        """Returns once every part in use is calibrated. A new box has its wiring checked first."""
        if self.equipment.mechanism.calibration == Calibration():
            self.game.void_live_round()
            await self._has_finished(self.upkeep.check_wiring)
        job: Action = self._calibrate
        while self.equipment.uncalibrated:
            self.game.void_live_round()  # its angles would mean nothing under a new calibration
            has_finished = await self._has_finished(job)
            goes_straight_on = has_finished and (
                job == self._calibrate or self.game.session.without
            )
            job = self._calibrate
            if self.equipment.uncalibrated and not goes_straight_on:
                with suppress(MenuPressed):
                    job = await self._ask_what_next()

    async def _ask_what_next(self) -> Action:
        is_dial_next = self.equipment.uncalibrated[0] is Part.DIAL
        parts = Without.WHEEL_AND_DIAL if is_dial_next else Without.WHEEL
        entries: Actions = {
            "go-on-calibrating": (_("Go on calibrating"), self._calibrate),
            "play-without-it": (_("Play without it"), partial(self.playing_on.without, parts)),
            **self.upkeep.basic_jobs(),
            "language": (language_label(), self.languages.choose),
            "shut-down": (_("Shut down"), self.shut_down),
        }
        header = _("Not calibrated yet")
        return await choose_action(self.console, Prompt.NOT_CALIBRATED, header, entries)

    async def _calibrate(self) -> None:
        await self.upkeep.jobs.measure(self.equipment.uncalibrated)

    async def _has_finished(self, job: Action) -> bool:
        """Runs a job, and tells of its fault if it has one."""
        try:
            await job()
        except Fault as fault:
            header = _("Not calibrated yet")
            await tell(self.console, notice(Prompt.CALIBRATION_FAILED, header, fault.trouble))
            return False
        except MenuPressed:
            return False
        return True
