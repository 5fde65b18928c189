"""The server's end of the socket to the firmware, and what the box last said on it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wavelength.drivers.clock import now
from wavelength.errors import UserError
from wavelength.language import use_language
from wavelength.link.serving import read_in_small_pieces
from wavelength.phones import messages
from wavelength.phones.messages import (
    Answer,
    Doing,
    Needle,
    Present,
    Reachable,
    Refusal,
    Request,
    Table,
    ToServer,
    Welcome,
)

PATIENCE_S, RETRY_S = 10.0, 0.2
TELL_EVERY_S = 0.1  # so phones that come and go cannot flood the box
NEEDLE_EVERY_S = 0.07  # at the least, since each one costs a message to every phone
MAX_UNANSWERED, MAX_UNANSWERED_ALIKE = 256, 4  # in all, and of one kind from one guest
DECODER = msgspec.json.Decoder(ToServer)


class Unasked(StrEnum):
    """Why a request has no answer from the box."""

    TOO_FAST = "too-fast"
    NO_BOX = "no-box"


class Reply(NamedTuple):
    """What became of a request."""

    refusal: Refusal | Unasked | None
    file: bytes = b""


OnReply = Callable[[Reply], None]


class BoxLine:
    """Follows the box, and carries requests to it. Each of `watchers` is called on a change."""

    def __init__(self, path: Path) -> None:
        self.table: Table | None = None  # None while the box is not there
        self.needle_deg: float | None = None
        self.watchers: set[Callable[[], None]] = set()
        self._path = path
        self._writer: asyncio.StreamWriter | None = None
        self._numbers = count()
        self._unanswered: dict[int, tuple[Request, OnReply]] = {}
        self._facts: dict[type, Reachable | Present] = {}
        self._has_new_fact = asyncio.Event()
        self._needle_shown_at = 0.0
        self._needle_timer: asyncio.TimerHandle | None = None

    async def follow(self) -> AsyncGenerator[Welcome, None]:
        """Listens to the box until it is gone for good. Yields each `Welcome` that is new."""
        welcome, give_up_at = None, now() + PATIENCE_S
        while now() < give_up_at and (reader := await self._connect(give_up_at)):
            telling = asyncio.create_task(self._keep_telling())
            has_answered = False
            try:
                while message := await _next_message(reader):
                    has_answered = True
                    if not isinstance(message, Welcome):
                        self._take(message)
                    elif message != welcome:
                        welcome = message
                        yield welcome
            finally:
                telling.cancel()
                self._hang_up()
            if has_answered:
                give_up_at = now() + PATIENCE_S
            await asyncio.sleep(RETRY_S)

    def tell(self, fact: Reachable | Present) -> None:
        """Has the box know this, in place of the last of its kind, now and whenever it returns."""
        self._facts[type(fact)] = fact
        self._has_new_fact.set()

    def ask(self, kind: type[Request], guest: str, on_reply: OnReply, **fields: Any) -> None:
        """Sends a request if it keeps to the box's limits. `on_reply` is called once."""
        number = next(self._numbers)
        try:
            request = msgspec.convert(fields | {"number": number, "guest": guest}, kind)
        except msgspec.ValidationError:  # the box would hang up on it
            on_reply(Reply(Refusal.BAD_TEXT))
            return
        if self._writer is None or self.table is None:
            on_reply(Reply(Unasked.NO_BOX))
        elif self._has_too_many_like(request):
            on_reply(Reply(Unasked.TOO_FAST))
        else:
            self._unanswered[number] = request, on_reply
            self._writer.write(_line_of(request))

    def _has_too_many_like(self, request: Request) -> bool:
        alike = sum(
            type(other) is type(request) and other.guest == request.guest
            for other, _ in self._unanswered.values()
        )
        return alike >= MAX_UNANSWERED_ALIKE or len(self._unanswered) >= MAX_UNANSWERED

    async def _connect(self, give_up_at: float) -> asyncio.StreamReader | None:
        while now() < give_up_at:
            try:
                reader, self._writer = await asyncio.open_unix_connection(
                    self._path, limit=messages.MAX_LINE_TO_SERVER_BYTES
                )
            except FileNotFoundError:
                return None
            except (ConnectionError, BlockingIOError):
                await asyncio.sleep(RETRY_S)
            except OSError as error:
                cause = error.strerror or error
                raise UserError(
                    f"{self._path} cannot be opened ({cause}). Check --socket, and who may use it."
                ) from None
            else:
                read_in_small_pieces(self._writer.transport)
                return reader
        return None

    async def _keep_telling(self) -> None:
        writer = self._writer
        assert writer is not None
        told: dict[type, Reachable | Present] = {}
        with suppress(ConnectionError):
            while True:
                self._has_new_fact.clear()
                for kind, fact in self._facts.items():
                    if fact != told.get(kind):
                        writer.write(_line_of(fact))
                told = dict(self._facts)
                await writer.drain()
                await asyncio.sleep(TELL_EVERY_S)
                await self._has_new_fact.wait()

    def _take(self, message: Table | Needle | Answer) -> None:
        match message:
            case Table():
                self._take_table(message)
            case Needle(deg):
                self._take_needle(deg)
            case Answer(number, refusal, file) if number in self._unanswered:
                _, on_reply = self._unanswered.pop(number)
                on_reply(Reply(refusal, file))

    def _take_table(self, table: Table) -> None:
        is_new_round = self.table is not None and table.round != self.table.round
        if is_new_round or table.doing is not Doing.GUESS:
            self.needle_deg = None
        self.table = table
        use_language(table.language)  # so that decks are read as the box reads them
        self._announce()

    def _take_needle(self, deg: float) -> None:
        self.needle_deg = deg
        if self._needle_timer is None:
            due_at = self._needle_shown_at + NEEDLE_EVERY_S
            self._needle_timer = asyncio.get_running_loop().call_at(due_at, self._show_needle)

    def _show_needle(self) -> None:
        self._needle_timer = None
        self._needle_shown_at = now()
        self._announce()

    def _hang_up(self) -> None:
        if self._writer is not None:
            self._writer.transport.abort()
        self._writer = self.table = self.needle_deg = None
        unanswered, self._unanswered = self._unanswered, {}
        for _, on_reply in unanswered.values():
            on_reply(Reply(Unasked.NO_BOX))
        self._announce()

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher()


async def _next_message(reader: asyncio.StreamReader) -> ToServer | None:
    """Returns None once the line has ended."""
    try:
        message: ToServer = DECODER.decode(await reader.readuntil())
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
    except (asyncio.LimitOverrunError, msgspec.DecodeError) as error:
        raise UserError(
            f"The box's message cannot be read ({error}). Run one release for both."
        ) from None
    return message


def _line_of(message: Reachable | Present | Request) -> bytes:
    return msgspec.json.encode(message) + b"\n"
