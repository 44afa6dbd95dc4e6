"""What the operator's pages and API share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import IO, Any

from django.http import FileResponse, Http404
from django.http.response import HttpResponseBase
from django.urls import reverse

from keezen_site.backup import archive
from keezen_site.backup.listing import Kept, find_copy
from tournaments.domain.errors import REFUSALS
from tournaments.transfer import kept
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


@contextmanager
def holding(file: IO[bytes], *, keep: bool = False) -> Iterator[tuple[str, Path]]:
    """Stores an upload, and gives its key and its path. With `keep` it stays, unless the block fails."""
    key = kept.hold_upload(kept.WHOLE_INSTALLATION, file)
    path, stays = kept.held_upload(kept.WHOLE_INSTALLATION, key), False
    try:
        yield key, path
        stays = keep
    finally:
        if not stays:
            path.unlink(missing_ok=True)
