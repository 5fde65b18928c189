"""Keeps an eye on both angle sensors, and distrusts one that gives an impossible angle.

A sensor whose DIR pin floats, or whose magnet has turned, gives clean readings that are wrong.
The signs can come at any time, so the sensors are watched between rounds too.
"""

from collections.abc import Iterator
from math import inf

from wavelength.app.equipment import Equipment
from wavelength.app.state.saved import DialRest
from wavelength.app.ui.keys import Keys
from wavelength.drivers.angle_sensor import AngleSensor
from wavelength.drivers.clock import keep_time, now
from wavelength.drivers.mirror import LONGEST_GAP_S, MOVING_EVERY_S, are_mirrored, safe_gap_s
from wavelength.game.geometry import turn_between
from wavelength.mechanism.calibration import Part
from wavelength.storage import Record
from wavelength.troubles import Trouble

IDLE_EVERY_S = 0.2  # with no dial to follow
WHEEL_EVERY_S = 0.3
# A knock can make the wheel jump so once, and a bump of the table twice. If it was neither, the
# next move will tell, so no score rests on this.
WHEEL_JUMPS = 4
PAST_THE_STOP_DEG = 3.0  # twice what a calibration may be out by
NEW_REST_DEG = 0.5
RESTED_AFTER_S = 0.1  # by then a jump has been counted, and is not taken for a place of rest


class SensorWatch:
    """Runs beside the game, and glances at the sensors."""

    def __init__(self, equipment: Equipment, dial_rest: Record[DialRest], keys: Keys) -> None:
        self._equipment = equipment
        self._mechanism = equipment.mechanism
        self._dial_rest = dial_rest
        self._keys = keys
        self._dial_deg: float | None = None
        self._seen_at = self._moved_at = self._wheel_due_at = -inf
        self._has_rested = False  # since the boot, or since a dropout

    async def run(self) -> None:
        """Watches the sensors that are in use, until it is cancelled."""
        while True:
            await self._mechanism.stepper.wait_for_a_gap()
            await keep_time(self._glances())

    def _glances(self) -> Iterator[float]:
        """Glances each time it is resumed, and yields when to do so next.

        It ends when the motor runs, since a glance must then wait for a gap between two steps.
        """
        while True:
            wait_s = self._glance()
            yield now() + wait_s
            if self._mechanism.stepper.is_on:
                return

    def _glance(self) -> float:
        """Glances at whichever sensors are due, and returns how long to wait for the next time."""
        dial, wheel = self._mechanism.dial_encoder.sensor, self._mechanism.wheel_sensor
        wait_s = IDLE_EVERY_S
        if dial and not self._equipment.draws_needle:
            wait_s = self._follow_dial(dial)
        is_due = now() >= self._wheel_due_at
        if is_due and not (self._mechanism.stepper.is_on or self._equipment.draws_target):
            self._wheel_due_at = now() + WHEEL_EVERY_S
            wheel.glance()
        if dial and dial.mirror_jumps.count:
            self._distrust(Trouble.DIAL_DIR)
        if wheel.mirror_jumps.count >= WHEEL_JUMPS:
            self._distrust(Trouble.WHEEL_DIR)
        return wait_s

    def _follow_dial(self, dial: AngleSensor) -> float:
        """Glances at the dial, and returns how long to wait for the next glance."""
        before, self._dial_deg = self._dial_deg, dial.glance()
        if self._dial_deg is None:
            if now() - self._seen_at < LONGEST_GAP_S:  # a fast needle's samples disagree too
                return MOVING_EVERY_S
            self._has_rested = False
            return IDLE_EVERY_S
        self._seen_at = now()
        if self._dial_deg != before:
            self._moved_at = self._seen_at
        if self._seen_at - self._moved_at < RESTED_AFTER_S:
            return MOVING_EVERY_S
        if self._is_new_rest(self._dial_deg) and not self._mechanism.stepper.is_on:
            self._check_rest(dial)
        return safe_gap_s(self._dial_deg)

    def _is_new_rest(self, raw_deg: float) -> bool:
        saved_deg = self._dial_rest.value.raw_deg
        if saved_deg is None or not self._has_rested:
            return True
        return abs(turn_between(saved_deg, raw_deg)) > NEW_REST_DEG

    def _check_rest(self, dial: AngleSensor) -> None:
        """Checks where the dial has come to rest, and saves that for the next boot."""
        if not dial.is_sound() or (raw_deg := dial.last_deg) is None:
            return
        saved_deg = self._dial_rest.value.raw_deg
        if Part.DIAL not in self._mechanism.uncalibrated:
            angle_deg = self._mechanism.dial.angle_of(raw_deg)
            window_deg = self._mechanism.settings.geometry.window_deg
            if not -PAST_THE_STOP_DEG < angle_deg < window_deg + PAST_THE_STOP_DEG:
                self._distrust(Trouble.DIAL_PAST_STOP)
            elif self._has_flipped_unseen(saved_deg, raw_deg):
                # A hand may have put it there instead. An end stop will tell.
                self._distrust(Trouble.DIAL_UNSURE)
        self._has_rested = True
        if saved_deg is None or abs(turn_between(saved_deg, raw_deg)) > NEW_REST_DEG / 2:
            self._dial_rest.change(DialRest(raw_deg))

    def _has_flipped_unseen(self, saved_deg: float | None, raw_deg: float) -> bool:
        """Whether the dial is back from a boot or a dropout on its mirror image.

        A pin that is known to float is left to the wiring check: mending it flips it too.
        """
        if self._has_rested or saved_deg is None or Trouble.DIAL_DIR in self._mechanism.distrusted:
            return False
        return are_mirrored(saved_deg, raw_deg)

    def _distrust(self, trouble: Trouble) -> None:
        if trouble not in self._mechanism.distrusted:
            self._mechanism.distrust(trouble)
            self._keys.interrupt()
