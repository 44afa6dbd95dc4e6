from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from keezen_site.server.migrate import prepare_database
from referee.demo import load_demo
from tournaments.domain.accounts.accounts import find_account
from tournaments.models import Organisation


class Command(BaseCommand):
    help = "Loads simulated events with made-up players: a championship in mid-play, a DOG qualifier and a season."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--organiser", metavar="NAME", help="who gets them (default: the first organiser)")

    def handle(self, *args: Any, organiser: str | None, **options: Any) -> str:
        prepare_database()
        if organiser is None:
            # The first account adopts an organisation that has none.
            organisation = Organisation.objects.order_by("pk").first() or Organisation.objects.create(name="Keezen")
        elif account := find_account(organiser):
            organisation = account.organisation
        else:
            raise CommandError(f"There is no organiser named {organiser}.")
        event = load_demo(organisation, "demo")
        return f"The simulated events are loaded. Run `keezen serve`, and open {reverse('event', args=[event.slug])}"
