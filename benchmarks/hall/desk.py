"""The score desk and /healthz, timed in a process of their own, so that no simulated phone adds to their times."""

import asyncio
import itertools
import json
import multiprocessing
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection

from benchmarks.hall.browser import TOKEN, Browser, Failed
from benchmarks.hall.figures import Tally
from benchmarks.hall.phones import Follower

HEALTH_SECONDS = 0.1


@dataclass
class ReservedTable:
    """A table of the previous round, whose result the desk corrects time and again."""

    round: int
    number: int
    code: str
    version: int
    pawns: list[int]

    def correction(self) -> dict[str, object]:
        """The same side wins, and the other has another number of pawns home."""
        most = max(self.pawns)
        self.pawns = [each if each == most else (each + 1) % most for each in self.pawns]
        seats = {f"seat_{seat}": each for seat, each in enumerate(self.pawns)}
        table = {"round": self.round, "round_checked": "yes", "table": self.number, "previewed": self.code}
        return {**table, **seats, "replaces": self.version, "reason": "Simulated correction"}


class Desk:
    """The handle of that process. Between `start` and `stop` it asks /healthz and, if told to, sends slips."""

    def __init__(self, address: str, slug: str, secret: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=_run, args=(other_end, address, slug, secret), daemon=True)
        self.process.start()
        other_end.close()

    async def start(self, slip_seconds: float | None, tables: list[ReservedTable]) -> None:
        await self._tell((slip_seconds, tables))

    async def stop(self) -> Tally:
        """Waits for the slip that is under way, so that a slow one counts."""
        return await self._tell(None)

    async def _tell(self, message: object) -> Tally:
        self.pipe.send(message)
        return await asyncio.to_thread(self.pipe.recv)

    def close(self) -> None:
        self.process.kill()
        self.process.join()


def _run(pipe: Connection, address: str, slug: str, secret: str) -> None:
    with suppress(EOFError):
        asyncio.run(_serve(pipe, address, slug, secret))


async def _serve(pipe: Connection, address: str, slug: str, secret: str) -> None:
    tally = Tally()
    desk, monitor = Follower(address, tally, "desk's list", f"/manage/{slug}/desk/"), Browser(address, tally)
    await desk.visit("invitation", f"/staff/{secret}/")
    await desk.submit("invitation", f"/staff/{secret}/", {})
    await desk.open()
    await desk.until_listening()
    token = desk.field(TOKEN)

    async def send_slip(in_turn: Iterator[ReservedTable]) -> None:
        table = next(in_turn)
        slip = {TOKEN: token, **table.correction()}
        answer = await desk.ask("slip", desk.path, "POST", data=slip, headers={"Accept": "application/json"})
        if not json.loads(answer.body)["saved"]:
            raise desk.failure("slip", "stopped")
        table.version += 1

    while True:
        slip_seconds, tables = await asyncio.to_thread(pipe.recv)
        pipe.send(tally.take())
        stopping = asyncio.create_task(asyncio.to_thread(pipe.recv))
        jobs = [_repeat(lambda: monitor.ask("/healthz", "/healthz"), HEALTH_SECONDS, stopping)]
        if slip_seconds:
            jobs.append(_repeat(partial(send_slip, itertools.cycle(tables)), slip_seconds, stopping))
        await asyncio.gather(*jobs, stopping)
        pipe.send(tally.take())


async def _repeat(job: Callable[[], Awaitable[object]], seconds: float, stopping: asyncio.Task[None]) -> None:
    while not stopping.done():
        due = time.perf_counter() + seconds
        with suppress(Failed):
            await job()
        await asyncio.wait([stopping], timeout=max(0, due - time.perf_counter()))
