"""Joins one phone's link to the box."""

from collections import deque
from functools import partial

import msgspec
from aiohttp import web

from wavelength.link.connection import Connection, FromPage
from wavelength.link.host import Frame, View
from wavelength.link.limits import Allowance, Limits
from wavelength.phones.messages import Doing, Refusal, Table, Welcome
from wavelength.phones.server import views
from wavelength.phones.server.box_line import BoxLine, Reply, Unasked
from wavelength.phones.server.commands import REQUESTS, Command, Language, Request

# A slow beat, because a Pi pays for each one once for every phone. A phone is sent no secret.
LIMITS = Limits(
    beat_s=1.0,
    stale_s=3.0,
    secret_s=0.0,
    frame_s=None,
    message_bytes=1024,
    messages_per_s=30,
    burst=60,
)
REQUESTS_PER_S, REQUESTS_BURST = 2, 10
DECODER = msgspec.json.Decoder(FromPage[Command])


class Phone:
    """The link's `Host` for one guest."""

    def __init__(self, box: BoxLine, welcome: Welcome, guest_id: str) -> None:
        self._box = box
        self._welcome = welcome
        self._guest_id = guest_id
        self._connection = Connection(self, DECODER, LIMITS)
        self._allowance = Allowance(REQUESTS_PER_S, REQUESTS_BURST)
        self._language = ""
        self._viewed: tuple[Table | None, str] | None = None  # the table, and in which language
        self._sees_needle = False
        self._answers: deque[View] = deque(maxlen=LIMITS.burst)
        self._answer: View | None = None

    async def attend(self, request: web.BaseRequest) -> web.WebSocketResponse:
        """Serves this phone's socket until it closes."""
        self._box.watchers.add(self._connection.refresh)
        try:
            return await self._connection.attend(request)
        finally:
            self._box.watchers.remove(self._connection.refresh)

    def introduction(self) -> View:
        return views.introduction(self._welcome)

    def frame(self) -> Frame:
        view: View = {}
        table = self._box.table
        if self._viewed != (table, self._language):
            self._viewed = table, self._language
            view = views.view_for(table, self._guest_id, self._language)
            self._sees_needle = view["doing"] is Doing.GUESS
        if self._answers:  # one a frame, or the page would miss one
            self._answer = self._answers.popleft()
            self._connection.refresh()
        needle_deg = self._box.needle_deg if self._sees_needle else None
        return Frame(view | {"needle": needle_deg, "answer": self._answer}, {})

    def cost(self, command: Command) -> int:
        return 1

    def obey(self, command: Command) -> None:
        if isinstance(command, Language):
            self._language = command.code
            self._connection.refresh()
        else:
            self._pass_on(command)

    def confirm(self, time: float) -> None:
        """A phone holds nothing down, so there is nothing to confirm."""

    def let_go(self) -> None:
        """A phone holds nothing down, so there is nothing to release."""

    def _pass_on(self, request: Request) -> None:
        fields = msgspec.structs.asdict(request)
        on_reply = partial(self._note_reply, fields.pop("number"))
        table = self._box.table
        if table is not None and self._guest_id in table.removed:
            on_reply(Reply(Refusal.REMOVED))
        elif not self._allowance.covers(1):
            on_reply(Reply(Unasked.TOO_FAST))
        else:
            self._box.ask(REQUESTS[type(request)], self._guest_id, on_reply, **fields)

    def _note_reply(self, number: int, reply: Reply) -> None:
        self._answers.append({"number": number, "refusal": reply.refusal})
        self._connection.refresh()
