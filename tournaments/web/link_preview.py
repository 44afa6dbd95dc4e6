"""What a chat or a social site shows of a link to an event. It has no results: they keep a preview for a long time.

It is in the event's language, since one crawler fetches it for all readers and seldom names theirs.
"""

from typing import Any

from django.core.cache import cache
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.text import capfirst

from tournaments.documents import Document
from tournaments.domain.face import face_data
from tournaments.models import Event
from tournaments.web.caching import digest

KEEP_SECONDS = 24 * 3600


def dateline(event: Event) -> str:
    with translation.override(event.language):
        return " · ".join(
            filter(None, ("" if event.undated else capfirst(date_format(event.date, "l j F Y")), event.location))
        )


def picture_path(event: Event) -> str:
    """It changes with the picture, so that a new link gets the new one."""
    return f"{reverse('link-preview', args=[event.slug])}?v={_version(event)[:8]}"


def picture(event: Event) -> bytes:
    """A PNG of 1200 by 630 pixels. It is kept in memory, since setting it starts a process."""
    key = f"link-preview-{_version(event)}"
    if (png := cache.get(key)) is None:
        [png] = Document("tournaments/face/link_preview.typ", _texts(event) | {"face": face_data(event)}).pictures(72)
        cache.set(key, png, KEEP_SECONDS)
    return bytes(png)


def _texts(event: Event) -> dict[str, Any]:
    return {"title": event.name, "dateline": dateline(event)}


def _version(event: Event) -> str:
    return digest((_texts(event), event.logo, event.sponsors))
