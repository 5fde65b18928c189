"""Deals the cards that guests have written on their phones, and then keeps them in a deck."""

import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.state.guestbook import Guestbook, WrittenCard
from wavelength.cards.deck import Card, Deck, DeckError
from wavelength.cards.limits import MAX_SPECTRA, hold_to
from wavelength.cards.shelf import add_deck, deck_names, load_deck
from wavelength.storage import Record

log = logging.getLogger("wavelength")

DECK = "Guests"


class GuestCards(Struct):
    """A card stays out of the deck while it may still be dealt, since the host can read decks."""

    guestbook: Record[Guestbook]
    folders: Sequence[Path]
    random: Random
    busy: Callable[[], AbstractContextManager[None]]
    gone_home: Callable[[], Collection[str]] = tuple  # these guests' cards wait for their return

    @property
    def are_waiting(self) -> bool:
        return bool(self._tonights())

    def deal(self) -> Card:
        """Takes one at random, so that the order does not tell who wrote it. It has one side."""
        dealt = self.random.choice(self._tonights())
        self._put_into_deck([dealt])
        return (dealt.spectrum,)

    def keep_the_rest(self) -> None:
        """Puts every card into the deck undealt, so that none turns up on another night."""
        if cards := self.guestbook.value.cards:
            self._put_into_deck(cards)

    def _tonights(self) -> list[WrittenCard]:
        cards = self.guestbook.value.cards_to_deal
        gone_home = self.gone_home() if cards else ()
        return [card for card in cards if card.guest not in gone_home]

    def _put_into_deck(self, done: Collection[WrittenCard]) -> None:
        cards = self.guestbook.value.cards
        marked = (replace(card, is_dealt=True) if card in done else card for card in cards)
        self.guestbook.amend(cards=tuple(marked))
        with self.busy():
            self._keep_dealt_cards()

    def _keep_dealt_cards(self) -> None:
        """Moves them to the deck. If that cannot take them, they wait for the next deal."""
        if not self.folders:
            return
        book = self.guestbook.value
        dealt = (replace(card.spectrum, is_own=False) for card in book.cards if card.is_dealt)
        try:
            kept = load_deck(self.folders, DECK).spectra if DECK in deck_names(self.folders) else ()
            spectra = tuple(dict.fromkeys((*kept, *dealt)))
            hold_to(MAX_SPECTRA, len(spectra), "spectra")
            add_deck(self.folders, Deck(spectra), DECK, replace=True)
        except DeckError as error:
            log.warning("A guest's card is not in the deck %s yet. %s", DECK, error)
        else:
            self.guestbook.amend(cards=book.cards_to_deal)
