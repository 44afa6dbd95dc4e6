from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from keezen_site.backup.restore import restore
from tournaments.disk import raise_if_disk_full
from tournaments.domain.errors import BadInput, Conflict


class Command(BaseCommand):
    help = "Replaces the whole installation with a backup or a snapshot, and keeps a copy of what it replaces."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        try:
            copy, notes = restore(file)
        except (BadInput, Conflict) as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        except OSError as error:
            raise_if_disk_full(error)
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from None
        return "\n".join([f"Restored from {file}. What was here before is in {copy}.", *notes])
