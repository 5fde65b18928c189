"""Finds the jumps that a floating DIR pin makes in an AS5600's angle.

That pin sets which way the chip counts, and no register tells its level. When it flips, the angles
go on as their mirror images about the line through 0° and 180°. So the path has a kink, which goes
when the later angles are mirrored back. A hand's own kinks stay.
"""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from wavelength.game.geometry import turn_between

NOISE_DEG = 0.5
SMALLEST_JUMP_DEG = 2.5  # a knock can move a needle by less between two readings
SMALLEST_KINK_DEG = 1.0  # over what noise makes. A jump at rest makes one of half its size.
READINGS = 6  # three on each side of a jump
# Readings closer together than this show only noise. In a longer gap, a hand could have turned the
# magnet to its mirror image.
SHORTEST_GAP_S, LONGEST_GAP_S = 0.025, 0.5
FLICK_S = 0.16  # a longer gap can hold most of a move, so only a resting magnet is judged by it
MOVING_EVERY_S = 0.03
HAND_DEG_PER_S2 = 10_000  # half a turn in a third of a second. It sets how often to read.
SMOOTHER = 2.5  # times, for the mirrored path to be believed
FASTER_IN_A_GAP = 1.5  # times than a hand was just before it or after it


def are_mirrored(one_deg: float, other_deg: float) -> bool:
    """Whether two angles at rest are well apart, and each other's mirror images."""
    is_apart = abs(turn_between(one_deg, other_deg)) > SMALLEST_JUMP_DEG
    return is_apart and abs(turn_between(-one_deg, other_deg)) < 1.5 * NOISE_DEG


def safe_gap_s(angle_deg: float) -> float:
    """How long a resting magnet may go unread, before a hand could bring it to the mirror line."""
    return max(sqrt(2 * _from_line_deg(angle_deg) / HAND_DEG_PER_S2), MOVING_EVERY_S)


class MirrorJumps:
    """Follows a sensor's angles, and counts its jumps to the mirror image."""

    def __init__(self) -> None:
        self.count = 0
        self._times: deque[float] = deque(maxlen=READINGS)
        self._angles: deque[float] = deque(maxlen=READINGS)

    def forget_angle(self) -> None:
        """Forgets the readings so far. Call it when a motor starts, which could mimic a jump."""
        self._times.clear()
        self._angles.clear()

    def follow(self, time: float, angle_deg: float) -> None:
        """Takes a reading. A jump is counted two readings later."""
        times, angles = self._times, self._angles
        if times and time - times[-1] < SHORTEST_GAP_S:
            return
        times.append(time)
        angles.append(angle_deg)
        if len(angles) < READINGS:
            return
        inner = angles[1], angles[2], angles[3], angles[4]
        if max(inner) - min(inner) <= SMALLEST_KINK_DEG:  # as nearly always
            return
        gaps_s = [end - start for start, end in pairwise(times)]
        if gaps_s[2] < LONGEST_GAP_S and (_flickers(angles) or _has_jumped(list(angles), gaps_s)):
            self.count += 1


def _flickers(angles: Sequence[float]) -> bool:
    """Whether a resting magnet jumped between the middle two angles, and maybe elsewhere too."""
    distances = [_from_line_deg(angle) for angle in angles]
    return are_mirrored(angles[2], angles[3]) and max(distances) - min(distances) < 2 * NOISE_DEG


def _has_jumped(angles: list[float], gaps_s: list[float]) -> bool:
    """Whether one flip, between the middle two angles, explains them far better than a hand."""
    if gaps_s[2] > FLICK_S:
        return False
    as_read = _moves(angles)
    mirrored = _moves(angles[:3] + [-angle for angle in angles[3:]])
    speed = max((abs(mirrored[beside]) + NOISE_DEG) / gaps_s[beside] for beside in (1, 3))
    if abs(mirrored[2]) > FASTER_IN_A_GAP * speed * gaps_s[2] + NOISE_DEG:
        return False  # it would be a jump either way
    if _acceleration(mirrored, gaps_s) > _acceleration(as_read, gaps_s):
        return False  # only the uneven gaps make the mirrored path look smoother
    # A late reading may have missed most of a move, so it must show more.
    lateness = max(gaps_s[2] / safe_gap_s(angles[2]), 1)
    kink_deg = max(_kinks(as_read, gaps_s)[1:3])
    return kink_deg > SMOOTHER * lateness * max(_kinks(mirrored, gaps_s)) + SMALLEST_KINK_DEG


def _moves(angles: list[float]) -> list[float]:
    return [turn_between(start, end) for start, end in pairwise(angles)]


def _acceleration(moves: list[float], gaps_s: list[float]) -> float:
    """The hardest that a hand must speed up or slow down, into or out of the middle move."""
    speeds = [move / gap_s for move, gap_s in zip(moves, gaps_s, strict=True)]
    return max(
        2 * abs(speeds[2] - speeds[beside]) / (gaps_s[2] + gaps_s[beside]) for beside in (1, 3)
    )


def _kinks(moves: list[float], gaps_s: list[float]) -> list[float]:
    """How far each inner angle is from where an even move between its neighbours would put it."""
    return [
        abs(before - (before + after) * before_s / (before_s + after_s))
        for (before, after), (before_s, after_s) in zip(
            pairwise(moves), pairwise(gaps_s), strict=True
        )
    ]


def _from_line_deg(angle_deg: float) -> float:
    return abs(turn_between(0, angle_deg, period_deg=180))
