"""Puts a backup in a folder of the operator's choice, such as a USB stick, after each round.

No action starts it or waits for it. A copy is owed while the rounds in the database differ from those last copied.
"""

import datetime
import errno
import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db.models import Count, Exists, Max, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from keezen_site.backup import archive
from keezen_site.backup.copy_state import (
    ABSENT,
    FULL,
    NOT_WRITABLE,
    OWN_DISK_FULL,
    CopyState,
    Failure,
    changing_state,
    copy_state,
    is_laptop,
)
from keezen_site.backup.files import replacing
from keezen_site.backup.places import existing_folder, is_folder
from tournaments.background.dispatch import catches_up, dispatch, runs_here
from tournaments.disk import NO_ROOM, is_disk_full, require_room
from tournaments.domain.errors import BadInput, Conflict
from tournaments.models import Event, Report, Round, Table
from tournaments.web.caching import digest

logger = logging.getLogger(__name__)

# It is made only when it is chosen. So without the stick, no copy lands in its empty mount point or on another stick.
FOLDER_NAME = "Keezen-backups"
MOST_KEPT = 10
# After a failure that cost a whole backup. An absent stick is looked for every time.
RETRY = datetime.timedelta(seconds=30)


def refuse_unless_laptop() -> None:
    if not is_laptop():
        raise Conflict(_("Only a laptop copies to a folder. On a server, download a backup."), "hosted")


def choose_folder(text: str) -> None:
    """Makes a folder for the copies in this one, and has the first copy made."""
    refuse_unless_laptop()
    chosen = existing_folder(text)
    if chosen.is_relative_to(settings.DATA_FOLDER):
        raise BadInput(_("That is Keezen's own folder, so a copy there would be lost with it. Choose another."))
    folder = chosen if chosen.name == FOLDER_NAME else chosen / FOLDER_NAME
    try:
        folder.mkdir(exist_ok=True)
        # Not with tempfile, which on Windows tries other names for ever where it may not write.
        (probe := folder / "keezen-probe.partial").write_bytes(b"")
        probe.unlink()
        is_on_own_disk = folder.stat().st_dev == settings.DATA_FOLDER.stat().st_dev
    except OSError as error:
        raise BadInput(Failure(timezone.now(), _code(error)).reason) from None
    with changing_state() as state:
        if state.folder != str(folder):
            state.made_at, state.file = None, ""
        state.folder, state.is_on_own_disk = str(folder), is_on_own_disk
        state.last_failure = state.under_way_since = None
    copy_now()


def stop_copying() -> None:
    """The copies that were made stay."""
    with changing_state() as state:
        state.folder = ""


def copy_now() -> None:
    if copy_state() is None:
        raise Conflict(_("Choose a folder first."), "no-folder")
    with changing_state() as state:
        state.asked += 1
    dispatch(make_owed_copy)


def played_rounds() -> str:
    """Differs once a round has all its results or the next has begun, after a correction in one, and at a finish."""
    published = Round.objects.exclude(published_at=None)
    is_out = Exists(Table.objects.filter(round=OuterRef("pk")).still_out())
    is_followed = Exists(published.filter(event=OuterRef("event"), number__gt=OuterRef("number")))
    results = Report.objects.filter(
        state=Report.State.COUNTED, table__round__in=published.filter(is_followed | ~is_out)
    )
    return digest((results.aggregate(Count("pk"), Max("pk")), Event.objects.aggregate(Max("finished_at"))))


@catches_up
@runs_here
def make_owed_copy() -> None:
    if copy_state() is None:
        return
    # Of several web processes, one makes it.
    with suppress(Timeout), FileLock(settings.DATA_FOLDER / "copying-to-folder.lock", blocking=False):
        if (state := copy_state()) and _is_due(state, rounds := played_rounds()):
            _attempt(state, rounds)


def _is_due(state: CopyState, rounds: str) -> bool:
    # One that is still under way here was cut off by a crash.
    if state.is_under_way:
        return True
    if (failure := state.last_failure) is None:
        return rounds != state.copied_rounds
    return is_folder(Path(state.folder)) if failure.code == ABSENT else abs(timezone.now() - failure.at) > RETRY


def _attempt(state: CopyState, rounds: str) -> None:
    with changing_state() as stored:
        stored.under_way_since = timezone.now()
    name, code = f"{archive.file_stem()}-{state.mark}.zip", None
    try:
        code = _copy(Path(state.folder) / name, state.mark)
    except Exception as error:
        logger.exception("No backup could be made for %s", state.folder)
        code = OWN_DISK_FULL if is_disk_full(error) else type(error).__name__
    with changing_state() as stored:
        stored.under_way_since = None
        if stored.folder == state.folder:
            stored.answered = state.asked
            stored.last_failure = Failure(timezone.now(), code) if code else None
            if not code:
                stored.copied_rounds, stored.made_at, stored.file = rounds, timezone.now(), name


def _copy(path: Path, mark: str) -> str | None:
    """Gives the code of what is wrong with the folder, if anything is."""
    if not is_folder(path.parent):
        return ABSENT
    # First on this computer's disk, so that the database is never kept open for a slow stick.
    with archive.temporary_backup() as backup:
        try:
            _put(backup, path, mark)
        except OSError as error:
            logger.warning("No copy could be put in %s: %s", path.parent, error)
            # A stick that is pulled out gives all kinds of errors.
            return _code(error) if is_folder(path.parent) else ABSENT
    return None


def _put(backup: IO[bytes], path: Path, mark: str) -> None:
    folder, size = path.parent, backup.seek(0, 2)
    backup.seek(0)
    for unfinished in folder.glob(f"keezen-*-{mark}.zip.partial"):
        unfinished.unlink()
    oldest_first = sorted(set(folder.glob(f"keezen-*-{mark}.zip")) - {path})
    # The latest good copy stays until the new one is whole.
    while len(oldest_first) > 1 and shutil.disk_usage(folder).free < size:
        oldest_first.pop(0).unlink()
    require_room(folder, size)
    with replacing(path) as file:
        shutil.copyfileobj(backup, file)
    for old in oldest_first[: 1 - MOST_KEPT]:
        # One that is in use on Windows goes the next time.
        with suppress(OSError):
            old.unlink()


def _code(error: OSError) -> str:
    if error.errno in NO_ROOM:
        return FULL
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return NOT_WRITABLE
    return errno.errorcode.get(error.errno or 0, type(error).__name__)
