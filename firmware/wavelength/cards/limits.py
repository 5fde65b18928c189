"""How large a deck may be. Real ones have about 250 spectra and ends of up to 55 characters."""

from wavelength.cards.deck import DeckError, Problem
from wavelength.language import _

MAX_SPECTRA = 5000
MAX_END_CHARACTERS = 120
# Holds the largest deck in the widest characters, so whatever is stored can be read again.
MAX_FILE_MB = 5
MAX_UNPACKED_MB = 10
MAX_ARCHIVE_FILES = 1000
MAX_XML_TAGS = 500_000
MAX_ROWS = 20_000
MAX_LINE_CHARACTERS = 10_000
MAX_COLUMNS = 100
MAX_PARTS = 200
MAX_NESTING = 12
MAX_JSON_VALUES = 400_000
MAX_JSON5_CHARACTERS = 20_000  # what json5 reads in under a second
MB = 1024 * 1024


def hold_to(limit: int, found: float, unit: str) -> None:
    """Raises DeckError if the count is over the limit."""
    if found > limit:
        raise DeckError(
            f"It is past the limit of {limit:,} {unit}. Split it, or keep only the cards in it.",
            _("The file is too big for a deck"),
            problem=Problem.TOO_LARGE,
        )
