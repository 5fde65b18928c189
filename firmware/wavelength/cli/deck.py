"""`wavelength deck`: add, list, check, print and delete decks."""

import functools
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wavelength.cli import options
from wavelength.errors import UserError
from wavelength.language import CODES, ENGLISH, use_language
from wavelength.settings.places import deck_folders, default_settings_file, real_state_folder

if TYPE_CHECKING:
    from wavelength.cards.deck import Deck
    from wavelength.cards.reader.columns import ReadOptions


def _columns(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, ...]:
    names = () if text is None else tuple(name.strip() for name in text.split(","))
    if len(names) > 3 or not all(names):
        raise click.BadParameter(
            "give two headings or numbers, as in 3,4; one with both ends; or a topic's and two"
        )
    return names


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that settle an ambiguous file, handed to the command as `reading`."""

    @click.option(
        "--columns",
        metavar="LEFT,RIGHT",
        callback=_columns,
        help="The columns or JSON keys with the ends, by heading or by number from 1. "
        "Give only one if it holds both ends, or three to put a topic before the left end.",
    )
    @click.option(
        "--part",
        "parts",
        metavar="NAME",
        multiple=True,
        help="The sheet, or the JSON group or language, to read. Repeat it to join several.",
    )
    @click.option("--separator", metavar="TEXT", help='What parts the ends, such as ";" or tab.')
    @click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1251.")
    @click.option(
        "--language",
        type=click.Choice(CODES, case_sensitive=False),
        help="The cards' language. It helps with a file that is not UTF-8, and picks the built-in "
        "deck to print.  [default: the box's]",
    )
    @functools.wraps(command)
    def with_options(**given: Any) -> None:
        from wavelength.cards.reader.columns import ReadOptions

        reading = ReadOptions(
            **{field: given.pop(field) for field in ReadOptions.__struct_fields__}
        )
        command(reading=reading, **given)

    return with_options


@click.group()
def deck() -> None:
    """Add, list, check, print and delete decks of cards."""


@deck.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.state_dir
@options.as_json
@reading_options
def check(file: Path, state_dir: Path | None, as_json: bool, reading: "ReadOptions") -> None:
    """Read FILE and show its spectra, with any warnings."""
    from wavelength.cards.reader import read_deck

    found = read_deck(file, _in_box_language(reading, state_dir))
    if as_json:
        click.echo(json.dumps(_report(found)))
        return
    _say("\n".join(f"{spectrum.left} | {spectrum.right}" for spectrum in found.spectra))
    _warn(found)
    _say(f"{_size(found)}.")


@deck.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", metavar="NAME", help="Its name in the menu.  [default: the file's name]")
@click.option("--replace", is_flag=True, help="Take the place of a deck with that name.")
@options.state_dir
@options.as_json
@reading_options
def add(
    file: Path,
    name: str | None,
    replace: bool,
    state_dir: Path | None,
    as_json: bool,
    reading: "ReadOptions",
) -> None:
    """Read FILE and keep it among the box's decks."""
    from wavelength.cards.deck import DeckError
    from wavelength.cards.reader import read_deck
    from wavelength.cards.shelf import add_deck

    try:
        found = read_deck(file, _in_box_language(reading, state_dir))
        path = add_deck(deck_folders(state_dir), found, name or file.stem, replace=replace)
    except DeckError as error:
        if as_json:
            refusal = {"ok": False, "cause": error.cause, "problem": error.problem}
            choice = {"option": error.option or None, "example": error.example or None}
            click.echo(json.dumps(refusal | choice))
        raise
    if as_json:
        click.echo(json.dumps({"ok": True, "name": path.stem, "path": str(path), **_report(found)}))
        return
    _warn(found)
    _say(f'Added "{path.stem}": {_size(found)}, kept in {path}')


@deck.command()
@click.argument("name")
@options.state_dir
def delete(name: str, state_dir: Path | None) -> None:
    """Delete the file of the deck that `wavelength deck list` calls NAME."""
    from wavelength.cards.shelf import delete_deck

    _say(f"Deleted {delete_deck(deck_folders(state_dir), name)}")


@deck.command("list")
@options.state_dir
def list_decks(state_dir: Path | None) -> None:
    """Show the decks that the box offers, and where yours go."""
    from wavelength.cards.builtin import BUILT_IN
    from wavelength.cards.deck import DeckError
    from wavelength.cards.font import drawable
    from wavelength.cards.reader import read_deck
    from wavelength.cards.reader.columns import ReadOptions
    from wavelength.cards.shelf import deck_files

    reading = _in_box_language(ReadOptions(), state_dir)
    folders = deck_folders(state_dir)
    files = deck_files(folders)
    width = max(map(len, [*BUILT_IN, *files]))
    for name, load in BUILT_IN.items():
        _say(f"{name:{width}}  {_size(load(ENGLISH))}, built in")
    for name, path in files.items():
        try:
            found = drawable(read_deck(path, reading))
        except DeckError as error:
            _say(f"{name:{width}}  cannot be used. {error}")
            continue
        words = ", ".join(found.words_in_doubt)
        doubt = f". Not UTF-8, so check these words: {words}" if words else ""
        _say(f"{name:{width}}  {_size(found)}{doubt}")
    _say(f"\nYour own decks go in {' or '.join(map(str, folders))}")


@deck.command("print")
@click.argument("source", metavar="DECK")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="The PDF to write.  [default: the deck's name with .pdf]",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--replace", is_flag=True, help="Overwrite the PDF if it exists.")
@options.config
@options.state_dir
@reading_options
def print_deck(
    source: str,
    output: Path | None,
    paper: str,
    replace: bool,
    config: Path | None,
    state_dir: Path | None,
    reading: "ReadOptions",
) -> None:
    """Write DECK as a two-sided PDF of cards for the box's slot.

    DECK is standard, family, advanced, both, a name from `wavelength deck list`, or a file.
    """
    from wavelength.cards.font import drawable
    from wavelength.cards.printing import deck_pdf
    from wavelength.cards.shelf import find_deck
    from wavelength.settings import load_settings

    settings = load_settings(config or default_settings_file())
    language = reading.language or settings.display.language
    reading = _in_box_language(reading, state_dir, config)
    name, found = find_deck(deck_folders(state_dir), source, reading, language)
    use_language(language)  # it decides between Chinese and Japanese forms
    printable = drawable(found)
    pdf = deck_pdf(printable, name, settings.cards, paper)
    output = output or Path(f"{name}.pdf")
    try:
        with output.open("wb" if replace else "xb") as file:
            file.write(pdf)
    except FileExistsError:
        raise UserError(f"{output} exists. Give another --output, or --replace.") from None
    except OSError as error:
        raise UserError(
            f"{output} cannot be written ({error.strerror}). Give another --output."
        ) from None
    _warn(found)
    _say(f"Wrote {output}: {_size(printable)}.")
    _say("Print it at actual size, on both sides, flipped on the long edge.")


def _in_box_language(
    reading: "ReadOptions", state_dir: Path | None, config: Path | None = None
) -> "ReadOptions":
    """Fills in the box's language, so that a file is read here just as the box reads it."""
    from msgspec.structs import replace

    from wavelength.app.state.saved import stored_preferences
    from wavelength.settings import load_settings
    from wavelength.storage import DiskFolder

    if reading.language:
        return reading
    chosen = stored_preferences(DiskFolder(state_dir or real_state_folder())).value.language
    language = chosen or load_settings(config or default_settings_file()).display.language
    return replace(reading, language=language)


def _size(found: "Deck") -> str:
    spectra, cards = len(found.spectra), len(found.cards)
    return (
        f"{spectra} {'spectrum' if spectra == 1 else 'spectra'} "
        f"on {cards} {'card' if cards == 1 else 'cards'}"
    )


def _report(found: "Deck") -> dict[str, Any]:
    from wavelength.cards.font import can_draw, font_warnings

    undrawable = sum(not can_draw(side) for side in found.spectra)
    return {
        "spectra": [[spectrum.left, spectrum.right] for spectrum in found.spectra],
        "warnings": [*found.warnings, *font_warnings(found)],
        "left_out": found.rows_left_out + undrawable,
        "words_in_doubt": found.words_in_doubt,
    }


def _warn(found: "Deck") -> None:
    for warning in _report(found)["warnings"]:
        _say(f"Warning: {warning}", err=True)


def _say(text: str, *, err: bool = False) -> None:
    """Never fails on a letter that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)
