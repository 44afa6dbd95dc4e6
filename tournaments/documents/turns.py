"""Lets a web process set one document at a time, so that the hall keeps a processor and the desk a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

# A request keeps its thread while it waits, and staff have four.
MOST_IN_LINE = 3
WAIT_SECONDS = 20

_places = Semaphore(MOST_IN_LINE)
_turn = Lock()


class NoTurn(Exception):
    """The line is full, or did not move in time."""


@contextmanager
def turn() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise NoTurn
    try:
        if not _turn.acquire(timeout=WAIT_SECONDS):
            raise NoTurn
        try:
            yield
        finally:
            _turn.release()
    finally:
        _places.release()
