"""Real servers and workers that are killed at the worst moment."""

import shutil
import socket
import subprocess
import threading
import time
from http.client import HTTPException
from itertools import count

import pytest

from games import engine
from tests.keezen_site.server.test_hosted import EVENT, counted_order, report, start_event
from tests.services import free_port, installation, postgres_url, redis_url, wait_for  # noqa: F401

pytestmark = pytest.mark.server

TABLES = 60
KILLED_AFTER = 25


def large_event(server, token):
    status, made = server.api("POST", "events/", token, EVENT)
    assert status == 201, made
    event = f"events/{made['slug']}"
    for number in range(2 * TABLES):
        server.api("POST", f"{event}/entries/", token, {"players": [f"Ann {number}", f"Bob {number}"]})
    server.api("POST", f"{event}/rounds/", token, {"number": 1})
    return event, server.api("POST", f"{event}/rounds/1/publish/", token)[1]["tables"]


def until_the_server_dies(send, things, acknowledged):
    def pour():
        try:
            for thing in things:
                if send(thing) == 200:
                    acknowledged.append(thing)
        except (OSError, HTTPException):
            return

    thread = threading.Thread(target=pour)
    thread.start()
    return thread


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_every_acknowledged_result_and_move_survives_a_kill_and_the_standings_catch_up(installation, request, database):
    if database == "PostgreSQL":
        installation.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    server, token = installation.serve(), installation.token()
    event, (recorded, *tables) = large_event(server, token)
    recording = f"recording/{server.api('POST', f'{event}/rounds/1/tables/1/recorder/', token, {})[1]['code']}"
    seating = server.api("GET", f"{recording}/seating/")[1] | {"dealer": "D"}
    revisions = count(server.api("PUT", f"{recording}/seating/", body=seating)[1]["revision"])

    def send_result(table):
        [winner], [loser] = table["sides"]
        slip = {"ended": "won", "pawns": {winner: 8, loser: 1}}
        return server.api("PUT", f"{event}/rounds/1/tables/{table['number']}/result/", token, slip)[0]

    def send_move(line):
        revision = next(revisions)
        return server.api("POST", f"{recording}/lines/", body={"line": line, "revision": revision, "key": revision})[0]

    lines = [str(line) for line in engine.simulate(engine.make_rules("keezen"), seed=1).lines]
    results, moves = [], []
    senders = [until_the_server_dies(send_result, tables[desk::3], results) for desk in range(3)]
    senders.append(until_the_server_dies(send_move, lines, moves))
    while (len(results) < KILLED_AFTER or not moves) and any(sender.is_alive() for sender in senders):
        time.sleep(0.005)
    server.kill()
    for sender in senders:
        sender.join()
    assert len(results) >= KILLED_AFTER
    assert moves

    server = installation.serve()
    counted_order(server, event)
    points = {row["entry"]: row["points"] for row in server.api("GET", f"{event}/standings/")[1]["rows"]}
    assert {(points[table["sides"][0][0]], points[table["sides"][1][0]]) for table in results} == {(26, 2)}
    log_path = f"/api/v1/{event}/rounds/1/tables/{recorded['number']}/log/"
    [game] = engine.read(server.fetch(log_path, headers={"Authorization": f"Token {token}"}).read())
    assert [str(line) for line in game.lines][: len(moves)] == moves


def says_it_is_behind(server, event):
    return b"Behind" in server.fetch(f"/e/{event.removeprefix('events/')}/standings/").read()


def test_when_a_worker_dies_results_are_accepted_and_counted_by_the_next(installation, postgres_url, redis_url):
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    server, token, worker = installation.serve(), installation.token(), installation.worker()
    event = start_event(server, token)
    counted_order(server, event)
    worker.kill()
    report(server, token, event)
    assert says_it_is_behind(server, event)

    installation.worker()

    assert counted_order(server, event) == ["Blue", "Red"]
    assert not says_it_is_behind(server, event)


@pytest.fixture
def own_redis(tmp_path):
    """A Redis that the test may kill: its address, and a function that starts it."""
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: there is no `redis-server` on PATH")
    port, started = free_port(), []

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def start():
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(tmp_path)]
        started.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        wait_for(is_up, "Redis")
        return started[-1]

    yield f"redis://127.0.0.1:{port}/0", start
    for process in started:
        process.kill()
        process.wait()


def test_while_redis_is_away_results_are_accepted_and_counted_when_it_is_back(installation, postgres_url, own_redis):
    url, start_redis = own_redis
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": url}
    redis = start_redis()
    server, token, _worker = installation.serve(), installation.token(), installation.worker()
    event = start_event(server, token)
    counted_order(server, event)
    redis.kill()
    redis.wait()
    report(server, token, event)
    assert says_it_is_behind(server, event)

    start_redis()

    assert counted_order(server, event) == ["Blue", "Red"]
