"""Which Pi this is, and where Linux shows its parts."""

from pathlib import Path

from msgspec import Struct

from wavelength.errors import UserError

ROOT = Path("/")


class Computer(Struct, frozen=True):
    model: str
    root: Path

    @property
    def devices(self) -> Path:
        return self.root / "dev"

    @property
    def device_classes(self) -> Path:
        return self.root / "sys/class"

    @property
    def run_folder(self) -> Path:
        """In memory, and made at each boot on an installed box: see systemd/conf/tmpfiles.conf."""
        return self.root / "run/wavelength"


def this_pi() -> Computer:
    try:
        model = (ROOT / "proc/device-tree/model").read_text(errors="replace").rstrip("\0\n")
    except OSError:
        model = ""
    if not model.startswith("Raspberry Pi"):
        raise UserError("This is not a Raspberry Pi. To play without one, run `wavelength sim`.")
    return Computer(model, ROOT)
