from django.core.management.commands import runserver
from django.utils import translation

from keezen_site.server.banner import console_language, first_link, welcome
from keezen_site.server.migrate import prepare_database


class Command(runserver.Command):
    help = "Serves for development, and starts again when the code changes. `keezen dev` adds tracebacks."

    def check_migrations(self) -> None:
        prepare_database()

    def on_bind(self, server_port: int) -> None:
        with translation.override(console_language()):
            self.stdout.write(welcome(server_port, first_link(server_port)))
