"""A club's next evening, and who plays in it."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.clubs.members import MOST_TICKS, tick_members, ticks
from tournaments.domain.clubs.next_evening import NextEvening, make_next_evening, propose
from tournaments.forms.clubs.members import TicksForm
from tournaments.forms.events.settings import NewEventForm
from tournaments.models import Event
from tournaments.views.championships.championships import own_championship
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.responses import posted, refusals_on


@organiser_view
def next_in_season(request: OrganiserRequest, pk: int) -> HttpResponse:
    return _next_evening(request, propose(own_championship(request, pk)), request.user.username)


@organiser_view
def next_after_event(request: OrganiserRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(request.user.organisation.events, slug=slug)
    return _next_evening(request, propose(event), request.user.username)


def _next_evening(request: HttpRequest, proposal: NextEvening, by: str) -> HttpResponse:
    form = NewEventForm(proposal.preset, posted(request))
    form.initial.update(name=proposal.name, date=proposal.date)
    if form.is_valid():
        with refusals_on(form):
            chosen = replace(proposal, name=form.cleaned_data["name"], date=form.cleaned_data["date"])
            return redirect("tonight", make_next_evening(chosen, by, form.adapted_preset()).slug)
    return render(request, "tournaments/clubs/next_evening.html", {"form": form, "proposal": proposal})


@staff_view()
def tonight(request: StaffRequest, event: Event) -> HttpResponse:
    form = TicksForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            counts = tick_members(
                event, request.actor.name, form.coming(), form.not_coming(), by_lot=form.cleaned_data["by_lot"]
            )
            messages.success(request, _outcome(*counts))
            if event.overbooked_by:
                places = {"taken": event.places_taken, "capacity": event.capacity}
                messages.warning(request, _("Overbooked: %(taken)s entries, and room for %(capacity)s.") % places)
            return redirect(
                next((page for page in ("tonight", "add-entry") if page in request.POST), "control"), event.slug
            )
    pairs, players = ticks(event)
    entered = [each.key for each in (*pairs, *players) if each.number]
    context = {
        "event": event,
        "form": form,
        "pairs": pairs,
        "players": players,
        "is_cut": len(players) >= MOST_TICKS,
        # After a refusal the page goes on from what it first showed.
        "ticked": set(form.ticked if form.is_bound else entered),
        "was": form.data.get("was", "") if form.is_bound else " ".join(entered),
    }
    return render(request, "tournaments/clubs/tonight.html", context)


def _outcome(added: int, dropped: int) -> str:
    sentences = [
        (added, ngettext("%(count)s entry was added.", "%(count)s entries were added.", added)),
        (dropped, ngettext("%(count)s entry was dropped.", "%(count)s entries were dropped.", dropped)),
    ]
    return " ".join(text % {"count": count} for count, text in sentences if count) or _("Nothing has changed.")
