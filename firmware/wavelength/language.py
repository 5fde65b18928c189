"""The language of the display. Every text for people passes through here as it is shown.

A language is a folder in `locale/`, with its catalogue. English has none, and fills any gap.
"""

import gettext
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

ENGLISH, DOMAIN = "en", "wavelength"
LOCALES = Path(__file__).with_name("locale")
CODES = (ENGLISH, *sorted(path.parts[-3] for path in LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")))

P = ParamSpec("P")
T = TypeVar("T")

_code, _catalogue = ENGLISH, gettext.NullTranslations()
_cache_clearers: list[Callable[[], None]] = []


def use_language(code: str) -> None:
    """Switches all later text to that language, or to English if there is no such catalogue."""
    global _code, _catalogue
    code = code if code in CODES else ENGLISH
    if code != _code:
        for clear_cache in _cache_clearers:
            clear_cache()
    _code, _catalogue = code, catalogue_of(code)


def current_language() -> str:
    return _code


def cached_per_language(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` that a change of language clears: Chinese and Japanese draw text two ways."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(maxsize)(function)
        _cache_clearers.append(cached.cache_clear)
        return cast("Callable[P, T]", cached)

    return decorate


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, LOCALES, [code])


def own_name(code: str) -> str:
    """A language's name in that language."""
    return catalogue_of(code).gettext("English")


def every_character() -> set[str]:
    """Every character that some translation uses."""
    characters: set[str] = set()
    for code in CODES:
        entries = getattr(catalogue_of(code), "_catalog", {})  # gettext cannot list them
        characters.update(*entries.values())
    return characters


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Marks a constant for the catalogues. Whoever shows it calls `_`."""
    return message
