"""The standings of an event with results only, from the points and places that its entries were given."""

from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from tournaments.models import Event, Standings
from tournaments.ranking import Row, rows_to_json
from tournaments.ranking.exact import plain

Given = tuple[int, Decimal | None, int | None]


def given_standings(event: Event) -> Standings:
    """Stored like those of a played event, so that every reader of standings reads them.

    A row has no rounds, wins or pawns. It has `played` 1, which says that the entry took part.
    """
    given = sorted(event.entries.values_list("number", "given_points", "given_place"), key=_order)
    rows: list[Row] = []
    for _, same in groupby(given, _order):
        level, rank = list(same), len(rows) + 1
        rows += [_row(number, points, place or rank, len(level) > 1) for number, points, place in level]
    return Standings(event=event, stage_number=1, after_round=0, rows=rows_to_json(rows))


def _order(given: Given) -> Decimal | int:
    """All of an event's entries have a place, or none has."""
    _, points, place = given
    return place or -(points or 0)


def _row(number: int, points: Decimal | None, rank: int, shared: bool) -> Row:
    return Row(
        rank=rank,
        entry=number,
        points=plain(Fraction(points or 0)),
        wins=0,
        draws=0,
        losses=0,
        played=1,
        pawns_for=0,
        pawns_against=0,
        adjustment=0,
        withdrawn=False,
        disqualified=False,
        shared=shared,
        behind_on="",
        ahead_on="",
        tie_breaks={},
        rounds=(),
    )
