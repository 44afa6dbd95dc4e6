"""Starts Keezen as on a laptop or as on a server, and takes it through the scenarios."""

import asyncio
import multiprocessing
import os
import sys
import uuid
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.field import scratch_site
from benchmarks.hall.figures import Sheet
from benchmarks.hall.scenarios import SCENARIOS
from benchmarks.hall.watchers import Processes
from tests.services import Installation

SET_UPS = {
    "laptop": "Laptop: SQLite and one web process",
    "hosted": "Hosted: two web processes and a worker; the use of PostgreSQL and Redis is not counted",
}
SERVICES = ("DATABASE_URL", "CELERY_BROKER_URL")
MOST_MB = 400
LOG_SHOWN = 3_000


def measure_set_up(name: str, options: Namespace) -> bool:
    """Whether every aim held. It takes a process of its own, because Django reads its settings once."""
    print(f"\n{SET_UPS[name]}", flush=True)
    with _services(name) as services:
        process = multiprocessing.get_context("spawn").Process(target=_measure, args=(name, services, options))
        process.start()
        process.join()
    return process.exitcode == 0


@contextmanager
def _services(name: str) -> Iterator[dict[str, str]]:
    if name == "laptop":
        yield {}
        return
    postgres, database = os.environ["KEEZEN_TEST_POSTGRES"], f"keezen_{uuid.uuid4().hex}"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {database}")
        try:
            url = urlsplit(postgres)._replace(path=f"/{database}").geturl()
            yield {"DATABASE_URL": url, "CELERY_BROKER_URL": os.environ["KEEZEN_TEST_REDIS"]}
        finally:
            connection.execute(f"DROP DATABASE {database} WITH (FORCE)")


def _measure(name: str, services: dict[str, str], options: Namespace) -> None:
    for variable in SERVICES:
        os.environ.pop(variable, None)
    os.environ |= services
    with scratch_site() as folder:
        from benchmarks.hall.events import SimulatedEvent
        from benchmarks.hall.hall import open_hall
        from keezen_site.server.granian import allow_many_connections

        allow_many_connections()
        chosen = [scenario for key, scenario in SCENARIOS.items() if key in options.scenarios]
        sizes = dict.fromkeys(scenario.teams(options.teams) for scenario in chosen)
        events = [SimulatedEvent(teams, rounds_to_come=2 * (options.runs or 3)) for teams in sizes]
        sheet = Sheet()

        async def play(address: str, processes: Processes) -> None:
            for event in events:
                async with open_hall(address, event, processes, sheet) as hall:
                    for scenario in chosen:
                        if scenario.teams(options.teams) == event.teams:
                            await scenario.play(hall, options.runs, options.seconds)

        installation = Installation(Path(folder))
        installation.env |= services
        try:
            server = installation.serve()
            if services:
                installation.worker()
            with Processes([program.process.pid for program in installation.programs]) as processes:
                print(f"Keezen answers at {server.url}, in the processes {processes}", flush=True)
                asyncio.run(play(server.url, processes))
        finally:
            installation.close()
            for program in installation.programs:
                if "Traceback" in program.output:
                    print(f"\nKeezen's log ends with:\n{program.output[-LOG_SHOWN:]}")

    sheet.start("The whole run")
    sheet.figure("peak memory, as the sum of RSS", processes.most_bytes / 1e6, "MB", None if services else MOST_MB)
    sys.exit(0 if sheet.sum_up(SET_UPS[name]) else 1)
