from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.core.management.commands import runserver
from django.utils import translation

from keezen_site.management.commands.serve import check_port
from keezen_site.server.banner import console_language, welcome
from keezen_site.server.instances import running_on
from keezen_site.server.migrate import prepare_database


class Command(runserver.Command):
    help = "Serves for development, and starts again when the code changes."
    until_exit = ExitStack()

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, "dev" if settings.DEBUG else subcommand, **options)
        parser.add_argument("--port", type=int, metavar="N", help=f"default: {settings.DEFAULT_PORT}")
        return parser

    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        check_port(port)
        super().handle(*args, **options | {"addrport": str(port) if port else options["addrport"]})

    def check_migrations(self) -> None:
        prepare_database()

    def on_bind(self, server_port: int) -> None:
        self.until_exit.enter_context(running_on(server_port, lan=False))
        with translation.override(console_language()):
            self.stdout.write(welcome(server_port))
