"""Phones with no browser, in a process of their own. They keep to the link as `link.js` does."""

import asyncio
import json
import multiprocessing
import time
from contextlib import asynccontextmanager
from itertools import count
from random import Random

import aiohttp

from wavelength.language import CODES

THINKS_S = 1, 6  # before a guess


class Phone:
    """Joins, guesses whenever it may, and notes when each needle arrives."""

    def __init__(self, number: int, seat: str) -> None:
        self.needles: list[tuple[float, float]] = []
        self._number, self._seat = number, seat
        self._random = Random(number)
        self._numbers = count()
        self._stamp, self._sent_at = 0.0, 0.0
        self._view: dict = {}

    async def attend(self, address: str) -> None:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
            await (await session.get(address)).read()
            async with (
                session.ws_connect(f"{address}socket") as self._socket,
                asyncio.TaskGroup() as self._tasks,
            ):
                async for received in self._socket:
                    await self._take(json.loads(received.data))
        raise ConnectionError("A phone has lost its link.")

    async def _take(self, message: dict) -> None:
        news, self._stamp = message["news"], message["at"]
        if news.get("needle") is not None:
            self.needles.append((time.time(), news["needle"]))
        could_guess = self._may_guess
        self._view |= news
        if time.time() - self._sent_at >= self._view["limits"]["beat_s"] / 2:
            await self._send(None)
        if news.get("box"):
            await self._send({"do": "language", "code": CODES[self._number % len(CODES)]})
            await self._ask("join", name=f"Guest {self._number}", seat=self._seat)
            await self._ask("write-card", left=f"Less like {self._number}", right="More like it")
        if self._may_guess and not could_guess:
            self._tasks.create_task(self._guess())

    @property
    def _may_guess(self) -> bool:
        return bool(self._view.get("me") and self._view["me"]["may_guess"])

    async def _guess(self) -> None:
        await asyncio.sleep(self._random.uniform(*THINKS_S))
        await self._ask("guess", round=self._view["round"], deg=self._random.uniform(0, 160))

    async def _ask(self, action: str, **details) -> None:
        await self._send({"do": action, "number": next(self._numbers), **details})

    async def _send(self, command: dict | None) -> None:
        self._sent_at = time.time()
        await self._socket.send_json(
            {"at": self._sent_at, "heard": self._stamp, "command": command}
        )


def _attend_all(address: str, seats: list[str], pipe) -> None:
    async def main() -> None:
        phones = [Phone(number, seat) for number, seat in enumerate(seats)]
        is_over = asyncio.Event()
        asyncio.get_running_loop().add_reader(pipe.fileno(), is_over.set)
        async with asyncio.TaskGroup() as group:
            links = [group.create_task(phone.attend(address)) for phone in phones]
            await is_over.wait()
            for link in links:
                link.cancel()
        pipe.send([phone.needles for phone in phones])

    asyncio.run(main())


@asynccontextmanager
async def crowd_at(address: str, seats: list[str]):
    """Gives a list, which afterwards holds each phone's needles with their times of arrival."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_attend_all, args=(address, seats, theirs))
    process.start()
    theirs.close()
    needles = []
    try:
        yield needles
        ours.send("stop")
        needles += await asyncio.to_thread(ours.recv)
    finally:
        process.kill()
        process.join()
