"""An event's file as a download, for the page and the API alike."""

import tempfile

from django.http import FileResponse

from tournaments.models import Event
from tournaments.transfer.event_file import SUFFIX, download_event


def event_file_response(event: Event) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    download_event(event, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=event.slug + SUFFIX, content_type="application/zip")
