"""A simulated box: a world, a power switch, and the unchanged firmware."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wavelength.app.box import Box
from wavelength.app.pages.common import splash
from wavelength.app.snapshot import Snapshot
from wavelength.app.state.saved import stored_calibration
from wavelength.app.ui.prompts import Page
from wavelength.drivers.board import PhoneLine
from wavelength.errors import UserError
from wavelength.mechanism.calibration import Calibration
from wavelength.settings import Settings
from wavelength.sim.build_check import could_be_built
from wavelength.sim.migrations import simulator_1_to_2, simulator_2_to_3
from wavelength.sim.parts import Parts
from wavelength.sim.people.eyes import Eyes
from wavelength.sim.wires.card import MemoryFolder
from wavelength.sim.wires.harness import Harness
from wavelength.sim.wires.panel import Panel
from wavelength.sim.wires.phones import PhoneServer
from wavelength.sim.wires.processor import Processor
from wavelength.sim.world.build import Build, pick_build
from wavelength.sim.world.defects import Absorbed
from wavelength.sim.world.world import Pose, Truth, World
from wavelength.storage import Folder, Record, claim_state_folder

log = logging.getLogger("wavelength")

BOOT_S = 0.5

Job = Callable[[Box], Awaitable[object]]


class Identity(Struct, frozen=True):
    """What a simulated box keeps beside the firmware's files. This is a stored format."""

    seed: int
    lives: int  # so that a box that is started again does not replay its targets
    pose: Pose
    build: Build
    absorbed: Absorbed = Absorbed()


def _is_possible(identity: Identity) -> bool:
    return could_be_built(identity.build, identity.pose, identity.absorbed)


def stored_identity(folder: Folder, settings: Settings | None = None) -> Record[Identity | None]:
    """Opens `simulator.json`. A box that was stored without its wiring gets these settings'."""
    migrations = partial(simulator_1_to_2, settings or Settings()), simulator_2_to_3
    return Record(folder, "simulator", Identity, None, migrations, is_possible=_is_possible)


def _forget_calibration(folder: Folder, settings: Settings) -> None:
    """A new box takes the place of one whose file is lost, and the old calibration fits no more."""
    log.warning("simulator.json is damaged. A new simulated box is built and calibrated.")
    calibration = stored_calibration(folder, settings)
    calibration.change(Calibration())
    with contextlib.suppress(OSError):  # the firmware warns of the same folder
        calibration.save()


def open_state_folder(path: Path | None) -> AbstractContextManager[Folder]:
    return claim_state_folder(path, "simulated") if path else nullcontext(MemoryFolder())


class SimulatedBox:
    """Build it inside a running loop, virtual or real."""

    def __init__(
        self,
        settings: Settings,
        folder: Folder,
        *,
        seed: int | None = None,
        deck_folders: tuple[Path, ...] = (),
        targets: Random | None = None,
        parts: Parts | None = None,
        open_phones: Callable[[], PhoneLine] | None = None,
    ) -> None:
        """`open_phones` leads to a real server. Without it, `phone_server` stands in for one."""
        self.settings = settings
        self.folder = folder
        self._deck_folders = deck_folders
        self._identity = stored_identity(folder, settings)
        known = self._identity.value
        if known is None and self._identity.damage:
            _forget_calibration(folder, settings)
        if known and seed not in (None, known.seed):
            raise UserError(
                f"This state folder holds the box of seed {known.seed}. "
                "Leave --seed out, or give another --state-dir."
            )
        self.seed = known.seed if known else seed or 0
        self._lives = known.lives + 1 if known else 1
        self.targets = targets or self.random_for("targets")
        build = self._stored_build(known) if known else pick_build(self.seed, settings)
        self.world = World(replace(build, **parts or {}), self.random_for("physics"))
        self._calibration = Calibration()  # as it was last seen
        self._absorbed = known.absorbed if known else Absorbed()  # by the one on the card
        self.world.defects.absorbed = self._absorbed
        self.world.defects.repair()
        if known:
            self.world.take_pose(known.pose)
        self._processor = Processor(self.world.build.cpu_slowdown, self.world.clock)
        self.panel = Panel(self.world.build, self.world.clock)
        self.phone_server = PhoneServer(self.world.clock, self.random_for("phones"))
        self._processor.exempt(self.phone_server, "accept", "send")
        self._open_phones = open_phones or self.phone_server.open
        self.eyes = Eyes(self.panel, settings.geometry)
        self.harness: Harness | None = None  # None while the power is off
        self.task: asyncio.Task[Any] | None = None
        self._firmware: Box | None = None
        self._job: Job = Box.play
        self._reboot: asyncio.TimerHandle | None = None

    def _stored_build(self, known: Identity) -> Build:
        """A setting changes no part. Only another face, or kind of dial or wheel, is a rebuild."""
        build, told = known.build, self.settings
        dial = build.settings.dial if build.settings.dial.kind == told.dial.kind else told.dial
        wired = replace(build.settings, geometry=told.geometry, dial=dial, wheel=told.wheel)
        return replace(build, settings=wired)

    @property
    def truth(self) -> Truth:
        """The physics', but for a drawn target or needle, which are read from the panel."""
        truth, snapshot = self.world.truth, self.snapshot
        if snapshot.draws_target:
            truth = replace(truth, centre=self.eyes.centre_deg)
        return replace(truth, needle=self.eyes.needle_deg) if snapshot.draws_needle else truth

    def _see_page(self, page: Page) -> None:
        if self.harness is not None:
            self.eyes.see(page)
            self.on_page(page)
            self._follow_calibration()

    def _follow_calibration(self) -> None:
        """Whatever a new calibration has measured is from then on how the box is built."""
        if self._firmware is None:
            return
        old, new = self._calibration, self._firmware.mechanism.calibration
        defects = self.world.defects
        if new.wheel is not old.wheel or new.dial is not old.dial:
            defects.absorb(wheel_too=new.wheel is not old.wheel)
        self._calibration = new
        if defects.absorbed == self._absorbed:
            return
        if stored_calibration(self.folder, self.settings).value == new:
            self._absorbed = defects.absorbed
            self.remember_pose()

    def on_page(self, page: Page) -> None:
        """For an onlooker to replace: it is called with each page that the firmware shows."""

    def random_for(self, purpose: str) -> Random:
        """A source of randomness of its own for each purpose, from the seed."""
        return Random(f"{purpose} {self.seed} {self._lives}")

    @property
    def _running(self) -> Box | None:
        """The firmware, while it has power."""
        return self._firmware if self.harness else None

    @property
    def snapshot(self) -> Snapshot:
        if self._running:
            return self._running.snapshot
        game = self._firmware.snapshot.game if self._firmware else None
        return Snapshot(splash(), game=game)

    @property
    def page(self) -> Page:
        """The snapshot's page, for those who look many times a second."""
        return self._running.viewer.page if self._running else splash()

    @property
    def is_at_rest(self) -> bool:
        """Whether the box waits for a person. One that is off does, unless it is about to boot."""
        return self._running.is_at_rest if self._running else self._reboot is None

    @property
    def is_behind_with_saving(self) -> bool:
        saver = self._firmware and self._firmware.saver
        return bool(saver and (saver.failures or saver.is_writing))

    def power_on(self, job: Job = Box.play) -> None:
        self.power_off()
        self._job = job
        self.harness = Harness(
            self.world,
            self.panel,
            self.settings,
            self.folder,
            cut_power=self.cut_power,
            halt=self.power_off,
            processor=self._processor,
        )
        board = self.harness.board(self._deck_folders, self.targets, self._open_phones)
        self._firmware, self.world.defects.absorbed = None, self._absorbed
        with self._processor.running(is_firmware=True):
            self._firmware = Box(board, self.settings, self._processor.free(self._see_page))
            self.task = asyncio.create_task(self._firmware.run(job))
        self._calibration = self._firmware.mechanism.calibration

    def switch_phones_on(self) -> None:
        """Does so without the menu, in a box that has been powered on."""
        assert self._firmware is not None
        self._firmware.phones.switch_on()

    def power_off(self) -> None:
        """Pulls the plug. The moving parts stay where they are."""
        if self._reboot is not None:
            self._reboot.cancel()
            self._reboot = None
        if self.harness is not None and self.task is not None:
            self._follow_calibration()
            harness, self.harness = self.harness, None
            harness.unplug()
            self.phone_server.close()
            self.task.cancel()

    def cut_power(self) -> None:
        """Pulls the plug, and boots again a moment later."""
        self.power_off()
        self._reboot = self.world.clock.loop.call_later(BOOT_S, self.power_on, self._job)

    def remember_pose(self) -> None:
        """Stores where the moving parts stand."""
        world = self.world
        self._identity.change(
            Identity(self.seed, self._lives, world.pose, world.build, self._absorbed)
        )
        with contextlib.suppress(OSError):  # the firmware warns of the same folder
            self._identity.save()

    async def close(self) -> None:
        self.power_off()
        self.remember_pose()
        if self.task is not None:
            await asyncio.wait([self.task])
