"""Lists, adds and deletes decks for a page.

`wavelength deck add` does the adding, so the messages and limits are its own. And in a process of
its own, a large file cannot hold up the motor's steps.
"""

import asyncio
import json
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from wavelength.cards.deck import DeckError, Problem
from wavelength.cards.limits import MAX_FILE_MB, MB
from wavelength.cards.shelf import deck_names, delete_deck
from wavelength.language import current_language
from wavelength.link.host import View
from wavelength.link.spellings import CODE_PAGES, spellings

ENOUGH_BYTES = MAX_FILE_MB * MB + 1  # to read a deck, or to tell that it is too large
# The command's options, and the labels of the page's fields for them.
FIELDS = {
    "name": "Name",
    "columns": "Columns",
    "part": "Sheet or group",
    "separator": "Separator",
    "encoding": "Encoding",
}
OPTION = re.compile(rf"(^|\. )?'?--({'|'.join(FIELDS)})\b'?")
SPECTRA_SHOWN = 4
PATIENCE_S = 60


class Decks:
    """Manages the folders of decks. New ones go into the first.

    Each answer has `ok` and a `message`. A refusal has its kind as `problem`. Its `option`
    names the field that would fix it.
    """

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = folders
        self.folder = folders[0]
        self._one_at_a_time = asyncio.Lock()
        with suppress(OSError):  # adding a deck will say why
            self.folder.mkdir(parents=True, exist_ok=True)

    def listing(self) -> View:
        """Returns the decks' names, and what the page needs in order to add one."""
        return {
            "ok": True,
            "folder": str(self.folder),
            "names": deck_names(self.folders),
            "enough_bytes": ENOUGH_BYTES,
            "encodings": CODE_PAGES,
        }

    async def add(self, data: bytes, form: Mapping[str, str]) -> View:
        """Adds an uploaded file. `form` has its name as `file`, any of FIELDS, and `replace`."""
        file_name = form.get("file", "")
        try:
            async with self._one_at_a_time:
                report = await run_deck_command("add", data, file_name, self._options(form))
        except DeckError as error:
            return refusal(error)
        return _acceptance(report, data)

    def delete(self, name: str) -> View:
        try:
            delete_deck(self.folders, name)
        except DeckError as error:
            return refusal(error)
        return {"ok": True, "message": f"Deleted “{name}”."}

    def _options(self, form: Mapping[str, str]) -> list[str]:
        options = [f"--state-dir={self.folder.parent}", f"--language={current_language()}"]
        options += [f"--{field}={form[field]}" for field in FIELDS if form.get(field)]
        if "replace" in form:
            options.append("--replace")
        return options


async def run_deck_command(command: str, data: bytes, file_name: str, options: list[str]) -> View:
    """Runs `deck add` or `deck check` on a copy, and gives its report. Raises DeckError."""
    try:
        with TemporaryDirectory() as scratch:
            file = Path(scratch, Path(file_name).name or "Deck")
            file.write_bytes(data)
            output, errors = await _run("deck", command, "--json", str(file), *options)
    except TimeoutError:
        cause = f"It was not read in {PATIENCE_S} s. Save it as CSV."
        raise DeckError(cause, problem=Problem.TOO_LARGE) from None
    except (OSError, ValueError) as error:
        cause = f"It cannot be read ({getattr(error, 'strerror', error)}). Rename it, and retry."
        raise DeckError(cause) from None
    if not output and not errors:  # it was killed, for want of memory
        raise DeckError("It is too large to read here. Save it as CSV.", problem=Problem.TOO_LARGE)
    if not output:
        raise DeckError(errors.decode().split("Error: ", 1)[-1].replace(f"{scratch}/", "").strip())
    report: View = json.loads(output)
    if "cause" in report:
        choice = {key: report[key] or "" for key in ("option", "example")}
        raise DeckError(report["cause"], problem=Problem(report["problem"]), **choice)
    return report


async def _run(*arguments: str) -> tuple[bytes, bytes]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-X", "utf8", "-m", "wavelength", *arguments),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        return await asyncio.wait_for(process.communicate(), PATIENCE_S)
    finally:
        if process.returncode is None:
            process.kill()


def _acceptance(report: View, data: bytes) -> View:
    count, doubts = len(report["spectra"]), report["words_in_doubt"]
    # The page asks about the words in doubt in its own way.
    warnings = [warning for warning in report["warnings"] if "--encoding" not in warning]
    return {
        "ok": True,
        "message": f"Added “{report['name']}”: {count} {'spectrum' if count == 1 else 'spectra'}.",
        "name": report["name"],
        "count": count,
        "spectra": report["spectra"][:SPECTRA_SHOWN],
        "warnings": [_for_the_page(warning) for warning in warnings],
        "left_out": report["left_out"],
        "words_in_doubt": doubts,
        "spellings": spellings(data) if doubts else [],
    }


def refusal(error: DeckError) -> View:
    """Returns the answer to a request that failed."""
    return {
        "ok": False,
        "message": _for_the_page(error.cause),
        "problem": error.problem,
        "option": error.option or None,
        "example": error.example or None,
    }


def _for_the_page(message: str) -> str:
    """Names the page's field wherever the command's message names an option."""

    def field(found: re.Match[str]) -> str:
        sentence_start, option = found.groups()
        article = "the" if sentence_start is None else f"{sentence_start}The"
        return f"{article} field “{FIELDS[option]}”"

    return OPTION.sub(field, message)
