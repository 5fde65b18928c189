"""Finds the header's GPIO chip, and holds it for one process at a time."""

import errno
import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from wavelength.errors import UserError
from wavelength.pi.deadline import Deadline

PI_5_LABEL = "pinctrl-rp1"
HEADER_LABELS = (PI_5_LABEL, "pinctrl-bcm2711", "pinctrl-bcm2835")


class GpioChip(Struct, frozen=True):
    path: Path
    label: str

    @property
    def number(self) -> int:
        return int(self.path.name.removeprefix("gpiochip"))


@contextmanager
def owned_header_chip(devices: Path, deadline: Deadline) -> Iterator[GpioChip]:
    """The lock is on the device itself, so it binds every user, and dies with its holder."""
    try:
        chip = deadline.wait_for("the GPIO chip", lambda: find_header_chip(devices))
    except PermissionError:
        raise UserError(
            f"No permission to use the GPIO chips in {devices}. Join the group gpio, or use sudo."
        ) from None
    except OSError:
        raise UserError(
            f"The header's GPIO chip is not in {devices}. Use Raspberry Pi OS with its own kernel."
        ) from None
    with chip.path.open("rb", buffering=0) as device:
        try:
            fcntl.flock(device, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                "Another wavelength process is using the box. If it is the service, stop it with "
                "`sudo systemctl stop wavelength`, and start it again afterwards."
            ) from None
        yield chip


def find_header_chip(devices: Path) -> GpioChip:
    """By label, since the number changes with the model and the kernel."""
    try:
        import gpiod
    except ImportError:
        raise UserError("gpiod is missing. Run systemd/install.sh, or: pip install gpiod") from None
    failure: OSError = FileNotFoundError(errno.ENOENT, "no chip has the header's label")
    for path in sorted(devices.glob("gpiochip[0-9]*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                label = chip.get_info().label
        except OSError as error:
            failure = error  # matters only if the header's chip is not among the others
            continue
        if label in HEADER_LABELS:
            return GpioChip(path.resolve(), label)  # a Pi 5 links the old number to the new
    raise failure
