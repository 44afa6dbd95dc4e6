"""Runs the site in granian: one process that supervises, and workers that answer."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import psutil
from django.conf import settings
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

LOOPBACK = "127.0.0.1"
EVERY_ADAPTER = "0.0.0.0"
THREADS = 4
# Every phone in the hall keeps a connection open.
CONNECTIONS = 4096
STOP_SECONDS = 5


def port_problem(host: str, port: int) -> OSError | None:
    """Granian would share a port with another granian without a word, so this is asked first."""
    for address in {host, LOOPBACK}:
        with socket.socket() as probe:
            if sys.platform == "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            else:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((address, port))
            except OSError as error:
                return error
    return None


def serve(host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    """Returns when the server has been told to stop."""
    allow_many_connections()
    # A forked worker must not share this process's connection.
    connections.close_all()
    server = Granian(
        "keezen_site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS,
        # A thread that ends takes its database connection with it.
        blocking_threads_idle_timeout=600,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
    )
    stop = server.signal_handler_interrupt
    if sys.platform != "win32":
        # Granian takes a hang-up for "reload", and would outlive its closed window. Under nohup it stays ignored.
        on_hang_up = signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else stop
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    if parent := os.environ.get("KEEZEN_PARENT"):
        _in_background(_stop_with_process, int(parent), stop)
    server.on_startup(partial(_in_background, _wait_until_ready, port, when_ready))
    server.serve(target_loader=partial(_start_worker, settings.LAN_PORT), wrap_loader=False)


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def allow_many_connections() -> None:
    """macOS starts a process with room for 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _wait_until_ready(port: int, when_ready: Callable[[], None]) -> None:
    while True:
        time.sleep(0.05)
        with suppress(OSError):
            socket.create_connection((LOOPBACK, port), timeout=1).close()
            break
    when_ready()


def _stop_with_process(pid: int, stop: Callable[[], None]) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).wait()
    stop()


def _start_worker(lan_port: int | None) -> Any:
    _in_background(_exit_with_supervisor)
    settings.LAN_PORT = lan_port
    from keezen_site.wsgi import application

    return application


def _exit_with_supervisor() -> None:
    """A worker would keep the port after its supervisor was killed. All that it acknowledged is on disk."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
