"""Real servers, workers and databases for tests. Import the fixtures that a test file needs.

`.ci/services` starts the PostgreSQL and Redis that KEEZEN_TEST_POSTGRES and KEEZEN_TEST_REDIS name.
"""

import json
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import psycopg
import pytest
import redis

ROOT = Path(__file__).resolve().parent.parent
KEEZEN = [sys.executable, str(ROOT / "manage.py")]
NOT_INHERITED = ("KEEZEN_", "DATABASE_URL", "CELERY_", "DJANGO_", "EMAIL_")
PATIENCE = 90


def service(variable, name):
    if not os.environ.get(variable):
        pytest.skip(f"needs {name}: {variable} is not set (see .ci/services)")
    return os.environ[variable]


@pytest.fixture
def postgres_url():
    """An empty database, dropped afterwards."""
    server = service("KEEZEN_TEST_POSTGRES", "PostgreSQL")
    name = f"keezen_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    """An emptied Redis database: 1 to 15, one for each process of the test run."""
    server = service("KEEZEN_TEST_REDIS", "Redis")
    process = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    url = urlsplit(server)._replace(path=f"/{process % 15 + 1}").geturl()
    with redis.Redis.from_url(url) as client:
        client.flushdb()
    return url


@pytest.fixture
def installation(tmp_path):
    """A data folder of its own, on SQLite until `env` names a database. What it starts is stopped afterwards."""
    installed = Installation(tmp_path / "installation")
    yield installed
    installed.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what="the condition", seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return result


class Program:
    def __init__(self, command, env, log):
        self.log = log
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_until_it_says(self, text):
        wait_for(lambda: text in self.output or self.process.poll() is not None, repr(text))
        assert text in self.output, self.output

    def stop(self):
        """Asks it to stop, and gives its exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        """As a power cut: it and its children get no chance to finish anything."""
        if self.process.poll() is not None:
            return
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.wait()
        wait_for(lambda: not any(map(is_alive, children)), "its children to end")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


class Server(Program):
    def __init__(self, command, env, log, port):
        super().__init__([*command, "--port", str(port)], env, log)
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def fetch(self, path, data=None, headers=None, method=None):
        """The response, whatever its status."""
        request = Request(self.url + path, data, headers or {}, method=method)
        try:
            return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)
        except HTTPError as refusal:
            return refusal

    def api(self, method, path, token=None, body=None):
        """The status and the JSON of a request below /api/v1/."""
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Token {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        with self.fetch(f"/api/v1/{path}", data, headers, method) as response:
            return response.status, json.loads(response.read() or "null")


class Installation:
    def __init__(self, folder, keezen=KEEZEN):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "data"
        self.keezen = keezen
        self.programs = []
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.env |= {"KEEZEN_DATA": str(self.data), "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
        # In place of a browser, this prints the address.
        self.env["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c "import sys; print(\'opened\', sys.argv[1])" %s'

    def run(self, *arguments, check=True, typed=""):
        """Runs a `keezen` command to its end."""
        command = [*self.keezen, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, input=typed, capture_output=True, encoding="utf-8", timeout=4 * PATIENCE
        )
        assert done.returncode == 0 or not check, done.stderr
        return done

    def token(self, name="Anna"):
        return self.run("token", name).stdout.strip()

    def serve(self, *arguments, port=None):
        return self._start_server(["serve", *arguments], port or free_port())

    def develop(self):
        return self._start_server(["dev"], free_port())

    def _start_server(self, arguments, port):
        server = Server([*self.keezen, *arguments], self.env, self._new_log(), port)
        self.programs.append(server)
        server.wait_until_it_says("Keezen is running")
        return server

    def worker(self):
        worker = Program([*self.keezen, "worker", "--concurrency=1", "--verbosity=2"], self.env, self._new_log())
        self.programs.append(worker)
        worker.wait_until_it_says("ready.")
        return worker

    def close(self):
        for program in self.programs:
            program.kill()

    def _new_log(self):
        return self.folder / f"program-{len(self.programs)}.log"
