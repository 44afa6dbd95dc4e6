"""Watching a game: the replay, and a featured table as it is played."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.percentages import percent
from games.replay import Replay
from referee.domain.logs import watching
from referee.domain.logs.logs import find_log
from referee.models import TableLog
from referee.web.lookup import log_or_404, revision_asked
from tournaments.domain.news import Topic
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.caching import conditional, event_state, public_event, public_view
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.live import Listener, stream
from tournaments.web.lookup import find_table
from tournaments.web.paging import asked_number, page_of

GAMES_A_PAGE = 30


def replay_context(request: HttpRequest, replay: Replay, seat: str = "A") -> dict[str, Any]:
    return {
        "replay": replay,
        "moment": replay.moment(asked_number(request, "move") or 0),
        "moments": [moment.as_json() for moment in replay.moments],
        "percentages": [each and [percent(chance) for chance in each] for each in replay.chances],
        "viewer": _viewer(request, replay.rules.letters, seat),
    }


def _viewer(request: HttpRequest, seats: tuple[str, ...], default: str = "A") -> str:
    return next((seat for seat in seats if seat == request.GET.get("seat")), default)


@staff_view(*ALL_STAFF)
@require_safe
def table_replay(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    log = log_or_404(find_table(event, round_number, number))
    revision = revision_asked(request, log)
    context = {"event": event, "table": log.table, "log": log, "revision": revision}
    context |= replay_context(request, watching.replay_of(log, revision))
    return render(request, "referee/logs/staff_replay.html", context)


@require_safe
def public_replay(request: HttpRequest, slug: str, round_number: int, number: int) -> HttpResponseBase:
    """Recorded moves leave the event's edition alone, so this page also goes by its own log's revision."""
    event, _is_public = public_event(request, slug)
    revisions = TableLog.objects.filter(event=event, table__round__number=round_number, table__number=number)
    state = (event_state(event), revisions.values_list("revision", flat=True).first())

    def build() -> HttpResponse:
        tables = watching.public_tables(event).select_related("round__stage")
        table = get_object_or_404(tables, round__number=round_number, number=number)
        table.round.event = event
        table.load_reports()
        log = find_log(table)
        context: dict[str, Any] = {"event": event, "table": table}
        context["has_replay"] = bool(log) and watching.may_replay(table)
        # A page that follows the game asks with `live`, and keeps its board when the game is over.
        if log and context["has_replay"] and "live" not in request.GET:
            context |= replay_context(request, watching.replay_of(log))
            return render(request, "referee/logs/public_replay.html", context)
        context |= {"glance": watching.glance(table, log), "viewer": _viewer(request, table.rules.letters)}
        return render(request, "referee/logs/live.html", context)

    try:
        return conditional(request, state, build)
    except Http404:
        # A page that is open keeps asking, and would ignore a 404. What it gets instead asks no more.
        status = 200 if "HX-Request" in request.headers else 404
        return render(request, "referee/logs/not_shown.html", {"event": event}, status=status)


@require_safe
def game_stream(request: HttpRequest, slug: str, round_number: int, number: int) -> HttpResponse:
    event, _is_public = public_event(request, slug)
    table = get_object_or_404(watching.public_tables(event), round__number=round_number, number=number)
    topics = (Topic.LOG.of(table.pk), Topic.TABLE.of(table.pk), Topic.TEAMS.of(event.pk))
    return stream(request, Listener(event, *topics, minutes=10))


@public_view
def public_games(request: HttpRequest, event: Event) -> HttpResponse:
    tables = watching.public_tables(event).with_details().prefetch_related("round__event")
    listed = tables.order_by("has_result", "-round__number", "-featured", "number")
    page = page_of(request, listed, GAMES_A_PAGE)
    return render(request, "referee/logs/games.html", {"event": event, "page": page})
