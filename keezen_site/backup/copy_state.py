"""Which folder gets a backup after each round, and how the last one went.

It is a file in the data folder: it belongs to this computer, and no restore may change it.
"""

import datetime
import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock

from keezen_site.backup.files import replacing
from tournaments.web.caching import digest

# A copy that is owed for this long counts as failed: a stick that hangs gives no error.
SLOW = datetime.timedelta(minutes=3)
ABSENT, FULL, NOT_WRITABLE, OWN_DISK_FULL, TOO_SLOW = "absent", "full", "not-writable", "disk-full", "slow"


class Failure(msgspec.Struct, frozen=True):
    """`code` is one of those above, or else the system's name for the error."""

    at: datetime.datetime
    code: str

    @property
    def reason(self) -> str:
        known = {
            ABSENT: _("The folder is not there. Plug the stick in again."),
            FULL: _("There is no room left there. Make room, or choose another folder."),
            NOT_WRITABLE: _("Keezen may not write there. The stick may be locked."),
            OWN_DISK_FULL: _("The disk of this computer is full."),
            TOO_SLOW: _("The copy has been under way for minutes. Take the stick out, and plug it in again."),
        }
        words = os.strerror(getattr(errno, self.code)) if hasattr(errno, self.code) else self.code
        return known.get(self.code) or _("The cause: %(cause)s") % {"cause": f"{words}."}


class CopyState(msgspec.Struct):
    folder: str = ""
    is_on_own_disk: bool = False
    # Ends the names of this installation's copies, so that it never deletes those of another on the same stick.
    mark: str = msgspec.field(default_factory=lambda: secrets.token_hex(3))
    # The rounds that the last copy has, and how many copies were asked for and made by hand.
    copied_rounds: str = ""
    asked: int = 0
    answered: int = 0
    under_way_since: datetime.datetime | None = None
    made_at: datetime.datetime | None = None
    file: str = ""
    last_failure: Failure | None = None

    @property
    def is_under_way(self) -> bool:
        return self.under_way_since is not None or self.asked > self.answered

    @property
    def failure(self) -> Failure | None:
        if self.under_way_since and timezone.now() - self.under_way_since > SLOW:
            return Failure(self.under_way_since, TOO_SLOW)
        return self.last_failure

    @property
    def summary(self) -> str:
        """Differs whenever a page would say something else."""
        return digest((self.folder, self.made_at, self.failure.code if self.failure else self.is_under_way))


def is_laptop() -> bool:
    """A hosted server's operator does not get to browse its disks."""
    return connection.vendor == "sqlite" and not settings.KEEZEN_URL


def _path() -> Path:
    return settings.DATA_FOLDER / "copy-to-folder.json"


def _lock() -> BaseFileLock:
    """Readers take it too, because Windows does not replace a file that is being read."""
    return FileLock(settings.DATA_FOLDER / "copy-to-folder.lock")


def _read() -> CopyState:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=CopyState)
    except (FileNotFoundError, msgspec.DecodeError):
        return CopyState()


def copy_state() -> CopyState | None:
    """None unless a folder is chosen. It never touches that folder, so any page may ask."""
    if not is_laptop() or not _path().exists():
        return None
    with _lock():
        state = _read()
    return state if state.folder else None


@contextmanager
def changing_state() -> Iterator[CopyState]:
    with _lock():
        state = _read()
        yield state
        with replacing(_path()) as file:
            file.write(msgspec.json.encode(state))
