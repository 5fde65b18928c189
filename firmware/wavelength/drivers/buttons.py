"""Five buttons, debounced by the times of their edges, so a press outlasts a busy loop."""

from collections.abc import Iterator
from enum import StrEnum
from math import inf
from typing import NamedTuple

from msgspec import Struct

from wavelength.drivers.board import Board
from wavelength.drivers.lines import Lines
from wavelength.settings.model import Pins

# A wire beside a motor picks up spikes of a millisecond, and contacts bounce for up to 20 ms.
PRESS_S = 0.003
RELEASE_S = BOUNCE_S = 0.025
# A poll cannot tell one spike from the next, so it must find the contact closed many times.
POLL_S, CONFIRMING_POLLS, CONFIRM_EVERY_S = 0.02, 5, 0.0015


class Button(StrEnum):
    SPIN = "spin"
    OK = "ok"
    LEFT = "left"
    RIGHT = "right"
    MENU = "menu"


BUTTONS = tuple(Button)


class Press(NamedTuple):
    """One debounced press."""

    button: Button
    time: float
    rested_s: float  # since its last release
    joined_s: float  # since another that is still down was pressed


class _Change(Struct):
    """A contact has opened or closed, and may yet go back."""

    time: float
    counts_at: float
    polls_to_go: int


class Buttons:
    """Turns the edges of the five buttons into presses. `down_since` has those that are held."""

    def __init__(self, board: Board, pins: Pins, time: float) -> None:
        self.lines = Lines(board, [getattr(pins, button) for button in BUTTONS])
        self._changes: dict[Button, _Change] = {}
        self._released_at = dict.fromkeys(BUTTONS, -inf)
        self._bounces_until = -inf
        # A button that is down at boot was not pressed.
        closed = zip(BUTTONS, self.lines.were_closed, strict=True)
        self.down_since = {button: time for button, is_closed in closed if is_closed}

    def poll(self, time: float) -> list[Press]:
        """The presses since the last call. Call it at each edge, and by `due_at`."""
        presses: list[Press] = []
        for edge in self.lines.take(time):
            if not self.lines.must_be_polled:  # or it may have come long before
                presses += self._settle(edge.time)
            self._bounces_until = edge.time + BOUNCE_S
            button = BUTTONS[edge.line]
            if self._changes.pop(button, None) is None:
                polls = CONFIRMING_POLLS if edge.is_low and self.lines.must_be_polled else 0
                wait_s = PRESS_S if edge.is_low else RELEASE_S
                self._changes[button] = _Change(edge.time, edge.time + wait_s, polls)
        for change in self._changes.values():
            change.polls_to_go -= 1
        return [*presses, *self._settle(time)]

    def due_at(self, time: float) -> float:
        """When `poll` must be called next, if no edge comes first."""
        if self.lines.must_be_polled:
            return time + (CONFIRM_EVERY_S if time < self._bounces_until else POLL_S)
        return min((change.counts_at for change in self._changes.values()), default=inf)

    def _settle(self, time: float) -> Iterator[Press]:
        for button, change in list(self._changes.items()):
            if time >= change.counts_at and change.polls_to_go <= 0:
                del self._changes[button]
                if self.down_since.pop(button, None) is None:
                    rested_s = change.time - self._released_at[button]
                    joined_s = change.time - max(self.down_since.values(), default=-inf)
                    self.down_since[button] = change.time
                    yield Press(button, change.time, rested_s, joined_s)
                else:
                    self._released_at[button] = change.time
