"""The twin's state folder, with a box in it that is ready to play."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom

from msgspec import Struct

from wavelength.app.state.saved import stored_calibration
from wavelength.drivers.board import PhoneLine
from wavelength.errors import UserError
from wavelength.mechanism.calibration import Calibration
from wavelength.settings import Settings, places
from wavelength.sim.arguments import BadStep
from wavelength.sim.box import SimulatedBox, open_state_folder
from wavelength.sim.parts import Parts
from wavelength.sim.scenario import open_scenario
from wavelength.storage import Folder


class TwinFolder(Struct, frozen=True):
    """An open state folder, and the choices that its box is built with."""

    settings: Settings
    folder: Folder
    seed: int | None
    deck_folders: tuple[Path, ...]
    parts: Parts

    def build_box(self, open_phones: Callable[[], PhoneLine] | None = None) -> SimulatedBox:
        return SimulatedBox(
            self.settings,
            self.folder,
            seed=self.seed,
            deck_folders=self.deck_folders,
            parts=self.parts,
            open_phones=open_phones,
            targets=SystemRandom() if self.seed is None else None,
        )


@contextmanager
def open_twin_folder(
    settings: Settings, state_dir: Path | None, seed: int | None, parts: Parts | None = None
) -> Iterator[TwinFolder]:
    """Claims the state folder, and has its box calibrated first if it needs that."""
    default = places.twin_state_folder()
    if not settings.wheel.has_motor:
        default = default.with_name("twin-starter")
    with open_state_folder(state_dir or default) as folder:
        state = TwinFolder(settings, folder, seed, places.deck_folders(state_dir)[:1], parts or {})
        calibration = stored_calibration(folder, settings).value
        if calibration == Calibration() or calibration.missing(settings):
            _commission(state)
        yield state


def _commission(state: TwinFolder) -> None:
    """Has a simulated maker check and calibrate the box, on the quick virtual clock."""
    with open_scenario(
        state.settings, state.folder, seed=state.seed, parts=state.parts
    ) as scenario:
        try:
            scenario.boot()
        except BadStep as error:
            raise UserError(
                f"The simulated box could not be calibrated. {error}\n"
                "Check the settings, and that the state folder can be written to."
            ) from None
        world = scenario.box.world
        world.needle.turn_to(world.window_deg / 2)
