from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse

from keezen_site.server.instances import link_to
from keezen_site.server.migrate import prepare_database
from tournaments.domain.accounts.accounts import invite


class Command(BaseCommand):
    help = "Prints a link at which somebody makes an account in a new organisation. It works once, for two weeks."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> str:
        prepare_database()
        return link_to(reverse("join", args=[invite(None).secret]))
