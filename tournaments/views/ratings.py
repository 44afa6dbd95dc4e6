"""The organiser's list of ratings, and seeding an event by them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.domain.events.settings import update_event
from tournaments.domain.ratings.compute import ratings_are_current
from tournaments.domain.ratings.read import rating_list, shows_example
from tournaments.domain.ratings.seeding import seeded_entries, uses_seeds
from tournaments.domain.rounds.staleness import is_stale
from tournaments.forms.editing import editing
from tournaments.forms.ratings import SeedingForm
from tournaments.models import Event
from tournaments.ranking.ratings import GAMES_FOR_A_RANK
from tournaments.web.careers import is_about_example
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.paging import page_of
from tournaments.web.responses import posted, refusals_on


@organiser_view
def ratings(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    simulated = is_about_example(request, organisation)
    context = {
        "page": page_of(request, rating_list(organisation.pk, simulated)),
        "simulated": simulated,
        "has_example": shows_example(organisation, asked=True),
        "current": ratings_are_current(organisation),
        "enough": GAMES_FOR_A_RANK,
    }
    return render(request, "tournaments/ratings/ratings.html", context)


@staff_view()
def seeding(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(SeedingForm(posted(request), initial={"seed_by_rating": event.seed_by_rating}))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.cleaned_data)
            messages.success(request, _("The settings have been saved."))
            return redirect("seeding", event.slug)
    entries = seeded_entries(event)
    context = {
        "event": event,
        "form": form,
        "page": page_of(request, entries),
        "has_ratings": any(each.rating for each in entries),
        "uses_seeds": uses_seeds(event),
        "current": ratings_are_current(event.organisation),
        "has_stale_draft": any(map(is_stale, event.rounds.filter(number=1))),
    }
    return render(request, "tournaments/ratings/seeding.html", context)
