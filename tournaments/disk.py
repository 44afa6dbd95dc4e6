"""Recognises a full disk, whoever reports it. Pages, the API, the commands and the log all ask here.

Code that turns any error into a refusal of its own calls `raise_if_disk_full` first.
"""

import errno
import logging
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

# A quota, and a file system's largest file, are as good as a full disk.
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"
PROBE_BYTES = 100_000


def is_disk_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, is for want of room. Cleaning up after one often fails too."""
    seen = set()
    while error is not None and id(error) not in seen:
        if _says_full(error) or (_may_be_full(error) and _has_no_room()):
            return True
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return False


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    return _sqlite_code(error) == "SQLITE_FULL" or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL


def _may_be_full(error: BaseException) -> bool:
    """How SQLite reports a quota or a log that it cannot start, and Python a want of temporary folders."""
    if isinstance(error, FileNotFoundError):
        return "No usable temporary directory" in str(error)
    return _sqlite_code(error).startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))


def _sqlite_code(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "") if isinstance(error, sqlite3.Error) else ""


def _has_no_room() -> bool:
    """Tries it, since the free space of a disk says nothing of a quota."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_FOLDER) as file:
            file.write(os.urandom(PROBE_BYTES))
    except OSError as error:
        return error.errno in NO_ROOM
    return False


def raise_if_disk_full(error: BaseException) -> None:
    if is_disk_full(error):
        raise error


def require_room(folder: Path, size: int) -> None:
    """Fails as a full disk does, but without filling it first."""
    if shutil.disk_usage(folder).free < size:
        raise OSError(errno.ENOSPC, "No space left on device", str(folder))


def disk_full_message() -> str:
    return _(
        "The disk of the computer that runs Keezen is full, so this could not be finished. "
        "All that was saved before is safe. Make room on that disk, and try again."
    )


class NameFullDisk(logging.Filter):
    """Puts the cause in the place of a traceback in the log. A score desk tries again every two seconds."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and is_disk_full(error := record.exc_info[1]):
            record.msg, record.args = "The disk is full (%s). %s", (error, record.getMessage())
            record.exc_info = record.exc_text = None
        return True
