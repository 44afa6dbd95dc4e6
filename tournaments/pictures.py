"""Keeps the JPEG of each photo.

With SQLite it is a file in the data folder, which all snapshots share. With PostgreSQL it is a row, because a server's
web processes need not share a folder.
"""

import os
import time
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

from tournaments.models import Photo, Picture

# A file is written just before its row is committed, so one this young may yet get its row.
YOUNG_SECONDS = 600
# Keeps a backup's memory small, however many photos there are.
PICTURES_AT_ONCE = 20


def _path(organisation: int, event: UUID, photo: UUID) -> Path:
    return settings.DATA_FOLDER / "photos" / f"{organisation}-{event.hex}" / f"{photo.hex}.jpg"


def _path_of(photo: Photo) -> Path:
    return _path(photo.event.organisation_id, photo.event.uuid, photo.uuid)


def save_picture(photo: Photo, jpeg: bytes) -> None:
    """Stores it whole or not at all. Call it in the transaction that saves the photo."""
    if connection.vendor != "sqlite":
        Picture.objects.create(photo=photo, jpeg=jpeg)
        return
    path = _path_of(photo)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = path.with_suffix(".partial")
    try:
        with unfinished.open("wb") as file:
            file.write(jpeg)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_picture(photo: Photo) -> bytes | None:
    """None if it is not here, as after a snapshot was taken to another computer without the photos."""
    if connection.vendor != "sqlite":
        stored = Picture.objects.filter(photo=photo).first()
        return bytes(stored.jpeg) if stored else None
    try:
        return _path_of(photo).read_bytes()
    except FileNotFoundError:
        return None


def read_pictures(photos: QuerySet[Photo]) -> Iterator[tuple[int, bytes]]:
    """Gives the key and the JPEG of each of these photos whose picture is here, with one query."""
    if connection.vendor != "sqlite":
        for stored in Picture.objects.filter(photo__in=photos).order_by("pk").iterator(PICTURES_AT_ONCE):
            yield stored.pk, bytes(stored.jpeg)
        return
    for photo in photos.select_related("event"):
        if jpeg := read_picture(photo):
            yield photo.pk, jpeg


def delete_file(organisation: int, event: UUID, photo: UUID) -> None:
    """Deletes a photo's file, if it has one, once the transaction is committed. A row goes with its photo."""
    transaction.on_commit(partial(_path(organisation, event, photo).unlink, missing_ok=True))


def files() -> list[Path]:
    """The files of all photos, apart from those that were only just written."""
    paths = (settings.DATA_FOLDER / "photos").glob("*/*")
    return [path for path in paths if path.stat().st_mtime < time.time() - YOUNG_SECONDS]


def delete_files_except(paths: Collection[Path], photos: Collection[UUID]) -> None:
    """Deletes those of the `files` that belong to none of these photos."""
    names = {f"{photo.hex}.jpg" for photo in photos}
    for path in paths:
        if path.name not in names:
            path.unlink(missing_ok=True)
