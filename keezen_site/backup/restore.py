"""Puts a backup or a snapshot in the place of the installation, and keeps what was there."""

from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection

from keezen_site.backup import archive, snapshots
from keezen_site.backup.access import Access, after_restore
from keezen_site.server.instances import running_ports
from keezen_site.server.migrate import prepare_database
from tournaments.domain.errors import Conflict

OCCASION = "before-restore"


def restore(path: Path) -> tuple[Path, list[str]]:
    """Gives the copy of what was replaced, and notes to print. A bad file changes nothing."""
    if ports := running_ports():
        raise Conflict(f"Keezen is running on port {ports[0]}. Stop it first. Nothing was changed.")
    if snapshots.is_snapshot(path):
        snapshots.check_snapshot(path)
        if path.resolve() == snapshots.database_path().resolve():
            raise Conflict("That is the database itself.")
        access = _present_access()
        copy = _move_database_aside()
        snapshots.copy_database(path, snapshots.database_path())
        prepare_database()
        return copy, after_restore(access)

    rows = archive.read_backup(path)
    access = _present_access()
    try:
        prepare_database()
        copy = snapshots.new_path(OCCASION, ".zip")
        archive.write_backup(copy)
    except (CommandError, DatabaseError):
        # A broken or newer database is the very reason for many a restore.
        if connection.vendor != "sqlite":
            raise
        copy = _move_database_aside()
        prepare_database()
    archive.replace_everything(rows)
    return copy, after_restore(access)


def _present_access() -> Access | None:
    try:
        prepare_database()
        return Access()
    except (CommandError, DatabaseError):
        return None


def _move_database_aside() -> Path:
    connection.close()
    database, copy = snapshots.database_path(), snapshots.new_path(OCCASION, ".sqlite3")
    database.touch()
    for ending in ("", "-wal", "-shm"):
        if (part := database.with_name(database.name + ending)).exists():
            part.replace(copy.with_name(copy.name + ending))
    return copy
