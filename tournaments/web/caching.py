"""Pages that many screens ask for: answered with 304 or from memory until the event changes."""

import hashlib
import time
import zlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language
from django.views.decorators.http import etag, require_safe

from tournaments.models import Event
from tournaments.permissions import session_actor
from tournaments.web.decorators import View

CACHE_SECONDS = 120
# The cache counts pages, not bytes.
MOST_BYTES_A_PAGE = 250_000
# Tags change by the hour as well, so that browsers pick up an upgraded program.
TAG_SECONDS = 3600


Build = Callable[[], HttpResponseBase]


def digest(state: object) -> str:
    return hashlib.blake2s(repr(state).encode(), digest_size=16).hexdigest()


def conditional(request: HttpRequest, state: object, build: Build, *, private: bool = False) -> HttpResponseBase:
    """Answers 304 if the reader has this version of the page, and otherwise gives the page that `build` makes.

    `state` must change whenever the page would. Unless it is `private`, the page is kept in memory for other readers,
    so it may depend on nothing about its reader but the language.
    """
    if settings.DEBUG:
        return build()  # an edited template must show at once
    page = digest((request.get_host(), request.get_full_path(), get_language()))
    tag = digest((page, state, settings.RUN_ID, time.time() // TAG_SECONDS))

    @etag(lambda _request: tag)
    def view(_request: HttpRequest) -> HttpResponseBase:
        return build() if private else _from_memory(page, tag, build)

    response = view(request)
    if response.status_code in (200, 304):
        response["Cache-Control"] = "private, no-cache" if private else "no-cache"
        del response["Expires"]
    else:
        del response["ETag"]
    return response


def _from_memory(page: str, tag: str, build: Build) -> HttpResponseBase:
    """Keeps the latest version of each page, compressed."""
    kept_tag, packed, content_type = cache.get(page, (None, b"", ""))
    if kept_tag == tag:
        return HttpResponse(zlib.decompress(packed), content_type=content_type)
    response = build()
    if response.status_code == 200 and isinstance(response, HttpResponse):
        packed = zlib.compress(response.content, level=1)
        if len(packed) <= MOST_BYTES_A_PAGE:
            cache.set(page, (tag, packed, response["Content-Type"]), CACHE_SECONDS)
    return response


def event_state(event: Event) -> tuple[object, ...]:
    """A value that differs whenever a public page of the event may."""
    return event.pk, event.uuid, event.restored_at, event.edition, event.standings_revision, event.takes_registrations


def public_event(request: HttpRequest, slug: str) -> tuple[Event, bool]:
    """The event and whether it is open to all. Until it is, only its staff get it, as a preview."""
    event = Event.objects.filter(slug=slug).first()
    if event and event.is_public:
        return event, True
    if event is None or session_actor(request, event) is None:
        raise Http404
    return event, False


def standings_state(event: Event) -> tuple[object, ...]:
    """As `event_state`, for a page of standings.

    Leaves out the changes that still wait to be counted: they do not show in the standings until they are.
    """
    other_changes = event.edition - event.revision
    standings = (event.standings_revision, event.standings_are_current)
    return event.pk, event.uuid, event.restored_at, other_changes, standings


def public_view(view: View, state: Callable[[Event], object] = event_state) -> View:
    """Opens a page to all once the event is public, and keeps it until `state` changes.

    The page must be the same for every reader, without forms or messages. The view gets the event in place of its slug.
    """

    @wraps(view)
    def cached(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        event, is_public = public_event(request, slug)

        def build() -> HttpResponseBase:
            with timezone.override(event.zone):
                return view(request, event, **arguments)

        if is_public:
            return conditional(request, state(event), build)
        preview = build()
        add_never_cache_headers(preview)
        return preview

    return require_safe(cached)
