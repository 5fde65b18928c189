"""Deals cards so that a deck of N spectra gives N rounds with no repeat.

Guests' cards come first, then those that nobody has seen, then the sides that were passed over,
and then a reshuffle.

A spectrum is known by a mark of its text, so a deck that is edited, renamed or mixed with others
keeps its place. A built-in one has the mark of its English text, and so keeps it in any language.
"""

import hashlib
import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.guest_cards import GuestCards
from wavelength.app.state.choices import Cards, Choices
from wavelength.app.state.migrations import todays_marks
from wavelength.app.state.saved import Preferences, UsedCards
from wavelength.cards.builtin import BUILT_IN, in_language
from wavelength.cards.deck import Card, DeckError, Spectrum
from wavelength.cards.font import drawable
from wavelength.cards.shelf import checksum_of, deck_names, load_deck
from wavelength.language import ENGLISH, cached_per_language, current_language
from wavelength.storage import Record

MAX_USED = 20_000  # spectra played, and as many passed over; the oldest are forgotten first
MAX_PUT_AWAY = 5000  # cards; the oldest come back first

# A card's sides, by their marks.
Marked = dict[int, Spectrum]


class Flaws(NamedTuple):
    """How much of a deck's file is not dealt."""

    rows_left_out: int
    undrawable: int


class Draw(Struct, frozen=True):
    """A card, and what the table has yet to be told of the decks, by their names."""

    card: Card
    reshuffled: bool = False
    lost: dict[str, DeckError] = {}
    flawed: dict[str, Flaws] = {}
    in_doubt: dict[str, tuple[str, ...]] = {}  # the words that depend on a guessed code page
    is_stand_in: bool = False  # the chosen decks had no card to give, so it is a standard one
    are_all_put_away: bool = False


class OwnDeck(NamedTuple):
    """A deck's file, as it was last read."""

    checksum: int | None
    language: str  # of the box, which narrows the guess at a code page
    cards: list[Marked]
    flaws: Flaws
    words_in_doubt: tuple[str, ...]


class Dealer:
    """Draws from the chosen decks, and remembers what has been offered, played and put away."""

    def __init__(
        self,
        folders: Sequence[Path],
        used: Record[UsedCards],
        preferences: Record[Preferences],
        random: Random,
        busy: Callable[[], AbstractContextManager[None]],
        guests: GuestCards,
    ) -> None:
        self._guests = guests
        self._folders = folders
        self._used = used
        self._preferences = preferences
        self._random = random
        self._busy = busy
        self._open: dict[str, OwnDeck] = {}
        self._known_lost: set[str] = set()
        self._were_all_put_away = False

    def own_decks(self) -> list[str]:
        """The names of the decks in the decks folders."""
        return deck_names(self._folders)

    def open_deck(self, name: str) -> OwnDeck:
        """The file as it is now. Only one that has changed is parsed again. Raises DeckError."""
        with self._busy():
            checksum = checksum_of(self._folders, name)
            language = current_language()
            known = self._open.get(name)
            if known and (known.checksum, known.language) == (checksum, language):
                return known
            whole = load_deck(self._folders, name)
            sides = [replace(side, is_own=True) for side in drawable(whole).spectra]
            cards = _paired([(_mark(side), side) for side in sides])
        flaws = Flaws(whole.rows_left_out, len(whole.spectra) - len(sides))
        self._open[name] = OwnDeck(checksum, language, cards, flaws, whole.words_in_doubt)
        return self._open[name]

    def start_game(self) -> None:
        """Forgets which decks were missing, so that each game is told once."""
        self._known_lost.clear()
        self._were_all_put_away = False

    def has_card_for(self, choices: Choices) -> bool:
        """Whether the box deals the next card, or the players draw a printed one."""
        return choices.cards is not Cards.PRINTED or self._guests.are_waiting

    def draw(self, choices: Choices) -> Draw:
        """Takes the next card. Its sides count as passed over until `use_up` is given one."""
        if self._guests.are_waiting:
            return Draw(self._guests.deal())
        chosen, lost = self._gather(choices.decks)
        cards = self._not_put_away(chosen)
        is_stand_in = not cards
        if is_stand_in:
            standard = _built_in(Cards.STANDARD)
            cards = self._not_put_away(standard) or standard
        card, reshuffled = self._take_one_of(cards)

        newly_lost = {name: lost[name] for name in lost if name not in self._known_lost}
        are_all_put_away = bool(chosen) and is_stand_in
        is_news = are_all_put_away and not self._were_all_put_away
        self._known_lost = set(lost)
        self._were_all_put_away = are_all_put_away
        flawed, in_doubt = self._take_untold()
        return Draw(card, reshuffled, newly_lost, flawed, in_doubt, is_stand_in, is_news)

    def use_up(self, side: Spectrum | None) -> None:
        """Counts a side as played, because the Psychic has seen it with a target."""
        if side is None:  # the card is a printed one
            return
        mark = _mark(side)
        used = self._used.value
        passed_over = tuple(other for other in used.passed_over if other != mark)
        self._used.change(UsedCards(_ending_in(used.played, [mark]), passed_over))

    def put_away(self, card: Card) -> None:
        """Keeps both sides out of every deal, until cards are brought back."""
        marks = {_mark(side) for side in card}
        others = (old for old in self._preferences.value.put_away if not marks >= set(old))
        self._preferences.amend(put_away=(*others, tuple(sorted(marks)))[-MAX_PUT_AWAY:])

    @property
    def put_away_count(self) -> int:
        return len(self._preferences.value.put_away)

    def bring_cards_back(self) -> None:
        self._preferences.amend(put_away=())

    def _gather(self, names: Sequence[str]) -> tuple[list[Marked], dict[str, DeckError]]:
        """The cards of these decks, and what is wrong with any that cannot be read."""
        self._open = {name: deck for name, deck in self._open.items() if name in names}
        cards: list[Marked] = []
        lost = {}
        for name in names:
            try:
                cards += _built_in(name) if name in BUILT_IN else self.open_deck(name).cards
            except DeckError as error:
                self._open.pop(name, None)
                lost[name] = error
        return cards, lost

    def _not_put_away(self, cards: list[Marked]) -> list[Marked]:
        marks = [mark for card in self._preferences.value.put_away for mark in card]
        return _without(cards, todays_marks(marks, cards))

    def _take_one_of(self, cards: list[Marked]) -> tuple[Card, bool]:
        """The card, and whether the decks had to be reshuffled for it."""
        played = todays_marks(self._used.value.played, cards)[-MAX_USED:]
        passed_over = todays_marks(self._used.value.passed_over, cards)
        done = set(played)
        used = UsedCards(played, tuple(mark for mark in passed_over if mark not in done))
        card = self._next_card(cards, used)
        needs_reshuffle = not card
        if needs_reshuffle:
            used = _reshuffled(cards, used)
            card = self._next_card(cards, used)
        self._used.change(replace(used, passed_over=_ending_in(used.passed_over, card)))
        return tuple(card.values()), needs_reshuffle

    def _next_card(self, cards: list[Marked], used: UsedCards) -> Marked:
        """An unseen card, or else the two sides that have waited longest. Empty if none is left."""
        unseen = _without(cards, {*used.played, *used.passed_over})
        if unseen:
            return self._random.choice(unseen)
        sides = {mark: side for card in cards for mark, side in card.items()}
        waiting = [(mark, sides[mark]) for mark in used.passed_over if mark in sides]
        return dict(waiting[:2])

    def _take_untold(self) -> tuple[dict[str, Flaws], dict[str, tuple[str, ...]]]:
        """The flaws and doubts that are new or have changed. From now on they count as told."""
        told = self._preferences.value
        flaws, doubts = {}, {}
        for name, deck in self._open.items():
            if deck.flaws != told.flaws_told.get(name, (0, 0)):
                flaws[name] = deck.flaws
            if deck.words_in_doubt != told.doubts_told.get(name, ()):
                doubts[name] = deck.words_in_doubt
        if flaws or doubts:
            names = self.own_decks()
            self._preferences.amend(
                flaws_told=_only(names, told.flaws_told | flaws),
                doubts_told=_only(names, told.doubts_told | doubts),
            )
        return flaws, {name: words for name, words in doubts.items() if words}


def _only(names: Collection[str], by_name: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in by_name.items() if name in names}


def _reshuffled(cards: list[Marked], used: UsedCards) -> UsedCards:
    """Forgets that these cards were played. The one that was played last comes back last."""
    card_of = {mark: card for card in cards for mark in card}
    last = next(mark for mark in reversed(used.played) if mark in card_of)
    last_card = sorted(card_of[last], key=lambda mark: mark == last)
    played = tuple(mark for mark in used.played if mark not in card_of)
    return UsedCards(played, _ending_in(used.passed_over, last_card))


def _ending_in(marks: tuple[int, ...], newest: Collection[int]) -> tuple[int, ...]:
    older = (mark for mark in marks if mark not in newest)
    return (*older, *newest)[-MAX_USED:]


@cached_per_language(maxsize=4)
def _built_in(name: str) -> list[Marked]:
    marks = map(_mark_of_text, BUILT_IN[name](ENGLISH).spectra)
    return _paired(list(zip(marks, BUILT_IN[name](current_language()).spectra, strict=True)))


def _without(cards: list[Marked], marks: Collection[int]) -> list[Marked]:
    """The cards without these sides or any repeat. Sides that lose their partners are paired."""
    whole: list[Marked] = []
    halves: list[tuple[int, Spectrum]] = []
    # An own deck may repeat a translated card, which has another mark, or the English original.
    known: set[object] = set(marks)
    for card in cards:
        kept = {}
        for mark, side in card.items():
            names = mark, (side.left, side.right)
            if known.isdisjoint(names):
                kept[mark] = side
            known.update(names)
        if len(kept) == len(card):
            whole.append(card)
        else:
            halves += kept.items()
    return whole + _paired(halves)


def _paired(sides: list[tuple[int, Spectrum]]) -> list[Marked]:
    return [dict(sides[first : first + 2]) for first in range(0, len(sides), 2)]


def _mark(side: Spectrum) -> int:
    return _mark_of_text(in_language(side, ENGLISH))


def _mark_of_text(side: Spectrum) -> int:
    """A CRC-32 and 16 bits of another hash, since two spectra can share a CRC."""
    text = f"{side.left}\t{side.right}".encode()
    return zlib.crc32(text) << 16 | int.from_bytes(hashlib.sha256(text).digest()[:2])
