"""Serves a site over HTTP to those whom its `Access` lets in."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from wavelength.link.access import Access

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # the address may hold the token
    "Cache-Control": "no-store",
}
MAX_CONNECTIONS = 400  # the loop's select() fails from 1024 descriptors
KEEP_ALIVE_S = 5  # each browser opens six connections to load a page, and would keep them
SHUTDOWN_S = 0.2
READ_BYTES = 16 * 1024


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Keeps malformed requests out of the log, which would quote them, token and all."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    routes: Iterable[web.RouteDef],
    listener: socket.socket,
    access: Access,
    refusal: Callable[[web.Request], str],
) -> AsyncIterator[None]:
    """Serves for as long as the block runs. Whoever is not let in gets the text of `refusal`."""

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        reached_ip, *_ = request.get_extra_info("sockname", ("",))
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        is_ours = access.admits(host=host, origin=origin, reached_ip=reached_ip)
        if not (is_ours and access.has_token(f"{request.path}/")):
            raise web.HTTPForbidden(text=refusal(request))
        if not access.has_token(request.path):  # it was typed without its last slash
            raise web.HTTPFound(access.root)
        return await handler(request)

    app = web.Application(middlewares=[admit])
    app.on_response_prepare.append(_add_headers)
    app.add_routes(routes)
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        auto_decompress=False,
        handler_cancellation=True,
        keepalive_timeout=KEEP_ALIVE_S,
        shutdown_timeout=SHUTDOWN_S,
    )
    await runner.setup()
    http = runner.server
    assert http is not None

    def connection() -> asyncio.BaseProtocol:
        return http() if len(http.connections) < MAX_CONNECTIONS else _HangUp()

    server = await asyncio.get_running_loop().create_server(connection, sock=listener)
    try:
        yield
    finally:
        server.close()
        for handler in http.connections:
            handler.force_close()
        await runner.cleanup()


async def body_of(request: web.Request, most_bytes: int) -> bytes:
    """Reads a request's body, or only its start if it is longer."""
    try:
        return await request.content.readexactly(most_bytes)
    except asyncio.IncompleteReadError as whole_body:
        return whole_body.partial


def read_in_small_pieces(transport: asyncio.BaseTransport | None) -> None:
    """Shrinks asyncio's buffer of 256 KiB, which the kernel would map anew for every message."""
    if transport is not None:
        transport.max_size = READ_BYTES  # type: ignore[attr-defined]


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
