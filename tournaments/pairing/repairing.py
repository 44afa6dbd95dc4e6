"""Mends a draw that people already know, after somebody has dropped out or joined."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from .drawing import annotate, draw
from .values import Draw, Request, Seating


def repair(format_name: str, request: Request, planned: Draw) -> Draw:
    """Keeps every planned table at which all are present, and draws the other entrants among themselves."""
    present = {entrant.number for entrant in request.entrants}
    kept = [table for table in planned.tables if present.issuperset(table.entries)]
    seated = {number for table in kept for number in table.entries}
    loose = tuple(entrant for entrant in request.entrants if entrant.number not in seated)
    if len(loose) < 2 * request.entries_per_side:
        rest = Draw((), tuple(sorted(entrant.number for entrant in loose)))
    else:
        rest = draw(format_name, replace(request, entrants=loose, rounds=len(request.history) + 1))
    tables = sorted(kept + _at_free_tables(rest.tables, kept, request, planned), key=lambda table: table.number)
    return annotate(format_name, request, Draw(tuple(tables), rest.byes))


def _at_free_tables(tables: Sequence[Seating], kept: list[Seating], request: Request, planned: Draw) -> list[Seating]:
    """A fixed table goes first, then one at which somebody was to sit anyway, and then the lowest that is free."""
    fixed = {entrant.number: entrant.fixed_table for entrant in request.entrants if entrant.fixed_table}
    expected = {number: table.number for table in planned.tables for number in table.entries}
    taken = {table.number for table in kept}
    numbers: dict[Seating, int] = {}
    for wishes in (fixed, expected):
        for table in tables:
            free = [wishes[entry] for entry in table.entries if entry in wishes and wishes[entry] not in taken]
            if free and table not in numbers:
                numbers[table] = free[0]
                taken.add(free[0])
    spare = (number for number in count(1) if number not in taken)
    return [replace(table, number=numbers.get(table) or next(spare)) for table in tables]
