"""The public page with a round's tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.models import Event
from tournaments.views.rounds.seating_plan import seating_plan
from tournaments.web.caching import public_view
from tournaments.web.lookup import find_round


@public_view
def tables(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    """Without a number it follows the current round."""
    round_ = event.current_round if number is None else find_round(event, number)
    context = seating_plan(request, round_) if round_ else {"event": event}
    context["rounds"] = event.rounds.filter(published_at__isnull=False)
    return render(request, "tournaments/rounds/public_tables.html", context)
