"""Mends a draw that people already know, after somebody has dropped out or joined."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf
from random import Random

from .drawing import annotate, draw
from .past import Past
from .values import Draw, Request, Seating


def repair(format_name: str, request: Request, planned: Draw) -> Draw:
    """Keeps every planned table at which all are present, and draws the other entrants among themselves.

    A complete table changes only to give a newcomer a seat, who would otherwise sit out round after round.
    """
    present = {entrant.number for entrant in request.entrants}
    kept = [table for table in planned.tables if present.issuperset(table.entries)]
    seated = {number for table in kept for number in table.entries}
    loose = tuple(entrant for entrant in request.entrants if entrant.number not in seated)
    if len(loose) < (2 * request.entries_per_side if kept else 2):
        rest = Draw((), tuple(sorted(entrant.number for entrant in loose)))
    else:
        rest = draw(format_name, replace(request, entrants=loose, rounds=len(request.history) + 1))
    tables = sorted(kept + _at_free_tables(rest.tables, kept, request, planned), key=lambda table: table.number)
    mended, newcomers = Draw(tuple(tables), rest.byes), present.difference(planned.entries)
    for newcomer in sorted(newcomers.intersection(rest.byes)):
        mended = _with_seat_for(newcomer, mended, request, kept)
    return annotate(format_name, request, mended)


def _with_seat_for(newcomer: int, mended: Draw, request: Request, kept: list[Seating]) -> Draw:
    """Passes the newcomer's bye on if somebody has had fewer. As in any draw, a late entry is spared."""
    past = Past(request.history)
    fixed = next(entrant.fixed_table for entrant in request.entrants if entrant.number == newcomer)
    whole = {table.number for table in kept}

    def byes(number: int) -> float:
        return inf if number in request.late else past.byes[number]

    def cost(seat: tuple[Seating, int]) -> tuple[float, bool, int, bool]:
        table, leaver = seat
        company = (other for other in table.entries if other != leaver)
        met = sum(past.opponents.between(newcomer, other) + past.partners.between(newcomer, other) for other in company)
        return byes(leaver), table.number != fixed, met, table.number in whole

    seats = [(table, number) for table in mended.tables for number in table.entries if byes(number) < byes(newcomer)]
    if not seats:
        return mended
    Random(f"{request.seed} {newcomer}").shuffle(seats)
    return mended.swapped(newcomer, min(seats, key=cost)[1])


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
