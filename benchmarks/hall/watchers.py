"""Threads that look at Keezen from outside: at its processes, and at the standings in its database."""

import threading
import time
from contextlib import suppress
from typing import Self

import psutil


class Watcher(threading.Thread):
    """Runs for the length of a `with` block."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.stopping = threading.Event()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stopping.set()
        self.join()


class Processes(Watcher):
    """These processes with their children. One that has been replaced makes `processor_seconds` raise."""

    def __init__(self, parents: list[int]) -> None:
        super().__init__()
        self.all = [each for pid in parents for each in (psutil.Process(pid), *psutil.Process(pid).children(True))]
        self.most_bytes = 0

    def __str__(self) -> str:
        return ", ".join(str(process.pid) for process in self.all)

    def run(self) -> None:
        while not self.stopping.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                self.most_bytes = max(self.most_bytes, sum(process.memory_info().rss for process in self.all))

    def processor_seconds(self) -> float:
        return sum(times.user + times.system for times in (process.cpu_times() for process in self.all))


class Standings(Watcher):
    """Notes in `counted`, for each result, when it was stored and when the stored standings had it."""

    def __init__(self, slug: str) -> None:
        super().__init__()
        self.slug = slug
        self.waiting: dict[int, float] = {}
        self.counted: list[tuple[float, float]] = []

    def run(self) -> None:
        from django.db import connection

        seen = None
        while not self.stopping.wait(0.025):
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT revision, standings_revision FROM tournaments_event WHERE slug = %s", [self.slug]
                )
                revision, counted = cursor.fetchone()
            now = time.perf_counter()
            self.waiting |= dict.fromkeys(range((seen or revision) + 1, revision + 1), now)
            self.counted += [(self.waiting.pop(each), now) for each in list(self.waiting) if each <= counted]
            seen = revision
        connection.close()
