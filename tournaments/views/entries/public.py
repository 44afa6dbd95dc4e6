"""The public list of entries, and one entry's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Table
from tournaments.ranking import TIE_BREAKS
from tournaments.web.caching import public_view
from tournaments.web.lookup import find_entry
from tournaments.web.paging import page_of, search_text


@public_view
def entries(request: HttpRequest, event: Event) -> HttpResponse:
    search = search_text(request)
    page = page_of(
        request, [listing for listing in entry_names(event).values() if not search or listing.matches(search)]
    )
    return render(request, "tournaments/entries/public_entries.html", {"event": event, "page": page, "search": search})


@public_view
def entry_page(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    visibility = Visibility(event)
    ranking = visibility.ranking()
    scores = visibility.scores(stored_ranking(event).rounds_of(number))
    listings = entry_names(event, [other for score in scores for other in (*score.opponents, score.partner) if other])
    logged = visibility.tables(Table.objects.judged().filter(placements__entry=entry))
    tables = {table.round.number: table for table in logged.select_related("round__event").prefetch_related("reports")}
    row = ranking.by_entry.get(number)
    context: dict[str, object] = {
        "event": event,
        "entry": entry,
        "held": visibility.is_held,
        "row": row if ranking.after_round or event.results_only else None,
        "games": [
            {
                "score": score,
                "partner": listings.get(score.partner or 0),
                "opponents": [listings[other] for other in score.opponents if other in listings],
                "logged_table": tables.get(score.round),
            }
            for score in scores
        ],
    }
    if row:
        context |= {
            "prize_note": final_places(event, ranking).explanation(row),
            "tie_breaks": [(name, TIE_BREAKS[name], figure) for name, figure in row.tie_breaks.items()],
            "behind_on": TIE_BREAKS.get(row.behind_on),
            "ahead_on": TIE_BREAKS.get(row.ahead_on),
        }
    return render(request, "tournaments/entries/public_entry.html", context)
