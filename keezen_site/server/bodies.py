"""Reads a request's body before it gets a thread, so that a phone that falls silent holds nothing up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import IO, Any

Receive = Callable[[], Awaitable[dict[str, Any]]]

SILENT_SECONDS = 20
# A body gets the silent time, and a second more for each so many bytes that have come.
SLOWEST_BYTES_A_SECOND = 5_000
DISCARD_SECONDS = 60


async def read_body(receive: Receive, length: int, into: IO[bytes]) -> None:
    """Raises TimeoutError if it comes too slowly, and ConnectionError if it is cut off."""
    loop = asyncio.get_running_loop()
    started, received = loop.time(), 0
    while received < length:
        async with asyncio.timeout_at(min(loop.time(), started + received / SLOWEST_BYTES_A_SECOND) + SILENT_SECONDS):
            message = await receive()
        received += into.write(message.get("body", b""))
        if received < length and not message.get("more_body"):
            raise ConnectionError
    into.seek(0)


async def discard_body(receive: Receive) -> None:
    """Lets the sender of a refused body finish: many would report a broken connection and not read the refusal."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass
