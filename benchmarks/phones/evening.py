"""A simulated box on the real clock, with the real server beside it and a person to play it."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks.boxes import DEFAULTS
from benchmarks.phones.crowd import crowd_at
from wavelength.app.state.saved import SavedState
from wavelength.app.ui.prompts import Prompt
from wavelength.drivers import stepper
from wavelength.link.access import DEFAULT_HOST
from wavelength.sim.box import SimulatedBox
from wavelength.sim.people.player import Player
from wavelength.sim.wires.card import MemoryFolder
from wavelength.twin.phone_server import open_phone_server

PATIENCE_S = 60
SWEEP_DEG, SWEEP_S = (15, 150), 1.5


async def until(condition) -> None:
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.05)


class Evening:
    """`address`, `server` and `needles` are there only with phones on."""

    address: str
    server: psutil.Process
    needles: list  # filled at the end

    def __init__(self, box: SimulatedBox) -> None:
        self.box = box
        self.player = Player(box)

    async def spin_and_peek(self) -> list[float]:
        """Returns how late each step of the spin came."""
        late, keep_time = [], stepper.keep_time

        def timed(deadlines):
            for deadline in deadlines:
                yield deadline
                late.append(time.monotonic() - deadline)

        with patch.object(stepper, "keep_time", lambda steps: keep_time(timed(steps))):
            while not self.player.hands.sees(Prompt.PEEK):
                await self.player.spin()
        await self.player.peek()
        return late

    async def sweep(self, times: int) -> list[tuple[float, float, float]]:
        """Turns the needle to and fro with no rest. Returns when each sweep began, from and to."""
        needle, sweeps = self.box.world.needle, []
        for number in range(times):
            start_deg, goal_deg = needle.steady_deg, SWEEP_DEG[number % 2]
            sweeps.append((time.time(), start_deg, goal_deg))
            needle.turn_to(goal_deg, SWEEP_S, is_even=True)
            await asyncio.sleep(SWEEP_S)
        return sweeps[1:]  # the first only brings it to an end

    async def play_party_round(self) -> list[float]:
        """Returns how late each step of the spin came."""
        player, late = self.player, await self.spin_and_peek()
        await until(lambda: player.hands.sees(Prompt.REVEAL) and self.box.is_at_rest)
        await player.reveal()
        return late

    async def share_of_a_core(self, activity):
        """Returns the server's, while the activity runs, and what that returns."""
        used_s, began = sum(self.server.cpu_times()[:2]), time.monotonic()
        result = await activity
        return (sum(self.server.cpu_times()[:2]) - used_s) / (time.monotonic() - began), result

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@asynccontextmanager
async def open_evening(files: MemoryFolder, seats: list[str]):
    """Boots a copy of the box, with a phone for each of the seats. With none, phones are off."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        phones = stack.enter_context(open_phone_server(DEFAULT_HOST, 0, folder))
        box = SimulatedBox(
            DEFAULTS,
            MemoryFolder(files),
            deck_folders=(folder / "decks",),
            open_phones=phones.open_line,
        )
        box.power_on()
        stack.push_async_callback(box.close)
        evening = Evening(box)
        await evening.player.hands.wait_for_rest()
        await evening.player.arrive()
        if seats:
            others = set(psutil.Process().children())
            await stack.enter_async_context(phones.running())
            box.switch_phones_on()
            await until(lambda: phones.address)
            evening.address = phones.address
            [evening.server] = set(psutil.Process().children()) - others
            evening.needles = await stack.enter_async_context(crowd_at(phones.address, seats))
            await until(lambda: len(_guestbook(box).cards) == len(seats))
        yield evening


def _guestbook(box: SimulatedBox):
    return SavedState(box.folder).guestbook.value
