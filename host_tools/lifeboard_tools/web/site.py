"""The page's web server, in a thread of its own."""

import asyncio
import json
import logging
import secrets
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import quote

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from lifeboard_tools import patterns
from lifeboard_tools.device.client import Export
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import library
from lifeboard_tools.patterns.limits import MAX_BYTES
from lifeboard_tools.web.hub import Hub
from lifeboard_tools.web.source import Source

_SECRET_BYTES = 16
_STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Whether an error deserves its traceback. A garbled or abandoned request does not."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, (HttpProcessingError, ConnectionError))


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


def _as_download(export: Export) -> web.Response:
    """A file, with its warnings in a header, where only ASCII is safe."""
    headers = {"Lifeboard-Warning": quote(" ".join(export.warnings))}
    return web.Response(text=f"{export.text}\n", headers=headers)


class Site:
    """Serves the page, its WebSocket, commands and downloads, for as long as it is entered.

    A `shared` site answers under any of the computer's names. All of it lies in a folder whose name
    is a random secret.
    """

    def __init__(self, source: Source, listener: socket.socket, shared: bool = False) -> None:
        self._source, self._listener, self._shared = source, listener, shared
        self._root = f"/{secrets.token_hex(_SECRET_BYTES)}/" if shared else "/"
        self._port = port = listener.getsockname()[1]
        self.url = self.url_at("127.0.0.1")
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {name + suffix for name in ("127.0.0.1", "localhost")}
        self._files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._source.close()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def url_at(self, address: str) -> str:
        """The page's address, by one of this computer's."""
        return f"http://{address}:{self._port}{self._root}"

    def _run(self) -> None:
        self._loop.run_until_complete(self._serve())
        self._loop.close()

    async def _serve(self) -> None:
        hub = Hub(self._source)
        app = web.Application(middlewares=[self._refuse_other_sites])
        app.router.add_get(self._root + "socket", hub.serve)
        app.router.add_get(self._root + "{name:grid|seed}.rle", self._download)
        app.router.add_get(self._root + "backup.json", self._back_up)
        app.router.add_post(self._root + "command", self._command)
        app.router.add_post(self._root + "pattern", self._upload)
        app.router.add_post(self._root + "library/{name}", self._choose)
        app.router.add_get(self._root + "{name:[^/]*}", self._file)
        runner = web.AppRunner(app, logger=_log, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stopping.wait()
        await hub.close()
        await runner.cleanup()

    @web.middleware
    async def _refuse_other_sites(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        """Answer only our own page, and turn a LifeboardError into a reply.

        Any site that the user visits can aim requests at loopback, or point its name there.
        """
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin", f"http://{host}")
        embedded = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        response: web.StreamResponse
        if not self._knows_secret(request.path):
            text = "This address lacks the secret. Scan the QR code that Lifeboard printed."
            response = web.Response(status=403, text=text)
        elif (
            not (self._shared or host in self._hosts)
            or origin != f"http://{host}"
            or (embedded and request.path != self._root)
        ):
            response = web.Response(status=403, text=f"Only Lifeboard's page may ask: {self.url}")
        elif request.path + "/" == self._root:
            response = web.Response(status=307, headers={"Location": self._root})
        else:
            try:
                response = await handler(request)
            except LifeboardError as error:
                response = web.Response(status=422, text=str(error))
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    def _knows_secret(self, path: str) -> bool:
        given = f"{path}/".encode(errors="replace")[: len(self._root)]
        return secrets.compare_digest(given, self._root.encode())

    async def _file(self, request: web.Request) -> web.Response:
        if not (path := self._files.get(request.match_info["name"] or "index.html")):
            raise web.HTTPNotFound
        return web.Response(text=path.read_text("utf-8"), content_type=_TYPES[path.suffix])

    async def _command(self, request: web.Request) -> web.Response:
        command = []
        with suppress(ValueError, RecursionError):
            command = json.loads(await request.read())
        return web.json_response(await asyncio.to_thread(self._source.command, command))

    async def _download(self, request: web.Request) -> web.Response:
        is_seed = request.match_info["name"] == "seed"
        return _as_download(await asyncio.to_thread(self._source.export, is_seed))

    async def _back_up(self, _: web.Request) -> web.Response:
        return _as_download(await asyncio.to_thread(self._source.back_up))

    async def _upload(self, request: web.Request) -> web.Response:
        """Send the board the pattern file that is the body of the request."""

        try:
            data = await request.content.readexactly(MAX_BYTES + 1)
        except asyncio.IncompleteReadError as whole:
            data = whole.partial
        pattern = await asyncio.to_thread(patterns.parse, data)
        if not pattern.cells:
            raise LifeboardError("this has no live cells, so the panel keeps its pattern.")
        return await self._send(pattern, run=False)

    async def _choose(self, request: web.Request) -> web.Response:
        """Play a pattern from the library, even if the board was paused."""

        if not (pattern := library.find(request.match_info["name"])):
            raise LifeboardError("the library has no such pattern. Reload the page.")
        return await self._send(pattern, run=True)

    async def _send(self, pattern: patterns.CellPattern, run: bool) -> web.Response:
        warnings = await asyncio.to_thread(self._source.send, pattern, run)
        count = len(pattern.cells)
        sent = f"sent {count} live cell{'' if count == 1 else 's'}."
        return web.Response(text=" ".join([sent, *warnings]))
