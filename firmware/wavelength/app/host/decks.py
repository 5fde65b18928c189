"""Looking after decks: choosing and mixing them, and putting cards away."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.dealer import Dealer
from wavelength.app.pages import common as pages
from wavelength.app.state.choices import Cards, Choices
from wavelength.app.state.saved_game import SavedGame
from wavelength.app.ui.console import Console, MenuPressed
from wavelength.app.ui.dialogs import choose, confirm, notice, tell
from wavelength.app.ui.prompts import Page, Prompt
from wavelength.cards.deck import DeckError
from wavelength.display.layout import Message
from wavelength.game.stage import Stage
from wavelength.language import N_, _, ngettext
from wavelength.troubles import Trouble

KINDS = {
    Cards.STANDARD: N_("Standard"),
    Cards.FAMILY: N_("Family"),
    Cards.ADVANCED: N_("Advanced"),
    Cards.BOTH: N_("Standard and advanced"),
    Cards.PRINTED: N_("Printed cards"),
}
SHORT_NAMES = KINDS | {Cards.BOTH: N_("Std + advanced"), Cards.PRINTED: N_("Printed")}
MIXABLE = Cards.STANDARD, Cards.FAMILY, Cards.ADVANCED
OWN = "/"  # ends the id of an own deck, since no other id and no file's name has one


class DeckMenu(Struct):
    """The lists in which the host picks the cards."""

    console: Console
    game: SavedGame
    dealer: Dealer

    async def choose(self, choices: Choices) -> Choices:
        """Lets the host pick a deck with one press. Mixing has a list of its own."""
        choices = self.without_deleted(choices)
        labels = {str(kind): _(label) for kind, label in KINDS.items()}
        labels |= {name + OWN: name for name in self.dealer.own_decks()}
        labels[Cards.MIX] = _("Mix decks…")
        if self.dealer.put_away_count:
            labels["bring-cards-back"] = _("Bring cards back")
        lit = choices.own_deck + OWN if choices.cards is Cards.OWN else choices.cards
        picked = await choose(self.console, Prompt.CARDS, _("Cards"), labels, lit=lit)
        if picked == Cards.MIX:
            return await self._mix(choices)
        if picked == "bring-cards-back":
            await self._bring_back()
        elif picked in KINDS or await self._opens(labels[picked]):
            return _with_decks(choices, [picked])
        return choices

    def without_deleted(self, choices: Choices) -> Choices:
        """The choices without decks whose files are gone. The standard one stands in for all."""
        ids = _ids_of(choices)
        offered = {*MIXABLE, *(name + OWN for name in self.dealer.own_decks())}
        if offered.issuperset(ids):
            return choices
        return _with_decks(choices, [key for key in ids if key in offered] or [Cards.STANDARD])

    async def change_cards(self) -> None:
        """Changes the decks in mid-game. A round whose target has been seen keeps its card."""
        choices = await self.choose(self.game.session.choices)
        session = self.game.session
        if choices != session.choices and not session.is_target_seen:
            session = session.at(session.stage, card=())
        self.game.commit(replace(session, choices=choices))

    async def put_card_away(self) -> None:
        """Puts away the card on offer, or the one that has just been played."""
        session = self.game.session
        card = session.card_to_put_away
        header = _("Put this card away?")
        question = _("Both sides, for good")
        await confirm(
            self.console, Prompt.CONFIRM_PUT_AWAY, header, question, pages.one_line(card[0])
        )
        self.dealer.put_away(card)
        if session.stage is not Stage.RESULT:
            self.game.commit(session.voided())
            return
        # No new card comes up on a result to show that it worked.
        news = Message(_("Card put away"), tuple(map(pages.one_line, card)))
        await tell(self.console, notice(Prompt.PUT_AWAY, _("Cards"), news))

    async def _mix(self, choices: Choices) -> Choices:
        """Lets the host tick decks. The ticks stand, whether SPIN or MENU closes the list."""
        names = {str(kind): _(KINDS[kind]) for kind in MIXABLE}
        names |= {name + OWN: name for name in self.dealer.own_decks()}
        ticked = set(_ids_of(choices))
        key = None
        footer = _("OK: tick   SPIN: done")
        with suppress(MenuPressed):
            while True:
                labels = {key: f"{'☐☑'[key in ticked]} {name}" for key, name in names.items()}
                title = _("Mix decks") if ticked else _("Tick at least one")
                key = await choose(
                    self.console, Prompt.MIX, title, labels, lit=key, footer=footer, on_spin="done"
                )
                if key == "done":
                    break
                if key in ticked or key in MIXABLE or await self._opens(names[key]):
                    ticked ^= {key}
        ids = [key for key in names if key in ticked]
        return _with_decks(choices, ids) if ids else choices

    async def _opens(self, name: str) -> bool:
        self.console.show(Page(Prompt.READING_DECK, _("Cards"), Message(_("Reading…"))))
        try:
            self.dealer.open_deck(name)
        except DeckError as error:
            refusal = Message(_(Trouble.BAD_DECK.cause), (error.brief,))
            await tell(self.console, notice(Prompt.DECK_REFUSED, _("Cards"), refusal))
            return False
        return True

    async def _bring_back(self) -> None:
        count = self.dealer.put_away_count
        away = ngettext("{count} card is put away", "{count} cards are put away", count)
        question = _("Bring them all back?"), away.format(count=count)
        await confirm(self.console, Prompt.CONFIRM_BRING_BACK, _("Cards"), *question)
        self.dealer.bring_cards_back()


def _ids_of(choices: Choices) -> list[str]:
    """The ids that the lists give the decks in play."""
    return [name if name in MIXABLE else name + OWN for name in choices.decks]


def _with_decks(choices: Choices, ids: list[str]) -> Choices:
    choices, names = replace(choices, own_deck="", mix=()), [key.removesuffix(OWN) for key in ids]
    if len(ids) > 1:
        return replace(choices, cards=Cards.MIX, mix=tuple(names))
    if ids[0] in KINDS:
        return replace(choices, cards=Cards(ids[0]))
    return replace(choices, cards=Cards.OWN, own_deck=names[0])


def name_of(choices: Choices) -> str:
    """A short name for the chosen decks."""
    if choices.cards is Cards.MIX:
        count = len(choices.mix)
        return ngettext("{count} deck", "{count} decks", count).format(count=count)
    return choices.own_deck if choices.cards is Cards.OWN else _(SHORT_NAMES[choices.cards])
