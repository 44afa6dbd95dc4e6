"""Adding a photo to a table, and erasing it."""

import hashlib
from typing import IO

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.domain.changes import changing
from tournaments.domain.erasure.photos import ALL_PHOTOS_ERASED, PHOTO_ERASED, erase_everywhere
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.domain.photos.shrinking import shrink
from tournaments.domain.results.results import reload_published
from tournaments.models import Entry, Event, Photo, Table
from tournaments.pictures import save_picture

MEGABYTE = 1_000_000
# At one table, for each entry and for the staff together: nobody can use up another's share.
MOST_AN_ENTRY = 3
MOST_BY_STAFF = 6


def add_photo(table: Table, by: str, file: IO[bytes], subject: str, entry: Entry | None = None) -> Photo:
    """Shrinks a photo and adds it to the table, for an entry or for staff. The same file again adds nothing."""
    if subject not in Photo.Subject.values:
        raise BadInput(_("Say whether the photo shows the board or the slip."))
    if entry and table.side_of(entry) is None:
        raise BadInput(_("You do not play at this table."))
    digest = _digest(file)
    if repeated := table.photos.filter(digest=digest).first():
        return repeated
    # Also before the lock, so that a photo that would be refused is not shrunk first.
    _refuse_if_full(table, entry)
    jpeg = shrink(file)
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        if repeated := table.photos.filter(digest=digest).first():
            return repeated
        _refuse_if_full(table, entry)
        photo = change.event.photos.create(
            table=table, subject=subject, digest=digest, size=len(jpeg), entry=entry, who=by
        )
        save_picture(photo, jpeg)
        change.log(gettext_noop("Photo added"), table, is_public=False, topic=Topic.STAFF)
    return photo


def _digest(file: IO[bytes]) -> str:
    """Raises BadInput for a file that is too large."""
    digest = hashlib.sha256()
    file.seek(0)
    while chunk := file.read(MEGABYTE):
        digest.update(chunk)
    if file.tell() > limits.PHOTO_BYTES:
        raise BadInput(_("This is too large: the limit is %(most)s MB.") % {"most": limits.PHOTO_BYTES // MEGABYTE})
    return digest.hexdigest()


def _refuse_if_full(table: Table, entry: Entry | None) -> None:
    if table.photos.filter(entry=entry).count() >= (most := MOST_AN_ENTRY if entry else MOST_BY_STAFF):
        message = _("You can add %(most)s photos to a table. A referee can erase one to make room.")
        raise Conflict(message % {"most": most}, "too-many")
    if not table.round.event.has_room_for_a_photo():
        message = _(
            "This event has no room for more photos: the limit is %(most)s MB. A score can be reported without one."
        )
        raise Conflict(message % {"most": limits.PHOTO_BYTES_AN_EVENT // MEGABYTE}, "too-many")


def erase_photo(photo: Photo, by: str, *, is_organiser: bool = True) -> None:
    """Erases it for good, also from the copies that Keezen keeps. In a finished event that takes an organiser."""
    event = photo.event
    with changing(event, by) as change:
        if change.event.finished_at and not is_organiser:
            raise Conflict(_("This event is finished, so only an organiser can erase a photo."), "finished")
        if event.photos.filter(pk=photo.pk).exists():
            change.log(PHOTO_ERASED, photo.table, before={"photo": photo.uuid.hex}, is_public=False, topic=Topic.STAFF)
            erase_everywhere(event, {photo.uuid})


def erase_all_photos(event: Event, by: str) -> None:
    """Erases the event's photos for good, also those that only a copy still has."""
    with changing(event, by) as change:
        change.log(ALL_PHOTOS_ERASED, after={"count": event.photos.count()}, is_public=False, topic=Topic.STAFF)
        erase_everywhere(event)
