"""The box plays on, on a real socket, whatever its server does."""

import asyncio
import socket
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from benchmarks.boxes import aim_spins_at, play
from wavelength.phones import messages
from wavelength.phones.line import SocketLine
from wavelength.sim.wires.phones import PhoneServer

GUEST = "0" * 16
READ_S = 0.01  # what each read of the socket is made to cost: the time of three steps
AFTER_THE_SPIN = "peek; dial 61; lock; call left; reveal"


def lines(*said):
    return b"".join(msgspec.json.encode(message) + b"\n" for message in said)


def requests(turn):
    """Each changes something, and is owed an answer that nobody reads."""
    return lines(
        messages.Present((GUEST,) * (turn % 2)),
        messages.Join(turn, GUEST, f"Guest {turn}", "left"),
        messages.WriteCard(turn, GUEST, f"Left {turn}", "Right"),
        messages.RemoveCard(turn, GUEST, turn + 1),
    )


# What a server writes each time that it gets to. None of them ever reads.
SERVERS = {
    "hangs": lambda turn: b"",
    "hangs in mid-line": lambda turn: b"" if turn else b'{"is": "jo',
    "dies again and again": lambda turn: None if turn % 20 == 19 else requests(turn),
    "floods with requests": lambda turn: requests(turn) * 50,
    "floods with nonsense": lambda turn: b'\xff{"is": "spin"}\n' * 500,
    "floods with one endless line": lambda turn: b"[" * 50_000,
}


async def misbehave(path, output):
    turns = count()
    while True:
        with socket.socket(socket.AF_UNIX) as server, suppress(ConnectionError):
            server.connect(str(path))
            server.setblocking(False)
            await asyncio.sleep(0.05)
            while (data := output(next(turns))) is not None:
                with suppress(BlockingIOError):
                    server.send(data)
                await asyncio.sleep(0.05)


@pytest.mark.parametrize("output", SERVERS.values(), ids=SERVERS)
def test_steps_are_on_time_and_scores_right_beside_a_server_that(output, box_with, monkeypatch):
    class SlowLine(SocketLine):
        def receive(self):
            box.box.world.clock.spend(READ_S)
            return super().receive()

    async def start():
        box.box.switch_phones_on()
        return asyncio.create_task(misbehave(path, output))

    undisturbed = gaps_in_a_spin(new_game(box_with()))
    with TemporaryDirectory() as folder:
        path = Path(folder, "box.sock")
        monkeypatch.setattr(PhoneServer, "open", lambda _: SlowLine(path))
        box = new_game(box_with())
        server = box.run(start())
        assert gaps_in_a_spin(box) == pytest.approx(undisturbed, abs=0.001)
        assert play(box, AFTER_THE_SPIN)["scores"] == {"left": 4, "right": 1}
        assert not server.done()
        server.cancel()


def new_game(box):
    aim_spins_at(box, 60)
    play(box, "new teams left")
    return box


def gaps_in_a_spin(box):
    play(box, "spin")
    gaps = [later - earlier for earlier, later in pairwise(box.box.world.wheel.step_times)]
    assert len(gaps) > 500
    return gaps
