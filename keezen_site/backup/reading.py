"""Reads a backup or a snapshot for a restore while Keezen serves. The database in use is not touched."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils.translation import gettext as _

from keezen_site.backup import archive, snapshots
from keezen_site.server.migrate import is_up_to_date
from keezen_site.web.request_limits import BACKUP_BYTES
from tournaments.disk import raise_if_disk_full
from tournaments.domain.errors import BadInput
from tournaments.transfer.allowance import MEGABYTE, MOST_BYTES, MOST_ROW_BYTES, MOST_ROWS, Allowance
from tournaments.transfer.archive import MANIFEST, UNREADABLE
from tournaments.transfer.errors import damaged, loading
from tournaments.transfer.photos import FOLDER
from tournaments.transfer.rows import Rows


class Backup(NamedTuple):
    """A file that was checked through, and its rows."""

    path: Path
    rows: Rows


class UploadAllowance(Allowance):
    """What an uploaded backup may hold. Its rows are all in memory at once, beside a server that must go on."""

    def check_totals(self, archive: zipfile.ZipFile, rows: int) -> None:
        unpacked = sum(member.file_size for member in archive.infolist())
        pictures = sum(member.file_size for member in archive.infolist() if member.filename.startswith(FOLDER))
        if pictures > BACKUP_BYTES or unpacked - pictures > MOST_BYTES or rows > MOST_ROWS:
            message = _(
                "This backup is too large to restore while Keezen is running: the limit is %(most)s MB apart from "
                "photos. The command “keezen restore” has no limit. Nothing was changed."
            )
            raise BadInput(message % {"most": MOST_BYTES // MEGABYTE})

    def lines(self, member: IO[bytes]) -> Iterator[bytes]:
        """Without counting values: unlike an event file, a backup has the standings, which hold very many."""
        while line := member.readline(MOST_ROW_BYTES + 1):
            if len(line) > MOST_ROW_BYTES:
                raise damaged(_("A row is far larger than any that Keezen writes."))
            yield line


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    """Raises BadInput for a file that cannot be restored. Keezen's own copies have no limits, so each can come back."""
    allowance = None if path.parent == snapshots.folder() else UploadAllowance()
    with tempfile.TemporaryDirectory(prefix="keezen-", ignore_cleanup_errors=True) as scratch:
        path = (_as_backup if snapshots.is_snapshot(path) else _without_its_folder)(path, Path(scratch))
        yield Backup(path, archive.read_backup(path, allowance))


def _without_its_folder(path: Path, scratch: Path) -> Path:
    """Safari unpacks a download, and packing that again puts all members in a folder. Any other file stays as it is."""
    try:
        with zipfile.ZipFile(path) as source:
            folders = [name.removesuffix(MANIFEST) for name in source.namelist() if name.endswith(f"/{MANIFEST}")]
            if len(folders) != 1 or sum(member.file_size for member in source.infolist()) > BACKUP_BYTES:
                return path
            with zipfile.ZipFile(scratch / "backup.zip", "w") as target:
                for name in source.namelist():
                    if name.startswith(folders[0]) and not name.endswith("/"):
                        with source.open(name) as member, target.open(name.removeprefix(folders[0]), "w") as copy:
                            shutil.copyfileobj(member, copy)
    except UNREADABLE as error:
        raise_if_disk_full(error)
        raise damaged() from None
    return scratch / "backup.zip"


@loading()
def _as_backup(snapshot: Path, scratch: Path) -> Path:
    """Upgrades a copy of the snapshot, and writes that as a backup."""
    copy, backup = scratch / "snapshot.sqlite3", scratch / "backup.zip"
    # As a database, since one that was moved aside may have its write-ahead log beside it.
    if snapshot.with_name(f"{snapshot.name}-wal").exists():
        snapshots.check_snapshot(snapshot)
        snapshots.copy_database(snapshot, copy)
    else:
        shutil.copyfile(snapshot, copy)
        snapshots.check_snapshot(copy)
    with _as_this_threads_database(copy):
        if not is_up_to_date():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        archive.write_backup(backup)
    return backup


@contextmanager
def _as_this_threads_database(path: Path) -> Iterator[None]:
    """Not a second alias: migrations that change rows would change those of the database in use."""
    in_use = connections[DEFAULT_DB_ALIAS]
    other = DatabaseWrapper(
        in_use.settings_dict | {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    )
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = in_use
        other.close()
