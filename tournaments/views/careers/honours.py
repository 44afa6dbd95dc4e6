"""The roll of honour, for the organiser and for the public."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.careers.honours import honours_of
from tournaments.domain.careers.roll import public_state, roll_of, update_roll
from tournaments.domain.championships.championships import update_championship
from tournaments.domain.championships.compute import counts, events_of
from tournaments.domain.ratings.read import rating_list, shows_example
from tournaments.formatting import short_list
from tournaments.forms.careers import RollForm
from tournaments.forms.editing import editing
from tournaments.models import RollOfHonour
from tournaments.ranking.ratings import GAMES_FOR_A_RANK
from tournaments.views.championships.championships import own_championship
from tournaments.web.caching import conditional
from tournaments.web.careers import find_public_roll, is_about_example
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.paging import page_of
from tournaments.web.responses import go_back, posted, refusals_on

EVENTS_A_PAGE = 30


def _context(request: HttpRequest, roll: RollOfHonour, *, public: bool) -> dict[str, Any]:
    found = honours_of(roll.organisation, is_about_example(request, roll.organisation), public=public)
    page = page_of(request, found.events, EVENTS_A_PAGE)
    return {"roll": roll, "honours": found, "simulated": found.simulated, "page": page, "public": public}


@organiser_view
def honours(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    roll = roll_of(organisation)
    form = editing(RollForm(posted(request), initial={"name": roll.name, "public": roll.public}))
    if form.is_valid():
        with refusals_on(form):
            update_roll(organisation, **form.cleaned_data)
            messages.success(request, _("The settings have been saved."))
            return redirect("honours")
    context = {"form": form, "has_example": shows_example(organisation, asked=True)}
    return render(request, "tournaments/careers/honours.html", context | _context(request, roll, public=False))


@organiser_view
@require_POST
def end_season(request: OrganiserRequest, pk: int) -> HttpResponse:
    season = own_championship(request, pk)
    update_championship(season, is_over=request.POST.get("over") == "yes")
    if not season.is_over:
        messages.success(request, _("The season goes on."))
    elif waiting := [event for event in events_of(season) if not counts(event, public=True)]:
        message = _("The winners go on the roll of honour once these are finished and not held: %(events)s.")
        messages.warning(request, message % {"events": short_list(waiting)})
    else:
        messages.success(request, _("The winners are on the roll of honour."))
    return go_back(request, reverse("honours"))


@require_safe
def public_honours(request: HttpRequest, roll: str) -> HttpResponseBase:
    found = find_public_roll(roll)

    def build() -> HttpResponse:
        context = _context(request, found, public=True)
        lines = rating_list(found.organisation_id, context["simulated"], public=True)
        context |= {"lines": lines, "enough": GAMES_FOR_A_RANK}
        return render(request, "tournaments/careers/public_honours.html", context)

    return conditional(request, public_state(found.organisation), build)
