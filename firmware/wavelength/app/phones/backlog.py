"""Holds the requests that change the game or need the display, until the box can take them.

That is on a page which can simply be entered again, in a frame with no press.
"""

from typing import TypeVar

from msgspec import Struct, field

from wavelength.app.events import Events, Locked
from wavelength.app.phones.desk import Desk, Refused
from wavelength.app.phones.hosting import Hosting
from wavelength.app.phones.plays import Play, played
from wavelength.app.phones.publisher import INVITING, Publisher
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Session
from wavelength.app.ui.console import BrokenOff, Console
from wavelength.app.ui.prompts import Prompt
from wavelength.drivers.clock import now
from wavelength.phones.messages import Answer, BeHost, Refusal, Request, RestoreCalibration

AIMING = Prompt.GUESS, Prompt.UNMOVED
RESULTS = Prompt.RESULT, Prompt.LAST_RESULT
BEFORE_A_ROUND = Prompt.IDLE, Prompt.CARD, Prompt.FINISH
IN_A_ROUND = Prompt.PEEK, *AIMING, Prompt.PHONE_GUESSES, Prompt.CALL, Prompt.REVEAL
# No other page may have the game changed under it: a menu holds the session that it asks about.
IN_PLAY = *BEFORE_A_ROUND, *IN_A_ROUND, *RESULTS
RESULT_STANDS_S = 8.0  # before an errand may cover it

Errand = BeHost | RestoreCalibration  # these need the display
R = TypeVar("R", bound=Request)


class Backlog(Struct):
    """It holds at most one request of each kind for each guest."""

    console: Console
    game: SavedGame
    events: Events
    desk: Desk
    hosting: Hosting
    publisher: Publisher
    window_deg: float
    _plays: dict[tuple[str, type], Play] = field(default_factory=dict)
    _errands: dict[tuple[str, type], Errand] = field(default_factory=dict)

    def hold_play(self, play: Play) -> None:
        """Raises Refused at once if the game as it stands would not take it."""
        self._played(play)
        self._hold(self._plays, play)

    def hold_errand(self, errand: Errand) -> None:
        self._hold(self._errands, errand)

    def clear(self) -> None:
        self._plays.clear()
        self._errands.clear()

    @property
    def has_errands(self) -> bool:
        return bool(self._errands)

    @property
    def is_due(self) -> bool:
        """Whether `catch_up` has something to do on this page."""
        if self._prompt not in IN_PLAY:
            return False
        return bool(self._plays) or self._are_names_due or self._are_errands_due

    def catch_up(self) -> None:
        """Does what has been held. Raises BrokenOff if the page no longer fits the game."""
        prompt = self._prompt
        if prompt not in (*IN_PLAY, *INVITING):
            return
        before = self.game.session
        self._change_game()
        after = self.game.session
        if self._are_errands_due:
            raise BrokenOff(self.run_errands)
        # Whoever is at the dial is left alone while others lock on their phones.
        is_same_aim = prompt in AIMING and _what_is_aimed(after) == _what_is_aimed(before)
        if after is not before and prompt in IN_PLAY and not is_same_aim:
            raise BrokenOff

    async def run_errands(self) -> None:
        while self._errands:
            errand = self._errands.pop(next(iter(self._errands)))
            needs_check = False
            with self.publisher.telling_of_refusal(errand):
                if isinstance(errand, BeHost):
                    await self.hosting.confirm_host(self.desk, errand.guest)
                elif self.game.session.has_target:
                    raise Refused(Refusal.NOT_NOW)
                else:
                    needs_check = self.hosting.restore_calibration(errand.file)
                self.publisher.answer(Answer(errand.number))
            if needs_check:
                await self.hosting.upkeep.check_alignment()

    @property
    def _prompt(self) -> Prompt:
        return self.console.viewer.page.prompt

    @property
    def _are_errands_due(self) -> bool:
        has_stood = now() - self.console.viewer.shown_at >= RESULT_STANDS_S
        is_time = self._prompt in BEFORE_A_ROUND or (self._prompt in RESULTS and has_stood)
        return is_time and self.has_errands

    @property
    def _are_names_due(self) -> bool:
        """In a team's round new names wait, since they could change who its Psychic is."""
        session = self.game.session
        must_wait = session.has_target and not session.mode.guesses_on_phones
        return not must_wait and self.desk.names != session.names

    def _hold(self, held: dict[tuple[str, type], R], request: R) -> None:
        key = request.guest, type(request)
        if earlier := held.get(key):
            self.publisher.answer(Answer(earlier.number, Refusal.NOT_NOW))
        held[key] = request

    def _change_game(self) -> None:
        stage = self.game.session.stage
        if self._are_names_due:
            self.game.commit(self.game.session.with_names(self.desk.names))
        while self._plays:
            play = self._plays.pop(next(iter(self._plays)))
            with self.publisher.telling_of_refusal(play):
                self.game.commit(self._played(play))
                self.publisher.answer(Answer(play.number))
        if self.game.session.stage is not stage:
            self.events.announce(Locked(None))

    def _played(self, play: Play) -> Session:
        return played(self.game.session, play, self.desk.guest(play.guest), self.window_deg)


def _what_is_aimed(session: Session) -> object:
    """All that the page of a guess shows."""
    return session.stage, session.guesser, session.names, session.round.clue
