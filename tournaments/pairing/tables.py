"""Once it is known who plays whom: the table numbers, and who deals first."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random

from .past import Past
from .values import Entrant, Seating, Side


def share_first_deal(table: Seating, past: Past, rng: Random) -> Seating:
    """Gives seat A to the side that is owed it most."""

    def extra_deals(side: Side) -> tuple[float, float]:
        return round(sum(past.extra_deals[number] for number in side), 6), rng.random()

    sides = (tuple(sorted(side, key=lambda number: extra_deals((number,)))) for side in table.sides)
    return replace(table, sides=tuple(sorted(sides, key=extra_deals)))


def number_tables(tables: Sequence[Seating], entrants: Sequence[Entrant]) -> tuple[Seating, ...]:
    """Numbers the tables in the order given, around the fixed ones. In a clash the better entrant has its way."""
    table_of = {number: index for index, table in enumerate(tables) for number in table.entries}
    numbers: dict[int, int] = {}
    taken: set[int] = set()
    for entrant in entrants:
        index = table_of.get(entrant.number)
        if entrant.fixed_table and index is not None and index not in numbers and entrant.fixed_table not in taken:
            numbers[index] = entrant.fixed_table
            taken.add(entrant.fixed_table)
    free = (number for number in count(1) if number not in taken)
    numbered = [replace(table, number=numbers.get(index) or next(free)) for index, table in enumerate(tables)]
    return tuple(sorted(numbered, key=lambda table: table.number))
