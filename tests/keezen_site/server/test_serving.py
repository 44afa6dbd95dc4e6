"""The commands, as real processes on loopback."""

import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from keezen_site.server.granian import port_problem
from tests.services import ROOT, Installation, free_port, installation, is_alive, wait_for  # noqa: F401

pytestmark = pytest.mark.server

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    installed = Installation(tmp_path_factory.mktemp("served") / "één map")
    try:
        yield installed, installed.serve()
    finally:
        installed.close()


def test_a_fresh_server_prints_a_working_link_for_the_first_account(served):
    _, server = served
    server.wait_until_it_says("Ctrl-C")
    link = re.search(rf"{server.url}(/join/\S+)", server.output)[1]
    assert [server.fetch(path).status for path in (link, "/healthz", "/static/keezen/keezen.css")] == [200] * 3


def test_a_second_launch_opens_the_running_one(served):
    installed, server = served
    said = installed.run("serve", "--lan").stdout
    assert f"already running: {server.url}/" in said
    assert f"opened {server.url}/" in said
    assert "Phones cannot reach that one" in said


def test_token_prints_only_the_token(served):
    installed, _ = served
    first = installed.run("token", "Anna")
    assert re.fullmatch(r"[0-9a-f]{40}\n", first.stdout)
    assert first.stderr == ""


def test_a_port_that_another_keezen_has_is_refused_by_name(served, installation):
    _, server = served
    refused = installation.run("serve", "--port", server.port, check=False)
    assert refused.returncode == 1
    assert f"Port {server.port} is in use" in refused.stderr


def test_a_sender_of_too_much_can_read_the_refusal(served):
    _, server = served
    answer = server.fetch("/login/", bytes(40_000_000))
    assert (answer.status, "the limit is 10 MB" in answer.read().decode()) == (413, True)


def test_the_refusal_does_not_wait_for_the_body(served):
    _, server = served
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as sender:
        sender.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n\r\n")
        assert sender.recv(12) == b"HTTP/1.1 413"


@posix_only
def test_signals_stop_a_server_cleanly_and_a_killed_one_frees_its_port(installation):
    port = free_port()
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM if under_nohup else signal.SIGHUP):
        server = installation.serve(port=port)
        assert server.fetch("/healthz").status == 200
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        assert server.process.wait(60) == (-stop if stop == signal.SIGKILL else 0)
        wait_for(lambda workers=workers: not any(map(is_alive, workers)), "the workers to end")
        assert port_problem("127.0.0.1", port) is None
        assert "Traceback" not in server.output


def test_started_as_on_windows_a_server_answers_and_stops_with_its_launcher(installation):
    spawning = "import multiprocessing, keezen_site.cli as cli; multiprocessing.set_start_method('spawn'); cli.main()"
    installation.keezen = [sys.executable, "-c", spawning]
    installation.env["PYTHONPATH"] = str(ROOT)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as launcher:
        installation.env["KEEZEN_PARENT"] = str(launcher.pid)
        server = installation.serve()
        assert server.fetch("/login/").status == 200
        launcher.communicate(b"\n")
    wait_for(lambda: server.process.poll() is not None, "the server to stop")
    assert server.process.returncode == 0


def test_commands_that_start_together_make_one_database_and_one_account(installation):
    command = [*installation.keezen, "token", "Anna"]
    both = [subprocess.Popen(command, env=installation.env, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate()[0] for process in both)
    assert first == second != b""
    with closing(sqlite3.connect(installation.data / "keezen.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM tournaments_organisation").fetchone() == (1,)


def test_a_damaged_database_is_named(installation):
    installation.data.mkdir()
    (installation.data / "keezen.sqlite3").write_bytes(b"not a database" * 100)
    refused = installation.run("token", "Anna", check=False)
    assert "keezen.sqlite3 cannot be used" in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [("KEEZEN_URL", "keezen.example.org"), ("DATABASE_URL", "secret@host"), ("EMAIL_PORT", "smtp")],
)
def test_a_bad_setting_is_refused_by_name(installation, variable, value):
    installation.env[variable] = value
    refused = installation.run("token", "Anna", check=False)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith(f"{variable} must")


def test_help_names_our_commands_without_touching_the_data_folder(installation):
    said = installation.run("--help").stdout
    assert all(f"  {command} " in said for command in ("serve", "token", "demo", "backup", "restore", "verify"))
    assert "makemigrations" not in said
    assert not installation.data.exists()
