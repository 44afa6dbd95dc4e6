"""Erases photos from a store, with their pictures."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext_noop

from tournaments import signals
from tournaments.domain.erasure.stores import Database, EventRows, Row, Store
from tournaments.models import Event, Photo
from tournaments.pictures import delete_file

PHOTO_ERASED = gettext_noop("Photo erased")
ALL_PHOTOS_ERASED = gettext_noop("All photos erased")


@dataclass(frozen=True)
class PhotosErasure:
    """The order to erase these photos of an event, or without any named, all of them."""

    organisation: int
    event: UUID
    photos: set[UUID] | None = None

    def apply(self, store: Store) -> None:
        for event in store.rows(Event, "organisation_id", [self.organisation]):
            if _uuid(event) == self.event:
                rows = EventRows(store, event)
                remove_photos(rows, [row for row in rows[Photo] if self.photos is None or _uuid(row) in self.photos])


def erase_everywhere(event: Event, photos: set[UUID] | None = None) -> None:
    """Erases from the database, and orders the same for its copies."""
    erasure = PhotosErasure(event.organisation_id, event.uuid, photos)
    erasure.apply(Database())
    signals.erased.send(Event, erasure=erasure)


def remove_photos(rows: EventRows, photos: Collection[Row]) -> None:
    for photo in photos:
        delete_file(rows.event["organisation_id"], _uuid(rows.event), _uuid(photo))
    rows.remove(Photo, photos)


def _uuid(row: Row) -> UUID:
    return UUID(str(row["uuid"]))
