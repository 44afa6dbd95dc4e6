"""The standings as pages and downloads, for the public and for staff."""

from functools import partial
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from tournaments.domain.entries.names import entry_names
from tournaments.domain.hall.prize_giving import Award, awards
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.standings.categories import category_rankings, file_stem
from tournaments.domain.standings.export import standings_sheet
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.notes import standings_notes
from tournaments.domain.standings.read import Ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.ranking import TIE_BREAKS, Row
from tournaments.views.standings.lines import MOST_ROUND_COLUMNS, lines, winners
from tournaments.web.caching import public_event, public_view, standings_state
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import asked_number, page_of, search_text
from tournaments.web.sharing import SHARED_KINDS, shared_file
from tournaments.web.spreadsheets import spreadsheet_response


def _category(request: HttpRequest, event: Event) -> str:
    """The key of the category that the address asks for, if the event has it."""
    key = request.GET.get("category", "")
    return key if key in event.categories else ""


def _chosen(request: HttpRequest, visibility: Visibility) -> tuple[Ranking, int | None, list[Row]]:
    """The ranking that the address asks for, the stage that it is narrowed to, and its rows or a category's."""
    ranking = visibility.ranking(asked_number(request, "after"))
    stage = asked_number(request, "stage")
    stage, rows = (stage, ranking.stages[stage].rows) if stage in ranking.stages else (None, ranking.rows)
    if category := _category(request, visibility.event):
        rows = category_rankings(visibility.event, rows)[category]
    return ranking, stage, rows


def standings_context(request: HttpRequest, visibility: Visibility) -> dict[str, Any]:
    event = visibility.event
    if visibility.is_held:
        return {"event": event, "held": True}
    ranking, stage_number, rows = _chosen(request, visibility)
    stages = list(event.stages.all())
    search = search_text(request)
    shown_stage = stage_number or (1 if len(ranking.stages) == 1 else None)
    category = event.categories.get(_category(request, event))
    groups = ranking.stages[shown_stage].groups if shown_stage and not (search or category) else {}
    places = final_places(event, ranking, rows, "" if stage_number else _category(request, event))
    if search:
        listings = entry_names(event)
        rows = [row for row in rows if row.entry in listings and listings[row.entry].matches(search)]
    group_of = {row.entry: name for name, members in groups.items() for row in members}
    page = page_of(request, [row for members in groups.values() for row in members] or rows)
    tables = [
        (
            name,
            lines(
                event,
                list(members),
                final_places(event, ranking, groups[name]) if name else places,
            ),
        )
        for name, members in groupby(page, lambda row: group_of.get(row.entry, ""))
    ]
    is_latest = asked_number(request, "after") is None
    is_at_the_top = is_latest and page.number == 1 and not (stage_number or search)
    return {
        "event": event,
        "after_round": ranking.after_round,
        "is_latest": is_latest,
        "played": list(event.rounds.filter(published_at__isnull=False).values_list("number", flat=True)),
        "stages": [stage for stage in stages if stage.number in ranking.stages],
        "stage_number": stage_number,
        "is_combined": shown_stage is None and bool(ranking.stages),
        "search": search,
        "page": page,
        "tables": tables,
        "notes": standings_notes(event, shown_stage or 1, None if groups else places),
        "round_numbers": [score.round for score in rows[0].rounds[-MOST_ROUND_COLUMNS:]] if rows else [],
        "tie_breaks": [TIE_BREAKS[name] for name in event.tie_breaks],
        "winners": winners(event, ranking) if is_at_the_top and not category else [],
        "category": category,
        "prizes": _prizes(event, _category(request, event)) if is_at_the_top else [],
    }


def _prizes(event: Event, category: str) -> list[Award]:
    """Those that the standings do not show at a glance, or those of one category. The first place comes first."""
    if not (event.finished_at or event.prizes_revealed):
        return []
    won = [award for award in reversed(awards(event)) if award.winners and category in ("", award.slot.owner)]
    return [award for award in won if award.kind != "place" or award.slot.name]


@partial(public_view, state=standings_state)
def public_standings(request: HttpRequest, event: Event) -> HttpResponse:
    context = standings_context(request, Visibility(event))
    return render(
        request, "tournaments/standings/public_standings.html", context | {"export_route": "standings-export"}
    )


@staff_view(*ALL_STAFF)
def staff_standings(request: StaffRequest, event: Event) -> HttpResponse:
    context = standings_context(request, Visibility(event, staff=True)) | {"export_route": "staff-standings-export"}
    return render(request, "tournaments/standings/standings.html", context)


def _download(request: HttpRequest, visibility: Visibility, kind: str, *, private: bool) -> HttpResponseBase:
    if visibility.is_held:
        raise Http404
    event = visibility.event
    category = _category(request, event)
    if kind in SHARED_KINDS:
        after, stage = asked_number(request, "after"), asked_number(request, "stage")
        shared = SharedEvent(event, after, stage, visibility.staff, category)
        return shared_file(request, shared, kind, asked_number(request, "page") or 1, private=private)
    ranking, stage, rows = _chosen(request, visibility)
    places = final_places(event, ranking, rows, "" if stage else category)
    return spreadsheet_response(file_stem(event, category), kind, standings_sheet(event, rows, places))


def public_export(request: HttpRequest, slug: str, kind: str) -> HttpResponseBase:
    event, is_public = public_event(request, slug)
    return _download(request, Visibility(event), kind, private=not is_public)


@staff_view(*ALL_STAFF)
def staff_export(request: StaffRequest, event: Event, kind: str) -> HttpResponseBase:
    return _download(request, Visibility(event, staff=True), kind, private=True)
