"""Downloading and uploading one event."""

import tempfile

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Event
from tournaments.transfer.event_file import SUFFIX, download_event, upload_event
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, posted, refusals_on, staff_view


class EventFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The event's file"))
    replace = forms.BooleanField(
        label=gettext_lazy("If this event is already here, replace it"),
        help_text=gettext_lazy(
            "Whatever was changed here since the download goes, but a copy is kept in the data folder."
        ),
        required=False,
    )


def event_file_response(event: Event) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    download_event(event, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=event.slug + SUFFIX, content_type="application/zip")


@staff_view()
def download(request: StaffRequest, event: Event) -> FileResponse:
    return event_file_response(event)


@organiser_view
def upload(request: OrganiserRequest) -> HttpResponse:
    form = EventFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            event = upload_event(request.user.organisation, request.user.username, **form.cleaned_data)
            messages.success(request, _("The event has been uploaded."))
            return redirect("control", event.slug)
    return render(request, "tournaments/upload_event.html", {"form": form})
