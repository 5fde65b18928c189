"""The menu's *Scores*: looking at them, and putting them right."""

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.pages import scores as pages
from wavelength.app.pages.common import header
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import ARROWS, STEP, Actions, choose, confirm, leaf_through
from wavelength.app.ui.prompts import Dialog, Page, Prompt
from wavelength.display.layout import Message
from wavelength.drivers.buttons import Button
from wavelength.language import _

MAX_SCORE = 99


class ScoreMenu(Struct):
    """The totals, past rounds and the evening, with the undo and the corrections."""

    console: Console
    game: SavedGame
    upkeep: Upkeep

    def entries(self) -> Actions:
        """The entries that make sense now."""
        session = self.game.session
        has_scores = session.game is not None and bool(session.game.scores)
        entries: Actions = {}
        if has_scores:
            entries["totals"] = _("Totals"), self._show_totals
        if session.history.rounds:
            entries["past-rounds"] = _("Past rounds"), self._look_back
        if session.can_undo:
            entries["undo-last-round"] = _("Undo last round"), self._undo
        if has_scores:
            entries["correct-a-score"] = _("Correct a score"), self._correct
        entries["the-evening"] = _("The evening"), self._show_evening
        entries["clear-the-evening"] = _("Clear the evening"), self._clear_evening
        return entries

    async def _show_totals(self) -> None:
        session = self.game.session
        totals = session.mode.totals(session.running_game)
        await leaf_through(self.console, Prompt.TOTALS, [(_("Totals"), totals)])

    async def _look_back(self) -> None:
        rounds = pages.past_rounds(self.game.session)
        await leaf_through(self.console, Prompt.PAST_ROUND, rounds, len(rounds) - 1)

    async def _show_evening(self) -> None:
        await leaf_through(self.console, Prompt.EVENING, pages.evening(self.game.session))

    async def _clear_evening(self) -> None:
        session = self.game.session
        warning = _("Clear the evening?"), _("All wins will be lost")
        await confirm(self.console, Prompt.CONFIRM_CLEAR, header(session), *warning)
        history = session.history.with_evening_cleared(session.game)
        self.game.commit(replace(session, history=history))

    async def _undo(self) -> None:
        session = self.game.session
        question = _("Undo round {number}?").format(number=session.history.count)
        lines = []
        if session.was_corrected:
            lines.append(_("Corrections are lost too"))
        elif session.running_game.scores:
            lines.append(_("Its points are taken back"))
        if session.has_target:
            lines.append(_("It cancels this round"))
        await confirm(self.console, Prompt.CONFIRM_UNDO, header(session), question, *lines)
        self.game.commit(session.undone())

    async def _correct(self) -> None:
        """Sets one score. If that would end the game, the host may set another first."""
        session = self.game.session
        scores: dict[str, int] = {}
        while True:
            team = await self._choose_team()
            points = (session.running_game.scores | scores)[team]
            scores[team], wants_check = await self._set_points(team, points)
            corrected = session.corrected(scores)
            is_finish = corrected.running_game.is_over and not session.running_game.is_over
            if not is_finish:
                break
            now_at = "–".join(map(str, corrected.running_game.scores.values()))
            body = Message(_("That ends the game"), (now_at, _("▶ set another score first")))
            footer = _("Hold OK: yes  MENU: no")
            page = Page(Prompt.CONFIRM_SCORE, header(session), body, footer, dialog=Dialog.CONFIRM)
            if await self.console.ask_with_hold(page, *ARROWS) is Button.OK:
                break
        self.game.commit(corrected)
        if wants_check:
            await self.upkeep.check_alignment()

    async def _choose_team(self) -> str:
        session = self.game.session
        names = {team: session.mode.team_name(team) for team in session.running_game.scores}
        if len(names) == 1:
            return next(iter(names))
        return await choose(self.console, Prompt.WHOSE_SCORE, _("Whose score?"), names)

    async def _set_points(self, team: str, points: int) -> tuple[int, bool]:
        """Returns the points, and whether the host wants the box's alignment checked."""
        title = self.game.session.mode.team_name(team)
        lines, buttons = [], [*ARROWS, Button.OK]
        if self.upkeep.jobs.can_check_alignment:  # a turned magnet may be why the score was wrong
            lines.append(_("SPIN checks the needle"))
            buttons.append(Button.SPIN)
        while True:
            body = Message(f"◀ {points} ▶", tuple(lines))
            page = Page(Prompt.SET_SCORE, title, body, _("OK: set   MENU: back"), number=points)
            button = await self.console.ask(page, *buttons, arrows_repeat=True)
            if button not in STEP:
                return points, button is Button.SPIN
            points = max(0, min(points + STEP[button], MAX_SCORE))
