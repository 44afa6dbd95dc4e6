import errno
import io
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import FileLock

from keezen_site.server import granian, instances
from keezen_site.server.banner import console_language, start_address, welcome
from keezen_site.server.forgotten_password import new_password_path
from keezen_site.server.migrate import prepare_database

PORTS_TO_TRY = 20


class Command(BaseCommand):
    help = "Migrates the database and serves the pages and the API."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, metavar="N", help=f"default: {settings.DEFAULT_PORT}")
        parser.add_argument("--lan", action="store_true", help="let other devices in, not only this computer")
        parser.add_argument("--open", action="store_true", help="open the browser, and look for a free port")
        parser.add_argument("--reset-password", action="store_true", help="start at the page for a new password")
        parser.add_argument("--workers", type=int, metavar="N", help="web processes (default: 1, or 2 with a broker)")

    def handle(self, *args: Any, port: int | None, lan: bool, workers: int | None, **options: Any) -> None:
        check_port(port)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        host = granian.EVERY_ADAPTER if lan else granian.LOOPBACK

        path = None
        if options["reset_password"]:
            # Before the lock, so that an unanswered question keeps no other launcher waiting.
            with translation.override(console_language()):
                prepare_database()
                path = new_password_path()

        with ExitStack() as claim:
            with translation.override(console_language()), FileLock(settings.DATA_FOLDER / "starting.lock"):
                ports = instances.running_ports()
                if port in ports or (ports and port is None):
                    self.open_running(port or ports[0], lan, path)
                    return
                port = free_port(host, port, search=options["open"])
                prepare_database()
                call_command("clearsessions")
                claim.enter_context(instances.running_on(port, lan=lan))
                settings.LAN_PORT = port if lan else None
                text = welcome(port, path)
                address = start_address(port, path)

            def announce() -> None:
                self.stdout.write(text)
                self.stdout.flush()
                if options["open"]:
                    webbrowser.open(address)

            granian.serve(host, port, workers or (2 if settings.CELERY_BROKER_URL else 1), announce)

    def open_running(self, port: int, lan: bool, path: str | None) -> None:
        address = start_address(port, path)
        self.stdout.write(_("Keezen is already running: %(address)s") % {"address": address})
        if lan and not instances.serves_lan(port):
            self.stdout.write(_("Phones cannot reach that one. Stop it with Ctrl-C in its window, and start again."))
        if not settings.KEEZEN_URL:
            webbrowser.open(address)


def check_port(port: int | None) -> None:
    if port is not None and not 0 < port < 2**16:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")


def free_port(host: str, asked: int | None, *, search: bool) -> int:
    first = asked or settings.DEFAULT_PORT
    # Somebody who double-clicked a launcher cannot name another port.
    for port in range(first, first + (PORTS_TO_TRY if search and not asked else 1)):
        problem = granian.port_problem(host, port)
        if problem is None:
            return port
    assert problem is not None
    if problem.errno == errno.EADDRINUSE:
        cause = _("Port %(port)s is in use by another program.") % {"port": first}
    else:
        cause = _("Port %(port)s cannot be used: %(reason)s.") % {"port": first, "reason": problem.strerror}
    raise CommandError(f"{cause} " + _("Choose another with --port, such as --port 8765."))
