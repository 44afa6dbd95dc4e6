"""Runs the site in granian: one process that supervises, and workers that answer."""

import gc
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
from multiprocessing.connection import Connection
from typing import Any

import psutil
from django.conf import settings
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

LOOPBACK = "127.0.0.1"
EVERY_ADAPTER = "0.0.0.0"
# Every phone in the hall keeps a stream open, and for a while some other connections.
CONNECTIONS = 16_000
# An idle connection is closed after this long. A proxy must give up its own idle ones sooner: see the Caddyfile.
IDLE_SECONDS = 30
# How long a busy thread may keep the others waiting. A slip waits so at each of its queries; Python's own is 5 ms.
SWITCH_SECONDS = 0.001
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


class Server(Granian):  # type: ignore[misc,valid-type]
    """Tells its workers that it is about to stop, so that they end their streams."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.stopping, self.say_stopping = multiprocessing.Pipe(duplex=False)

    def shutdown(self, exit_code: int = 0) -> None:
        self.say_stopping.send(True)
        super().shutdown(exit_code)


def serve(host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    """Returns when the server has been told to stop."""
    # A forked worker must not share this process's connection.
    connections.close_all()
    server = Server(
        "keezen_site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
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
    server.serve(target_loader=partial(_start_worker, settings.LAN_PORT, server.stopping, workers), wrap_loader=False)


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def allow_many_connections() -> int:
    """Gives how many this process may now have. macOS starts one with room for 256 open files, and Linux with 1,024."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses more than 10,240, whatever its hard limit says.
    for wanted in (2 * CONNECTIONS, 10_240, hard):
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return min(wanted, CONNECTIONS)
    return min(soft, CONNECTIONS) if soft >= 0 else CONNECTIONS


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


def _start_worker(lan_port: int | None, stopping: Connection, workers: int) -> Any:
    _in_background(_exit_with_supervisor)
    settings.LAN_PORT = lan_port
    sys.setswitchinterval(SWITCH_SECONDS)
    from keezen_site.wsgi import application

    # isort: split
    # After Django is set up, which a worker that was not forked has to do anew.
    from keezen_site.server.front import Front

    # With all code loaded and set aside, no request waits for the imports, or for a collection that walks them.
    reverse("healthz")
    gc.freeze()
    # Streams leave half of the connections to requests.
    return Front(application, allow_many_connections() // 2, partial(stopping.poll, None), workers)


def _exit_with_supervisor() -> None:
    """A worker would keep the port after its supervisor was killed. All that it acknowledged is on disk."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
