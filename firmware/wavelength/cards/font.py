"""What of a deck the fonts cannot draw. The display and printed cards have the same ones."""

from msgspec.structs import replace

from wavelength.cards.deck import Deck, DeckError, Problem, Spectrum
from wavelength.cards.text import listed, quoted
from wavelength.language import _
from wavelength.typeset import lacking


def can_draw(side: Spectrum) -> bool:
    """Whether the fonts have every character of both ends."""
    return not lacking(side.left + side.right)


def drawable(deck: Deck) -> Deck:
    """Without the spectra that would show as empty boxes. Raises DeckError if that is all."""
    spectra = tuple(filter(can_draw, deck.spectra))
    if not spectra:
        advice = "No card is left: write them with other characters."
        cause = f"{font_warnings(deck)[0]} {advice}"
        raise DeckError(cause, _("No font has its letters"), problem=Problem.NO_FONT)
    return replace(deck, spectra=spectra)


def font_warnings(deck: Deck) -> tuple[str, ...]:
    """What to say of the spectra that no font can draw."""
    ends = [end for spectrum in deck.spectra for end in (spectrum.left, spectrum.right)]
    affected = [end for end in ends if lacking(end)]
    if not affected:
        return ()
    characters = listed([_shown(character) for character in sorted(lacking("".join(affected)))])
    return (
        f"The font lacks {characters}, needed for "
        f"{listed([quoted(end) for end in affected], most=5)}. Such spectra are skipped.",
    )


def _shown(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"{character} ({code})" if character.isprintable() else code
