"""Gives each kind of request its own threads, so that staff never queue behind phones."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.http import parse_cookie

T = TypeVar("T")

PLAYERS_PATHS = ("/t/", "/record/", "/api/v1/teams/", "/api/v1/recording/", "/time/")
ENTRANCE_PATHS = ("/healthz", "/login/", "/staff/")
# Python runs one thread at a time, so other work does not start during a request by staff, for at most this long.
GIVE_WAY_SECONDS = 0.05


class Busy(Exception):
    """No thread came free in time."""


class Lane:
    """A few threads, and a queue for them that costs no thread to wait in."""

    def __init__(self, name: str, threads: int, gives_way_to: "Lane | None" = None) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self.free = asyncio.Semaphore(threads)
        self.gives_way_to = gives_way_to
        self.running = 0
        self.idle = asyncio.Event()
        self.idle.set()

    async def run(self, work: Callable[[], T], patience: float | None = None) -> T:
        """Gives what `work` gives. Raises Busy, without starting it, after `patience` seconds in the queue."""
        try:
            async with asyncio.timeout(patience):
                await self.free.acquire()
        except TimeoutError:
            raise Busy from None
        self.running += 1
        self.idle.clear()
        try:
            if self.gives_way_to and self.gives_way_to.running:
                with suppress(TimeoutError):
                    async with asyncio.timeout(GIVE_WAY_SECONDS):
                        await self.gives_way_to.idle.wait()
            return await asyncio.get_running_loop().run_in_executor(self.threads, work)
        finally:
            self.free.release()
            self.running -= 1
            if not self.running:
                self.idle.set()


class Lanes:
    def __init__(self) -> None:
        self.staff = Lane("staff", 4)
        self.entrance = Lane("entrance", 2)
        self.players = Lane("players", 2, self.staff)
        self.public = Lane("public", 2, self.staff)
        self.updates = Lane("updates", 1, self.staff)

    def choose(self, environ: Mapping[str, Any]) -> Lane:
        """Goes by what the request claims. Its rights are checked later, by its view."""
        path = environ["PATH_INFO"]
        if path.startswith(PLAYERS_PATHS):
            # What a page asks by itself must not hold up what a player taps.
            return self.public if "HTTP_HX_REQUEST" in environ or path.endswith("/live/") else self.players
        if "HTTP_AUTHORIZATION" in environ or settings.SESSION_COOKIE_NAME in _cookies(environ):
            return self.staff
        if path.startswith(ENTRANCE_PATHS):
            return self.entrance
        return self.players if path.startswith(settings.STATIC_URL) else self.public


def _cookies(environ: Mapping[str, Any]) -> dict[str, str]:
    return parse_cookie(environ.get("HTTP_COOKIE", ""))
