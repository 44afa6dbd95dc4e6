"""An event's public pages, apart from the standings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import describe_preset, rule_sheet
from games.forms import language
from tournaments.domain.entries.names import directory
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.domain.standings.read import stored_ranking
from tournaments.models import Event, Table
from tournaments.ranking import BYES, TIE_BREAKS
from tournaments.views.rounds.seating_plan import seating_plan
from tournaments.views.standings.lines import lines
from tournaments.web.caching import public_view
from tournaments.web.lookup import find_entry, find_round
from tournaments.web.paging import page_of, search_text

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
    if current and not event.standings_held:
        ranking = stored_ranking(event)
        leaders = [row for row in ranking.rows[:LEADERS_SHOWN] if row.played or row.wins]
        context["leaders"] = lines(event, leaders, ranking.after_round)
    return render(request, "tournaments/public/overview.html", context)


def _shows_games(event: Event) -> bool:
    logged = Table.objects.filter(round__event=event).exclude(verification="")
    return (logged if event.public_replays else logged.filter(featured=True)).exists()


@public_view
def tables(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    """Without a number it follows the current round."""
    round_ = event.current_round if number is None else find_round(event, number)
    context = seating_plan(request, round_) if round_ else {"event": event}
    context["rounds"] = event.rounds.filter(published_at__isnull=False)
    return render(request, "tournaments/public/tables.html", context)


@public_view
def entries(request: HttpRequest, event: Event) -> HttpResponse:
    search = search_text(request)
    page = page_of(request, [listing for listing in directory(event).values() if not search or listing.matches(search)])
    return render(request, "tournaments/public/entries.html", {"event": event, "page": page, "search": search})


@public_view
def entry_page(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    ranking = stored_ranking(event)
    scores = ranking.rounds_of(number)
    listings = directory(event, [other for score in scores for other in (*score.opponents, score.partner) if other])
    logged = Table.objects.judged().filter(placements__entry=entry)
    statuses = dict(logged.values_list("round__number", "verification"))
    row = None if event.standings_held else ranking.by_entry.get(number)
    context: dict[str, object] = {
        "event": event,
        "entry": entry,
        "row": row if ranking.after_round else None,
        "games": [
            {
                "score": score,
                "partner": listings.get(score.partner or 0),
                "opponents": [listings[other] for other in score.opponents if other in listings],
                "verification": statuses.get(score.round, ""),
            }
            for score in scores
        ],
    }
    if row:
        context |= {
            "tie_breaks": [(name, TIE_BREAKS[name], figure) for name, figure in row.tie_breaks.items()],
            "behind_on": TIE_BREAKS.get(row.behind_on),
            "ahead_on": TIE_BREAKS.get(row.ahead_on),
        }
    return render(request, "tournaments/public/entry.html", context)


@public_view
def rules(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "game": describe_preset(event.rules_preset, language()),
        "sections": rule_sheet(event.rules, language()),
        "scheme": event.scheme,
        "bye": BYES[event.scheme.bye],
        "tie_breaks": [TIE_BREAKS[name] for name in event.tie_breaks],
    }
    return render(request, "tournaments/public/rules.html", context)
