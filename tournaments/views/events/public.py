"""An event's public front page and its rule sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import describe_preset, rule_sheet
from games.language import language
from tournaments.domain.events.sanctions import sanction_in_words
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Table
from tournaments.ranking import BYES, TIE_BREAKS
from tournaments.views.standings.lines import lines, winners
from tournaments.web.caching import public_view

LEADERS_SHOWN = 5


@public_view
def overview(request: HttpRequest, event: Event) -> HttpResponse:
    current = event.current_round
    context: dict[str, object] = {
        "event": event,
        "round": current,
        "planned": planned_rounds(event),
        "entries": event.entries.filter(withdrawn_at=None).count(),
        "announcements": event.announcements.all()[:3],
        "championships": event.championships.filter(public=True),
        "has_games": _shows_games(event),
    }
    if current or event.results_only:
        ranking = Visibility(event).ranking()
        leaders = [row for row in ranking.rows[:LEADERS_SHOWN] if row.played or row.wins]
        context["leaders"] = lines(event, leaders, final_places(event, ranking))
        context["winners"] = winners(event, ranking)
    return render(request, "tournaments/events/public_overview.html", context)


def _shows_games(event: Event) -> bool:
    logged = Visibility(event).tables(Table.objects.filter(round__event=event).exclude(verification=""))
    return (logged if event.public_replays else logged.filter(featured=True)).exists()


@public_view
def rules(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "game": describe_preset(event.rules_preset, language()),
        "sections": rule_sheet(event.rules, language()),
        "sanctions": [sanction_in_words(step) for step in event.sanctions],
        "scheme": event.scheme,
        "has_free_rounds": event.neutral_byes and any(stage.has_groups for stage in event.stages.all()),
        "bye": BYES[event.scheme.bye],
        "tie_breaks": [TIE_BREAKS[name] for name in event.tie_breaks],
    }
    return render(request, "tournaments/events/public_rules.html", context)
