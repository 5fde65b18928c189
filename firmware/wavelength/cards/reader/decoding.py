"""Turns a file's bytes into text, and finds the words that depend on a guess at its code page."""

import re
from collections import Counter
from collections.abc import Iterable

from wavelength.cards.deck import DeckError, Problem
from wavelength.cards.text import quoted, shortened
from wavelength.language import _

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What each language's computers write. A box in any other language considers them all.
ENCODINGS = {
    **dict.fromkeys(("de", "es", "fr", "it", "nl", "pt", "sv"), (*UNICODE, "cp1252")),
    "ja": (*UNICODE, "cp932", "euc-jp"),
    "ko": (*UNICODE, "cp949"),
    "pl": (*UNICODE, "cp1250"),
    "ru": (*UNICODE, "cp1251"),
    "zh": (*UNICODE, "gb18030"),
}
# What makes text seem binary: terminal colours, padding, DOS's end mark, and the "BM" of "BMX".
SEEMS_BINARY = re.compile(rb"\x1b\[[0-9;?]*+[A-Za-z]|\0{4}|\x1a\Z|\A[A-Z]{2}")
MOST_WORDS = 12


def decode(data: bytes, chosen: str | None, language: str) -> tuple[str, str]:
    """The text with Unix line ends, and its code page if that was a guess."""
    from chardet import EncodingEra, detect

    found = detect(
        SEEMS_BINARY.sub(b"", data),
        encoding_era=EncodingEra.MODERN_WEB,
        include_encodings=ENCODINGS.get(language),
        no_match_encoding="utf-8",
        prefer_superset=True,
        max_bytes=len(data) + 1,
    )
    encoding = chosen or found["encoding"]
    if not encoding:
        guess = "perhaps a PDF, or an old or password-protected Office file"
        cause = f"It is not text: {guess}. Save it as CSV or .xlsx, or name its encoding."
        raise _not_text(cause)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"Line {line} is not valid {encoding}. Save it as UTF-8, or name its encoding."
        brief = _("Line {number} is garbled. Save as UTF-8").format(number=line)
        raise _not_text(cause, brief) from None
    except (LookupError, ValueError):
        raise _not_text(f"{quoted(encoding)} is not an encoding.") from None
    is_sure = chosen or text.isascii() or encoding.lower().startswith("utf")
    return re.sub(r"\r\r?\n|\r", "\n", text), "" if is_sure else encoding


def _not_text(cause: str, brief: str | None = None) -> DeckError:
    return DeckError(cause, brief, problem=Problem.NOT_TEXT, option="encoding", example="cp1252")


def words_in_doubt(ends: Iterable[str]) -> tuple[str, ...]:
    """A word for each letter that a code page decides. Rare letters come first.

    Code pages agree on the commonest accents, so the rare ones are those that show a wrong guess.
    """
    words = [word for end in ends for word in end.split() if not word.isascii()]
    word_with = {letter: word for word in reversed(words) for letter in word}
    counts = Counter(letter for word in words for letter in word if not letter.isascii())
    samples = dict.fromkeys(word_with[letter] for letter in sorted(counts, key=counts.__getitem__))
    return tuple(shortened(word, 30) for word in list(samples)[:MOST_WORDS])
