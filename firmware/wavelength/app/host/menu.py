"""What MENU offers: at most eight entries, the likeliest first. Whatever loses something asks."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from wavelength.app.help import show_help
from wavelength.app.host.decks import DeckMenu
from wavelength.app.host.players import PlayerMenu
from wavelength.app.host.scores import ScoreMenu
from wavelength.app.languages import LanguageMenu, language_label
from wavelength.app.maintenance.upkeep import Upkeep
from wavelength.app.modes import MODES
from wavelength.app.pages.common import header, losses_of
from wavelength.app.playing_on import PlayingOn, ask_to_void
from wavelength.app.state.saved import Preferences
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.state.session import Without
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import Action, Actions, choose, choose_action, confirm
from wavelength.app.ui.prompts import Prompt
from wavelength.game.stage import Stage
from wavelength.language import _
from wavelength.storage import Record
from wavelength.troubles import Fault


class Menu(Struct):
    """The menu, and its groups."""

    console: Console
    game: SavedGame
    preferences: Record[Preferences]
    upkeep: Upkeep
    languages: LanguageMenu
    playing_on: PlayingOn
    decks: DeckMenu
    new_game: Action
    look_again: Action
    shut_down: Action
    phones: Action

    async def open(self, fault: Fault | None = None) -> None:
        """Lets the host pick an entry, and does it.

        If it was opened from a fault's page to change language or cards, it raises the fault again.
        """
        with suppress(MenuPressed):
            action = await self._choose()
            await action()
            if fault and action in (self.languages.choose, self.decks.change_cards):
                raise fault

    async def _choose(self) -> Action:
        """MENU in a group leads back to the menu."""
        first, groups, last = self._for_this_moment(), self._groups(), self._rarely_needed()
        entries = first | last
        labels = {key: label for key, (label, _does) in (first | groups | last).items()}
        key = "slip-diagnostic" if self.console.viewer.page.trouble else None
        while True:
            key = await choose(
                self.console, Prompt.MENU, header(self.game.session), labels, lit=key
            )
            if key in entries:
                return entries[key][1]
            label, members = groups[key]
            with suppress(MenuPressed):
                title = label.removesuffix("…")
                others = {name: entry for name, entry in members.items() if name not in entries}
                return await choose_action(self.console, Prompt.MENU_GROUP, title, others)

    def _for_this_moment(self) -> Actions:
        session = self.game.session
        entries: Actions = {}
        if session.game is None:
            entries["new-game"] = _("New game"), self.new_game
        if session.can_unlock:
            entries["unlock-the-dial"] = _("Take back a guess"), self._unlock
        if session.can_swap_card:
            entries["another-card"] = _("Another card"), self._swap_card
        geometry = self.upkeep.mechanism.settings.geometry
        mode = MODES[session.choices.mode]
        entries["help"] = _("Help"), partial(show_help, self.console, geometry, mode)
        if session.stage is Stage.GUESS:  # never first, since it leads to opening the screen
            entries["look-again"] = _("Psychic: look again"), self.look_again
        if session.has_target:
            entries["void-the-round"] = _("Cancel this round"), self._void
        return entries

    def _groups(self) -> dict[str, tuple[str, Actions]]:
        groups = {
            "scores": (_("Scores…"), ScoreMenu(self.console, self.game, self.upkeep).entries())
        }
        if self.game.session.game is not None:
            groups["cards"] = _("Cards…"), self._cards()
            groups["game"] = _("Game…"), self._game()
        groups["settings"] = _("Settings…"), self._settings()
        return groups

    def _rarely_needed(self) -> Actions:
        """The settings that stand in the menu itself while it has room for them."""
        session = self.game.session
        wanted = {
            "phones": session.game is None,
            "slip-diagnostic": not session.is_target_seen,
            "language": session.game is None,
            "shut-down": not session.has_target,
        }
        return {key: entry for key, entry in self._settings().items() if wanted.get(key)}

    def _cards(self) -> Actions:
        entries: Actions = {"change-cards": (_("Change the deck"), self.decks.change_cards)}
        if self.game.session.card_to_put_away:
            entries["put-card-away"] = _("Put this card away"), self.decks.put_card_away
        return entries

    def _game(self) -> Actions:
        entries = PlayerMenu(self.console, self.game).entries()
        entries["new-game"] = _("New game"), self.new_game
        entries["end-the-game"] = _("End the game"), self._end_game
        return entries

    def _settings(self) -> Actions:
        sound = _("Sound: on") if self.preferences.value.sound else _("Sound: off")
        entries: Actions = {"sound": (sound, self._switch_sound)}
        entries["phones"] = _("Phones"), self.phones
        if self.upkeep.jobs.can_diagnose:
            entries["slip-diagnostic"] = _("Slip diagnostic"), self.upkeep.diagnose
        entries["language"] = language_label(), self.languages.choose
        if self.game.session.without:
            entries["try-the-wheel-again"] = (
                _("Try the wheel again"),
                self.playing_on.with_everything,
            )
        elif self.upkeep.mechanism.settings.wheel.has_motor:
            entries["play-without-wheel"] = _("Play without wheel"), self._play_without_wheel
        entries["upkeep"] = _("Upkeep…"), self.upkeep.open_menu
        entries["shut-down"] = _("Shut down"), self.shut_down
        return entries

    async def _unlock(self) -> None:
        """Takes back the last lock. Phones lock in any order, so with them the host says whose."""
        session = self.game.session
        names = {who: session.mode.guesser(who) for who in reversed(session.round.locks_deg)}
        who = next(iter(names))
        if session.round.locked_by and len(names) > 1:
            who = await choose(self.console, Prompt.WHOSE_GUESS, _("Whose guess?"), names)
        guesser = names[who]
        warning = _("Take the guess back?"), _("{guesser} aims again").format(guesser=guesser)
        await confirm(self.console, Prompt.CONFIRM_UNLOCK, guesser, *warning)
        self.game.commit(session.unlocked(who))

    async def _swap_card(self) -> None:
        self.game.commit(self.game.session.voided())

    async def _void(self) -> None:
        warning = _("Cancel this round?"), _("Same Psychic, new card")
        await confirm(self.console, Prompt.CONFIRM_VOID, header(self.game.session), *warning)
        self.game.void_live_round()

    async def _end_game(self) -> None:
        session = self.game.session
        warning = _("End this game?"), *losses_of(session)
        await confirm(self.console, Prompt.CONFIRM_END, header(session), *warning)
        self.game.commit(session.ended())

    async def _switch_sound(self) -> None:
        self.preferences.amend(sound=not self.preferences.value.sound)

    async def _play_without_wheel(self) -> None:
        await ask_to_void(self.console, self.game)
        await self.playing_on.without(Without.WHEEL)
