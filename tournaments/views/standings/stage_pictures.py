"""The public pages with a stage's bracket or cross tables."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.domain.standings.cross_tables import has_cross_table
from tournaments.models import Event
from tournaments.web.caching import public_view


@public_view
def bracket(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number)
    if not stage.is_knock_out:
        raise Http404
    return render(request, "tournaments/standings/bracket.html", {"event": event, "stage": stage})


@public_view
def cross_table(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number)
    if not has_cross_table(event, stage):
        raise Http404
    return render(request, "tournaments/standings/cross_table.html", {"event": event, "stage": stage})
