"""Reads a deck from a file as people keep it, by what it holds rather than what it is called.

1. `decoding` makes text of it, and `formats` brings text, JSON or a workbook into grids.
2. `splitting` parts lines into cells, at the `signs` that they have.
3. `headings` takes titles and headings off a grid, and `remarks` marks the lines in doubt.
4. `columns` finds the two ends.

Libraries are imported where they are needed: a stored deck needs none.
"""

import re
from pathlib import Path

from msgspec.structs import replace

from wavelength.cards import limits
from wavelength.cards.deck import Deck, DeckError, Problem, Spectrum
from wavelength.cards.limits import hold_to
from wavelength.cards.reader.columns import ReadOptions, ends_of, may_hold_cards
from wavelength.cards.reader.decoding import decode, words_in_doubt
from wavelength.cards.reader.formats import JSON_OPENING, read_json, read_lines, read_workbook
from wavelength.cards.reader.grid import Grid, Row, ambiguous
from wavelength.cards.reader.headings import end_columns, is_language, with_headings, words_of
from wavelength.cards.stored import stored_ends
from wavelength.cards.text import listed, quoted, tidy
from wavelength.language import _, current_language

CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
MARKUP = re.compile(r"</\w+>|<br ?/?>|&#?\w+;|\*\*.+\*\*")
HARDER = {"advanced", "hard", "expert"}
DECK_NAMES = {"cards", "deck", "spectra", "spectrums"}
MAX_WARNINGS = 100
SHAPE = "Give each spectrum two ends, as in: Tiptoe | Stampede"
NO_OPTIONS = ReadOptions()


def read_deck(path: Path, options: ReadOptions = NO_OPTIONS) -> Deck:
    """Raises only DeckError."""
    try:
        with path.open("rb") as file:
            return parse_deck(file.read(limits.MAX_FILE_MB * limits.MB + 1), options)
    except OSError as error:
        cause = f"cannot be read ({error.strerror}). Give the path of a deck file."
        raise DeckError(f"{tidy(str(path))} {cause}", _("The file cannot be read")) from None
    except DeckError as error:
        error.file = tidy(str(path))
        raise


def parse_deck(data: bytes, options: ReadOptions = NO_OPTIONS) -> Deck:
    hold_to(limits.MAX_FILE_MB, len(data) / limits.MB, "MB")
    warnings: list[str] = []
    if (ends := stored_ends(data)) is not None:
        hold_to(limits.MAX_ROWS, len(ends), "rows")
        return _deck_of([Row(f"Item {n}", pair) for n, pair in enumerate(ends, 1)], warnings)
    code_page = ""
    if is_workbook := data.startswith(b"PK\x03\x04"):  # a zip archive
        grids = read_workbook(data)
    else:
        text, code_page = decode(data, options.encoding, options.language or current_language())
        text = CODE_FENCE.sub("", text)
        is_json = JSON_OPENING.match(text) and not options.separator
        grids = read_json(text) if is_json else [read_lines(text, options.separator)]
    hold_to(limits.MAX_ROWS, sum(len(grid.rows) for grid in grids), "rows")
    grids = [with_headings(grid, options.columns) for grid in grids if grid.rows]
    chosen = [grid for name in options.parts for grid in _called(name, grids)]
    grids = [grid for grid in grids if grid in chosen] or _likely(grids, is_workbook, warnings)
    rows = [row for grid in grids if grid.rows for row in ends_of(grid, options, warnings)]
    deck = _deck_of(rows, warnings)
    return _with_doubts(deck, code_page) if code_page else deck


def _with_doubts(deck: Deck, code_page: str) -> Deck:
    """Adds the words that depend on a guessed code page, and a warning that quotes them."""
    words = words_in_doubt(end for side in deck.spectra for end in (side.left, side.right))
    if not words:
        return deck
    warning = (
        f"The file is not UTF-8, and {code_page} is a guess. "
        f"Check these words: {listed([quoted(word) for word in words])}. "
        "If one is wrong, save the file as UTF-8. Or give --encoding."
    )
    return replace(deck, warnings=(warning, *deck.warnings), words_in_doubt=words)


def _called(name: str, grids: list[Grid]) -> list[Grid]:
    if found := [grid for grid in grids if f"/{name}/".casefold() in f"/{grid.name}/".casefold()]:
        return found
    raise _which_part(f"It has no sheet or group called {quoted(name)}", grids)


def _likely(grids: list[Grid], are_sheets: bool, warnings: list[str]) -> list[Grid]:
    """The grids that hold the deck. Groups are joined; sheets may be drafts, so they never are."""
    possible = [grid for grid in grids if may_hold_cards(grid)]
    likely = [g for g in possible if end_columns(g.headings) or not (g.headings or are_sheets)]
    likely = likely or possible or grids[:1]
    if are_sheets and len(likely) > 1:
        raise _which_part("Several sheets could be the deck", likely)
    decks = [grid.name for grid in likely if grid.name.casefold() in DECK_NAMES]
    unlike = [
        g.name for g in likely if not (g.headings or words_of(g.name) & (DECK_NAMES | HARDER))
    ]
    if decks and unlike:
        cause = f'Beside "{decks[0]}" it has {quoted(unlike[0])}, which may be something else.'
        raise ambiguous(cause, "part", decks[0])
    keys = dict.fromkeys(key for grid in likely for key in grid.name.split("/"))
    languages = [quoted(key) for key in keys if is_language(key)]
    if len(languages) > 1:
        raise ambiguous(f"It holds several languages: {listed(languages)}.", "part", languages[0])
    for grid in possible if are_sheets else grids:
        if grid not in likely:
            name = quoted(grid.name)
            warnings.append(f"{name} does not look like cards, and was left out. --part reads it.")
    # A JSON object has no order, so give it that of the box's own deck: harder cards last.
    return sorted(likely, key=lambda grid: bool(words_of(grid.name) & HARDER))


def _which_part(cause: str, grids: list[Grid]) -> DeckError:
    if names := [quoted(grid.name) for grid in grids if grid.name]:
        return ambiguous(f"{cause}. There are {listed(names)}.", "part", names[0])
    return DeckError("It has no sheets or groups, so choose none.")


def _deck_of(rows: list[Row], warnings: list[str]) -> Deck:
    """Makes spectra of rows of two ends, and names each row that is no good."""
    kept: dict[frozenset[str], tuple[str, Spectrum]] = {}
    flaws: list[str] = []
    for row in rows:
        # Cut short first, since tidying a huge cell is slow; what is left is still too long.
        ends = [tidy(cell[: 8 * limits.MAX_END_CHARACTERS]) for cell in row.cells]
        key = frozenset(end.casefold() for end in ends)
        if flaw := _flaw(ends, row.is_odd):
            flaws.append(f"{row.place} {flaw}")
            warnings.append(f"{row.place} {flaw}, and was left out.")
        elif key in kept:
            warnings.append(f"{row.place} was left out as a repeat. {kept[key][0]} has it too.")
        else:
            kept[key] = row.place, Spectrum(ends[0], ends[1])
            hold_to(limits.MAX_SPECTRA, len(kept), "spectra")
            if row.is_odd:
                warnings.append(f"{row.place} is unlike the rest, but was taken as a card.")
            elif len(key) == 1:
                warnings.append(f"{row.place} has {quoted(ends[0])} at both ends.")
            elif markup := MARKUP.search("\n".join(ends)):
                warnings.append(f"{row.place} has markup, {quoted(markup[0])}, kept as written.")
    if not rows:
        message = f"It holds no cards. {SHAPE}"
        raise DeckError(message, _("The file holds no cards"), problem=Problem.NO_CARDS)
    if len(flaws) > len(rows) / 2:
        message = f"Most of it is not cards. {flaws[0]}. {SHAPE}"
        raise DeckError(message, _("Most of it is not cards"), problem=Problem.NO_CARDS)
    if len(warnings) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [f"And {len(warnings) - MAX_WARNINGS} more warnings."]
    spectra = tuple(spectrum for place, spectrum in kept.values())
    return Deck(spectra, tuple(warnings), rows_left_out=len(rows) - len(spectra))


def _flaw(ends: list[str], is_odd: bool) -> str | None:
    if not any(ends):
        return "has no ends that can be read"
    if len(ends) > 2:
        return f"splits into more than two ends (put quotes round each): {quoted(' | '.join(ends))}"
    if len(ends) < 2 or not all(ends):
        cause = "reads like a remark" if is_odd else "has only one end"
        return f"{cause}, {quoted(''.join(ends))}"
    longest = max(ends, key=len)
    if len(longest) > limits.MAX_END_CHARACTERS:
        return f"has an end of more than {limits.MAX_END_CHARACTERS} characters, {quoted(longest)}"
    return None
