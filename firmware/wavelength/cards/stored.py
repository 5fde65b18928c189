"""The form in which `wavelength deck add` keeps a deck. Every later release must open it."""

import msgspec

from wavelength.cards.deck import Deck, DeckError, Problem
from wavelength.language import _

FORMAT = "wavelength-deck"
VERSION = 1
SUFFIX = ".deck"


class Mark(msgspec.Struct):
    """The fields that tell a `.deck` file, and its version."""

    format: str
    version: int


class Stored(Mark):
    """What a `.deck` file holds."""

    spectra: list[tuple[str, str]]


def encode(deck: Deck) -> bytes:
    """JSON with one spectrum a line, so that a person can edit it."""
    lines = (msgspec.json.encode((spectrum.left, spectrum.right)) for spectrum in deck.spectra)
    head = f'{{"format": "{FORMAT}", "version": {VERSION}, "spectra": [\n'
    return head.encode() + b",\n".join(lines) + b"\n]}\n"


def stored_ends(data: bytes) -> list[tuple[str, str]] | None:
    """None for any other file, and for one so edited that it needs the general reader."""
    try:
        mark = msgspec.json.decode(data, type=Mark)
        if mark.format != FORMAT:
            return None
        if mark.version > VERSION:
            raise DeckError(
                "A newer release stored this deck. Update Wavelength Box, or add the deck again.",
                _("The deck needs a newer release"),
                problem=Problem.NEWER,
            )
        return msgspec.json.decode(data, type=Stored).spectra
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
