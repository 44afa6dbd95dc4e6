"""An event's files, for the page and the API alike."""

import tempfile

from django.http import FileResponse, Http404
from django.utils import timezone

from tournaments.models import Event
from tournaments.transfer.event_file import download_event
from tournaments.transfer.kept import SUFFIX, Version, replaced_versions


def event_file_response(event: Event) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    download_event(event, file)
    file.seek(0)
    name = f"{event.slug}-{timezone.localtime(timezone=event.zone):%Y-%m-%d-%H%M%S}-v{event.edition}{SUFFIX}"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


def find_version(event: Event, version: str) -> Version:
    for each in replaced_versions(event):
        if each.id == version:
            return each
    raise Http404
