"""Runs the server for as long as the box has phones on."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path

from msgspec import Struct

from wavelength.link.access import Access, listen
from wavelength.link.decks import Decks
from wavelength.phones.messages import Welcome
from wavelength.phones.server import network
from wavelength.phones.server.box_line import BoxLine
from wavelength.phones.server.site import Site

ALIVE_EVERY_S = 1.0


class Options(Struct, frozen=True):
    """What the command line gives."""

    socket: Path
    host: str
    port: int
    deck_folders: tuple[Path, ...]
    hotspot_file: Path | None
    is_for_twin: bool


def serve(options: Options, say_alive: Callable[[], None]) -> None:
    """Runs until a signal stops it, if it has not ended. Calls `say_alive` while it is not hung."""

    parent = os.getppid()

    async def main() -> None:
        running = asyncio.create_task(run(options))
        for stop in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        while not running.done():
            say_alive()
            if options.is_for_twin and os.getppid() != parent:
                running.cancel()  # the twin was killed, and its successor needs the port
            await asyncio.wait([running], timeout=ALIVE_EVERY_S)
        if not running.cancelled():
            running.result()
            if not options.is_for_twin:
                print(f"No box has phones on at {options.socket}. Choose Phones in its menu.")

    asyncio.run(main())


async def run(options: Options) -> None:
    """Returns when phones are switched off, or the box is gone."""
    box = BoxLine(options.socket)
    async with aclosing(box.follow()) as welcomes, AsyncExitStack() as site:
        async for welcome in welcomes:
            await site.aclose()  # with it go all the links that the old secret let in
            await site.enter_async_context(_open_site(box, welcome, options))


@asynccontextmanager
async def _open_site(box: BoxLine, welcome: Welcome, options: Options) -> AsyncIterator[None]:
    with listen(options.host, options.port) as listener:
        access = Access.at(options.host, listener, welcome.secret)
        site = Site(box, welcome, Decks(options.deck_folders), access, options.is_for_twin)
        async with site.open_on(listener):
            if options.is_for_twin:  # a real box's output is a log, and reports hold the log
                print(access.address, flush=True)
            bound_ip, port, *_ = listener.getsockname()
            telling = asyncio.create_task(network.follow(box, bound_ip, port, options.hotspot_file))
            try:
                yield
            finally:
                telling.cancel()
