"""The page “Luck or skill?” for a team, the public and staff, and the replay of one's own game."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from referee.domain.logs import watching
from referee.domain.reviews.story import review_of, story_of
from referee.models import TableLog
from referee.views.logs.replays import replay_context
from referee.web.lookup import find_own_game, find_players_game, log_or_404
from tournaments.domain.errors import Conflict
from tournaments.models import Entry, Event
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall.team_page import team_view
from tournaments.web.caching import conditional, event_state, public_event
from tournaments.web.decorators import StaffRequest, View, staff_view
from tournaments.web.lookup import find_table


def _context(log: TableLog, replay_page: str, top: int | None = None) -> dict[str, Any]:
    state, figures = review_of(log)
    told = {"state": state, "figures": figures, "story": story_of(log, figures, top)}
    return {"event": log.event, "table": log.table, "replay_page": replay_page, **told}


def _own_side(entry: Entry, log: TableLog) -> int:
    return next(index for index, side in enumerate(log.table.sides) if entry in side.entries)


def _reloads_once_gone(view: View) -> View:
    """A page that waits for its review would ignore a 404, and turn blank at a refusal. Loaded again, it shows them."""

    @wraps(view)
    def polled(request: HttpRequest, *found: Any, **numbers: Any) -> HttpResponseBase:
        try:
            return view(request, *found, **numbers)
        except (Http404, Conflict):
            if "HX-Request" in request.headers:
                return HttpResponseClientRefresh()
            raise

    return polled


@require_safe
@team_view
@_reloads_once_gone
def team_review(request: HttpRequest, entry: Entry, round_number: int, number: int) -> HttpResponse:
    log = find_own_game(entry, round_number, number)
    replay_page = reverse("team-replay", args=[entry.code, round_number, number])
    context = _context(log, replay_page, _own_side(entry, log))
    return render(request, "referee/reviews/team_review.html", context | {"entry": entry})


@require_safe
@team_view
def team_replay(request: HttpRequest, entry: Entry, round_number: int, number: int) -> HttpResponse:
    log = find_own_game(entry, round_number, number)
    context = {"event": entry.event, "entry": entry, "table": log.table}
    context |= replay_context(request, watching.replay_of(log), log.rules.sides[_own_side(entry, log)][0])
    return render(request, "referee/reviews/team_replay.html", context)


@require_safe
@never_cache
def players_replay(request: HttpRequest, secret: str, **game: Any) -> HttpResponse:
    log = find_players_game(request, secret, **game)
    context = {"played_in": log.event, "table": log.table, "secret": secret}
    context |= replay_context(request, watching.replay_of(log))
    return render(request, "referee/reviews/players_replay.html", context)


@require_safe
def public_review(request: HttpRequest, slug: str, round_number: int, number: int) -> HttpResponseBase:
    """Who may see it is asked before the cache is: a tag would tell that a secret game's review has changed."""
    event, _is_public = public_event(request, slug)
    try:
        log = log_or_404(find_table(event, round_number, number))
        if not watching.may_replay(log.table):
            raise Http404
    except Http404:
        gone = render(request, "referee/logs/not_shown.html", {"event": event}, status=404)
        gone["HX-Refresh"] = "true"
        return gone

    def build() -> HttpResponse:
        context = _context(log, reverse("public-replay", args=[slug, round_number, number]))
        return render(request, "referee/reviews/public_review.html", context)

    return conditional(request, (event_state(event), log.revision, log.review_owed), build)


@staff_view(*ALL_STAFF)
@require_safe
@_reloads_once_gone
def staff_review(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    log = log_or_404(find_table(event, round_number, number))
    context = _context(log, reverse("table-replay", args=[event.slug, round_number, number]))
    return render(request, "referee/reviews/staff_review.html", context)
