from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from keezen_site.backup.archive import write_backup
from keezen_site.server.migrate import prepare_database
from tournaments.disk import is_disk_full


class Command(BaseCommand):
    help = "Writes the whole installation to one file. Keezen may be serving meanwhile."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        if file.exists() and file.resolve().parent == settings.DATA_FOLDER:
            raise CommandError(f"{file} is one of Keezen's own files. Choose another name.")
        prepare_database()
        try:
            write_backup(file)
        except OSError as error:
            # The file may well be on another disk than the data.
            cause = "its disk is full" if is_disk_full(error) else error.strerror
            raise CommandError(f"{file} cannot be written: {cause}.") from None
        return f"The backup is in {file}."
