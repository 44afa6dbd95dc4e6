"""Downloading and uploading one event."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.events.transfer import EventFileForm
from tournaments.models import Event
from tournaments.transfer.event_file import upload_event
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.events import event_file_response
from tournaments.web.responses import posted, refusals_on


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
    return render(request, "tournaments/events/upload_event.html", {"form": form})
