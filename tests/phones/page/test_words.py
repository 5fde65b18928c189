"""The page's words: all there, in every language of the box, and in the box's own terms."""

import json
import re

import pytest

from tests.phones.page.stage import PAGE
from wavelength import link
from wavelength.app.modes import MODES
from wavelength.cards.deck import Problem
from wavelength.language import CODES, catalogue_of
from wavelength.phones.messages import Refusal

TERMS = {
    "state.psychic": "Psychic",
    "team.left": "Left Brain",
    "team.right": "Right Brain",
    "player": "Player {number}",
    **{f"mode.{key}": mode.name for key, mode in MODES.items()},
    "result.4": "Bullseye!",
    "evening.round": "Round {number}",
}
SOURCE = "".join(
    path.read_text("utf-8")
    for path in (*PAGE.glob("*.js"), PAGE / "index.html", link.PAGE / "deck-file.js")
)


def words_in(code):
    return json.loads((PAGE / "words" / f"{code}.json").read_text("utf-8"))


def placeholders_of(words):
    return {key: sorted(re.findall(r"{.*?}", text)) for key, text in words.items() if text.strip()}


@pytest.mark.parametrize("code", CODES)
def test_no_key_or_placeholder_is_missing(code):
    assert placeholders_of(words_in(code)) == placeholders_of(words_in("en"))


@pytest.mark.parametrize("code", CODES)
def test_the_page_and_the_display_use_the_same_terms(code):
    words, catalogue = words_in(code), catalogue_of(code)
    on_the_page = {key: words[key].split() for key in TERMS}
    assert on_the_page == {key: catalogue.gettext(term).split() for key, term in TERMS.items()}


def test_every_key_that_the_page_asks_for_has_words():
    asked = re.findall(r'(?:say\(|data-(?:say|label|hint)=)"([^"]+)"', SOURCE)
    refusals = [f"refusal.{code}" for code in (*Refusal, "too-fast", "no-box", "changed")]
    problems = [f"problem.{problem}" for problem in Problem]
    assert len(asked) > 100
    assert {*asked, *refusals, *problems} - set(words_in("en")) == set()
