"""A whole round, top to bottom: one method for each stage that waits or scores.

      SPIN            hold OK           OK       ◀ ▶        hold OK
    ┌─► SPIN ─► PEEK ─► LOOKING ─► GUESS ─► CALL ─► REVEAL ─► OPENING ─► RESULT ─► OVER
    │                               │  ▲                       scores      │
    │                               ▼  │ menu                              │
    │                           LOOKING_AGAIN                              │
    └──────────────────────────────────────────────────────────────────────┘

The looks are in `looking.py`, and OVER is in `host/setup.py`. GUESS comes once for each guesser,
and a mode with no call skips CALL.

Each method is given the session, and returns the one that follows. MENU, a fault or a power cut
breaks it off. The saved stage is then entered again, unless `Secrecy` has sent it back to SPIN.
"""

from collections.abc import Awaitable, Callable

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.dealer import Dealer
from wavelength.app.equipment import Equipment
from wavelength.app.events import Events, Locked, RevealBegan, Scored
from wavelength.app.guessing import Guessing
from wavelength.app.help import show_tour
from wavelength.app.looking import Looking
from wavelength.app.needles.watch import NeedleWatch
from wavelength.app.pages import round as pages
from wavelength.app.pages import scores
from wavelength.app.pages.common import header
from wavelength.app.pages.decks import notices_of
from wavelength.app.secrecy import Secrecy
from wavelength.app.state.saved import Preferences
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Session
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import ARROWS, browse, tell
from wavelength.app.ui.prompts import Page
from wavelength.display.layout import Needle, Window
from wavelength.drivers.buttons import Button
from wavelength.game.drift import needs_diagnostic
from wavelength.game.scoring import Side
from wavelength.game.stage import Stage
from wavelength.storage import Record
from wavelength.troubles import Fault


class RoundFlow(Struct):
    """Plays the stages of a round, with whichever keeper and needle the equipment gives it."""

    console: Console
    game: SavedGame
    preferences: Record[Preferences]
    secrecy: Secrecy
    equipment: Equipment
    dealer: Dealer
    looking: Looking
    events: Events
    _was_ok_pressed_in_spin: bool = False

    async def play_stage(self) -> None:
        """Plays the saved stage, and commits the next."""
        stages: dict[Stage, Callable[[Session], Awaitable[Session]]] = {
            Stage.SPIN: self._offer_card,
            Stage.PEEK: self._peek,
            Stage.GUESS: self._guess,
            Stage.CALL: self._call,
            Stage.REVEAL: self._ask_to_reveal,
            Stage.OPENING: self._reveal_and_score,
            Stage.RESULT: self._result,
        }
        session = self.game.session
        self.game.commit(await stages[session.stage](session))

    # SPIN

    async def _offer_card(self, session: Session) -> Session:
        """Shows the card and waits for SPIN. A press of SPIN on a result skips this."""
        session = await self._deal(session)
        offers_tour = not self.preferences.value.has_played
        buttons = [Button.SPIN, *ARROWS]
        if offers_tour:
            buttons.append(Button.OK)
        page = pages.card(session, offers_tour=offers_tour)
        self.console.show(page)
        await self.secrecy.hide()
        button = await self.console.ask(page, *buttons)
        if button in ARROWS:
            return session.flipped()
        self.preferences.amend(has_played=True)
        if button is Button.OK:
            await show_tour(self.console, self.equipment.geometry, session.mode)
            return session
        return await self._spin(session)

    async def _deal(self, session: Session) -> Session:
        """Commits the session with a card, if it needs one, and tells any news of the decks."""
        if session.round.card or not self.dealer.has_card_for(session.choices):
            self.game.commit(session)
            return session
        draw = self.dealer.draw(session.choices)
        session = session.at(session.stage, card=draw.card)
        self.game.commit(session)
        for page in notices_of(draw, header(session)):
            await tell(self.console, page)
        return session

    async def _spin(self, session: Session) -> Session:
        self.console.show(pages.spinning(session))
        await self.secrecy.hide()
        if self.equipment.distrusted:
            raise Fault(self.equipment.distrusted[0])
        screen_drags = needs_diagnostic(session.drags) and not session.plays_despite_drag
        wheel_deg = await self.equipment.keeper.place(screen_drags=screen_drags)
        window_deg = self.equipment.geometry.window_deg
        session = session.at(Stage.PEEK, wheel_deg=wheel_deg, window_deg=window_deg)
        # A Psychic may be ready before the box is.
        pressed = self.console.keys.take()
        self._was_ok_pressed_in_spin = pressed is Button.OK
        return session.flipped() if pressed in ARROWS else session

    # PEEK and LOOKING

    async def _peek(self, session: Session) -> Session:
        """Waits for the hold of OK that gives the Psychic the first look."""
        session = await self._deal(session)  # the deck may have been changed since the spin
        if self._was_ok_pressed_in_spin:
            self._was_ok_pressed_in_spin = False
            self.console.keys.carry_over_hold(Button.OK)
        watch = self._watch_needle()
        page = pages.peek(session)

        def page_that_the_dial_wakes() -> Page:
            watch.angle()
            return page

        if await self.console.ask_with_hold(page_that_the_dial_wakes, *ARROWS) in ARROWS:
            return session.flipped()
        return await self.looking.first_look()

    # GUESS

    async def _guess(self, session: Session) -> Session:
        needle_deg = await Guessing(self.console, self.game, self.equipment.needle).wait_for_lock()
        self.events.announce(Locked(needle_deg))
        return self.game.session.locked(needle_deg)  # phones may have locked theirs meanwhile

    # CALL and REVEAL

    async def _call(self, session: Session) -> Session:
        arrow = await self.console.ask(self._after_lock(pages.call, session), *ARROWS)
        return session.at(Stage.REVEAL, call=Side(str(arrow)))

    async def _ask_to_reveal(self, session: Session) -> Session:
        """Waits for a hold of OK. Until then the arrows can change the call."""
        arrows = ARROWS if session.round.call else ()
        button = await self.console.ask_with_hold(self._after_lock(pages.reveal, session), *arrows)
        if button is Button.OK:
            return session.at(Stage.OPENING)
        return session.at(Stage.REVEAL, call=Side(str(button)))

    def _after_lock(
        self, page: Callable[[Session, Window | None, float], Page], session: Session
    ) -> Callable[[], Page]:
        """Makes that page anew for each frame, with arrows that guide a nudged needle back."""
        watch = self._watch_needle()
        window = self.equipment.needle.window(session.round.dial_locks_deg.values())
        return lambda: page(session, window, watch.off_deg(session.round.dial_start_deg))

    # OPENING and RESULT

    async def _reveal_and_score(self, session: Session) -> Session:
        """Shows everyone the target that the Psychic saw, and scores it."""
        keeper = self.equipment.keeper
        locks_deg = session.round.locks_deg.values()
        drawn_target = keeper.window(session.round.wheel_deg)

        def on_view(share: float) -> None:
            if not share:
                self.events.announce(RevealBegan())
            if drawn_target is not None:
                needles = tuple(map(Needle, locks_deg))
                uncovered = replace(drawn_target, needles=needles, uncovered=share)
                self.console.show(pages.opening(session, uncovered))

        self.console.show(pages.opening(session, self.equipment.needle.window(locks_deg)))
        async with self.secrecy.reveal():
            round_ = await keeper.make_ready(session.round, is_first=False)
            round_ = await keeper.reveal(round_, on_view)
        was_nudged = self._watch_needle().has_left(round_.dial_start_deg)
        session = replace(session, round=round_)
        scored = session.scored(self.equipment.geometry, was_nudged=was_nudged)
        self.game.commit(scored)
        played = scored.history.rounds[-1]
        self.events.announce(Scored(played.before, scored.running_game, played.scores))
        return await self._result(scored, is_fresh=True)

    async def _result(self, session: Session, *, is_fresh: bool = False) -> Session:
        """Shows the score until someone goes on. Only a fresh result gets its fanfare."""
        shows_far_end = self.equipment.keeper.shows_far_end(session.history.rounds[-1].centre_deg)
        geometry = self.equipment.geometry
        page = scores.result(session, geometry, shows_far_end=shows_far_end, is_fresh=is_fresh)
        button = await browse(self.console, page, Button.OK, Button.SPIN)
        if session.running_game.is_over:
            return session.at(Stage.OVER)
        session = session.at(Stage.SPIN)
        if button is Button.OK:
            return session
        return await self._spin(await self._deal(session))

    def _watch_needle(self) -> NeedleWatch:
        return NeedleWatch(self.equipment.needle, self.console.viewer)
