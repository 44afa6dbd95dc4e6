"""Turns away a request that is too large or cut off, or holds a character that PostgreSQL cannot, before any view."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.db import DataError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.engine.decoding import MAX_BYTES as LOG_BYTES
from keezen_site.web.errors import refuse
from tournaments.entry_lists import MAX_BYTES as LIST_BYTES

MEGABYTE = 1_000_000
FILE_BYTES = max(LOG_BYTES, LIST_BYTES)
EVENT_FILE_BYTES = 200 * MEGABYTE
BACKUP_BYTES = 2_000 * MEGABYTE
TICKET_SECONDS = 24 * 3600
# Room for the rest of the form; a file that is just too large is then refused by its reader.
ENVELOPE_BYTES = MEGABYTE
# The key in META under which the server says why it could not read the whole body.
UNREAD = "keezen.unread"


class Screening(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not request.META.get("CONTENT_LENGTH") and "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would take such a body for an empty one.
            return refuse(request, 411, _("The request must state its Content-Length."))
        if is_too_large(request.META):
            most = body_limit(request.META) // MEGABYTE
            return refuse(request, 413, _("This is too large: the limit is %(most)s MB.") % {"most": most})
        if isinstance(problem := request.META.get(UNREAD), TimeoutError | ConnectionError):
            reason = _("The connection broke off before everything had arrived. Nothing was saved. Please try again.")
            return refuse(request, 408 if isinstance(problem, TimeoutError) else 400, reason)
        if problem:
            raise problem
        if "\0" in request.path or has_nul(request.GET) or has_nul(request.POST):
            return refuse_nul(request)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A NUL that came in another way, such as in JSON or in the name of a file."""
        if isinstance(exception, DataError) and any(sign in str(exception) for sign in ("NUL (0x00)", r"\u0000")):
            return refuse_nul(request)
        return None


def body_limit(environ: Mapping[str, Any]) -> int:
    with suppress(Resolver404):
        name = resolve(environ["PATH_INFO"]).view_name
        if "backup-upload" in name:
            return BACKUP_BYTES if _has_ticket(environ) else EVENT_FILE_BYTES
        if "event-upload" in name:
            return EVENT_FILE_BYTES
    is_file = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data")
    return FILE_BYTES if is_file else settings.TEXT_BYTES


def upload_ticket() -> str:
    """Lifts the limit for a backup. A body is stored before its sender is known, so a stranger's must stay small."""
    return TimestampSigner(salt=__name__).sign("backup")


def _has_ticket(environ: Mapping[str, Any]) -> bool:
    with suppress(BadSignature):
        ticket = dict(parse_qsl(environ.get("QUERY_STRING", ""))).get("ticket", "")
        return bool(TimestampSigner(salt=__name__).unsign(ticket, TICKET_SECONDS))
    return False


def is_too_large(environ: Mapping[str, Any]) -> bool:
    declared = environ.get("CONTENT_LENGTH") or ""
    excess = int(declared) - ENVELOPE_BYTES if declared.isdecimal() else 0
    return excess > 0 and excess > body_limit(environ)


def has_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))


def refuse_nul(request: HttpRequest) -> HttpResponse:
    return refuse(request, 400, _("The text holds an invisible NUL character. Type it again instead of pasting it."))
