"""The routes that only the host may use: decks, the report and backups."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from wavelength.cards.deck import DeckError, Problem
from wavelength.errors import UserError
from wavelength.link.deck_routes import deck_routes
from wavelength.link.decks import ENOUGH_BYTES, Decks, refusal
from wavelength.link.host import View
from wavelength.link.serving import body_of
from wavelength.phones.messages import (
    GetCalibration,
    GetReport,
    Refusal,
    Request,
    RestoreCalibration,
)
from wavelength.phones.server import backup, deck_editor
from wavelength.phones.server.box_line import BoxLine, Reply, Unasked
from wavelength.phones.server.identity import guest_id_of
from wavelength.phones.server.views import guest_of

BOX_PATIENCE_S = 60
JOB_PATIENCE_S = 180  # or an upload that stalls would hold up every other
CHUNK_BYTES = 64 * 1024
MESSAGES = {
    Refusal.NOT_HOST: "Only the host may do that. Ask to be the host, and press OK on the box.",
    Refusal.NOT_NOW: "The box is busy. Try again when this round is over.",
    Refusal.BAD_BACKUP: "Its calibration does not fit this box. Calibrate from the box's menu.",
    Unasked.NO_BOX: "The box does not answer. Check that it is on, and try again.",
    Unasked.TOO_FAST: "Another file is on its way. Try again when that is done.",
}


class Refused(UserError):
    """A request that failed for a reason that the page has its own words for."""

    def __init__(self, code: Refusal | Unasked) -> None:
        super().__init__(_message_for(code))
        self.code = code


class Hosting:
    """Serves the host. Every route passes through `_for_host`."""

    def __init__(self, box: BoxLine, decks: Decks) -> None:
        self._box = box
        self._decks = decks
        self._is_busy = False

    def routes(self, root: str) -> list[web.RouteDef]:
        """Returns the routes under that path."""
        routes = [
            *deck_routes(root, self._decks),
            web.get(f"{root}deck", self._read_deck),
            web.post(f"{root}deck", self._save_deck),
            web.get(f"{root}deck.csv", self._send_deck),
            web.get(f"{root}report.zip", self._send_report),
            web.get(f"{root}backup.zip", self._send_backup),
            web.post(f"{root}backup", self._restore),
        ]
        return [web.route(each.method, each.path, self._for_host(each.handler)) for each in routes]

    def _for_host(self, handler: Any) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            try:
                self._host_id(request)
            except Refused as error:
                return _failure(error, web.HTTPForbidden.status_code)
            try:
                async with self._turn(request):
                    response: web.StreamResponse = await handler(request)
                    return response
            except UserError as error:
                is_download = bool(Path(request.path).suffix)
                status = web.HTTPConflict if is_download else web.HTTPOk
                return _failure(error, status.status_code)

        return guarded

    def _host_id(self, request: web.Request) -> str:
        if self._box.table is None:
            raise Refused(Unasked.NO_BOX)
        guest = guest_of(self._box.table, guest_id_of(request) or "")
        if guest is None or not guest.is_host:
            raise Refused(Refusal.NOT_HOST)
        return guest.id

    @asynccontextmanager
    async def _turn(self, request: web.Request) -> AsyncIterator[None]:
        """Lets one job run at a time, since each may hold a whole file. Listing decks is free."""
        if request.method == "GET" and request.path.endswith("/decks"):
            yield
            return
        if self._is_busy:
            raise Refused(Unasked.TOO_FAST)
        self._is_busy = True
        try:
            async with asyncio.timeout(JOB_PATIENCE_S):
                yield
        except TimeoutError:
            cause = "That took too long. Go nearer to the Wi-Fi, and try again."
            raise DeckError(cause, problem=Problem.SLOW) from None
        except ConnectionError:
            raise
        except OSError as error:
            raise DeckError(
                f"The SD card refused ({error.strerror}). Check that it has room, and try again.",
                problem=Problem.STORAGE,
            ) from None
        finally:
            self._is_busy = False

    async def _read_deck(self, request: web.Request) -> web.StreamResponse:
        deck = await deck_editor.read(self._decks, request.query.get("name", ""))
        return web.json_response({"ok": True} | deck._asdict())

    async def _save_deck(self, request: web.Request) -> web.StreamResponse:
        name, checksum = request.query.get("name", ""), request.query.get("checksum")
        body = await body_of(request, ENOUGH_BYTES)
        return web.json_response(await deck_editor.save(self._decks, name, checksum, body))

    async def _send_deck(self, request: web.Request) -> web.StreamResponse:
        deck = await deck_editor.read(self._decks, request.query.get("name", ""))
        headers = _attachment(f"{deck.name}.csv", "text/csv; charset=utf-8")
        return web.Response(body=deck_editor.as_csv(deck.spectra), headers=headers)

    async def _send_report(self, request: web.Request) -> web.StreamResponse:
        report = await self._file_from_box(GetReport, request)
        return web.Response(body=report, headers=_attachment("wavelength-report.zip"))

    async def _send_backup(self, request: web.Request) -> web.StreamResponse:
        calibration = await self._file_from_box(GetCalibration, request)
        with TemporaryFile() as file:
            await asyncio.to_thread(backup.write, file, self._decks.folders, calibration)
            response = web.StreamResponse(headers=_attachment("wavelength-backup.zip"))
            response.content_length = file.tell()
            file.seek(0)
            await response.prepare(request)
            while chunk := file.read(CHUNK_BYTES):
                await response.write(chunk)
        return response

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        """The decks come first, and stay whatever the box says to the calibration."""
        with TemporaryFile() as file:
            await _receive_backup(request, file)
            restored = await asyncio.to_thread(backup.restore, file, self._decks.folders)
        message = f"Decks added: {len(restored.added)}. Already there: {len(restored.kept)}."
        outcome = "skipped"
        if restored.calibration and request.query.get("calibration") != "no":
            reply = await self._ask(RestoreCalibration, request, file=restored.calibration)
            outcome = reply.refusal or "restored"
            if reply.refusal:
                message += f" The calibration is not restored. {_message_for(reply.refusal)}"
            else:
                message += " The calibration is restored."
        decks = {"added": restored.added, "kept": restored.kept}
        return web.json_response({"ok": True, "message": message, "calibration": outcome} | decks)

    async def _file_from_box(self, kind: type[Request], request: web.Request) -> bytes:
        reply = await self._ask(kind, request)
        if reply.refusal:
            raise Refused(reply.refusal)
        return reply.file

    async def _ask(self, kind: type[Request], request: web.Request, **fields: Any) -> Reply:
        replies: asyncio.Queue[Reply] = asyncio.Queue()
        self._box.ask(kind, guest_id_of(request) or "", replies.put_nowait, **fields)
        try:
            return await asyncio.wait_for(replies.get(), BOX_PATIENCE_S)
        except TimeoutError:
            return Reply(Unasked.NO_BOX)


async def _receive_backup(request: web.Request, file: IO[bytes]) -> None:
    backup.check_size(request.content_length or 0)
    async for chunk in request.content.iter_chunked(CHUNK_BYTES):
        file.write(chunk)
        backup.check_size(file.tell())


def _message_for(code: Refusal | Unasked) -> str:
    return MESSAGES.get(code, MESSAGES[Refusal.NOT_HOST])  # the others are ways not to be it


def _failure(error: UserError, status: int) -> web.Response:
    answer: View = {"ok": False, "message": str(error)}
    if isinstance(error, DeckError):
        answer = refusal(error)
    elif isinstance(error, Refused):
        answer["refusal"] = error.code
    elif isinstance(error, backup.BadBackup):
        answer["refusal"] = Refusal.BAD_BACKUP
    return web.json_response(answer, status=status)


def _attachment(name: str, content_type: str = "application/zip") -> dict[str, str]:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return {"Content-Type": content_type, "Content-Disposition": disposition}
