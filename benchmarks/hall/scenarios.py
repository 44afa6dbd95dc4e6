"""What happens in the hall, and the aims. Counts are for 1,000 teams, and times are in seconds."""

import asyncio
import bisect
import math
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from benchmarks.hall.browser import PATIENCE, Failed
from benchmarks.hall.figures import quantile
from benchmarks.hall.hall import SLIP_SECONDS, Hall, each_of
from benchmarks.hall.phones import OWN_PAGE, Follower, Recorder, TeamPhone
from benchmarks.hall.watchers import Standings

MOST_IDLE_PERCENT = 5
MOST_TO_A_FULL_HALL = 2
MOST_TO_A_SMALL_HALL = 0.5
MOST_FOR_AN_ANSWER = 0.2

SMALL_HALL = 200
FOLLOWERS = 200
SILENT_PHONES = 200
RECORDED_TABLES = 200
FEATURED_TABLES = 10
SPECTATORS = 50
MOVE_SECONDS = 4
TYPING_SECONDS = 3
# In a burst that lasts. It is still faster than anybody types.
LONG_SLIP_SECONDS = 1
PLAYERS_ANSWERS = ("report form", "report", "confirm", "team page")


async def idle(hall: Hall, run: str, seconds: int) -> None:
    await hall.settle(2)
    began, worked = time.perf_counter(), hall.processes.processor_seconds()
    await asyncio.sleep(seconds)
    share = (hall.processes.processor_seconds() - worked) / (time.perf_counter() - began)
    # Afterwards, because asking /healthz is work too.
    async with hall.burst(slip_seconds=None) as after:
        await asyncio.sleep(1)
    hall.sheet.start(f"Nothing happens, with {len(hall.phones)} phones{run}", after.desk.of("/healthz"))
    hall.sheet.figure(f"Keezen's share of a core over {seconds} s", 100 * share, "%", MOST_IDLE_PERCENT)
    hall.sheet.details(after.phones, after.desk)


async def between_two_slips() -> float:
    """Waits for a chance moment in the desk's rhythm, and gives it."""
    await asyncio.sleep(random.uniform(0, SLIP_SECONDS))
    return time.perf_counter()


async def publish(hall: Hall, run: str, _seconds: int, most: float) -> None:
    await hall.next_round()
    await hall.open_round_page()
    hall.forget_what_was_seen()
    await hall.press("take-back")
    await hall.last_to_see(lambda _phone: "now")
    seats = {team: (hall.event.round_number, table) for table, teams in hall.seating.items() for team in teams}
    async with hall.burst() as burst:
        began = await between_two_slips()
        await hall.press("publish", anyway="")
        whole = await hall.last_to_see(lambda phone: ("whole", *seats[phone.number]))
        table = await hall.last_to_see(lambda phone: ("table", *seats[phone.number]))
    times = {
        "until the last phone shows its table": (table - began, most),
        "until the last phone has its whole part": (whole - began, None),
    }
    hall.show(f"A round is published to {len(hall.phones)} phones{run}", burst, times)


async def clock(hall: Hall, run: str, _seconds: int) -> None:
    await hall.next_round()
    await hall.organiser.visit("organiser's page", f"/manage/{hall.event.slug}/clock/")
    async with hall.burst() as burst:
        began = await between_two_slips()
        await hall.press("clock", action="start")
        last = await hall.last_to_see(lambda _phone: "clock")
        # Its traces in the desk's times may come after the last phone was told.
        await asyncio.sleep(2 * SLIP_SECONDS)
    times = {"until the last phone shows it": (last - began, None)}
    hall.show(f"The clock starts on {len(hall.phones)} phones{run}", burst, times)
    await hall.press("clock", action="reset")


async def reconnect(hall: Hall, run: str, _seconds: int) -> None:
    for phone in hall.phones:
        phone.hang_up()
    async with hall.burst() as burst:
        began = await between_two_slips()
        for phone in hall.phones:
            phone.listen()
        table = await hall.last_to_see(lambda _phone: "now")
        results = await hall.last_to_see(lambda _phone: "results")
    times = {
        "until the last phone has its table's part": (table - began, None),
        "until the last phone has its results": (results - began, None),
    }
    hall.show(f"{len(hall.phones)} phones connect again at once{run}", burst, times)


async def silent(hall: Hall, run: str, seconds: int) -> None:
    """The bodies of these reports stop halfway, as when a phone leaves the Wi-Fi. Other phones open their page."""
    server = urlsplit(hall.address)

    async def go_silent(phone: TeamPhone) -> asyncio.StreamWriter:
        _reader, writer = await asyncio.open_connection(server.hostname, server.port)
        cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in phone.session.cookie_jar)
        writer.write(
            f"POST {phone.path}report/{hall.event.round_number}/ HTTP/1.1\r\nHost: {server.netloc}\r\n"
            f"Cookie: {cookies}\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 140\r\n\r\n"
            "csrfmiddlewaretoken=".encode()
        )
        return writer

    async with hall.burst() as burst:
        deadline = time.perf_counter() + seconds
        writers = await asyncio.gather(*map(go_silent, hall.phones[: hall.scaled(SILENT_PHONES)]))
        while time.perf_counter() < deadline:
            with suppress(Failed):
                await random.choice(hall.phones).open()
            await asyncio.sleep(0.1)
    for writer in writers:
        writer.close()
    times = {"95% of the other phones' pages within": (quantile(burst.phones.of("team page"), 0.95), None)}
    hall.show(f"{len(writers)} phones go silent in the middle of a POST{run}", burst, times)


async def reports(hall: Hall, run: str, seconds: int) -> None:
    await hall.next_round()
    hall.is_round_used = True
    number, slug = hall.event.round_number, hall.event.slug
    chance, typing = random.Random(number), min(TYPING_SECONDS, seconds / 4)
    followers = [
        Follower(hall.address, hall.tally, "standings", f"/e/{slug}/standings/") for _ in range(hall.scaled(FOLLOWERS))
    ]

    async def report(teams: list[int]) -> None:
        winner, loser = chance.sample(teams, 2)
        scores = {f"score_{winner}": "8", f"score_{loser}": str(chance.randrange(8))}
        await asyncio.sleep(chance.uniform(0, max(0, seconds - typing - 1)))
        await hall.teams[winner][0].report(number, scores, typing, hall.teams[loser][0])

    async with hall.joined_by(followers):
        with Standings(slug) as standings:
            async with hall.burst(LONG_SLIP_SECONDS) as burst:
                began = time.perf_counter()
                await each_of(map(report, hall.seating.values()))
                took = time.perf_counter() - began
            deadline = time.perf_counter() + PATIENCE
            while standings.waiting and time.perf_counter() < deadline:
                await asyncio.sleep(0.1)
            await hall.settle()
    if out := await asyncio.to_thread(hall.event.tables_out):
        burst.phones.errors["tables without a result"] = out
    stored = [counted - entered for entered, counted in standings.counted] + [math.inf] * len(standings.waiting)
    shown = [lag for follower in followers for lag in _lags_on_screen(follower, standings)]
    times = {
        "95% of the players' answers within": (quantile(burst.phones.of(*PLAYERS_ANSWERS), 0.95), MOST_FOR_AN_ANSWER),
        "95% of the followers' answers within": (quantile(burst.phones.of("standings"), 0.95), None),
        "95% of taps show on the own page within": (quantile(burst.phones.of(OWN_PAGE), 0.95), None),
        "95% of results in the stored standings within": (quantile(stored, 0.95), None),
        "95% of results on a follower's phone within": (quantile(shown, 0.95), None),
    }
    tables = len(hall.seating)
    hall.show(f"{tables} tables report in {took:.0f} s, with {len(followers)} followers{run}", burst, times)


def _lags_on_screen(follower: Follower, standings: Standings) -> list[float]:
    """From each result to the end of the first fetch that began once the standings had it, if there was one."""
    return [
        follower.fetches[index][1] - entered
        for entered, counted in standings.counted
        if (index := bisect.bisect(follower.fetches, (counted,))) < len(follower.fetches)
    ]


async def recording(hall: Hall, run: str, seconds: int) -> None:
    await hall.next_round()
    hall.is_round_used = True
    featured, moves = hall.scaled(FEATURED_TABLES), math.ceil(seconds / MOVE_SECONDS)
    games = await asyncio.to_thread(hall.event.begin_games, hall.scaled(RECORDED_TABLES), featured, moves)
    recorders = [Recorder(hall.address, hall.tally, code, lines) for code, lines in games.items()]
    in_round = f"/e/{hall.event.slug}/games/{hall.event.round_number}"
    spectators = [
        Follower(hall.address, hall.tally, "spectator's page", f"{in_round}/{index % featured + 1}/?live=1")
        for index in range(hall.scaled(SPECTATORS))
    ]
    chance = random.Random(hall.event.round_number)
    async with hall.joined_by([*recorders, *spectators]), hall.burst(LONG_SLIP_SECONDS) as burst:
        began = time.perf_counter()
        await each_of(each.record(began + chance.uniform(0, MOVE_SECONDS), MOVE_SECONDS) for each in recorders)
    times = {
        "95% of moves within": (quantile(burst.phones.of("move"), 0.95), MOST_FOR_AN_ANSWER),
        "95% of the spectators' answers within": (quantile(burst.phones.of("spectator's page"), 0.95), None),
    }
    title = f"{len(recorders)} tables record a move every {MOVE_SECONDS} s, with {len(spectators)} spectators{run}"
    hall.show(title, burst, times)


@dataclass(frozen=True)
class Scenario:
    one_run: Callable[[Hall, str, int], Awaitable[None]]
    runs: int = 1
    seconds: int = 0
    most_teams: int | None = None

    def teams(self, asked: int) -> int:
        return min(asked, self.most_teams or asked)

    async def play(self, hall: Hall, runs: int | None, seconds: int | None) -> None:
        runs = runs or self.runs
        for run in range(1, runs + 1):
            await self.one_run(hall, f", run {run} of {runs}" if runs > 1 else "", seconds or self.seconds)


# They are played in this order, and those that have the same number of teams in the same hall.
SCENARIOS = {
    "idle": Scenario(idle, seconds=30),
    "publish": Scenario(partial(publish, most=MOST_TO_A_FULL_HALL), runs=3),
    "publish-small": Scenario(partial(publish, most=MOST_TO_A_SMALL_HALL), runs=3, most_teams=SMALL_HALL),
    "clock": Scenario(clock, runs=3),
    "reconnect": Scenario(reconnect),
    "silent": Scenario(silent, seconds=5),
    "reports": Scenario(reports, runs=3, seconds=60),
    "recording": Scenario(recording, seconds=40),
}
