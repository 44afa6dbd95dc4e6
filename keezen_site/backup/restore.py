"""Puts a backup or a snapshot in the place of the installation, and keeps what was there."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction

from keezen_site.backup import archive, snapshots
from keezen_site.backup.access import Access, after_restore
from keezen_site.server.instances import running_ports
from keezen_site.server.migrate import prepare_database
from tournaments.disk import raise_if_disk_full
from tournaments.domain.errors import BadInput, Conflict
from tournaments.transfer.errors import loading

OCCASION = "before-restore"


def restore(path: Path) -> tuple[Path, list[str]]:
    """Gives the copy of what was replaced, and notes to print. A bad file or a full disk changes nothing."""
    if ports := running_ports():
        raise Conflict(f"Keezen is running on port {ports[0]}. Stop it first. Nothing was changed.")
    return _restore_snapshot(path) if snapshots.is_snapshot(path) else _restore_backup(path)


def _restore_snapshot(path: Path) -> tuple[Path, list[str]]:
    if connection.vendor != "sqlite":
        raise BadInput(
            "This is a laptop's snapshot. Restore it on the page Installation, or move it with `keezen backup`."
        )
    snapshots.check_snapshot(path)
    if path.resolve() == snapshots.database_path().resolve():
        raise Conflict("That is the database itself.")
    access = _present_access()
    with _database_set_aside() as copy:
        snapshots.copy_database(path, snapshots.database_path())
        prepare_database()
        return copy, after_restore(access)


def _restore_backup(path: Path) -> tuple[Path, list[str]]:
    rows = archive.read_backup(path)
    access = _present_access()
    with ExitStack() as stack:
        try:
            prepare_database()
            copy = snapshots.new_path(OCCASION, ".zip")
            archive.write_backup(copy)
        except (CommandError, DatabaseError) as error:
            raise_if_disk_full(error)
            # A broken or newer database is the very reason for many a restore.
            if connection.vendor != "sqlite":
                raise
            copy = stack.enter_context(_database_set_aside())
            prepare_database()
        with loading(), transaction.atomic():
            archive.replace_everything(rows)
            archive.restore_pictures(path, rows)
            return copy, after_restore(access)


def _present_access() -> Access | None:
    try:
        prepare_database()
        return Access()
    except (CommandError, DatabaseError) as error:
        raise_if_disk_full(error)
        return None


@contextmanager
def _database_set_aside() -> Iterator[Path]:
    """Moves the database among the snapshots, and back if the block fails. Neither takes any room."""
    database, copy = snapshots.database_path(), snapshots.new_path(OCCASION, ".sqlite3")
    database.touch()
    _move(database, copy)
    try:
        yield copy
    except BaseException:
        _move(copy, database)
        raise


def _move(source: Path, target: Path) -> None:
    connection.close()
    for ending in ("", "-wal", "-shm", "-journal"):
        part, place = source.with_name(source.name + ending), target.with_name(target.name + ending)
        if part.exists():
            part.replace(place)
        elif ending:
            place.unlink(missing_ok=True)
