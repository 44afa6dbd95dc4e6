"""Gives each kind of request its own threads, so that staff never queue behind phones."""

import asyncio
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.http import parse_cookie

T = TypeVar("T")

PLAYERS_PATHS = ("/t/", "/record/", "/api/v1/teams/", "/api/v1/recording/", "/time/")
ENTRANCE_PATHS = ("/healthz", "/login/", "/staff/")
# What Typst sets: any PDF or picture but a static file and an event's own images.
DOCUMENT_PATH = re.compile(rf"(?!{settings.STATIC_URL}|/e/[^/]+/images/).*\.(pdf|png)")
# How long a request keeps others from starting. One that takes longer goes on beside them.
TURN_SECONDS = 0.1
# How long the public and updates wait for a moment in which no player is waiting.
GIVE_WAY_SECONDS = 0.5


class Busy(Exception):
    """No thread came free in time."""


class Lane:
    """A few threads, and a queue for them that costs no thread to wait in."""

    def __init__(self, name: str, threads: int, turns: "Turns | None" = None, after: "Lane | None" = None) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self.free = asyncio.Semaphore(threads)
        self.turns = turns
        self.after = after
        self.running = 0
        self.idle = asyncio.Event()
        self.idle.set()
        self.last_start = 0.0

    async def run(self, work: Callable[[], T], patience: float | None = None, *, is_urgent: bool = False) -> T:
        """Gives what `work` gives. Raises Busy, without starting it, after `patience` seconds in the queue.

        Unless it is urgent, it first gives way to the lane that this one comes `after`.
        """
        try:
            async with asyncio.timeout(patience):
                await self.free.acquire()
        except TimeoutError:
            raise Busy from None
        self.running += 1
        self.idle.clear()
        self.last_start = asyncio.get_running_loop().time()
        try:
            if self.after and not is_urgent:
                await self.after.until_idle(self.last_start + GIVE_WAY_SECONDS)
            start = partial(asyncio.get_running_loop().run_in_executor, self.threads, work)
            return await (await self.turns.take(start) if self.turns else start())
        finally:
            self.free.release()
            self.running -= 1
            if not self.running:
                self.idle.set()

    async def until_idle(self, deadline: float) -> None:
        if self.running:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self.idle.wait()


class Turns:
    """Starts the work of several lanes one at a time, and after that of staff.

    Python runs one thread at a time. Side by side, threads hand over at every query, which wastes the
    processor and makes a slip wait for each of them.
    """

    def __init__(self, staff: Lane) -> None:
        self.staff = staff
        self.turn = asyncio.Lock()

    async def take(self, start: Callable[[], asyncio.Future[T]]) -> asyncio.Future[T]:
        async with self.turn:
            # Not for a long request, such as a draw or a download, which would bring the hall to a halt.
            await self.staff.until_idle(self.staff.last_start + TURN_SECONDS)
            started = start()
            await asyncio.wait([started], timeout=TURN_SECONDS)
        return started


class Lanes:
    def __init__(self) -> None:
        self.staff = Lane("staff", 4)
        self.entrance = Lane("entrance", 2)
        self.staff_documents = Lane("staff-documents", 1)
        turns = Turns(self.staff)
        self.players = Lane("players", 2, turns)
        self.public = Lane("public", 2, turns, after=self.players)
        self.updates = Lane("updates", 1, turns, after=self.players)
        self.photos = Lane("photos", 1, turns)
        self.public_documents = Lane("public-documents", 1, turns, after=self.players)

    def choose(self, environ: Mapping[str, Any]) -> Lane:
        """Goes by what the request claims. Its rights are checked later, by its view."""
        path = environ["PATH_INFO"]
        if path.startswith(PLAYERS_PATHS):
            if path.endswith("/photos/") and environ["REQUEST_METHOD"] == "POST":
                return self.photos
            # Neither what a page asks by itself nor a finished game may hold up what a player taps.
            can_wait = "HTTP_HX_REQUEST" in environ or path.endswith(("/live/", "/review/", "/replay/"))
            return self.public if can_wait else self.players
        is_staff = "HTTP_AUTHORIZATION" in environ or settings.SESSION_COOKIE_NAME in _cookies(environ)
        if DOCUMENT_PATH.fullmatch(path):
            return self.staff_documents if is_staff else self.public_documents
        if is_staff:
            return self.staff
        if path.startswith(ENTRANCE_PATHS):
            return self.entrance
        return self.players if path.startswith(settings.STATIC_URL) else self.public


def _cookies(environ: Mapping[str, Any]) -> dict[str, str]:
    return parse_cookie(environ.get("HTTP_COOKIE", ""))
