"""Downloading and uploading one event, and bringing back a version that was replaced."""

from pathlib import Path
from typing import IO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain.errors import Conflict
from tournaments.forms.events.transfer import EventFileForm
from tournaments.models import Event, Organisation
from tournaments.transfer import kept
from tournaments.transfer.comparison import Comparison
from tournaments.transfer.event_file import compare_file, upload_event
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.events import event_file_response, find_version
from tournaments.web.responses import posted, refusals_on

CHANGES_SHOWN = 8


@staff_view()
def download(request: StaffRequest, event: Event) -> FileResponse:
    return event_file_response(event)


@organiser_view
def upload(request: OrganiserRequest) -> HttpResponse:
    organisation, by = request.user.organisation, request.user.username
    if key := request.POST.get("held"):
        path = kept.held_upload(organisation.pk, key)
        response = _replace_if_compared(request, organisation, by, path)
        if response.status_code == 302:
            path.unlink(missing_ok=True)
        return response

    form = EventFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            if comparison := compare_file(organisation, file):
                return _ask(request, comparison, kept.hold_upload(organisation.pk, file))
            return _load(request, organisation, by, file)
    return render(request, "tournaments/events/upload_event.html", {"form": form})


@staff_view()
def versions(request: StaffRequest, event: Event) -> HttpResponse:
    context = {"event": event, "versions": kept.replaced_versions(event)}
    return render(request, "tournaments/events/versions.html", context)


@staff_view()
def bring_back(request: StaffRequest, event: Event, version: str) -> HttpResponse:
    return _replace_if_compared(request, event.organisation, request.actor.name, find_version(event, version).path)


def _replace_if_compared(request: HttpRequest, organisation: Organisation, by: str, path: Path) -> HttpResponse:
    """Replaces the event if it is still as the comparison showed it, and otherwise shows the comparison."""
    with path.open("rb") as file:
        if state := request.POST.get("state"):
            try:
                return _load(request, organisation, by, file, state)
            except Conflict as refusal:
                if refusal.code != "changed":
                    raise
                messages.warning(request, str(refusal))
        comparison = compare_file(organisation, file)
    return _ask(request, comparison, request.POST.get("held", "")) if comparison else redirect("event-upload")


def _ask(request: HttpRequest, comparison: Comparison, held: str) -> HttpResponse:
    context = {"comparison": comparison, "held": held, "lost": comparison.lost_changes[:CHANGES_SHOWN]}
    with timezone.override(comparison.event.zone):
        return render(request, "tournaments/events/compare_file.html", context)


def _load(
    request: HttpRequest, organisation: Organisation, by: str, file: IO[bytes], state: str | None = None
) -> HttpResponse:
    notes: list[str] = []
    event = upload_event(organisation, by, file, replace=state is not None, state=state, tell=notes.append)
    replaced = _("The event has been replaced. The version that was here is under Settings, Replaced versions.")
    messages.success(request, replaced if state else _("The event has been uploaded."))
    for note in notes:
        messages.warning(request, note)
    return redirect("control", event.slug)
