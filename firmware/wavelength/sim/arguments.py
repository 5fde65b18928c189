"""The arguments of scenario steps and faults."""

from collections.abc import Sequence
from difflib import get_close_matches

from msgspec import Struct


class BadStep(ValueError):
    """A step that is unknown, malformed or out of phase, or that could not be carried out."""


class Number(Struct, frozen=True):
    """An argument that is a number in a range."""

    name: str
    low: float
    high: float
    default: float | None = None  # without one, the argument must be given
    typical: float | None = None  # a value worth trying first
    is_whole: bool = False

    @property
    def usage(self) -> str:
        return self.name if self.default is None else f"[{self.name}]"

    def parse(self, word: str) -> float:
        try:
            number = float(word.replace("−", "-").removesuffix("°"))
        except ValueError:
            number = float("nan")
        if not self.low <= number <= self.high or (self.is_whole and not number.is_integer()):
            kind = "whole number" if self.is_whole else "number"
            raise BadStep(
                f"{self.name} is {word!r}. Give a {kind} from {self.low:g} to {self.high:g}."
            )
        return number


class Word(Struct, frozen=True):
    """An argument that is one of some words."""

    choices: tuple[str, ...]
    default: None = None

    @property
    def usage(self) -> str:
        return "|".join(self.choices)

    def parse(self, word: str) -> str:
        if word.lower() in self.choices:
            return word.lower()
        near = get_close_matches(word.lower(), self.choices, n=1)
        if near and not word.isdigit():
            raise BadStep(f"{word!r} is unknown. Did you mean {near[0]}?")
        raise BadStep(f"{word!r} is unknown. Use one of: {', '.join(self.choices)}.")


Argument = Number | Word


def usage(name: str, arguments: Sequence[Argument]) -> str:
    return " ".join((name, *(argument.usage for argument in arguments)))


def parse(name: str, arguments: Sequence[Argument], words: Sequence[str]) -> list[float | str]:
    defaults = [argument.default for argument in arguments[len(words) :]]
    if len(words) > len(arguments) or None in defaults:
        raise BadStep(f"Write it as: {usage(name, arguments)}")
    given = [argument.parse(word) for argument, word in zip(arguments, words, strict=False)]
    return [*given, *(default for default in defaults if default is not None)]
