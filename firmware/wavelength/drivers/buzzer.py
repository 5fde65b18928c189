"""An optional piezo buzzer, which plays a tune while the loop goes on.

Between tunes its pin is an input. No level would be safe: some modules sound when their input is
low and others when it is high, and lgpio leaves a pin at either when its PWM stops.
"""

import asyncio
import logging
from collections.abc import Sequence

from gpiozero import Factory, PWMOutputDevice
from gpiozero.tones import Tone

log = logging.getLogger("wavelength")

Note = tuple[str, float]  # such as "C5", and seconds


class Buzzer:
    """Plays tunes on a GPIO pin. With no pin, or one that cannot be used, it is silent."""

    def __init__(self, factory: Factory, bcm: int | None) -> None:
        self._factory = factory
        self._bcm = bcm
        self._timers: list[asyncio.TimerHandle] = []
        self._device: PWMOutputDevice | None = None
        self._claim()  # to let go of a pin that a killed process left driven
        self.stop()

    def play(self, tune: Sequence[Note]) -> None:
        """Starts a tune in place of any other, and returns at once."""
        self.stop()
        self._claim()
        if self._device is not None:
            call_later = asyncio.get_running_loop().call_later
            start_s = 0.0
            for pitch, seconds in tune:
                self._timers.append(call_later(start_s, _sound, self._device, pitch))
                start_s += seconds
            self._timers.append(call_later(start_s, self.stop))

    def stop(self) -> None:
        """Ends the tune, and makes the pin an input again."""
        while self._timers:
            self._timers.pop().cancel()
        if self._device is not None:
            self._device.close()
            self._device = None

    def _claim(self) -> None:
        if self._bcm is None:
            return
        try:
            # A `TonalBuzzer` takes four times as long to make, and the display would wait for it.
            self._device = PWMOutputDevice(self._bcm, pin_factory=self._factory)
        except Exception as error:  # each back end has exceptions of its own
            log.warning("GPIO %s cannot be used for a buzzer: %s", self._bcm, error)
            self._bcm = None


def _sound(device: PWMOutputDevice, pitch: str) -> None:
    device.frequency = Tone(pitch).frequency
    device.value = 0.5
