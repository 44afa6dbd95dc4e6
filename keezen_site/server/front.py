"""The ASGI application in front of Django. All waiting for the network happens here, where it costs no thread.

Django's own ASGI handler starts a thread for each request, and cannot put staff first.
"""

import asyncio
import random
import sys
import threading
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIApplication

from django.template.loader import render_to_string

from keezen_site.server import bulletins
from keezen_site.server.bodies import Receive, discard_body, read_body
from keezen_site.server.lanes import DOCUMENT_PATH, Busy, Lane, Lanes
from keezen_site.server.streams import Streams
from keezen_site.web.request_limits import UNREAD, is_too_large
from tournaments.web.live import LISTEN, Listener

Send = Callable[[dict[str, Any]], Awaitable[None]]
Environ = dict[str, Any]

BODY_BYTES_IN_MEMORY = 100_000
ANSWER_BYTES_AT_A_TIME = 1_000_000
# How long a phone's request may wait for a thread. What cannot simply be asked again, such as a form, waits longer.
PATIENCE_SECONDS = 4
LONG_PATIENCE_SECONDS = 60
RETRY_SECONDS = (2, 8)


@dataclass
class Answer:
    """Django's answer to one request. Its methods run in a thread."""

    status: int = 500
    headers: list[tuple[str, str]] = field(default_factory=list)
    rest: Iterator[bytes] | None = None
    close: Callable[[], None] = lambda: None

    def start(self, application: WSGIApplication, environ: Environ) -> bytes:
        response = application(environ, self.note)
        self.rest, self.close = iter(response), getattr(response, "close", self.close)
        return self.read()

    def note(self, status: str, headers: list[tuple[str, str]], *_error: object) -> Any:
        self.status, self.headers = int(status[:3]), headers

    def read(self) -> bytes:
        """The next piece of the body. After the last, `rest` is None."""
        piece = bytearray()
        for chunk in self.rest or ():
            piece += chunk
            if len(piece) >= ANSWER_BYTES_AT_A_TIME:
                return bytes(piece)
        self.close()
        # A stream would otherwise keep Django's response for as long as it is open.
        self.rest, self.close = None, lambda: None
        return bytes(piece)


class Front:
    def __init__(
        self, application: WSGIApplication, most_streams: int, wait_for_stop: Callable[[], object], processes: int = 1
    ) -> None:
        self.wait_for_stop = wait_for_stop
        self.application = application
        self.most_streams = most_streams
        self.lanes = Lanes()
        self.streams = Streams(self.lanes.updates, processes)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.live(receive, send)
            return
        with SpooledTemporaryFile(BODY_BYTES_IN_MEMORY) as body:
            environ = wsgi_environ(scope, body)
            length = int(environ.get("CONTENT_LENGTH") or 0)
            is_left = is_too_large(environ)
            try:
                await read_body(receive, 0 if is_left else length, body)
            except OSError as problem:
                environ[UNREAD] = problem
                is_left = not isinstance(problem, TimeoutError | ConnectionError)
            answering = self.answer(environ, receive, send)
            await (asyncio.gather(answering, discard_body(receive)) if is_left else answering)

    async def live(self, receive: Receive, send: Send) -> None:
        """Follows the news from the server's start to its end."""
        await receive()
        loop = asyncio.get_running_loop()

        def hear(news: dict[str, int]) -> None:
            loop.call_soon_threadsafe(self.streams.hear, news)

        reader = await self.lanes.updates.run(bulletins.Reader)
        threading.Thread(target=reader.follow, args=[hear], name="bulletins", daemon=True).start()
        threading.Thread(target=self.end_streams_at_stop, args=[loop], name="stop", daemon=True).start()
        updating = asyncio.create_task(self.streams.keep_updating())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        updating.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def end_streams_at_stop(self, loop: asyncio.AbstractEventLoop) -> None:
        """The server waits for every answer to end before it stops."""
        self.wait_for_stop()
        loop.call_soon_threadsafe(self.streams.stop)

    async def answer(self, environ: Environ, receive: Receive, send: Send) -> None:
        lane, answer = self.lanes.choose(environ), Answer()
        listeners: list[Listener] = []
        environ[LISTEN] = listeners.append
        try:
            piece = await lane.run(partial(answer.start, self.application, environ), _patience(lane, environ))
            if listeners and len(self.streams.open) >= self.most_streams and not _is_for_staff(environ):
                raise Busy
        except Busy:
            await _ask_to_come_back(environ, send)
            return
        if listeners and answer.status == 200:
            await _start(send, 200, [header for header in answer.headers if header[0].lower() != "content-length"])
            await self.hold(listeners.pop(), receive, send)
            return
        await _start(send, answer.status, answer.headers)
        try:
            while answer.rest:
                await _write(send, piece)
                piece = await lane.run(answer.read)
            await _write(send, b"" if environ["REQUEST_METHOD"] == "HEAD" else piece, more=False)
        finally:
            if answer.rest:
                await lane.run(answer.close)

    async def hold(self, listener: Listener, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_until_gone(receive))
        try:
            await self.streams.hold(listener, partial(_write, send), gone)
            await _write(send, b"", more=False)
        finally:
            gone.cancel()


def wsgi_environ(scope: dict[str, Any], body: IO[bytes]) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # Such a name could pass for one with hyphens that a proxy vouches for.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            before = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}" if key in environ else ""
            environ[key] = (before if key.startswith("HTTP_") else "") + value.decode("latin-1")
    return environ


def _is_for_staff(environ: Environ) -> bool:
    return environ["PATH_INFO"].startswith("/manage/")


def _patience(lane: Lane, environ: Environ) -> float | None:
    if lane.turns is None:
        return None
    path = environ["PATH_INFO"]
    is_form = environ["REQUEST_METHOD"] == "POST" and not path.startswith("/api/v1/recording/")
    is_file = path.startswith("/static/") or DOCUMENT_PATH.fullmatch(path)
    return LONG_PATIENCE_SECONDS if is_form or is_file else PATIENCE_SECONDS


async def _ask_to_come_back(environ: Environ, send: Send) -> None:
    seconds = str(random.randint(*RETRY_SECONDS))
    is_api, is_read = environ["PATH_INFO"].startswith("/api/v1/"), environ["REQUEST_METHOD"] == "GET"
    headers = [("Retry-After", seconds), ("Cache-Control", "no-store")]
    headers += [("Content-Type", "application/json" if is_api else "text/html; charset=utf-8")]
    await _start(send, 503, [*headers, ("Refresh", seconds)] if is_read else headers)
    detail = b'{"detail": "Keezen is very busy, and did nothing with this request. Send it again shortly."}'
    await _write(send, detail if is_api else _busy_page(is_read), more=False)


@cache
def _busy_page(comes_back_by_itself: bool) -> bytes:
    return render_to_string("503.html", {"comes_back_by_itself": comes_back_by_itself}).encode()


async def _start(send: Send, status: int, headers: Iterable[tuple[str, str]]) -> None:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _write(send: Send, body: bytes, *, more: bool = True) -> None:
    with suppress(OSError):
        await send({"type": "http.response.body", "body": body, "more_body": more})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
