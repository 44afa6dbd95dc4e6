"""Turns away a request that is too large, or holds a character that PostgreSQL cannot, before any view reads it."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DataError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.engine.decoding import MAX_BYTES as LOG_BYTES
from keezen_site.web.errors import refuse
from tournaments.entry_lists import MAX_BYTES as LIST_BYTES

MEGABYTE = 1_000_000
FILE_BYTES = max(LOG_BYTES, LIST_BYTES)
EVENT_FILE_BYTES = 200 * MEGABYTE
# Room for the rest of the form; a file that is just too large is then refused by its reader.
ENVELOPE_BYTES = MEGABYTE
MOST_DISCARDED = 1000 * MEGABYTE


class Screening(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        declared = request.META.get("CONTENT_LENGTH") or ""
        if not declared and "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would take such a body for an empty one.
            return refuse(request, 411, _("The request must state its Content-Length."))
        if declared.isdecimal() and int(declared) > (most := body_limit(request)) + ENVELOPE_BYTES:
            reason = _("This is too large: the limit is %(most)s MB.") % {"most": most // MEGABYTE}
            return TooLarge(request, refuse(request, 413, reason))
        if "\0" in request.path or has_nul(request.GET) or has_nul(request.POST):
            return refuse_nul(request)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A NUL that came in another way, such as in JSON or in the name of a file."""
        if isinstance(exception, DataError) and any(sign in str(exception) for sign in ("NUL (0x00)", r"\u0000")):
            return refuse_nul(request)
        return None


def body_limit(request: HttpRequest) -> int:
    if request.resolver_match and "event-upload" in request.resolver_match.view_name:
        return EVENT_FILE_BYTES
    return FILE_BYTES if request.content_type == "multipart/form-data" else settings.TEXT_BYTES


def has_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))


def refuse_nul(request: HttpRequest) -> HttpResponse:
    return refuse(request, 400, _("The text holds an invisible NUL character. Type it again instead of pasting it."))


class TooLarge(HttpResponse):
    """Is sent at once, and then lets the sender finish: many would report a broken connection and not read it."""

    def __init__(self, request: HttpRequest, refusal: HttpResponse) -> None:
        super().__init__(refusal.content, status=refusal.status_code, headers=refusal.headers)
        self.unread = request

    def close(self) -> None:
        with suppress(OSError):
            for _part in range(MOST_DISCARDED // MEGABYTE):
                if not self.unread.read(MEGABYTE):
                    break
        super().close()
