from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from keezen_site.celery import app
from keezen_site.server.migrate import prepare_database


class Command(BaseCommand):
    help = "Runs a Celery worker for the broker in CELERY_BROKER_URL."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, metavar="N", help="tasks at once (default: 2)")

    def handle(self, *args: Any, concurrency: int, verbosity: int, **options: Any) -> None:
        if not settings.CELERY_BROKER_URL:
            raise CommandError("CELERY_BROKER_URL is not set. Without a broker, `keezen serve` runs the tasks itself.")
        prepare_database()
        connections.close_all()
        level = "INFO" if verbosity > 1 else "WARNING"
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["worker", f"--concurrency={concurrency}", f"--loglevel={level}", *alone])
