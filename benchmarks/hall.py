"""A simulated hall on loopback: `python -m benchmarks.hall`.

1,000 teams play round 5. All 500 tables report and confirm by phone within a minute, while 2,000 phones poll. The
hosted set-up is measured too when KEEZEN_TEST_POSTGRES and KEEZEN_TEST_REDIS are set: `eval "$(.ci/services start)"`.
"""

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import threading
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import psutil
import psycopg

from benchmarks.field import fill_in_results, scratch_site
from benchmarks.phones import TYPING_SECONDS, Phone, Tally, report_and_confirm
from tests.services import Installation

ROUND = 5
REPORTING_SECONDS = 60
# This many of the phones show the public standings instead of their own page.
WATCHING_STANDINGS = 0.1
BURST_SECONDS = 4
BURST_CONNECTIONS = 16


def prepare(teams):
    """The event, and for each table its two entries with their codes."""
    from django.conf import settings

    from tests.helpers import make_event, make_organiser, start_round

    settings.TASK_RUNNER = "inline"
    event = make_event(make_organiser(), teams)
    for _ in range(ROUND - 1):
        fill_in_results(start_round(event))
    tables = start_round(event).tables.with_details()
    return event, [[(side.key, side.entries[0].code) for side in table.sides] for table in tables]


class Watcher(threading.Thread):
    """Notes how long each result takes to reach the stored standings, and the server's memory."""

    def __init__(self, event, programs):
        super().__init__(daemon=True)
        self.event, self.lags, self.most_bytes = event, [], 0
        parents = [psutil.Process(program.process.pid) for program in programs]
        self.processes = [each for parent in parents for each in (parent, *parent.children(recursive=True))]
        self.stopping = threading.Event()

    def run(self):
        from django.db import connection

        seen, waiting = self.event.revision, {}
        while not self.stopping.wait(0.025) or waiting:
            with connection.cursor() as cursor:
                cursor.execute("SELECT revision, standings_revision FROM tournaments_event")
                revision, counted = cursor.fetchone()
            now = time.perf_counter()
            waiting |= dict.fromkeys(range(seen + 1, revision + 1), now)
            seen = revision
            self.lags += [now - waiting.pop(each) for each in list(waiting) if each <= counted]
            if len(self.lags) % 10 == 0:
                self.most_bytes = max(self.most_bytes, sum(process.memory_info().rss for process in self.processes))
        connection.close()


async def play(address, standings, tables, watcher):
    chance, tally = random.Random(1), Tally()
    at_tables = [
        [Phone(address, entry, code, tally) for entry, code in table for _player in (1, 2)] for table in tables
    ]
    phones = [phone for table in at_tables for phone in table]
    for start in range(0, len(phones), 8):
        await asyncio.gather(*(phone.open() for phone in phones[start : start + 8]))
    del tally.seconds["opening"]

    polls = []
    for index, phone in enumerate(phones):
        if index % 2 and chance.random() < 2 * WATCHING_STANDINGS:
            polls.append(phone.poll_standings(standings, chance.random()))
        else:
            polls += [phone.poll_table(chance.random()), phone.poll_place(chance.random())]
    polling = [asyncio.create_task(poll) for poll in polls]
    watcher.start()
    start, window = time.perf_counter(), REPORTING_SECONDS - TYPING_SECONDS - 1
    await asyncio.gather(
        *(report_and_confirm(table[0], table[2], ROUND, chance.uniform(0, window)) for table in at_tables)
    )
    took = time.perf_counter() - start
    for task in polling:
        task.cancel()
    await asyncio.gather(*(phone.session.close() for phone in phones))
    return tally, took


async def requests_a_second(address):
    deadline, answered = time.perf_counter() + BURST_SECONDS, 0

    async def keep_asking(session):
        nonlocal answered
        while time.perf_counter() < deadline:
            async with session.get(address, raise_for_status=True) as response:
                await response.read()
                answered += 1

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(keep_asking(session) for _ in range(BURST_CONNECTIONS)))
    return answered / BURST_SECONDS


def spread(seconds):
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"{len(seconds):>7}{cuts[9] * 1000:>9.0f}{cuts[18] * 1000:>9.0f}{max(seconds) * 1000:>9.0f}"


def simulate(teams):
    with scratch_site() as folder:
        from keezen_site.server.granian import allow_many_connections
        from tournaments.models import Report

        allow_many_connections()
        event, tables = prepare(teams)
        installation = Installation(Path(folder))
        installation.env |= {
            name: os.environ[name] for name in ("DATABASE_URL", "CELERY_BROKER_URL") if name in os.environ
        }
        try:
            server = installation.serve()
            if "CELERY_BROKER_URL" in os.environ:
                installation.worker()
            standings = f"/e/{event.slug}/standings/"
            health, page = (asyncio.run(requests_a_second(server.url + path)) for path in ("/healthz", standings))
            watcher = Watcher(event, installation.programs)
            tally, took = asyncio.run(play(server.url, standings, tables, watcher))
            watcher.stopping.set()
            watcher.join(REPORTING_SECONDS)
        finally:
            installation.close()
        counted = Report.objects.filter(table__round__number=ROUND, state="counted").count()

    print(f"{counted} of {len(tables)} tables counted in {took:.0f} s; errors: {dict(tally.errors) or 'none'}")
    print(f"{'milliseconds':<24}{'count':>7}{'median':>9}{'95%':>9}{'worst':>9}")
    everything = [each for seconds in tally.seconds.values() for each in seconds]
    for kind, seconds in (
        *sorted(tally.seconds.items()),
        ("all answers", everything),
        ("result to standings", watcher.lags),
    ):
        print(f"{kind:<24}{spread(seconds)}")
    print(f"Keezen's processes hold at most {watcher.most_bytes / 1e6:.0f} MB (sum of RSS)")
    print(f"Requests a second: /healthz {health:.0f}, standings {page:.0f} ({page / health:.0%})", flush=True)


def in_own_process(title, teams, **settings):
    print(f"\n{title}", flush=True)
    env = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "CELERY_BROKER_URL")}
    subprocess.run(
        [sys.executable, "-m", "benchmarks.hall", "--here", f"--teams={teams}"], env=env | settings, check=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=1_000)
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.here:
        simulate(asked.teams)
        return
    in_own_process("Laptop: SQLite, one process", asked.teams)
    postgres, redis = os.environ.get("KEEZEN_TEST_POSTGRES"), os.environ.get("KEEZEN_TEST_REDIS")
    if not (postgres and redis):
        print("\nHosted: not measured, as KEEZEN_TEST_POSTGRES and KEEZEN_TEST_REDIS are not set.")
        return
    name = f"keezen_{uuid.uuid4().hex}"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            url = urlsplit(postgres)._replace(path=f"/{name}").geturl()
            title = "Hosted: PostgreSQL, Redis, two web processes and a worker"
            in_own_process(title, asked.teams, DATABASE_URL=url, CELERY_BROKER_URL=redis)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    main()
