"""The staff's page for messages to the hall."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tournaments.domain.hall.announcements import announce, remove_announcement
from tournaments.forms.hall import AnnouncementForm
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on


@staff_view(*ALL_STAFF)
def announcements(request: StaffRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            announce(event, request.actor.name, form.cleaned_data["text"])
            return redirect("announcements", event.slug)
    return render(request, "tournaments/hall/announcements.html", {"event": event, "form": form})


@staff_view(*ALL_STAFF)
@require_POST
def remove(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    if announcement := event.announcements.filter(pk=pk).first():
        remove_announcement(announcement, request.actor.name)
    return redirect("announcements", event.slug)
