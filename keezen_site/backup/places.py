"""The drives and folders of a laptop, for choosing one without typing a path."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
import psutil
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput

# Where macOS and Linux put sticks and network drives.
MOUNTED_BELOW = ("/Volumes/", "/media/", "/run/media/", "/mnt/")
MOST_FOLDERS = 500


class Place(NamedTuple):
    name: str
    path: str


def drives() -> list[Place]:
    """Sticks first. It asks the system and opens no drive, so one that hangs holds nothing up."""
    sticks: list[Place] = []
    others: list[Place] = []
    for disk in psutil.disk_partitions(all=True):
        if sys.platform != "win32":
            if disk.mountpoint.startswith(MOUNTED_BELOW):
                sticks.append(Place(Path(disk.mountpoint).name, disk.mountpoint))
        # A card reader without a card has no file system.
        elif disk.fstype and "cdrom" not in disk.opts:
            letter = {"letter": disk.mountpoint.rstrip("\\")}
            if "removable" in disk.opts:
                sticks.append(Place(_("USB stick (%(letter)s)") % letter, disk.mountpoint))
            else:
                others.append(Place(_("Drive (%(letter)s)") % letter, disk.mountpoint))
    return [*dict.fromkeys(sticks), *others]


def own_folders() -> list[Place]:
    named = (
        Place(_("Documents"), platformdirs.user_documents_dir()),
        Place(_("Desktop"), platformdirs.user_desktop_dir()),
        Place(_("Home folder"), str(Path.home())),
    )
    return [place for place in named if is_folder(Path(place.path))]


def is_folder(path: Path) -> bool:
    """False too for a share that is out of reach, for which `is_dir` raises."""
    with suppress(OSError):
        return path.is_dir()
    return False


def existing_folder(text: str) -> Path:
    """Also takes the quotes that Windows puts round a copied path."""
    path = Path(text.strip().strip('"'))
    if path.is_absolute() and is_folder(path):
        return path.resolve()
    raise BadInput(_("There is no folder %(folder)s on this computer. Is the stick plugged in?") % {"folder": path})


def folders_in(folder: Path) -> list[Place]:
    """Without the hidden ones, as a file manager shows them."""
    try:
        with os.scandir(folder) as entries:
            found = [Place(entry.name, entry.path) for entry in entries if _is_shown(entry)]
    except OSError as error:
        message = _("The folder %(folder)s cannot be opened: %(reason)s.")
        raise BadInput(message % {"folder": folder, "reason": error.strerror}) from None
    return sorted(found, key=lambda place: place.name.casefold())[:MOST_FOLDERS]


def _is_shown(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        if entry.is_dir() and entry.name.isprintable() and not entry.name.startswith("."):
            return not getattr(entry.stat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return False
