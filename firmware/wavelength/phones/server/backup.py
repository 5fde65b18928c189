"""A backup: one zip of the decks and the calibration. Every later release must open it.

wavelength-backup.json    {"format": "wavelength-backup", "version": 1}
calibration.json          as the box gave it, if it has one
decks/                    each deck's file, byte for byte
"""

import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from wavelength.cards.deck import DeckError, Problem
from wavelength.cards.limits import MAX_FILE_MB, MB
from wavelength.cards.shelf import MAX_DECKS, NOT_IN_FILE_NAMES, deck_files, is_ignored
from wavelength.cards.stored import Mark
from wavelength.cards.text import quoted, tidy
from wavelength.errors import UserError
from wavelength.phones.messages import MAX_CALIBRATION_BYTES
from wavelength.storage import DiskFolder, write_atomically

FORMAT, VERSION = "wavelength-backup", 1
MARK, CALIBRATION, DECKS = f"{FORMAT}.json", "calibration.json", "decks"
MAX_BACKUP_MB, MAX_UNPACKED_MB = 20, 100
MAX_MARK_BYTES = 1024
MAX_STEM_BYTES, MAX_SUFFIX_BYTES = 200, 16  # with a number and a draft's ending, a name still fits
ENTRY_SIGN, MAX_ENTRIES = b"PK\x01\x02", 20_000  # workbooks in the zip have entries too
NOT_A_BACKUP = (
    "That is not a Wavelength Box backup, or it is damaged. Choose the zip that it saved."
)
# All that `zipfile` and `msgspec` raise for a damaged file.
DAMAGE = BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, msgspec.DecodeError


class BadBackup(UserError):
    """A backup of which nothing was restored."""


class Restored(NamedTuple):
    """The decks' names, and the calibration, which is for the box to take."""

    added: list[str]
    kept: list[str]  # they were there already
    calibration: bytes


def write(file: IO[bytes], folders: Sequence[Path], calibration: bytes) -> None:
    """Writes a backup. Raises DeckError rather than write one that could not be restored."""
    paths = deck_files(folders)
    sizes = {name: path.stat().st_size for name, path in paths.items()}
    for name, size in sizes.items():
        if size > MAX_FILE_MB * MB:
            cause = f"{quoted(name)} is over {MAX_FILE_MB} MB, so no deck. Delete it first."
            raise DeckError(cause, problem=Problem.BACKUP_TOO_LARGE)
    too_large = DeckError(
        "The decks are too large for one backup. Download and delete the largest.",
        problem=Problem.BACKUP_TOO_LARGE,
    )
    if sum(sizes.values()) > MAX_UNPACKED_MB * MB:
        raise too_large
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        if calibration:
            archive.writestr(CALIBRATION, calibration)
        for name, path in paths.items():  # by the listed name, since two folders may share a file's
            archive.writestr(f"{DECKS}/{name}{tidy(path.suffix)}", path.read_bytes())
        # It goes last, so that damage which hides the end of the zip's index hides it too.
        archive.writestr(MARK, msgspec.json.encode(Mark(FORMAT, VERSION)))
    if file.tell() > MAX_BACKUP_MB * MB:
        raise too_large


def check_size(size: int) -> None:
    """Raises BadBackup for an upload of more bytes than a backup has."""
    if size > MAX_BACKUP_MB * MB:
        raise BadBackup(
            f"A backup is at most {MAX_BACKUP_MB} MB. Choose the zip that the box saved."
        )


def restore(file: IO[bytes], folders: Sequence[Path]) -> Restored:
    """Adds a backup's decks, once all of it has been checked. No deck is ever overwritten."""
    try:
        archive = _opened(file)
        root = _root_of(archive)
        calibration = _calibration_in(archive, root)
        entries = _decks_in(archive, root)
        copies = {entry: _copy_of(entry, _read(archive, entry), folders) for entry in entries}
    except DAMAGE:
        raise BadBackup(NOT_A_BACKUP) from None
    new = [entry for entry, copy in copies.items() if copy is None]
    if (excess := len(deck_files(folders)) + len(new) - MAX_DECKS) > 0:
        cause = f"The box holds at most {MAX_DECKS} decks. Delete {excess} first."
        raise DeckError(cause, problem=Problem.TOO_MANY)
    added = [_add(entry, _read(archive, entry), folders) for entry in new]
    return Restored(added, [copy for copy in copies.values() if copy], calibration)


def _opened(file: IO[bytes]) -> ZipFile:
    """Counts the entries first, since `ZipFile` would hold any number of them in memory."""
    file.seek(0)
    if sum(chunk.count(ENTRY_SIGN) for chunk in iter(lambda: file.read(MB), b"")) > MAX_ENTRIES:
        raise BadBackup(NOT_A_BACKUP)
    archive = ZipFile(file)
    for entry in archive.infolist():  # a damaged name would make a deck go missing unseen
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack with no limit
            raise BadBackup(NOT_A_BACKUP)
        archive.open(entry).close()
    return archive


def _root_of(archive: ZipFile) -> PurePosixPath:
    """Finds the mark. Someone who unpacks a backup and packs it again adds a folder."""
    marks = [entry for entry in archive.infolist() if _path_of(entry).name == MARK]
    if len(marks) != 1:
        raise BadBackup(NOT_A_BACKUP)
    mark = msgspec.json.decode(_read(archive, marks[0], MAX_MARK_BYTES), type=Mark)
    if mark.format != FORMAT:
        raise BadBackup(NOT_A_BACKUP)
    if mark.version > VERSION:
        raise BadBackup("A newer release made this backup. Update Wavelength Box first.")
    return _path_of(marks[0]).parent


def _calibration_in(archive: ZipFile, root: PurePosixPath) -> bytes:
    for entry in archive.infolist():
        if _path_of(entry) == root / CALIBRATION:
            return _read(archive, entry, MAX_CALIBRATION_BYTES)
    return b""


def _decks_in(archive: ZipFile, root: PurePosixPath) -> list[ZipInfo]:
    entries = [
        entry
        for entry in archive.infolist()
        if _path_of(entry).parent == root / DECKS
        and not (entry.is_dir() or is_ignored(_file_name_of(entry).name))
    ]
    if len(entries) > MAX_DECKS or sum(each.file_size for each in entries) > MAX_UNPACKED_MB * MB:
        raise BadBackup(NOT_A_BACKUP)
    return entries


def _read(archive: ZipFile, entry: ZipInfo, most_bytes: int = MAX_FILE_MB * MB) -> bytes:
    if entry.file_size > most_bytes:
        raise BadBackup(NOT_A_BACKUP)
    with archive.open(entry) as file:
        return file.read(most_bytes + 1)


def _path_of(entry: ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _file_name_of(entry: ZipInfo) -> Path:
    """Returns a name that any drive takes, and that leads out of no folder."""
    name = Path(NOT_IN_FILE_NAMES.sub("_", tidy(_path_of(entry).name)))
    stem = name.stem.encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip() or "Deck"
    return Path(stem + name.suffix.encode()[:MAX_SUFFIX_BYTES].decode(errors="ignore"))


def _copy_of(entry: ZipInfo, data: bytes, folders: Sequence[Path]) -> str | None:
    """Names the deck on the box that is this very file, even if a restore has numbered it."""
    stem = _file_name_of(entry).stem
    for name, path in deck_files(folders).items():
        is_namesake = stem in (name, name.rstrip("0123456789").removesuffix(" "))
        if is_namesake and path.stat().st_size == len(data) and path.read_bytes() == data:
            return name
    return None


def _add(entry: ZipInfo, data: bytes, folders: Sequence[Path]) -> str:
    wanted = _file_name_of(entry)
    taken = {name.casefold() for name in deck_files(folders)}
    numbers = count(2)
    path = folders[0] / wanted
    while path.stem.casefold() in taken or path.exists():
        path = folders[0] / f"{wanted.stem} {next(numbers)}{wanted.suffix}"
    write_atomically(DiskFolder(folders[0]), path.name, data)
    return path.stem
