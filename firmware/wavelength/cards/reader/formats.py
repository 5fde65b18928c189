"""Brings each format into grids: lines of text, JSON and Excel workbooks."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import accumulate, islice, zip_longest
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from wavelength.cards import limits
from wavelength.cards.deck import DeckError, Problem
from wavelength.cards.limits import MAX_COLUMNS, MAX_PARTS, MAX_ROWS, MB, hold_to
from wavelength.cards.reader.grid import Grid, Row, filled_rows
from wavelength.cards.reader.headings import end_columns, is_language
from wavelength.cards.reader.signs import STRONG_SIGN
from wavelength.cards.reader.splitting import SAMPLE_CHARACTERS, split_rows
from wavelength.cards.text import quoted, shortened
from wavelength.language import _

COMMENT = re.compile(r"\s*+(#++(\s|$)|//)")  # "#1 fan" is a card
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
RULE = re.compile(r":?[-=]{3,}:?|:-+:?|-+:")
DOCUMENT = re.compile(r"\s*+(<!doctype|<html|<\?xml|\{\\rtf)", re.IGNORECASE)
# Keys under a key or a dash, or a list in a list.
YAML = re.compile(
    r"""^(\w+:\n +| *-\n? +)"?\w+"?: .*\n +"?\w+"?: |^ *- +(- +["'\w]|[\[{][^,\n]*,.*[\]}]$)""",
    re.M,
)
# Two lines that open or close a block, or import something, make a program. So does a third of it
# in lists, calls and assignments: ["a", "b"], (a, b), add("a"), left = "a".
BLOCK = re.compile(r"(^|[\w=\])>] ?)[\[({]+$|^[\])}]|^(import|package|using) [^,|;]+;$")
STATEMENT = re.compile(
    r"""[\[({]([^][(){}"']{0,40}+("[^"]*"|'[^']*')){2,}[^"']*[\])}]|\w\(["']"""
    r"""|^\W*[\[({][^][(){}]*,[^][(){}]*[\])}]\W*$|\w ?:?= ?(["'`]\w|[\[({]+["'`])"""
)

JSON_COMMENT = r"//.*+|/\*(?s:.*?)(?:\*/|\Z)"
GAP = rf"(?>(?:\s|{JSON_COMMENT})*)"
JSON_OPENING = re.compile(rf"""{GAP}(?!\[\[\w+]])(\{{\s*(["'}}/]|\w+:)|\[\s*(["'\[\]{{/]|\d+,))""")
STRING_OR_EXTRA = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|{JSON_COMMENT}|,(?={GAP}[\]}}])')
NAMING_KEYS = ("language", "lang", "locale", "name", "title", "category", "id")
DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)  # numbers stay as typed
FILLED_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*>\s*<(?:v>[^<]|is>|f)'
)  # in a workbook


def read_lines(text: str, separator: str | None) -> Grid:
    lines = text.rstrip().split("\n", MAX_ROWS)
    hold_to(MAX_ROWS, len(lines), "lines")
    if hint := EXCEL_HINT.match(lines[0]):
        lines[0], separator = "", separator or hint[1]
    # What is not a card is blanked, not removed, so that the line numbers stay true.
    lines = ["" if COMMENT.match(line) else line for line in lines]
    written = [line.strip() for line in lines if line.strip()]
    if DOCUMENT.match(text):
        message = "It is a web page, XML or rich text. Save the cards as CSV or plain text."
        raise DeckError(message, problem=Problem.NO_CARDS)
    if not separator and YAML.search("\n".join(lines)[:SAMPLE_CHARACTERS]):
        message = "It is YAML. Save the cards as JSON, as CSV, or as lines like: Up | Down"
        raise DeckError(message, _("It is YAML. Save as CSV"), problem=Problem.NO_CARDS)
    blocks = sum(bool(BLOCK.search(line[-300:])) for line in written)
    code = sum(len(line) for line in written if STATEMENT.search(line[:300]))
    if not separator and (blocks > 1 or code > sum(map(len, written)) / 3):
        message = "It is a program. Save just its cards, as JSON or as lines like: Up | Down"
        raise DeckError(message, _("It is a program, not a deck"), problem=Problem.NO_CARDS)
    rows = split_rows([Row(f"Line {n}", text=line) for n, line in enumerate(lines, 1)], separator)
    cards = [row for row in rows if not all(map(RULE.fullmatch, row.filled))]
    # A rule across the columns, under the first row, marks it as headings.
    if rows[1:] and rows[1] not in cards[:2] and len(rows[1].filled) == len(rows[0].filled) > 1:
        return Grid(cards[1:], headings=rows[0].cells)
    return Grid(cards)


def read_json(text: str) -> list[Grid]:
    hold_to(limits.MAX_JSON_VALUES, text.count(",") + text.count("\n"), "commas and lines")
    brackets = re.sub(r"[^][{}]+", "", STRING_OR_EXTRA.sub("", text))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    hold_to(limits.MAX_NESTING, max(depths, default=0), "levels of nesting")
    # json5 reads only 30 kB a second, so json gets the first try, without comments and last commas.
    plain = STRING_OR_EXTRA.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        document = DECODER.decode(plain)
    except json.JSONDecodeError as error:
        lines = {f"Line {n}": line for n, line in enumerate(plain.split("\n"), 1) if line.strip()}
        if len(re.findall(r"(?m)^ *[\[{].*[\]}] *$", plain)) >= max(2, len(lines) / 2):
            hold_to(MAX_ROWS, len(lines), "lines")
            cards = dict.fromkeys(lines)  # JSON Lines; a broken one is reported as without ends
            for place, line in lines.items():
                with suppress(ValueError, RecursionError):
                    cards[place] = DECODER.decode(line)
            return [_grid(cards, "")]
        document = _json5(text, error.lineno)
    grids = list(islice(_grids_in(document, ""), MAX_PARTS + 1))
    hold_to(MAX_PARTS, len(grids), "groups")
    return grids


def _json5(text: str, line: int) -> object:
    import json5

    if len(text) <= limits.MAX_JSON5_CHARACTERS:
        with suppress(RecursionError):
            document, error, at = json5.parse(text, strict=False, parse_int=lambda n, **_: n)
            if not error:
                return document
            line = text.count("\n", 0, at) + 1
    brief = _("Line {number} is not valid JSON").format(number=line)
    raise DeckError(f"Line {line} is not valid JSON. Check its commas and double quotes.", brief)


def _grids_in(value: object, path: str) -> Iterator[Grid]:
    if not (value and isinstance(value, list | dict)):
        return
    hold_to(MAX_ROWS, len(value), "rows")
    of_path, groups = f' of "{path}"' if path else "", []
    if isinstance(value, list):
        if all(isinstance(item, list) and _holds_cards(item) for item in value):
            # Two-sided cards, or groups without names.
            yield from _grids_in([side for item in value for side in item], path)
        elif any(isinstance(item, dict) and _holds_cards(item) for item in value):
            groups = [(_name_of(item) or str(n), item) for n, item in enumerate(value, 1)]
        else:
            yield _grid({f"Item {n}{of_path}": card for n, card in enumerate(value, 1)}, path)
    elif _has_sides(value):
        hold_to(MAX_COLUMNS, len(value), "columns")
        sides = [side if isinstance(side, list) else [side] for side in value.values()]
        cards = islice(zip_longest(*sides), MAX_ROWS + 1)
        yield from _grids_in([dict(zip(value, ends, strict=True)) for ends in cards], path)
    elif all(map(_is_card, value.values())) and not all(map(is_language, value)):
        yield _grid({f"Item {shortened(key)}{of_path}": value[key] for key in value}, path)
    else:
        groups = list(value.items())
    for name, group in groups:
        yield from _grids_in(group, f"{path}/{shortened(name)}".removeprefix("/"))


def _holds_cards(value: object) -> bool:
    if isinstance(value, dict):
        texts = [key for key, text in value.items() if isinstance(text, str) and not text.isdigit()]
        return any(map(_holds_cards, value.values())) and not end_columns(texts)
    items = value if isinstance(value, list) else []
    are_lines = all(isinstance(item, str) and STRONG_SIGN.search(item) for item in items or [None])
    return are_lines or any(isinstance(item, list | dict) for item in items)


def _has_sides(members: dict[str, object]) -> bool:
    """True of one card, and of a list for each side; but "set 1" and "set 2" are groups."""
    keys = [key for key in members if not (key[-1:].isdigit() and isinstance(members[key], list))]
    cards = (_holds_cards(m) or (isinstance(m, dict) and _is_card(m)) for m in members.values())
    return bool(end_columns(keys)) and not any(cards)


def _is_card(value: object) -> bool:
    if isinstance(value, dict):
        return bool(end_columns(list(value))) and list not in map(type, value.values())
    return isinstance(value, list) and len(value) == 2 and not _holds_cards(value)


def _name_of(group: object) -> str:
    names = [group.get(key) for key in NAMING_KEYS] if isinstance(group, dict) else []
    return next((name for name in names if isinstance(name, str)), "")


def _grid(cards: dict[str, object], path: str) -> Grid:
    """Objects give their keys as headings; lists give only cells."""
    fields = [dict(_fields(card, "")) for card in cards.values()]
    keys = tuple(dict.fromkeys(key for named in fields for key in named))
    hold_to(MAX_COLUMNS, len(keys), "columns")
    headings = keys if dict in map(type, cards.values()) else ()
    cells = [tuple(named.get(key, "") for key in headings or named) for named in fields]
    return Grid(list(map(Row, cards, cells)), path, headings)


def _fields(value: object, key: str) -> Iterator[tuple[str, str]]:
    """Flattens a card: {"left": {"en": …}} has the field "left.en"."""
    if isinstance(value, list | dict):
        hold_to(MAX_COLUMNS, len(value), "columns")
        for name, member in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _fields(member, f"{key}.{shortened(str(name))}".removeprefix("."))
    else:
        yield key or "1", "" if isinstance(value, bool | None) else str(value).strip()


def read_workbook(data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of the formatting that openpyxl drops
            return list(_sheets(_unpacked(data)))
    except DeckError:
        raise
    except Exception:  # for a damaged file, openpyxl raises whatever its code runs into
        message = "It is damaged, or is not an Excel workbook. Save it again as .xlsx or CSV."
        raise DeckError(
            message, _("Cannot open it. Save as .xlsx or CSV"), problem=Problem.NOT_TEXT
        ) from None


def _unpacked(data: bytes) -> BytesIO:
    """The same archive without compression, so that no false size in it can fill the memory."""
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        files = packed.infolist()
        hold_to(limits.MAX_ARCHIVE_FILES, len(files), "files in a workbook")
        hold_to(limits.MAX_UNPACKED_MB, sum(file.file_size for file in files) / MB, "MB unpacked")
        for file in files:
            if file.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # others unpack all at once
                unpacked.writestr(file.filename, packed.open(file).read(file.file_size))
    hold_to(limits.MAX_XML_TAGS, copy.getvalue().count(b"<"), "XML tags")
    return copy


def _sheets(file: BytesIO) -> Iterator[Grid]:
    from openpyxl import load_workbook
    from openpyxl.utils import column_index_from_string
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        shown = f"{value:.15g}" if isinstance(value, float) else unescape(str(value))
        return "" if value is None else shown.removesuffix(" 00:00:00").strip()

    for column, row in FILLED_CELL.findall(file.getvalue()):  # the reading below stops short of it
        hold_to(MAX_COLUMNS, column_index_from_string(column.decode()), "columns")
        hold_to(MAX_ROWS, int(row), "rows")
    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    hold_to(MAX_PARTS, len(book.worksheets), "sheets")
    total_rows = 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs declare a size that hides most of the rows
        # Bounded rather than refused: LibreOffice writes empty rows down to the millionth.
        values = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True)
        cells = (() if row.count(None) == len(row) else tuple(map(text, row)) for row in values)
        title = quoted(sheet.title)
        rows = filled_rows(Row(f"Row {n} of {title}", row) for n, row in enumerate(cells, 1))
        total_rows += len(rows)
        hold_to(MAX_ROWS, total_rows, "rows")
        yield Grid(rows, shortened(sheet.title))
