"""A server's set-up, with a real PostgreSQL, Redis and Celery worker."""

import logging
import shutil
import subprocess
from contextlib import contextmanager

import psycopg
import pytest
import redis
from celery import Celery

from tests.services import free_port, installation, postgres_url, redis_url, wait_for  # noqa: F401
from tournaments.background import broker

pytestmark = pytest.mark.server

EVENT = {"name": "Cup", "date": "2027-03-13", "format": "swiss", "rounds": 3, "scoring": "nk", "rules": "keezen"}
TEAMS = "Team,Player 1,Player 2\nRed,Ann A,Bob B\nBlue,Cis C,Dirk D\n"
needs_redis_server = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs `redis-server` on PATH")


def start_event(server, token):
    """Two made-up teams at one table."""
    slug = server.api("POST", "events/", token, EVENT)[1]["slug"]
    upload = f'--x\r\nContent-Disposition: form-data; name="file"; filename="teams.csv"\r\n\r\n{TEAMS}\r\n--x--\r\n'
    headers = {"Authorization": f"Token {token}", "Content-Type": "multipart/form-data; boundary=x"}
    assert server.fetch(f"/api/v1/events/{slug}/import/", upload.encode(), headers).status < 300
    assert server.api("POST", f"events/{slug}/rounds/", token, {"number": 1})[0] == 201
    assert server.api("POST", f"events/{slug}/rounds/1/publish/", token)[0] < 300
    return f"events/{slug}"


def report(server, token, event):
    result = {"ended": "won", "pawns": {"1": 6, "2": 8}}
    assert server.api("PUT", f"{event}/rounds/1/tables/1/result/", token, result)[0] < 300


def counted_order(server, event):
    wait_for(lambda: server.api("GET", f"{event}/standings/")[1]["current"], "the standings")
    return [row["name"] for row in server.api("GET", f"{event}/standings/")[1]["rows"]]


def test_a_result_reaches_standings_review_and_ratings_through_a_real_worker(installation, postgres_url, redis_url):
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    server, token = installation.serve(), installation.token()
    event = start_event(server, token)
    report(server, token, event)
    assert server.api("GET", f"{event}/standings/")[1]["current"] is False
    table = f"{event}/rounds/1/tables/1"
    headers = {"Authorization": f"Token {token}", "Content-Type": "text/plain"}
    assert server.fetch(f"/api/v1/{table}/log/", b"A K start\n", headers, "PUT").status < 300

    worker = installation.worker()

    assert counted_order(server, event) == ["Blue", "Red"]
    worker.wait_until_it_says("tournaments.tasks.compute_standings[")
    wait_for(lambda: server.api("GET", f"{table}/review/", token)[1]["state"] == "ready", "the review")
    worker.wait_until_it_says("referee.tasks.review_game[")
    assert server.api("POST", f"{event}/finish/", token, {})[0] < 300
    ratings = wait_for(lambda: server.api("GET", "ratings/", token)[1]["ratings"], "the ratings")
    assert {each["player"]["name"] for each in ratings if each["rating"] > 1000} == {"Cis C", "Dirk D"}
    worker.wait_until_it_says("tournaments.tasks.rebuild_ratings[")
    assert (worker.stop(), server.stop()) == (0, 0)
    assert "Traceback" not in worker.output + server.output


def test_postgresql_alone_serves_over_plain_http_and_runs_its_own_tasks(installation, postgres_url):
    installation.env["DATABASE_URL"] = postgres_url
    server, token = installation.serve(), installation.token()
    event = start_event(server, token)
    report(server, token, event)
    assert counted_order(server, event) == ["Blue", "Red"]
    assert "Secure" not in server.fetch("/login/").headers["Set-Cookie"]


def test_an_https_address_turns_on_hosts_secure_cookies_and_hsts(installation):
    installation.env["KEEZEN_URL"] = "https://keezen.example.org"
    server = installation.serve()
    from_proxy = {"Host": "keezen.example.org", "X-Forwarded-Proto": "https"}

    page = server.fetch("/login/", headers=from_proxy)

    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert server.fetch("/login/", headers=from_proxy | {"Host": "other.example"}).status == 400
    assert server.fetch("/healthz").status == 200
    assert "https://keezen.example.org/join/" in server.output


@pytest.fixture
def task_on(settings, monkeypatch):
    def make(url):
        monkeypatch.setenv("CELERY_BROKER_URL", url)
        app = Celery("test", set_as_current=False, fixups=[])
        app.conf.broker_transport_options = settings.CELERY_BROKER_TRANSPORT_OPTIONS

        @app.task(shared=False)
        def nothing():
            pass

        return nothing

    return make


def test_messages_do_not_pile_up_while_no_worker_takes_them(task_on, redis_url):
    task, publisher = task_on(redis_url), broker.Broker()
    for _ in range(20):
        publisher.publish(task, (), longest_queue=5)
    with redis.Redis.from_url(redis_url) as client:
        assert client.llen("celery") == 5


@contextmanager
def redis_on(port, folder):
    def answers():
        try:
            return client.ping()
        except redis.ConnectionError:
            return False

    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    client = redis.Redis("127.0.0.1", port)
    with client, subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(answers, "Redis")
            yield client
        finally:
            process.kill()


@needs_redis_server
def test_a_worker_carries_on_after_redis_died_in_the_middle_of_its_task(installation, postgres_url, tmp_path):
    port = free_port()
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": f"redis://127.0.0.1:{port}/0"}
    with psycopg.connect(postgres_url) as holder, redis_on(port, tmp_path):
        server, token = installation.serve(), installation.token()
        event = start_event(server, token)
        worker = installation.worker()
        counted_order(server, event)
        holder.execute("LOCK TABLE tournaments_event")
        held = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'tournaments_event'::regclass"
        wait_for(lambda: holder.execute(held).fetchone(), "a task to be held")

    report(server, token, event)
    assert server.api("GET", f"{event}/standings/")[1]["current"] is False

    with redis_on(port, tmp_path):
        assert counted_order(server, event) == ["Blue", "Red"], worker.output


@needs_redis_server
def test_an_absent_broker_is_logged_once_and_used_again_when_it_is_back(task_on, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(broker, "PAUSE_SECONDS", 0)
    port = free_port()
    task, publisher = task_on(f"redis://127.0.0.1:{port}/0"), broker.Broker()

    for _outage in range(2):
        with redis_on(port, tmp_path) as client:
            publisher.publish(task, (), longest_queue=5)
            assert client.llen("celery") == 1
        for _ in range(3):
            publisher.publish(task, (), longest_queue=5)

    said = [record.getMessage()[:18] for record in caplog.records if record.levelno >= logging.WARNING]
    assert said == ["The broker is away", "The broker is back", "The broker is away"]
