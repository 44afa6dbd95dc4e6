"""Everything that is printed. The server fills each A4 sheet, so that no slip or card is cut by a page break."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar

from django.db.models import Max, QuerySet, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from tournaments.domain.hall import prize_giving
from tournaments.domain.hall.lists import ranked_lists, seats
from tournaments.domain.rounds.storage import label_title
from tournaments.forms.hall import RangeForm
from tournaments.models import Entry, Event, Role, Round, Side, Table
from tournaments.permissions import ALL_STAFF
from tournaments.ranking import TIE_BREAKS
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round

Item = TypeVar("Item")

MOST_AT_ONCE = 1000
CARDS_A_SHEET = 8


@dataclass(frozen=True)
class SlipSide:
    """A line of a score slip. On a blank slip it has no side."""

    side: Side | None = None
    players: str = ""


def _print(request: StaffRequest, event: Event, name: str, **context: Any) -> HttpResponse:
    return render(
        request, f"tournaments/hall/paper/{name}.html", {"event": event, "printed_at": timezone.now(), **context}
    )


def in_sheets(items: Sequence[Item], a_sheet: int) -> list[Sequence[Item]]:
    return [items[start : start + a_sheet] for start in range(0, len(items), a_sheet)]


def _batch(
    form: RangeForm, items: Sequence[Item], number: Callable[[Item], int]
) -> tuple[Sequence[Item], dict[str, Any]]:
    """As many as a browser can print at once, and the context that offers the rest."""
    rest_from = number(items[MOST_AT_ONCE]) if len(items) > MOST_AT_ONCE else None
    return items[:MOST_AT_ONCE], {"range_form": form, "rest_from": rest_from}


def chosen_rows(request: StaffRequest, rows: QuerySet[Any]) -> tuple[Sequence[Any], dict[str, Any]]:
    form = RangeForm(request.GET)
    span = form.span()
    found = list(rows.filter(number__gte=span.start, number__lt=span.stop)[: MOST_AT_ONCE + 1])
    return _batch(form, found, lambda row: row.number)


@staff_view(*ALL_STAFF)
def paper(request: StaffRequest, event: Event) -> HttpResponse:
    return _print(request, event, "index", rounds=event.rounds.order_by("-number"))


def _slips_a_sheet(event: Event) -> int:
    return {2: 4, 3: 3}.get(event.sides_per_table, 2)


def _slip_side(side: Side, round_: Round) -> SlipSide:
    """Names the players unless the side's name says it already. A substitute is named for the one replaced."""
    players = " & ".join(player.name for entry in side.entries for player in entry.players_in(round_.number))
    return SlipSide(side, "" if players == side.name else players)


def _with_players(round_: Round) -> QuerySet[Table]:
    members = "placements__entry__members"
    return round_.tables.with_details().prefetch_related(f"{members}__player", f"{members}__substitutions__player")


@staff_view(*ALL_STAFF)
def slips(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = find_round(event, number, drafts=True)
    tables, batch = chosen_rows(request, _with_players(round_))
    filled = [
        {
            "table": table,
            "label": label_title(round_.stage, table.label),
            "lines": [_slip_side(side, round_) for side in table.sides],
        }
        for table in tables
    ]
    a_sheet = _slips_a_sheet(event)
    context = {"round": round_, "a_sheet": a_sheet, "in_points": event.scheme.entered_points, **batch}
    return _print(request, event, "slips", sheets=in_sheets(filled, a_sheet), **context)


@staff_view(*ALL_STAFF)
def blank_slips(request: StaffRequest, event: Event) -> HttpResponse:
    a_sheet = _slips_a_sheet(event)
    sheet = [{"lines": [SlipSide()] * event.sides_per_table}] * a_sheet
    return _print(request, event, "slips", sheets=[sheet], a_sheet=a_sheet, in_points=event.scheme.entered_points)


@staff_view(Role.DESK)
def cards(request: StaffRequest, event: Event) -> HttpResponse:
    """A card opens its team's private page, which is why referees do not get them."""
    playing: QuerySet[Entry] = event.entries.filter(withdrawn_at=None).prefetch_related(*Entry.PEOPLE)
    entries, batch = chosen_rows(request, playing)
    return _print(request, event, "cards", sheets=in_sheets(entries, CARDS_A_SHEET), **batch)


@staff_view(*ALL_STAFF)
def table_numbers(request: StaffRequest, event: Event) -> HttpResponse:
    form = RangeForm(request.GET)
    numbers, batch = _batch(form, form.span(_highest_table(event)), int)
    return _print(request, event, "table_numbers", sheets=numbers, **batch)


def _highest_table(event: Event) -> int:
    playing = event.entries.filter(withdrawn_at=None)
    needed = ceil(playing.count() * event.players_per_entry / event.seats)
    fixed = playing.aggregate(highest=Max("fixed_table"))["highest"]
    drawn = Table.objects.filter(round__event=event).aggregate(highest=Max("number"))["highest"]
    return max(needed, fixed or 0, drawn or 0)


@staff_view(*ALL_STAFF)
def table_list(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = find_round(event, number, drafts=True)
    order = request.GET.get("order")
    if order in ("number", "name"):
        return _print(
            request, event, "seat_list", round=round_, order=order, seats=seats(round_, by_name=order == "name")
        )
    tables = [(table, label_title(round_.stage, table.label)) for table in round_.tables.with_details()]
    return _print(request, event, "table_list", round=round_, tables=tables)


@staff_view(*ALL_STAFF)
def standings(request: StaffRequest, event: Event) -> HttpResponse:
    tie_breaks = [TIE_BREAKS[name] for name in event.tie_breaks]
    lists = [
        (ranked, [(line, [line.row.tie_breaks.get(name) for name in event.tie_breaks]) for line in ranked.lines])
        for ranked in ranked_lists(event)
    ]
    return _print(request, event, "standings", lists=lists, tie_breaks=tie_breaks)


@staff_view(*ALL_STAFF)
def certificates(request: StaffRequest, event: Event) -> HttpResponse:
    """For the prize winners, or with `?everyone` for every place."""
    for_everyone = "everyone" in request.GET
    awards = prize_giving.all_places(event) if for_everyone else prize_giving.awards(event)[::-1]
    earned = [(award, winner) for award in awards for winner in award.winners]
    form = RangeForm(request.GET)
    span = form.span()
    numbered = [(number, *each) for number, each in enumerate(earned, 1) if number in span]
    sheets, batch = _batch(form, numbered, lambda each: each[0])
    prefetch_related_objects([winner.entry for _number, _award, winner in sheets], *Entry.PEOPLE)
    return _print(request, event, "certificates", sheets=sheets, for_everyone=for_everyone, **batch)
