"""Copies that a laptop makes by itself. `keezen restore` takes them like any backup."""

import datetime
import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock

from keezen_site.backup.files import open_sqlite
from keezen_site.server.migrate import unknown_migrations
from tournaments.disk import raise_if_disk_full, require_room
from tournaments.domain.errors import BadInput
from tournaments.models import Event
from tournaments.transfer import snapshot_failure
from tournaments.transfer.errors import damaged

logger = logging.getLogger(__name__)

# Of the snapshots before draws, the latest are kept that fit in the budget.
BUDGET_BYTES = 100_000_000
FEWEST_KEPT, MOST_KEPT = 3, 30
# A snapshot must not take the last room that results need.
RESERVE_BYTES = 20_000_000
REDRAW_SECONDS = 300
PAGES_AT_A_TIME = 1_000
AUTOMATIC = ("before-draw", "before-upgrade")
SQLITE_SIGNATURE = b"SQLite format 3\0"
STAMP = "%Y-%m-%d-%H%M%S-%f"


def folder() -> Path:
    path = settings.DATA_FOLDER / "snapshots"
    path.mkdir(exist_ok=True)
    return path


def new_path(occasion: str, suffix: str) -> Path:
    return folder() / f"{timezone.localtime(timezone=timezone.get_default_timezone()):{STAMP}}-{occasion}{suffix}"


def database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def copying() -> BaseFileLock:
    """Is held while a snapshot is made, so that an erasure does not miss one that began just before it."""
    return FileLock(settings.DATA_FOLDER / "snapshots.lock")


def drop_unfinished() -> None:
    """Deletes what a crash left of a snapshot. Call it while `copying`."""
    for occasion in AUTOMATIC:
        for path in (settings.DATA_FOLDER / "snapshots").glob(f"*-{occasion}.partial*"):
            path.unlink()


def take_snapshot(occasion: str, reserve: int = 0) -> Path:
    """Copies the database whole or not at all, if that leaves `reserve` bytes free. Nobody has to wait for it."""
    path = new_path(occasion, ".sqlite3")
    partial = path.with_suffix(".partial")
    with copying():
        drop_unfinished()
        try:
            require_room(path.parent, _database_bytes() + reserve)
            copy_database(database_path(), partial)
            partial.replace(path)
        finally:
            drop_unfinished()
    snapshot_failure.clear()
    return path


def _database_bytes() -> int:
    """With the pages that are only in the write-ahead log so far."""
    with closing(sqlite3.connect(database_path())) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(query).fetchone()[0])


def copy_database(source: Path, target: Path) -> None:
    """Copies it as it is at one moment, in steps: a result would wait for the disk to take the whole copy at once."""
    with (
        target.open("ab") as file,
        closing(sqlite3.connect(source)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        # Without this, each change meanwhile would start the copy again.
        reading.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchall()
        reading.backup(writing, pages=PAGES_AT_A_TIME, progress=lambda *_pages: os.fsync(file.fileno()))
        # One file, which can be copied and opened from read-only media. Keezen turns WAL on when it connects.
        writing.execute("PRAGMA journal_mode=DELETE")


class Occasion(NamedTuple):
    """What a snapshot was taken for: the draw of an event at one revision."""

    draw: tuple[UUID, int, datetime.datetime | None]
    path: Path
    at: float


_latest: Occasion | None = None


def before_draw(event: Event) -> None:
    """Takes a snapshot, and drops older ones. A failure must not keep a hall waiting, so it is only noted."""
    global _latest
    # The example is drawn inside one transaction: each copy would be the same, and the desk would wait for them all.
    if connection.vendor != "sqlite" or not transaction.get_autocommit():
        return
    draw = (event.uuid, event.revision, event.restored_at)
    if _latest and _latest.draw == draw and time.monotonic() - _latest.at < REDRAW_SECONDS and _latest.path.exists():
        return
    try:
        _latest = Occasion(draw, take_snapshot("before-draw", RESERVE_BYTES), time.monotonic())
    except (OSError, sqlite3.Error) as error:
        logger.exception("No snapshot could be taken before the draw")
        _latest = None
        snapshot_failure.note(error)
    _drop_oldest()


def _drop_oldest() -> None:
    taken = 0
    latest_first = sorted((settings.DATA_FOLDER / "snapshots").glob("*-before-draw.sqlite3"), reverse=True)
    for number, path in enumerate(latest_first, 1):
        # One that is in use on Windows goes the next time.
        with suppress(OSError):
            taken += path.stat().st_size
            if number > MOST_KEPT or (number > FEWEST_KEPT and taken > BUDGET_BYTES):
                path.unlink()


def before_upgrade() -> None:
    if connection.vendor == "sqlite":
        take_snapshot("before-upgrade")


def is_snapshot(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE


def check_snapshot(path: Path) -> None:
    try:
        with open_sqlite(path) as snapshot:
            is_whole = snapshot.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            applied = set(snapshot.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise_if_disk_full(error)
        raise damaged() from None
    if not is_whole or ("tournaments", "0001_initial") not in applied:
        raise damaged()
    if unknown_migrations(applied):
        raise BadInput(_("This file was made by a newer release of Keezen. Update Keezen first. Nothing was changed."))
