"""Copies that a laptop makes by itself. `keezen restore` takes them like any backup."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from filelock import BaseFileLock, FileLock

from tournaments.domain.errors import BadInput
from tournaments.transfer.errors import damaged

logger = logging.getLogger(__name__)

KEPT_BEFORE_DRAWS = 30
AUTOMATIC = ("before-draw", "before-upgrade")
SQLITE_SIGNATURE = b"SQLite format 3\0"


def new_path(occasion: str, suffix: str) -> Path:
    folder = settings.DATA_FOLDER / "snapshots"
    folder.mkdir(exist_ok=True)
    return (
        folder / f"{timezone.localtime(timezone=timezone.get_default_timezone()):%Y-%m-%d-%H%M%S-%f}-{occasion}{suffix}"
    )


def database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def copying() -> BaseFileLock:
    """Is held while a snapshot is made, so that an erasure does not miss one that began just before it."""
    return FileLock(settings.DATA_FOLDER / "snapshots.lock")


def take_snapshot(occasion: str) -> Path:
    path = new_path(occasion, ".sqlite3")
    partial = path.with_suffix(".partial")
    try:
        with copying():
            copy_database(database_path(), partial)
            return partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)
        # One file, which can be copied and opened from read-only media. Keezen turns WAL on when it connects.
        writing.execute("PRAGMA journal_mode=DELETE")


def before_draw() -> None:
    """A full disk must not keep a hall waiting, so a failure is only logged."""
    if connection.vendor != "sqlite":
        return
    try:
        folder = take_snapshot("before-draw").parent
        for old in sorted(folder.glob("*-before-draw.sqlite3"))[:-KEPT_BEFORE_DRAWS]:
            old.unlink(missing_ok=True)
    except (OSError, sqlite3.Error):
        logger.exception("No snapshot could be taken before the draw")


def before_upgrade() -> None:
    if connection.vendor == "sqlite":
        take_snapshot("before-upgrade")


def is_snapshot(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE


def check_snapshot(path: Path) -> None:
    if connection.vendor != "sqlite":
        raise BadInput("This is a laptop's snapshot. Restore it there, and move it here with `keezen backup`.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as snapshot:
            is_whole = snapshot.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            applied = set(snapshot.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error:
        raise damaged() from None
    if not is_whole or ("tournaments", "0001_initial") not in applied:
        raise damaged()
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise BadInput("This snapshot was made by a newer release of Keezen. Update Keezen first. Nothing was changed.")
