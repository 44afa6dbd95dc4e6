"""Carries an erasure on to every copy in the data folder, and to the unused parts of the database's own file.

Each erasure is first written to `erasing/`, so that a crash or a full disk only delays it.
"""

import logging
import sqlite3
import uuid
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

from keezen_site.backup import snapshots
from keezen_site.backup.files import replacing
from keezen_site.backup.stores import open_archive, open_snapshot, photos_in
from tournaments import pictures
from tournaments.background.dispatch import catches_up, dispatch, runs_here
from tournaments.domain.erasure.contacts import ContactsErasure
from tournaments.domain.erasure.person import PersonErasure
from tournaments.domain.erasure.photos import PhotosErasure
from tournaments.models import Photo
from tournaments.transfer.kept import DAMAGED, FOLDERS, SUFFIX, WHOLE_INSTALLATION, drop_uploads

logger = logging.getLogger(__name__)

Erasure = PersonErasure | ContactsErasure | PhotosErasure
DAMAGE_IN_SQLITE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Order(msgspec.Struct):
    """An erasure that is owed. `left` has the copies that it must still reach, by their paths in the data folder."""

    left: list[str]
    person: PersonErasure | None = None
    contacts: ContactsErasure | None = None
    photos: PhotosErasure | None = None
    database_is_clean: bool = False
    logged: set[str] = set()


def _folder() -> Path:
    return settings.DATA_FOLDER / "erasing"


def order(erasure: Erasure) -> None:
    """Has the copies erased from in the background, once the erasure's transaction is committed.

    The order is written first, so that on a full disk the whole erasure fails, and not only its second half.
    """
    owed = Order(_copies())
    if isinstance(erasure, PersonErasure):
        owed.person = erasure
    elif isinstance(erasure, ContactsErasure):
        owed.contacts = erasure
    else:
        # SQLite's file never held a picture, so the hall need not wait while it is rewritten.
        owed.photos, owed.database_is_clean = erasure, True
    _folder().mkdir(exist_ok=True)
    draft = _folder() / f"{uuid.uuid4()}.draft"
    _save(draft, owed)
    transaction.on_commit(lambda: _confirm(draft, owed, erasure.organisation))


def _confirm(draft: Path, owed: Order, organisation: int) -> None:
    drop_uploads(organisation)
    drop_uploads(WHOLE_INSTALLATION)
    path = draft.with_suffix(".json")
    with snapshots.copying():
        snapshots.drop_unfinished()
        with suppress(FileNotFoundError):
            draft.replace(path)
        if (left := _copies()) != owed.left or not path.exists():
            _save(path, msgspec.structs.replace(owed, left=left))
        # The draft of an erasure that was rolled back has a name in it. One that is still under way is written again.
        for other in _folder().glob("*.draft"):
            other.unlink(missing_ok=True)
    dispatch(finish_erasing)


def _copies() -> list[str]:
    paths = (path for folder in FOLDERS for path in (settings.DATA_FOLDER / folder).glob("*"))
    return sorted(
        str(path.relative_to(settings.DATA_FOLDER)) for path in paths if path.suffix in (".sqlite3", ".zip", SUFFIX)
    )


def _save(path: Path, owed: Order) -> None:
    with replacing(path) as file:
        file.write(msgspec.json.encode(owed))


@catches_up
@runs_here
def finish_erasing() -> None:
    """Carries out the orders that are owed. What fails for now, such as a file in use, stays owed."""
    if not any(_folder().glob("*.json")):
        return
    with FileLock(settings.DATA_FOLDER / "erasing.lock"):
        orders = {path: msgspec.json.decode(path.read_bytes(), type=Order) for path in _folder().glob("*.json")}
        _erase_from_copies(list(orders.values()))
        is_clean = all(owed.database_is_clean for owed in orders.values()) or _clean_database()
        for path, owed in orders.items():
            owed.database_is_clean |= is_clean
            if owed.left or not owed.database_is_clean:
                _save(path, owed)
            else:
                path.unlink()
        _delete_stray_pictures()


def _delete_stray_pictures() -> None:
    """Deletes the files of photos that neither the database nor a snapshot has any more, so no erasure finds them."""
    if paths := pictures.files():
        needed = set(Photo.objects.values_list("uuid", flat=True))
        for snapshot in (settings.DATA_FOLDER / "snapshots").glob("*.sqlite3"):
            needed |= photos_in(snapshot)
        pictures.delete_files_except(paths, needed)


def _erase_from_copies(orders: list[Order]) -> None:
    for name in sorted({name for owed in orders for name in owed.left}):
        due = [owed for owed in orders if name in owed.left]
        try:
            erasures = [each for owed in due for each in (owed.person, owed.contacts, owed.photos) if each]
            _erase_from(settings.DATA_FOLDER / name, erasures)
        except Exception:
            if not all(name in owed.logged for owed in due):
                logger.exception("Nothing could be erased from %s yet; it is tried again every few seconds", name)
            for owed in due:
                owed.logged.add(name)
        else:
            for owed in due:
                owed.left.remove(name)


def _erase_from(path: Path, erasures: list[Erasure]) -> None:
    if not path.exists():
        return
    try:
        with open_snapshot(path) if path.suffix == ".sqlite3" else open_archive(path) as store:
            for erasure in erasures:
                erasure.apply(store)
    except (zipfile.BadZipFile, zlib.error):
        _give_up(path)
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(DAMAGE_IN_SQLITE):
            raise
        _give_up(path)


def _give_up(path: Path) -> None:
    """Marks a damaged copy, which the pages for erasing then name. It may be all that is left to rescue data from."""
    logger.warning("%s is damaged, so nothing can be erased from it. Delete it if you do not need it.", path)
    path.replace(path.with_name(path.name + DAMAGED))


def _clean_database() -> bool:
    """Drops SQLite's free pages and empties its write-ahead log, and says whether that is done."""
    if connection.vendor != "sqlite":
        return True
    if not transaction.get_autocommit():
        return False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        is_busy, _pages, _moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy
