"""Cards in other scripts, and long ones. Order and joining are judged from the pixels."""

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from tests.display.sheet import scores
from wavelength.app.pages.common import one_line
from wavelength.cards.deck import Spectrum
from wavelength.cards.text import tidy
from wavelength.display.layout import Ends, Layout, Message, Window
from wavelength.display.lettering import Face, flow, lettering
from wavelength.display.render import render
from wavelength.game.geometry import Geometry
from wavelength.typeset import PLAIN, lacking
from wavelength.typeset.direction import from_left_to_right
from wavelength.typeset.fonts import (
    NARROW_MEDIUM,
    NARROW_REGULAR,
    ROBOTO_BOLD,
    ROBOTO_MEDIUM,
    ROBOTO_REGULAR,
)

LEFT = "A thing that you would happily lend to a complete stranger on a long night train"
RIGHT = "A thing that you would never let out of your sight even for your own dear mother"


def ink(image):
    return (cropped := image.crop(image.getbbox())).size, cropped.tobytes()


def columns(text, size=19):
    """The pieces of a line's picture that blank columns part, from left to right."""
    image, pieces, start = lettering(text, size), [], None
    for x in range(image.width + 1):
        is_lit = x < image.width and image.crop((x, 0, x + 1, image.height)).getbbox()
        if is_lit and start is None:
            start = x
        elif not is_lit and start is not None:
            pieces.append(ink(image.crop((start, 0, x, image.height))))
            start = None
    return pieces


def side_by_side(*texts):
    return [piece for text in texts for piece in columns(text)]


def test_roboto_has_every_plain_character():
    plain = {code for code in range(0x3000) if PLAIN.fullmatch(chr(code))}
    for face in ROBOTO_REGULAR, ROBOTO_MEDIUM, ROBOTO_BOLD, NARROW_REGULAR, NARROW_MEDIUM:
        assert plain <= set(TTFont(face).getBestCmap())


@pytest.mark.parametrize("size", [10, 12, 17])
@pytest.mark.parametrize(
    "letters",
    ["简单问题", "あカ漢字", "조용한", "แมวซ", "शकमल", "قطةن", "חתול", "தமழ", "🍕🐈", "龘靐"],
)
def test_each_letter_has_a_picture_of_its_own(letters, size):
    assert lacking(letters) == set()
    pictures = [ink(lettering(letter, size)) for letter in (*letters, "ᚠ")]  # an empty box
    assert len(set(pictures)) == len(pictures)


def test_recent_emoji_and_letters_and_all_common_han_and_hangul_have_a_font():
    assert lacking("🌶🤔🦄🥑🧀🥳🫠👍🏽ຆࡰ") == set()
    assert lacking("".join(map(chr, [*range(0x4E00, 0x9FA6), *range(0xAC00, 0xD7A4)]))) == set()


@pytest.mark.parametrize(
    ("line", "seen", "reversed_part"),
    [
        ("אב 1,5 ג", "ג 1,5 בא", "ג  בא"),
        ("a אב!", "a בא!", "בא"),
        ("א ab", "ab א", " א"),
        ("א <12> ב", "ב >12< א", "ב >< א"),
        ("אבגדהוזחטיכל", "לכיטחזוהדגבא", "לכיטחזוהדגבא"),
    ],
)
def test_the_order_and_direction_of_each_letter(line, seen, reversed_part):
    letters = from_left_to_right(list(line))
    assert "".join(letter for letter, _ in letters) == seen
    assert "".join(letter for letter, is_reversed in letters if is_reversed) == reversed_part


@pytest.mark.parametrize("size", [10, 12, 19])
@pytest.mark.parametrize("word", ["nén", "nśn", "nÅn", "nun"])
def test_every_word_stands_on_the_same_baseline(word, size):
    line = lettering(f"n {word}", size)
    first, last = (line.crop((x, 0, x + 2, line.height)).getbbox()[3] for x in (0, line.width - 2))
    assert first == last


def test_a_skin_tone_adds_no_square_to_its_emoji():
    assert ink(lettering("👍🏽", 19)) == ink(lettering("👍", 19))


def test_hebrew_runs_from_the_right_and_numbers_and_latin_in_it_from_the_left():
    assert columns("אבג") == side_by_side("ג", "ב", "א")
    assert columns("א 12 ב") == side_by_side("ב", "12", "א")
    assert columns("א to be ב") == side_by_side("ב", "to be", "א")
    assert columns("א (ב)")[0] == columns("א )")[0] != columns("א (")[0]


def test_arabic_letters_join_unless_they_are_told_not_to():
    assert (len(columns("محمد")), len(columns("م\u200cم"))) == (1, 2)


def test_a_devanagari_i_stands_before_its_consonant_and_thai_marks_above_theirs():
    def top_left(text):
        image = lettering(text, 28)
        return image.crop((0, 0, image.width, image.getbbox()[1] + 3)).getbbox()[0]

    assert top_left("कि") < lettering("क", 28).width / 2 < top_left("की") + 3
    plain, marked = (lettering(text, 19) for text in ("ข", "ขี้"))
    assert marked.width <= plain.width + 3
    assert marked.height > plain.height + 3


def test_the_left_end_stays_on_the_left():
    left, right = render(Layout("", Ends("חם", "קר"))).drawn
    assert (left.text, right.text, left.ink[2] < 64 < right.ink[0]) == ("חם", "קר", True)
    past = columns(one_line(Spectrum("א", "ב")))
    assert [past[0], past[-1]] == side_by_side("א", "ב")


def test_lines_break_between_thai_words_and_never_before_a_full_stop():
    assert flow("แมวนอนหลับอยู่บนโซฟา", 12, 60)[0] in ("แมว", "แมวนอน", "แมวนอนหลับ")
    for width in range(30, 90, 10):
        assert not any(line[0] in "、。" for line in flow("はい、そうです。いいえ。", 10, width))


def seen_in(page, frames):
    """Each whole, still line that shows, in order."""
    pieces = (piece for frame in range(frames) for piece in render(page, frame).drawn)
    shown = dict.fromkeys((p.text, p.ink) for p in pieces if not p.scrolls and p.ink[3] <= 64)
    return "".join(text for text, _ink in shown).replace(" ", "")


def test_two_ends_of_80_characters_stand_whole_within_5_seconds_while_people_think():
    assert len(LEFT) == len(RIGHT) == 80
    page = Layout("", Ends(LEFT, RIGHT), brief="Who")
    assert seen_in(page, 50) == f"{LEFT} Who {RIGHT}".replace(" ", "")
    assert [render(page, frame).steady_for for frame in (0, 25)] == [25, 25]


def test_the_longest_card_never_hides_the_header_or_the_footer():
    page = Layout("Whose turn", Ends(LEFT, RIGHT), "What to press")
    for frame in range(0, 100, 10):
        assert {"Whose turn", "What to press"} < {piece.text for piece in render(page, frame).drawn}


@pytest.mark.parametrize("end", ["Wm" * 60, "".join(map(chr, range(0x4E00, 0x4E78)))])
def test_the_longest_end_shows_in_several_turns(end):
    page = Layout("", Ends("x", end))
    assert set(end) <= set(seen_in(page, 250))
    assert not any(piece.scrolls for frame in range(150) for piece in render(page, frame).drawn)


def test_above_a_window_long_ends_take_turns_line_by_line():
    page = Layout("", Window(Geometry(), ends=Ends(LEFT, RIGHT)))
    assert seen_in(page, 80).replace("◀", "").replace("▶", "") == (LEFT + RIGHT).replace(" ", "")


ANY_SCRIPT = st.text(
    st.sampled_from("a1 (.\u200c\u200d\u0301\ufe0fאְبّ١कि्ข้ำ漢、ー🍕◀ᚠ\U0001fae9") | st.characters(),
    max_size=30,
).map(tidy)


@settings(max_examples=60)
@given(ANY_SCRIPT.filter(bool), ANY_SCRIPT.filter(bool))
def test_any_text_can_be_drawn(left, right):
    ends = Ends(left, right)
    for body in ends, Window(Geometry(), ends=ends), Message(left, (right,)):
        assert render(Layout(scores(), body, "OK")).image.getbbox()


@pytest.mark.parametrize(("size", "face"), [(10, Face.PLAIN), (13, Face.BOLD), (21, Face.NARROW)])
@pytest.mark.parametrize(
    "word",
    ["AVATAR", "Töpfe,", "fjord?", "Шумный", "Ήσυχος", "1/16", "BOTÕES", "AÑO", "ЙОД", "VIỆT"],
)
def test_a_word_from_single_letters_is_what_pillow_draws_for_the_whole(word, size, face):
    file = {Face.PLAIN: ROBOTO_REGULAR, Face.BOLD: ROBOTO_BOLD, Face.NARROW: NARROW_MEDIUM}[face]
    whole = Image.new("1", (200, 60))
    font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(whole).text((10, 10), word, 1, font)
    ours = lettering(word, size, face)
    assert ours.crop(ours.getbbox()) == whole.crop(whole.getbbox())


@pytest.mark.parametrize("size", range(10, 20))
@pytest.mark.parametrize("letter", "ÑÕÃЙỀ")
def test_a_word_with_a_tall_letter_stands_on_the_same_line_as_the_rest(letter, size):
    line = lettering(f"HH {letter}H", size, Face.BOLD)
    first, last = (line.crop((x, 0, x + 1, line.height)) for x in (0, line.width - 1))
    assert first.getbbox() == last.getbbox()
