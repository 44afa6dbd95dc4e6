"""The page on which the organiser sets the rooms, the programme and the gong."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.domain.events.settings import update_event
from tournaments.forms.editing import editing
from tournaments.forms.programme import ProgrammeForm
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on


@staff_view()
def rooms_and_programme(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(ProgrammeForm(event, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.settings())
            messages.success(request, _("The rooms and the programme are saved."))
            return redirect("programme", event.slug)
    return render(request, "tournaments/hall/programme.html", {"event": event, "form": form})
