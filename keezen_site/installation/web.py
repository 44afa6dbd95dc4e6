"""What the operator's pages and API share."""

from functools import wraps
from typing import Any

from django.http import FileResponse, Http404
from django.http.response import HttpResponseBase
from django.urls import reverse

from keezen_site.backup import archive
from keezen_site.backup.listing import Kept, find_copy
from tournaments.domain.errors import REFUSALS
from tournaments.web.decorators import OrganiserRequest, View, organiser_view
from tournaments.web.responses import show_refusal


def operator_view(view: View) -> View:
    """Lets in a signed-in operator. For any other organiser the page does not exist."""

    @wraps(view)
    def guarded(request: OrganiserRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_operator:
            raise Http404
        try:
            return view(request, **arguments)
        except REFUSALS as refusal:
            return show_refusal(request, refusal, reverse("installation"))

    return organiser_view(guarded)


def backup_response() -> FileResponse:
    name = f"{archive.file_stem()}.zip"
    return FileResponse(archive.temporary_backup(), as_attachment=True, filename=name, content_type="application/zip")


def snapshot_or_404(name: str) -> Kept:
    if found := find_copy(name):
        return found
    raise Http404
