"""The event files that Keezen keeps in its data folder: replaced versions, and uploads that wait for a yes."""

import datetime
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain.errors import Conflict
from tournaments.models import Event
from tournaments.transfer.archive import UNREADABLE, first_row

SUFFIX = ".keezen"
# Erasing reaches the copies in these folders, and adds `DAMAGED` to the name of one that it cannot read.
FOLDERS = ("snapshots", "replaced")
DAMAGED = ".damaged"
STAMP = "%Y%m%d-%H%M%S-%f"
UPLOAD_SECONDS = 3600
# In the place of an organisation's id, for an uploaded backup.
WHOLE_INSTALLATION = 0


@dataclass(frozen=True)
class Version:
    """An event as it was just before a file replaced it. `id` is that moment, as the file's name has it."""

    id: str
    path: Path

    @property
    def replaced_at(self) -> datetime.datetime:
        return datetime.datetime.strptime(self.id, STAMP).replace(tzinfo=datetime.UTC)


def _folder(name: str) -> Path:
    folder = settings.DATA_FOLDER / name
    folder.mkdir(exist_ok=True)
    return folder


def new_version_path(event: Event) -> Path:
    return _folder("replaced") / f"{event.slug}-{timezone.now():{STAMP}}{SUFFIX}"


def replaced_versions(event: Event) -> list[Version]:
    """Latest first. Each file is looked into, because a deleted event's slug may have gone to another."""
    versions = []
    for path in sorted((settings.DATA_FOLDER / "replaced").glob(f"{event.slug}-*{SUFFIX}"), reverse=True):
        if re.fullmatch(r"\d{8}-\d{6}-\d{6}", stamp := path.stem.removeprefix(f"{event.slug}-")):
            with suppress(*UNREADABLE):
                row = first_row(path, Event)
                if (row["uuid"], row["organisation_id"]) == (str(event.uuid), event.organisation_id):
                    versions.append(Version(stamp, path))
    return versions


def hold_upload(organisation_id: int, file: IO[bytes]) -> str:
    """Keeps an upload for an hour, so that it need not be sent again after the comparison. Gives its key."""
    for path in _folder("uploads").iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - UPLOAD_SECONDS:
                path.unlink()
    key = uuid4().hex
    file.seek(0)
    path = _folder("uploads") / f"{organisation_id}-{key}{SUFFIX}"
    try:
        with path.open("wb") as held:
            shutil.copyfileobj(file, held)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return key


def held_upload(organisation_id: int, key: str) -> Path:
    path = _folder("uploads") / f"{organisation_id}-{key}{SUFFIX}"
    if not re.fullmatch("[0-9a-f]{32}", key) or not path.exists():
        raise Conflict(_("That upload is no longer here. Please choose the file again."), "gone")
    return path


def drop_uploads(organisation_id: int) -> None:
    for path in (settings.DATA_FOLDER / "uploads").glob(f"{organisation_id}-*"):
        # Windows cannot delete one that is being loaded, but that one goes when it has been.
        with suppress(FileNotFoundError, PermissionError):
            path.unlink()


def damaged_copies() -> list[str]:
    return [f"{name}/{path.name}" for name in FOLDERS for path in (settings.DATA_FOLDER / name).glob(f"*{DAMAGED}")]
