"""The decks in the decks folders, by name: listing, loading, adding and deleting them."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING

from wavelength.cards.builtin import BUILT_IN
from wavelength.cards.deck import Deck, DeckError, Problem
from wavelength.cards.limits import MAX_FILE_MB, MB
from wavelength.cards.stored import SUFFIX, encode
from wavelength.cards.text import quoted, tidy
from wavelength.language import ENGLISH, _
from wavelength.storage import DiskFolder, write_atomically

if TYPE_CHECKING:
    from wavelength.cards.reader.columns import ReadOptions

MAX_DECKS = 200
MAX_FOLDER_ENTRIES = 2000
MAX_NAME_CHARACTERS = 40
# Also what a FAT card refuses, so that a stored deck can be copied to the boot partition.
NOT_IN_FILE_NAMES = re.compile(r'[/\\:*?"<>|]')
# Any other file is listed, so that one in the wrong format gets a message and is not just missing.
IGNORED_STARTS = (".", "~$", "readme.")
IGNORED_ENDINGS = ("~", ".bak", ".tmp", ".pdf", "thumbs.db", "desktop.ini")


def deck_names(folders: Sequence[Path]) -> list[str]:
    """Opens no file, so a broken deck cannot hold up the box."""
    return list(deck_files(folders))


def load_deck(folders: Sequence[Path], name: str) -> Deck:
    """Raises only DeckError."""
    from wavelength.cards.reader import read_deck  # most evenings never need the reader

    return read_deck(file_of(folders, name))


def checksum_of(folders: Sequence[Path], name: str) -> int | None:
    """Tells whether a file has changed. Its date would not: a Pi has no clock to speak of."""
    try:
        with deck_files(folders)[name].open("rb") as file:
            return zlib.crc32(file.read(MAX_FILE_MB * MB + 1))
    except (KeyError, OSError):
        return None


def find_deck(
    folders: Sequence[Path], source: str, options: "ReadOptions", language: str = ENGLISH
) -> tuple[str, Deck]:
    """The name and cards of a built-in deck, a file, or a deck on the shelf, in that order."""
    from wavelength.cards.reader import read_deck

    if source in BUILT_IN:
        return source, BUILT_IN[source](language)
    path = Path(source) if _is_file(Path(source)) else deck_files(folders).get(source)
    if path is None:
        raise DeckError(
            f"There is no file or deck called {quoted(source)}. See `wavelength deck list`."
        )
    return tidy(path.stem), read_deck(path, options)


def deck_files(folders: Sequence[Path]) -> dict[str, Path]:
    """By name, in order. Of files that share a name, an added deck has the first claim."""
    files: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(_files_in(folder), key=lambda path: (path.suffix != SUFFIX, path)):
            name = next(name for name in _names_for(path) if name not in files)
            files[name] = path
    return {name: files[name] for name in sorted(files, key=str.casefold)[:MAX_DECKS]}


def add_deck(folders: Sequence[Path], deck: Deck, name: str, *, replace: bool = False) -> Path:
    """Stores a deck in the first folder, whole or not at all. Raises DeckError.

    A file of the user's own that it replaces is kept as a backup, which is not listed.
    """
    from wavelength.cards.font import drawable

    name = tidy(name)
    _check_name(name)
    drawable(deck)
    return store_deck(folders, encode(deck), name, replace=replace)


def store_deck(folders: Sequence[Path], data: bytes, name: str, *, replace: bool) -> Path:
    """Writes the file of a deck that has been checked, as `add_deck` describes."""
    path = folders[0] / (name + SUFFIX)
    files = deck_files(folders)
    # On some drives "Trip.deck" and "trip.deck" are one file.
    old = files.get(name, path if _is_file(path) else None)
    if old and not replace:
        cause = f"There is already a deck called {quoted(name)}."
        raise DeckError(cause, problem=Problem.NAME_TAKEN, option="replace")
    if not old and len(files) >= MAX_DECKS:
        cause = f"The box holds at most {MAX_DECKS} decks. Delete one first."
        raise DeckError(cause, problem=Problem.TOO_MANY)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(DiskFolder(path.parent), path.name, data)
    except OSError as error:
        cause = f"{path.parent} cannot take the deck ({error.strerror})."
        advice = "Check that it has room, and that you may write there."
        raise DeckError(f"{cause} {advice}", problem=Problem.STORAGE) from None
    if old and old != path:
        _keep_as_backup(old)
    return path


def delete_deck(folders: Sequence[Path], name: str) -> Path:
    """Deletes a deck's file, and returns where it was. Raises DeckError."""
    path = file_of(folders, name)
    try:
        path.unlink()
    except OSError as error:
        cause = f"{path} cannot be deleted ({error.strerror})."
        advice = "Check that you may write there."
        raise DeckError(f"{cause} {advice}", problem=Problem.STORAGE) from None
    return path


def is_ignored(file_name: str) -> bool:
    """Whether a file of that name is never listed as a deck."""
    name = file_name.lower()
    return name.startswith(IGNORED_STARTS) or name.endswith(IGNORED_ENDINGS)


def file_of(folders: Sequence[Path], name: str) -> Path:
    """The file of the deck with that name. Raises DeckError."""
    path = deck_files(folders).get(name)
    if path is None:
        cause = f"There is no deck of your own called {quoted(name)}. Check the list of decks."
        raise DeckError(cause, _("The deck's file is gone"), problem=Problem.GONE)
    return path


def _keep_as_backup(path: Path) -> None:
    endings = chain([".bak"], (f".{number}.bak" for number in count(2)))
    backups = (path.with_name(path.name + ending) for ending in endings)
    try:
        path.rename(next(backup for backup in backups if not backup.exists()))
    except OSError as error:
        cause = f"The deck was added, but {path} cannot be renamed ({error.strerror})."
        advice = "Delete that file, or both are listed."
        raise DeckError(f"{cause} {advice}", problem=Problem.STORAGE) from None


def _check_name(name: str) -> None:
    if name.casefold() in BUILT_IN:
        flaw = "belongs to the box's own cards"
    elif not 0 < len(name) <= MAX_NAME_CHARACTERS:
        flaw = f"must have 1 to {MAX_NAME_CHARACTERS} characters"
    elif NOT_IN_FILE_NAMES.search(name) or (name + SUFFIX).lower().startswith(IGNORED_STARTS):
        flaw = "cannot be used for a deck's file"
    else:
        return
    cause = f"The name {quoted(name)} {flaw}."
    raise DeckError(cause, problem=Problem.BAD_NAME, option="name", example="Holiday")


def _names_for(path: Path) -> Iterator[str]:
    stem = tidy(path.stem) or "Deck"
    if stem.casefold() not in BUILT_IN:
        yield stem
    if path.suffix:
        yield stem + tidy(path.suffix)
    yield from (f"{stem} ({number})" for number in count(2))


def _files_in(folder: Path) -> Iterator[Path]:
    try:
        with os.scandir(folder) as entries:
            paths = [Path(entry.path) for entry in islice(entries, MAX_FOLDER_ENTRIES)]
    except OSError:
        return
    for path in paths:
        if not is_ignored(path.name) and _is_file(path):
            yield path


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
