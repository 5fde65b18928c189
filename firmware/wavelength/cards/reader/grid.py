"""Rows of cells: the form that every format is brought into."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wavelength.cards.deck import DeckError, Problem
from wavelength.cards.limits import MAX_COLUMNS, hold_to
from wavelength.language import _

# What programs keep beside cards: numbers, colours, addresses and the names of pictures.
DATA = re.compile(
    r"(?i)#?\d+(\.\d*)?|(#|0x)[0-9a-f]{3,8}|(?=.*\d)[0-9a-f]{6}|(rgb|hsl)a?\(.*"
    r"|https?://.*|\S+\.(png|jpe?g|svg|webp)"
)


class Row(Struct, frozen=True):
    """One row of a file, cut into cells."""

    place: str  # where a person finds it, such as "Line 7"
    cells: tuple[str, ...] = ()
    after_gap: bool = False
    text: str = ""  # of a line, before it was split
    sign: str = ""  # the one that it was split at, if we chose it
    is_odd: bool = False  # it may be a title or a remark

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(Struct):
    """A file's rows, with its headings if it has any."""

    rows: list[Row]
    name: str = ""  # the sheet, or the keys that lead to it, as in "en/basic"
    headings: tuple[str, ...] = ()
    warnings: list[str] = []

    @property
    def width(self) -> int:
        """The number of headings, or else of cells in most rows."""
        widths = Counter(len(row.cells) for row in self.rows if len(row.cells) > 1)
        return len(self.headings) or max(sorted(widths), key=widths.__getitem__, default=2)

    @property
    def used_columns(self) -> list[int]:
        return sorted({n for row in self.rows for n, cell in enumerate(row.cells) if cell})

    def heading(self, index: int) -> str:
        return self.headings[index] if index < len(self.headings) else ""

    def column(self, index: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(index))]


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. Each notes whether an empty one came before it."""
    filled = []
    after_gap = False
    for row in rows:
        if row.filled:
            hold_to(MAX_COLUMNS, len(row.cells), "columns")
            filled.append(replace(row, after_gap=after_gap or row.after_gap))
        after_gap = not row.filled
    return filled


def are_labels(cells: Sequence[str]) -> bool:
    """True of numbering, other data and categories, with or without a heading."""
    is_data = len(cells) > 2 and all(map(DATA.fullmatch, cells[1:]))
    return is_data or len(set(cells)) <= 0.7 * len(cells)


def ambiguous(cause: str, option: str, example: str) -> DeckError:
    """The refusal of a file that an option would settle."""
    brief = _("Run wavelength deck add {option}").format(option=f"--{option}")
    return DeckError(cause, brief, problem=Problem.UNCLEAR, option=option, example=example)
