"""Joining and leaving a party."""

from functools import partial

from msgspec import Struct

from wavelength.app.pages.common import header
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console
from wavelength.app.ui.dialogs import Actions, choose, confirm, notice, tell
from wavelength.app.ui.prompts import Prompt
from wavelength.display.layout import Message
from wavelength.game.party import PartyGame
from wavelength.language import _, ngettext


class PlayerMenu(Struct):
    """The menu's entries for a party that is under way."""

    console: Console
    game: SavedGame

    def entries(self) -> Actions:
        """The entries that make sense now. None outside a party."""
        session = self.game.session
        party = session.game
        entries: Actions = {}
        if isinstance(party, PartyGame) and not party.is_over:
            if party.has_free_seat and not session.has_target:
                entries["join"] = _("A player joins"), partial(self._join, party)
            entries["leave"] = _("A player leaves"), partial(self._leave, party)
        return entries

    async def _join(self, party: PartyGame) -> None:
        party = party.joined()
        self.game.commit(self.game.session.with_players(party))
        seat = party.players[-1]
        title = _("You are {player}").format(player=self.game.session.mode.team_name(seat))
        points = party.scores[seat]
        start = ngettext("You start with {points} point", "You start with {points} points", points)
        news = Message(title, (start.format(points=points),))
        await tell(self.console, notice(Prompt.JOINED, _("Welcome!"), news))

    async def _leave(self, party: PartyGame) -> None:
        names = {seat: self.game.session.mode.team_name(seat) for seat in party.players}
        seat = await choose(self.console, Prompt.WHO_LEAVES, _("Who leaves?"), names)
        session = self.game.session
        after = session.with_players(party.left_by(seat))
        consequence = _("They can no longer win")
        if after.running_game.is_over:
            consequence = _("That ends the game")
        elif session.has_target and not after.has_target:
            consequence = _("It cancels this round")
        question = _("{player} leaves?").format(player=names[seat])
        await confirm(self.console, Prompt.CONFIRM_LEAVE, header(session), question, consequence)
        self.game.commit(after)
