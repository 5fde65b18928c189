"""Text as small one-bit pictures, and wrapping it to a width."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from wavelength.language import cached_per_language
from wavelength.typeset import is_plain
from wavelength.typeset.breaking import Lines, break_lines
from wavelength.typeset.fonts import (
    NARROW_MEDIUM,
    NARROW_REGULAR,
    ROBOTO_BOLD,
    ROBOTO_MEDIUM,
    ROBOTO_REGULAR,
)

SIGNS = "◀▶■♥☐☑"  # Roboto has none of these, so they are drawn
PIECES = re.compile(f"[{SIGNS} \xa0]|[^{SIGNS} \xa0]+")
# Whichever way their words run, what stands left of a sign stays left of it.
BETWEEN_SIGNS = re.compile(f"( *[{SIGNS}] *)")
# In one bit, heavier faces clog below these sizes.
BOLD_FROM, MEDIUM_FROM, NARROW_MEDIUM_FROM = 12, 13, 15
MEASURING_SIZE = 100
HINTING_SAVES, PIXEL_FONT_SAVES = 0.88, 0.8  # at the most, of a line's width
SMALLEST_TALL = 9
# Pillow sets some text a pixel too high, by its tallest letter. This H shows the true baseline.
LEAD = "H\N{EM SPACE}"


class Face(Enum):
    """How Latin, Greek and Cyrillic letters are cut. Other scripts have one face."""

    PLAIN = auto()
    BOLD = auto()
    NARROW = auto()  # for a card's tall letters, and for a line that would not fit


class _Word(NamedTuple):
    ink: Image.Image
    top: int  # from the baseline


class _Letter(NamedTuple):
    ink: Image.Image
    left: int
    top: int  # from the baseline
    advance: int


@cached_per_language(maxsize=256)
def lettering(text: str, size: int, face: Face = Face.PLAIN) -> Image.Image:
    """Draws one line. It is as high as its ink, and at least as high as a 'd' and a 'p'."""
    placed, width = _set(text, size, face)
    words = [_word("dp", size, face), *(word for _, word in placed)]
    top = min(word.top for word in words)
    bottom = max(word.top + word.ink.height for word in words)
    image = Image.new("1", (width, bottom - top))
    for x, word in placed:
        image.paste(word.ink, (x, word.top - top))
    return image


@cached_per_language(maxsize=1024)
def fits(text: str, size: int, width: int, face: Face = Face.PLAIN) -> bool:
    """Whether the text fits the width on one line."""
    return _might_fit(text, size, width, face) and _set(text, size, face)[1] <= width


def largest(
    text: str, sizes: Sequence[int], width: int, face: Face = Face.PLAIN, height: int | None = None
) -> int:
    """The first of the sizes that fits, or the last.

    Marks stack high in Thai or Arabic, which may then take a smaller size still.
    """
    fitting = (size for size in sizes if fits(text, size, width, face))
    for size in chain(fitting, sizes[-1:]):
        if height is None or lettering(text, size, face).height <= height:
            return size
    return sizes[-1] if _is_plain_but_for_signs(text) else SMALLEST_TALL


@cached_per_language(maxsize=256)
def wrap(text: str, size: int, width: int, max_lines: int, face: Face = Face.PLAIN) -> Lines | None:
    """The fewest lines that fit the width, or None if that takes more than `max_lines`."""
    if not _might_fit(text, size, width * max_lines, face):
        return None
    if fits(text, size, width, face):
        return (text,)
    for is_dense in (False,) if is_plain(text) else (False, True):
        lines = break_lines(text, lambda line: fits(line, size, width, face), is_dense=is_dense)
        if lines and len(lines) <= max_lines:
            return lines
    return None


@cached_per_language(maxsize=32)
def flow(text: str, size: int, width: int, face: Face = Face.PLAIN) -> Lines:
    """Wraps text to as many lines as it takes. A word that is wider than a line is split."""
    lines = break_lines(
        text, partial(fits, size=size, width=width, face=face), is_dense=True, splits_words=True
    )
    return lines or ("",)


def cap_height(size: int) -> int:
    return -_word("H", size, Face.PLAIN).top


def _might_fit(text: str, size: int, width: int, face: Face) -> bool:
    """Rules out text that is plainly too wide, without the cost of drawing it."""
    if _is_plain_but_for_signs(text):
        return sum(_advance_em(letter, face) for letter in text) * size * HINTING_SAVES <= width
    from wavelength.typeset.shaping import width_em

    return (width_em(BETWEEN_SIGNS.sub("", text)) - 1) * size * PIXEL_FONT_SAVES <= width


def _is_plain_but_for_signs(text: str) -> bool:
    return is_plain(BETWEEN_SIGNS.sub("", text))


@lru_cache(maxsize=512)
def _advance_em(character: str, face: Face) -> float:
    return _font(MEASURING_SIZE, face).getlength(character) / MEASURING_SIZE


def _set(text: str, size: int, face: Face) -> tuple[list[tuple[int, _Word]], int]:
    """Places the words by their ink, since the font's own spaces round down to almost nothing."""
    placed, x = [], 0
    for word in _words(text, size, face):
        if word is None:
            x += size // 3
        else:
            placed.append((x, word))
            x += word.ink.width + 1
    return placed, max(x - 1, 1)


def _words(text: str, size: int, face: Face) -> Iterator[_Word | None]:
    """From left to right, with None for each space."""
    if _is_plain_but_for_signs(text):
        for piece in PIECES.findall(text):
            yield None if piece.isspace() else _word(piece, size, face)
        return
    for part in BETWEEN_SIGNS.split(text):
        yield from (_words if _is_plain_but_for_signs(part) else _shaped)(part, size, face)


@cached_per_language(maxsize=256)
def _shaped(text: str, size: int, face: Face) -> tuple[_Word | None, ...]:
    from wavelength.display.scripts import draw_run
    from wavelength.typeset.shaping import runs

    words: list[_Word | None] = []
    for run in runs(text):
        if run.text.isspace() or (is_plain(run.text) and not run.is_reversed):
            words += _words(run.text, size, face)
        else:
            # Cropping to the ink would lose the spaces at its ends, and that of a CJK comma.
            starts, ends = run.text.startswith(" "), run.text.endswith(" ")
            left, right = (ends, starts) if run.is_reversed else (starts, ends)
            right |= run.text.endswith(("、", "。")) and run is not runs(text)[-1]
            if left:
                words.append(None)
            words.append(_cropped(*draw_run(run, size)))
            if right:
                words.append(None)
    return tuple(words)


@lru_cache(maxsize=256)
def _word(text: str, size: int, face: Face) -> _Word:
    if len(text) == 1 and text in SIGNS:
        image = _sign(text, (cap_height(size) - 1) // 2)
        return _Word(image, -image.height)
    image = Image.new("1", (2 * size * (len(text) + 3), 3 * size))
    x = baseline = 2 * size
    for character in text:
        letter = _letter(character, size, face)
        image.paste(1, (x + letter.left, baseline + letter.top), letter.ink)
        x += letter.advance
    return _cropped(image, baseline)


@lru_cache(maxsize=2048)
def _letter(character: str, size: int, face: Face) -> _Letter:
    """Draws one letter. FreeType is slow, so words are put together from these."""
    font = _font(size, face)
    image = Image.new("1", (6 * size, 3 * size))
    ImageDraw.Draw(image).text((0, 2 * size), LEAD + character, 1, font, "ls")
    lead = 0, 0, size, image.height
    *_, baseline = image.crop(lead).getbbox() or lead
    image.paste(0, lead)
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    ink = image.crop((left, top, right, bottom))
    return _Letter(ink, left, top - baseline, round(font.getlength(character, "1")))


def _cropped(image: Image.Image, baseline: int) -> _Word:
    box = image.getbbox() or (0, baseline - 1, 1, baseline)
    return _Word(image.crop(box), box[1] - baseline)


def _sign(sign: str, reach: int) -> Image.Image:
    side = 2 * reach
    image = Image.new("1", (reach + 1 if sign in "◀▶" else side + 1, side + 1), sign == "■")
    draw = ImageDraw.Draw(image)
    if sign == "♥":
        for left in (0, reach):
            draw.ellipse((left, 0, left + reach, reach), fill=1)
        draw.polygon(
            [(0, reach - 1), (side, reach - 1), (side, reach), (reach, side), (0, reach)], 1
        )
        draw.point((reach, 0), fill=0)
    elif sign == "☐":
        draw.rectangle((0, 0, side, side), outline=1)
    elif sign == "☑":
        draw.rectangle((0, 0, side, side), fill=1)
        draw.line([(1, reach), (reach - 1, side - 1), (side - 1, 1)], fill=0)
    elif sign != "■":
        tip, base = (0, reach) if sign == "◀" else (reach, 0)
        draw.polygon([(tip, reach), (base, 0), (base, side)], fill=1)
    return image


@cache
def _font(size: int, face: Face) -> ImageFont.FreeTypeFont:
    file = ROBOTO_MEDIUM if size >= MEDIUM_FROM else ROBOTO_REGULAR
    if face is Face.BOLD and size >= BOLD_FROM:
        file = ROBOTO_BOLD
    elif face is Face.NARROW:
        file = NARROW_MEDIUM if size >= NARROW_MEDIUM_FROM else NARROW_REGULAR
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
