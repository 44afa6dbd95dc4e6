"""The pictures of photos in a backup or an event file: a JPEG for each row, named by that row's key."""

import zipfile
from collections.abc import Iterable, Mapping
from typing import IO

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.models import Photo
from tournaments.pictures import read_pictures, save_picture
from tournaments.transfer.errors import damaged

FOLDER = "photos/"
JPEG_SIGNATURE = b"\xff\xd8\xff"


def member_name(key: object) -> str:
    return f"{FOLDER}{key}.jpg"


def write_pictures(archive: zipfile.ZipFile, photos: QuerySet[Photo]) -> None:
    for key, jpeg in read_pictures(photos):
        archive.writestr(member_name(key), jpeg, zipfile.ZIP_STORED)


def check_pictures(archive: zipfile.ZipFile, keys: Iterable[object]) -> None:
    """Reads each picture through, and keeps none. A photo whose picture was not there to be written has none."""
    for name in set(map(member_name, keys)).intersection(archive.namelist()):
        is_small = archive.getinfo(name).file_size <= limits.SHRUNK_PHOTO_BYTES
        if not (is_small and _read(archive, name).startswith(JPEG_SIGNATURE)):
            raise damaged(_("%(name)s is not a photo as Keezen keeps them.") % {"name": name})


def load_pictures(file: IO[bytes], photos: Mapping[int, Photo]) -> None:
    """Stores the pictures of a checked file, one at a time. `photos` are saved, and go by their keys in the file."""
    with zipfile.ZipFile(file) as archive:
        present = set(archive.namelist())
        for key, photo in photos.items():
            if member_name(key) in present:
                save_picture(photo, _read(archive, member_name(key)))


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    """With a limit, since a member may unpack to far more than it says."""
    with archive.open(name) as member:
        return member.read(limits.SHRUNK_PHOTO_BYTES + 1)
