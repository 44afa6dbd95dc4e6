"""A result as a file, for pages and the API alike."""

from base64 import b64encode

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from tournaments.domain.sharing import documents
from tournaments.domain.sharing.articles import Shared
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.text import chat_text
from tournaments.web.caching import conditional, event_state

SHARED_KINDS = {
    "png": "image/png",
    "pdf": "application/pdf",
    "html": "text/html; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
}
PNG_START = b"\x89PNG"
# The web page carries its own styles and images, and may load or run nothing.
WEB_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def shared_file(request: HttpRequest, shared: Shared, kind: str, page: int, *, private: bool) -> HttpResponseBase:
    """Answers 304 while the result is the same, and 404 while it is held. `page` says which picture."""
    if shared.is_held or kind not in SHARED_KINDS:
        raise Http404

    def build() -> HttpResponse:
        return HttpResponse(_content(shared, kind, page), content_type=SHARED_KINDS[kind])

    response = conditional(request, (_state(shared), shared.staff), build, private=private)
    name = f"{shared.file_name}_{page}" if kind == "png" and page > 1 else shared.file_name
    response["Content-Disposition"] = content_disposition_header(False, f"{name}.{kind}") or ""
    if kind == "html":
        response["Content-Security-Policy"] = WEB_PAGE_POLICY
    return response


def _state(shared: Shared) -> object:
    if isinstance(shared, SharedEvent):
        return event_state(shared.event)
    championship, standings = shared.championship, shared.standings
    # An event's edition rises when one of its players is renamed or erased.
    editions = [event_state(event) for event in standings.events]
    return championship.pk, championship.revision, championship.counted_state, standings.current, editions


def _content(shared: Shared, kind: str, page: int) -> bytes | str:
    result = shared.result
    if kind == "txt":
        return f"{chat_text(result)}\n"
    if kind == "html":
        return _web_page(shared)
    if kind == "pdf":
        return documents.pdf(result, shared.face)
    if page > len(documents.picture_ranges(result)):
        raise Http404
    return documents.picture(result, shared.face, page)


def _web_page(shared: Shared) -> str:
    sponsors = [(sponsor, _inline(sponsor.image)) for sponsor in shared.face.sponsors]
    context = {"result": shared.result, "logo": _inline(shared.face.logo), "sponsors": sponsors}
    return render_to_string("tournaments/sharing/web_page.html", context)


def _inline(image: bytes | None) -> str:
    """A PNG or a JPEG as an address that holds it."""
    if image is None:
        return ""
    return f"data:image/{'png' if image.startswith(PNG_START) else 'jpeg'};base64,{b64encode(image).decode()}"
