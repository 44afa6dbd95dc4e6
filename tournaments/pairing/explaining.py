"""Finds what is unusual about a draw, whoever made it."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, TypeVar

from .costs import circle_of
from .notes import Note
from .past import Past, opponents_at
from .values import Draw, Entrant, Request, Seating

T = TypeVar("T")

LARGE_GAP = 1 / 3
"""As a share of the gap between the first and the last of the field."""


class Explainer:
    """The checks that formats choose their notes from."""

    def __init__(self, request: Request, past: Past, draw: Draw) -> None:
        self.request = request
        self.past = past
        self._entrants = {entrant.number: entrant for entrant in (*request.field, *request.entrants)}
        self._present = {entrant.number for entrant in request.entrants}
        self._worked_out: dict[object, Any] = {}
        self._tables = {table.number: table for table in draw.tables}
        points = [entrant.points for entrant in request.entrants]
        self._spread = float(max(points, default=0) - min(points, default=0))

    def once(self, work_out: Callable[[Request], T]) -> T:
        """Something that a format works out from the request, kept for all tables of this draw."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self.request)
        return self._worked_out[work_out]

    def is_present(self, number: int) -> bool:
        return number in self._present

    def entrant(self, number: int) -> Entrant:
        return self._entrants.get(number) or Entrant(number)

    def rematches(self, table: Seating, planned_meetings: int = 1) -> Iterator[Note]:
        for first, second in opponents_at(table):
            if self.past.opponents.between(first, second) >= planned_meetings:
                yield _about_pair("rematch", first, second)

    def reunions(self, table: Seating) -> Iterator[Note]:
        """Former partners at one table, and former opponents who are partners now."""
        for side in table.sides:
            for first, second in combinations(side, 2):
                if self.past.partners.between(first, second):
                    yield _about_pair("repeated-partner", first, second)
                elif self.past.opponents.between(first, second):
                    yield _about_pair("shared-table", first, second)
        for first, second in opponents_at(table):
            if self.past.partners.between(first, second) and not self.past.opponents.between(first, second):
                yield _about_pair("shared-table", first, second)

    def relatives(self, table: Seating) -> Iterator[Note]:
        grouped = [entrant for entrant in map(self.entrant, table.entries) if circle_of(entrant)]
        for first, second in combinations(grouped, 2):
            if circle_of(first) == circle_of(second):
                yield _about_pair("keep-apart", first.number, second.number, group=first.keep_apart.strip())

    def large_gap(self, table: Seating) -> Iterator[Note]:
        by_points = sorted(map(self.entrant, table.entries), key=lambda entrant: entrant.points)
        lowest, highest = by_points[0], by_points[-1]
        gap = round(float(highest.points - lowest.points), 2)
        if len(self._tables) > 1 and gap > self._spread * LARGE_GAP:
            yield _about_pair("points-gap", highest.number, lowest.number, gap=f"{gap:.10g}")

    def odd_shape(self, table: Seating) -> Iterator[Note]:
        if len(table.sides) < self.request.sides_per_table:
            yield Note("smaller-table", {"sides": len(table.sides), "full": self.request.sides_per_table})
        for side in table.sides:
            if len(side) < self.request.entries_per_side:
                yield Note("no-partner", {"entry": side[0]})

    def fixed_tables(self, table: Seating) -> Iterator[Note]:
        for number in table.entries:
            wanted = self.entrant(number).fixed_table
            if not wanted:
                continue
            seated_there = self._tables[wanted].entries if wanted in self._tables else ()
            rivals = [other for other in seated_there if self.entrant(other).fixed_table == wanted]
            if wanted == table.number:
                yield Note("fixed-table", {"entry": number})
            elif rivals:
                yield Note("fixed-table-clash", {"entry": number, "table": wanted, "other": rivals[0]})
            else:
                yield Note("fixed-table-missed", {"entry": number, "table": wanted})


def _about_pair(code: str, first: int, second: int, **values: str) -> Note:
    return Note(code, {"first": min(first, second), "second": max(first, second), **values})
