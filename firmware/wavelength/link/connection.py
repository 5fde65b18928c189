"""The server's end of one page's link. A page that misbehaves loses its own link, and no other."""

import asyncio
import contextlib
from typing import Generic, TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from wavelength.drivers.clock import now
from wavelength.link.freshness import Freshness
from wavelength.link.host import Host, View
from wavelength.link.limits import Allowance, Limits
from wavelength.link.serving import read_in_small_pieces

PING_S = 4.0  # a silent page then has half as long to answer
FAREWELL_S = 1.0
ABSENT = object()

Command = TypeVar("Command")


class FromPage(msgspec.Struct, Generic[Command], forbid_unknown_fields=True):
    """One message from a page."""

    at: float
    heard: float
    command: Command | None = None


class ToPage(msgspec.Struct):
    """One message to a page."""

    at: float
    heard: float | None
    news: View
    secret: View
    missed: int


class Connection(Generic[Command]):
    """Serves one page's socket. In a route: `await Connection(...).attend(request)`."""

    def __init__(
        self, host: Host[Command], decoder: msgspec.json.Decoder[FromPage[Command]], limits: Limits
    ) -> None:
        self._host = host
        self._decoder = decoder
        self._limits = limits
        self._allowance = Allowance(limits.messages_per_s, limits.burst)
        self._freshness = Freshness(limits.stale_s)
        self._is_due = asyncio.Event()  # a look at the host's frame
        self._beat_at = 0.0
        self._pages_stamp: float | None = None
        self._missed = 0  # commands that were dropped
        self._socket = web.WebSocketResponse(
            max_msg_size=limits.message_bytes,
            heartbeat=PING_S,
            timeout=FAREWELL_S,
            autoping=False,  # or pings would escape the allowance
            compress=False,
        )

    async def attend(self, request: web.BaseRequest) -> web.WebSocketResponse:
        """Serves the page until its link ends."""
        await self._socket.prepare(request)
        read_in_small_pieces(request.transport)
        showing = asyncio.create_task(self._show())
        ticking = asyncio.create_task(self._tick())
        try:
            code = await self._listen()
        finally:
            self._host.let_go()
            ticking.cancel()
            if not showing.cancel():
                showing.result()  # or a crash in there would go unlogged
        await self._socket.close(code=code, drain=False)
        return self._socket

    def refresh(self) -> None:
        """Has the host's frame looked at again at once."""
        self._is_due.set()

    async def _listen(self) -> WSCloseCode:
        async for received in self._socket:
            message = self._read(received)
            command = message.command if message else None
            if not self._allowance.covers(1 if command is None else self._host.cost(command)):
                return WSCloseCode.POLICY_VIOLATION
            if message is not None:
                self._take(message)
            elif received.type is WSMsgType.PING:
                await self._socket.pong(received.data)
            elif received.type is not WSMsgType.PONG:
                return WSCloseCode.UNSUPPORTED_DATA
        return WSCloseCode.OK

    def _read(self, received: WSMessage) -> FromPage[Command] | None:
        """Decodes a message. Returns None if it is malformed, or its stamp is in the future."""
        if received.type is not WSMsgType.TEXT:
            return None
        try:
            message = self._decoder.decode(received.data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        return message if message.heard <= now() else None

    def _take(self, message: FromPage[Command]) -> None:
        time = now()
        self._pages_stamp = message.at
        if self._freshness.is_behind(time):  # the page is in doubt until it has its stamp back
            self._beat_at = time
            self.refresh()
        if not self._freshness.admits(message.heard, time):
            self._host.let_go()  # a release may be among what is dropped
            if message.command is not None:
                self._missed += 1
            return
        if message.command is not None:
            self._host.obey(message.command)
        self._host.confirm(message.heard)

    async def _show(self) -> None:
        """Sends what has changed, and a beat when nothing has. A secret is always sent whole."""
        news = self._host.introduction() | {"limits": self._limits}
        shown: View = {}
        secret: View = {}
        with contextlib.suppress(ConnectionError):
            while True:
                self._is_due.clear()
                time = now()
                if self._freshness.is_behind(time):
                    self._host.let_go()
                frame = self._host.frame()
                news |= _changes(shown, frame.public)
                if news or frame.secret != secret or time >= self._beat_at:
                    self._beat_at = time + self._limits.beat_s
                    message = ToPage(time, self._pages_stamp, news, frame.secret, self._missed)
                    await self._socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)
                shown |= news
                secret = frame.secret
                news = {}
                await self._is_due.wait()

    async def _tick(self) -> None:
        """Calls for a look at each frame, or else whenever a beat is due."""
        frame_s, beat_s = self._limits.frame_s, self._limits.beat_s
        while True:
            if frame_s is not None:
                await asyncio.sleep(frame_s - now() % frame_s)
            else:
                await asyncio.sleep(beat_s)
                while (wait_s := self._beat_at - now()) > 0:  # any news has counted as a beat
                    await asyncio.sleep(wait_s)
            self.refresh()


def _changes(old: View, new: View) -> View:
    """Most values are the very same objects as before, and that is quick to see."""
    return {
        key: value
        for key, value in new.items()
        if (before := old.get(key, ABSENT)) is not value and before != value
    }
