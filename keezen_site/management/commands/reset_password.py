from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from keezen_site.server.instances import link_to
from keezen_site.server.migrate import prepare_database
from tournaments.domain.accounts.accounts import find_account, reset_secret
from tournaments.formatting import short_list
from tournaments.models import Account


class Command(BaseCommand):
    help = "Prints a link at which an organiser chooses a new password. It works once, for a day."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", nargs="?", help="may be left out if there is one account")

    def handle(self, *args: Any, name: str | None, **options: Any) -> str:
        prepare_database()
        accounts = Account.objects.filter(is_active=True).order_by("username")
        if not accounts:
            raise CommandError("There is no account yet. `keezen serve` prints the link for the first one.")
        only_one = accounts[0] if len(accounts) == 1 else None
        account = find_account(name) if name else only_one
        if account is None or not account.is_active:
            raise CommandError(f"Name one of the accounts: {short_list(accounts)}.")
        return link_to(reverse("new-password", args=[reset_secret(account)]))
