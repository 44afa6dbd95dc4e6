from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from keezen_site.server.migrate import prepare_database
from tournaments.domain.accounts.accounts import api_token, ensure_account
from tournaments.domain.errors import BadInput


class Command(BaseCommand):
    help = "Prints the API token of an organiser. A new name gets an account, in an organisation of its own."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        prepare_database()
        try:
            return api_token(ensure_account(name))
        except BadInput as refusal:
            raise CommandError(refusal) from None
