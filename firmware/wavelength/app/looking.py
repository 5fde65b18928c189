"""The Psychic's looks at the target: the first, and any later one from the menu."""

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.dealer import Dealer
from wavelength.app.equipment import Equipment
from wavelength.app.events import Events, LookedAgain, LookTimedOut
from wavelength.app.needles.watch import NeedleWatch
from wavelength.app.pages import round as pages
from wavelength.app.secrecy import Secrecy
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Session
from wavelength.app.targets.look import Look
from wavelength.app.ui.console import Console
from wavelength.app.ui.prompts import Prompt
from wavelength.game.stage import Stage

LOOK_AGAIN_WAITS_S = 15.0  # or a guesser might find that page, and hold OK to lock


class Looking(Struct):
    """Shows the target for as long as the Psychic holds OK."""

    console: Console
    game: SavedGame
    secrecy: Secrecy
    equipment: Equipment
    dealer: Dealer
    events: Events

    async def first_look(self) -> Session:
        """Gives the look that fixes the target and the card's side. OK is being held already."""
        start_deg = self.equipment.needle.glance()
        return await self._look(self.game.session.at(Stage.LOOKING, dial_start_deg=start_deg))

    async def look_again(self) -> None:
        """Offers another look. Everyone is told of it, if they have started on the dial."""
        session = self.game.session
        watch = NeedleWatch(self.equipment.needle, self.console.viewer)
        here_deg = watch.angle()
        page = pages.peek(session, Prompt.LOOK_AGAIN)
        if not await self.console.ask_with_hold(
            page, timeout_s=LOOK_AGAIN_WAITS_S, until=lambda: watch.has_left(here_deg)
        ):
            return
        round_ = session.round
        has_moved = round_.dial_start_deg is None or watch.has_left(round_.dial_start_deg)
        has_begun = has_moved or round_.was_unlocked or bool(round_.locks_deg)
        looking = session.at(Stage.LOOKING_AGAIN, looked_again=has_begun or round_.looked_again)
        self.game.commit(await self._look(looking))
        if has_begun and self.game.session.round.looked_again:
            self.events.announce(LookedAgain())

    async def _look(self, looking: Session) -> Session:
        """Returns the session after the look. One that was too short to read does not count."""
        waiting = self.game.session
        keeper = self.equipment.keeper
        is_first = not waiting.is_target_seen

        def on_view(is_open: bool) -> None:
            if is_open and looking.stage is Stage.LOOKING:
                self.dealer.use_up(looking.round.spectrum)
            window = keeper.window(looking.round.wheel_deg)
            self.console.show(pages.looking(looking, self.equipment.geometry, window, is_open))

        look = Look(self.console, on_view)
        on_view(False)
        round_ = await keeper.make_ready(looking.round, is_first=is_first)
        async with self.secrecy.look(replace(looking, round=round_)):
            # A Psychic who gave up waiting for a slow box may have turned it back to the table.
            if look.is_let_go():
                return replace(waiting, round=waiting.round.noting(driven_back=round_.driven_back))
            try:
                round_ = await keeper.show(round_, look, is_first=is_first)
            finally:
                look.end()
        if looking.stage is Stage.LOOKING and not look.could_be_read:
            return replace(waiting, round=round_.noting(look_was_too_short=True))
        session = replace(looking, stage=Stage.GUESS, round=round_)
        if not look.is_let_go():
            self.events.announce(LookTimedOut())
            self.game.commit(session)
            await self.console.ask(pages.look_over(session), until=look.is_let_go)
        return session
