"""Remembers that the last snapshot failed, until one succeeds.

The note is an empty file with the cause in its name, which a full disk still takes.
"""

import datetime
import errno
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.disk import is_disk_full

PREFIX = "snapshot-failed."
DISK_FULL = "disk-full"


@dataclass(frozen=True)
class Failure:
    """`code` is `disk-full`, or the system's or SQLite's name for the error."""

    at: datetime.datetime
    code: str

    @property
    def reason(self) -> str:
        if self.code == DISK_FULL:
            return _("The disk is full, or nearly so.")
        words = f"{os.strerror(getattr(errno, self.code))} ({self.code})" if hasattr(errno, self.code) else self.code
        return _("The cause: %(cause)s") % {"cause": f"{words}."}


def _notes() -> list[Path]:
    return list(settings.DATA_FOLDER.glob(f"{PREFIX}*"))


def note(error: Exception) -> None:
    name = errno.errorcode.get(getattr(error, "errno", 0)) or getattr(error, "sqlite_errorname", type(error).__name__)
    clear()
    # If even this fails, so does every change, with a message of its own.
    with suppress(OSError):
        (settings.DATA_FOLDER / f"{PREFIX}{DISK_FULL if is_disk_full(error) else name}").touch()


def clear() -> None:
    for path in _notes():
        with suppress(OSError):
            path.unlink()


def last_failure() -> Failure | None:
    for path in _notes():
        with suppress(FileNotFoundError):
            at = datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC)
            return Failure(at, path.name.removeprefix(PREFIX))
    return None
