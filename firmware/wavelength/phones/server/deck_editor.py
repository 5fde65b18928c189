"""Reads a deck for the host to edit or download, and saves what they have edited."""

import csv
import io
import zlib
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from wavelength.cards.deck import Deck, DeckError, Spectrum
from wavelength.cards.limits import MAX_FILE_MB, MAX_SPECTRA, MB, hold_to
from wavelength.cards.shelf import checksum_of, file_of, store_deck
from wavelength.cards.stored import SUFFIX, encode, stored_ends
from wavelength.language import current_language
from wavelength.link.decks import ENOUGH_BYTES, Decks, run_deck_command
from wavelength.link.host import View

FORMULA_STARTS = tuple("=+-@＝＋－＠")
CHANGED = "The deck has changed since you opened it. Open it again, and redo your changes."


class Opened(NamedTuple):
    """A deck as it was read. The checksum tells later whether its file has changed."""

    name: str
    spectra: list[tuple[str, str]]
    checksum: int


class Edited(msgspec.Struct):
    """What the page sends."""

    spectra: list[tuple[str, str]]


async def read(decks: Decks, name: str) -> Opened:
    """Raises DeckError if there is no such deck, or its file is not one."""
    path = file_of(decks.folders, name)
    with path.open("rb") as file:
        data = file.read(ENOUGH_BYTES)
    spectra = stored_ends(data)
    if spectra is None:
        language = f"--language={current_language()}"
        report = await run_deck_command("check", data, path.name, [language])
        spectra = report["spectra"]
    return Opened(name, spectra, zlib.crc32(data))


async def save(decks: Decks, name: str, checksum: str | None, body: bytes) -> View:
    """Makes a new deck, or with a checksum replaces the one that was read."""
    data = encode(_deck_in(body))
    form = {"file": f"Deck{SUFFIX}", "name": name}
    if checksum is None:
        answer = await decks.add(data, form)
    else:
        answer = await _replace(decks, data, form, checksum)
    if answer["ok"]:
        answer["checksum"] = checksum_of(decks.folders, answer["name"])
    return answer


async def _replace(decks: Decks, data: bytes, form: dict[str, str], checksum: str) -> View:
    """Checks the deck elsewhere first. That is slow, and meanwhile the box may add a card."""
    with TemporaryDirectory() as scratch:
        draft = Decks([Path(scratch, "decks")])
        answer = await draft.add(data, form)
        if not answer["ok"]:
            return answer
        name = answer["name"]
        checked = (draft.folder / (name + SUFFIX)).read_bytes()
    found = checksum_of(decks.folders, name)
    if found is None or str(found) != checksum:
        return {"ok": False, "message": CHANGED, "refusal": "changed"}
    store_deck(decks.folders, checked, name, replace=True)
    return answer | {"message": f"Saved “{name}”."}


def _deck_in(body: bytes) -> Deck:
    hold_to(MAX_FILE_MB, len(body) / MB, "MB")
    try:
        edited = msgspec.json.decode(body, type=Edited)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise DeckError("That is not a list of spectra. Reload the page, and try again.") from None
    hold_to(MAX_SPECTRA, len(edited.spectra), "spectra")
    return Deck(tuple(Spectrum(left, right) for left, right in edited.spectra))


def as_csv(spectra: Iterable[tuple[str, str]]) -> bytes:
    """Returns a file that a spreadsheet opens as text, and that the box reads back unchanged."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(("Left end", "Right end"))
    writer.writerows(map(_as_text, ends) for ends in spectra)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for a code page


def _as_text(end: str) -> str:
    """A tab keeps a spreadsheet from running it as a formula. The box drops that tab again."""
    return f"\t{end}" if end.lstrip().startswith(FORMULA_STARTS) else end
