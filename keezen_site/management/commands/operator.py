from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from keezen_site.server.migrate import prepare_database
from tournaments.domain.accounts import operators
from tournaments.domain.accounts.accounts import find_account
from tournaments.domain.errors import BadInput, Conflict


class Command(BaseCommand):
    help = "Makes an organiser an operator, who manages backups and mail in the pages, and lists the operators."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", nargs="?", help="without it, nothing is changed")
        parser.add_argument("--remove", action="store_true", help="take the role away instead")

    def handle(self, *args: Any, name: str | None, remove: bool, **options: Any) -> str:
        prepare_database()
        if remove and not name:
            raise CommandError("Name the operator to remove.")
        if name:
            if (account := find_account(name)) is None:
                raise CommandError(f"There is no organiser named {name}.")
            try:
                (operators.dismiss if remove else operators.appoint)(account)
            except (BadInput, Conflict) as refusal:
                raise CommandError(refusal) from None
        return f"Operators: {', '.join(map(str, operators.operators())) or 'none yet'}."
