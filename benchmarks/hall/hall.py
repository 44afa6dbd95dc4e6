"""A hall for the scenarios to play in: an event, its organiser, its desk and two phones for each team."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from benchmarks.hall.browser import PATIENCE, Browser, Failed
from benchmarks.hall.desk import Desk
from benchmarks.hall.figures import Sheet, Tally, quantile
from benchmarks.hall.phones import Follower, Recorder, TeamPhone
from benchmarks.hall.watchers import Processes

if TYPE_CHECKING:
    from benchmarks.hall.events import SimulatedEvent

SLIP_SECONDS = 0.25
IDLE_SLIPS = 11
IDLE_SLIP_SECONDS = 0.4
MOST_SLIP_RATIO = 15
WISHED_SLIP_RATIO = 5
ARRIVING_TOGETHER = 64
QUIET_SHARE = 0.15
MOST_SETTLING = 15


@dataclass
class Burst:
    """What was measured in one run. It is filled in when the run has ended."""

    phones: Tally = field(default_factory=Tally)
    desk: Tally = field(default_factory=Tally)
    keezen_share: float = 0
    own_share: float = 0


async def each_of(jobs: Iterable[Awaitable[None]]) -> None:
    """Runs the jobs side by side. One that fails has been tallied, and the others go on."""

    async def attempt(job: Awaitable[None]) -> None:
        with suppress(Failed):
            await job

    await asyncio.gather(*map(attempt, jobs))


class Hall:
    def __init__(self, address: str, event: "SimulatedEvent", processes: Processes, sheet: Sheet) -> None:
        self.address, self.event, self.processes, self.sheet = address, event, processes, sheet
        self.tally = Tally()
        self.desk = Desk(address, event.slug, event.desk_secret)
        self.organiser = Browser(address, self.tally)
        self.teams = {
            number: [TeamPhone(address, self.tally, number, code) for _player in range(2)]
            for number, code in event.codes.items()
        }
        self.phones = [phone for team in self.teams.values() for phone in team]
        self.idle_slip = 0.0
        self.seating: dict[int, list[int]] = {}
        self.is_round_used = True

    def scaled(self, in_a_full_hall: int) -> int:
        """So many at 1,000 teams, and in proportion at another size."""
        return max(1, in_a_full_hall * self.event.teams // 1_000)

    @property
    def round_page(self) -> str:
        return f"/manage/{self.event.slug}/rounds/{self.event.round_number}/"

    async def open(self) -> None:
        """Times the idle slip while no phone is there yet, and then lets the phones in."""
        await self.organiser.visit("signing in", "/login/")
        await self.organiser.submit("signing in", "/login/", self.event.login)
        await self.next_round()
        async with self.burst(IDLE_SLIP_SECONDS) as idle:
            await asyncio.sleep(IDLE_SLIPS * IDLE_SLIP_SECONDS)
        self.idle_slip = quantile(idle.desk.of("slip"), 0.5)
        self.sheet.start(f"{self.event.teams} teams, before any phone is there", idle.desk.of("/healthz"))
        self.sheet.time("the idle slip (median)", self.idle_slip)
        self.sheet.details(idle.phones, idle.desk)
        await self.let_in(self.phones)
        # A collection that walks thousands of phones would pass for a slow server.
        gc.freeze()

    async def let_in(self, phones: Sequence[TeamPhone | Follower | Recorder]) -> None:
        outside = iter(phones)

        async def door() -> None:
            for phone in outside:
                await phone.open()
                await phone.until_listening()

        await asyncio.gather(*(door() for _ in range(ARRIVING_TOGETHER)))

    @asynccontextmanager
    async def joined_by(self, phones: Sequence[Follower | Recorder]) -> AsyncIterator[None]:
        try:
            await self.let_in(phones)
            yield
        finally:
            await asyncio.gather(*(phone.close() for phone in phones))

    async def open_round_page(self) -> None:
        await self.organiser.visit("organiser's page", self.round_page)

    async def press(self, button: str, **fields: str) -> None:
        """The organiser presses a button of the round, and gets the page that follows."""
        following = await self.organiser.submit(button, f"{self.round_page}{button}/", fields)
        await self.organiser.visit("organiser's page", following)

    async def next_round(self) -> None:
        """Makes sure of a published round in which nothing has happened yet."""
        if self.is_round_used:
            await asyncio.to_thread(self.event.finish_round)
            await self.open_round_page()
            self.event.round_number += 1
            await self.press("draw")
            await self.press("publish", anyway="")
            self.seating = await asyncio.to_thread(self.event.seating)
            self.is_round_used = False

    async def settle(self, seconds: float = 0.5) -> None:
        """Waits until, for so long, Keezen has done next to nothing. Changed places may still be trickling in."""
        deadline = time.perf_counter() + MOST_SETTLING
        while time.perf_counter() < deadline:
            worked, told = self.processes.processor_seconds(), self.tally.heard["now"]
            await asyncio.sleep(seconds)
            is_quiet = self.processes.processor_seconds() - worked < QUIET_SHARE * seconds
            if is_quiet and self.tally.heard["now"] == told:
                return

    def forget_what_was_seen(self) -> None:
        for phone in self.phones:
            phone.first_seen.clear()

    @asynccontextmanager
    async def burst(self, slip_seconds: float | None = SLIP_SECONDS) -> AsyncIterator[Burst]:
        """Measures a block that starts in a quiet hall, while the desk works. Earlier errors count with it."""
        await self.settle()
        self.tally.errors = self.tally.take().errors
        self.forget_what_was_seen()
        burst = Burst()
        await self.desk.start(slip_seconds, await asyncio.to_thread(self.event.reserved_tables))
        began, worked, own = time.perf_counter(), self.processes.processor_seconds(), time.process_time()
        yield burst
        seconds = time.perf_counter() - began
        burst.keezen_share = (self.processes.processor_seconds() - worked) / seconds
        burst.own_share = (time.process_time() - own) / seconds
        burst.desk, burst.phones = await self.desk.stop(), self.tally.take()

    async def last_to_see(self, thing: Callable[[TeamPhone], object]) -> float:
        """The moment at which the last phone first showed its thing; infinity if one never does."""
        deadline, waiting = time.perf_counter() + PATIENCE, self.phones
        while waiting := [phone for phone in waiting if thing(phone) not in phone.first_seen]:
            if time.perf_counter() > deadline:
                self.tally.errors[f"phones never told, such as of {thing(waiting[0])}"] += len(waiting)
                return float("inf")
            await asyncio.sleep(0.1)
        return max(phone.first_seen[thing(phone)] for phone in self.phones)

    def show(self, title: str, burst: Burst, times: dict[str, tuple[float, float | None]]) -> None:
        """Prints a run: its own times, each with its aim if it has one, and then what every burst has."""
        self.sheet.start(title, burst.desk.of("/healthz"))
        for name, (seconds, most) in times.items():
            self.sheet.time(name, seconds, most)
        worst = quantile(burst.desk.of("slip"), 1)
        name = f"the worst slip ({1000 * worst:.0f} ms) to the idle one ({1000 * self.idle_slip:.0f} ms)"
        wish = f"; {WISHED_SLIP_RATIO} x: {'held' if worst <= WISHED_SLIP_RATIO * self.idle_slip else 'not held'}"
        self.sheet.figure(name, worst / self.idle_slip, "x", MOST_SLIP_RATIO, wish)
        self.sheet.figure("Keezen's share of a core", 100 * burst.keezen_share, "%")
        self.sheet.figure("the simulated phones' share of a core", 100 * burst.own_share, "%")
        self.sheet.figure("peak memory so far", self.processes.most_bytes / 1e6, "MB")
        self.sheet.details(burst.phones, burst.desk)


@asynccontextmanager
async def open_hall(address: str, event: "SimulatedEvent", processes: Processes, sheet: Sheet) -> AsyncIterator[Hall]:
    hall = Hall(address, event, processes, sheet)
    try:
        await hall.open()
        yield hall
    finally:
        hall.desk.close()
        await asyncio.gather(*(browser.close() for browser in (hall.organiser, *hall.phones)))
