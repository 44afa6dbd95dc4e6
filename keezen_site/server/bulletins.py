"""Carries news from the action that made it to every web process, through the database.

A bulletin is written in the action's own transaction, so news is never early or lost, whichever process acts.
"""

import json
import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections, connection, transaction
from django.db.models import Max

from keezen_site.models import Bulletin

logger = logging.getLogger(__name__)

KEPT = 5_000
# How soon news from another process is found, and how long news that comes close together is gathered.
LOOK_SECONDS = 0.1
GATHER_SECONDS = 0.02
# With PostgreSQL, a transaction that began earlier may commit later.
LATE_SECONDS = 60
MOST_LATE = 200

_written = threading.Event()


def write(news: dict[str, int]) -> None:
    number = Bulletin.objects.create(news=news).pk
    if number % (KEPT // 10) == 0:
        Bulletin.objects.filter(pk__lte=number - KEPT).delete()
    transaction.on_commit(_written.set)


def _unread(latest: int, late: list[int]) -> list[tuple[int, dict[str, int]]]:
    """In SQL, because it is asked many times a second, and the ORM would spend far longer writing it."""
    condition = f"id > %s OR id IN ({', '.join(['%s'] * len(late))})" if late else "id > %s"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, news FROM keezen_site_bulletin WHERE {condition} ORDER BY id", [latest, *late])
        return [(number, json.loads(news)) for number, news in cursor.fetchall()]


class Reader:
    """Reads each bulletin that is written from now on, once."""

    def __init__(self) -> None:
        self.latest: int = Bulletin.objects.aggregate(latest=Max("pk"))["latest"] or 0
        self.late: dict[int, float] = {}

    def read(self) -> dict[str, int]:
        """The topics since the last call, each with its latest number."""
        news: dict[str, int] = {}
        now = time.monotonic()
        for number, topics in _unread(self.latest, list(self.late)):
            news |= {topic: value or news.get(topic, 0) for topic, value in topics.items()}
            self.late |= dict.fromkeys(range(self.latest + 1, number)[-MOST_LATE:], now)
            self.late.pop(number, None)
            self.latest = max(self.latest, number)
        self.late = {number: since for number, since in self.late.items() if now - since < LATE_SECONDS}
        return news

    def follow(self, hear: Callable[[dict[str, int]], object]) -> None:
        """Passes on all news, for ever."""
        is_away = False
        while True:
            _written.wait(LOOK_SECONDS)
            _written.clear()
            try:
                if news := self.read():
                    hear(news)
                    time.sleep(GATHER_SECONDS)
                is_away = False
            except Exception as error:
                if not is_away:
                    logger.warning("Open pages hear no news for now, since it cannot be read (%s).", error)
                is_away = True
                close_old_connections()
                time.sleep(1)
