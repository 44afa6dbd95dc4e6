"""The shape of a knock-out, before anyone is in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tournaments.text import Sentence, gettext_noop


@dataclass(frozen=True)
class Seed:
    index: int


@dataclass(frozen=True)
class Finisher:
    """Whoever takes this place, counted from 0, at an earlier table."""

    label: str
    place: int


@dataclass(frozen=True)
class Node:
    """A table in the tree, or a bye if it has no more sources than go on."""

    label: str
    sources: tuple[Seed | Finisher, ...]
    going_on: int = 1
    is_third_place: bool = False


# Rounds after this one, the table's place in its round, and the size of the field. Carrying the size keeps the
# tree as it was when an entry joins the field later.
LABEL = re.compile(r"(?P<later_rounds>\d+)\.(?P<slot>\d+)/(?P<entries>\d+)")


@lru_cache(maxsize=16)
def lay_out(entries: int, sides_per_table: int, *, third_place: bool) -> tuple[tuple[Node, ...], ...]:
    """The rounds, first to last. In each, the first node is the top seed's."""
    shapes = _shapes(entries, sides_per_table)
    rounds: list[tuple[Node, ...]] = []
    arriving: Sequence[Seed | Finisher] = [Seed(index) for index in range(entries)]
    for index, going_on in enumerate(shapes):
        later_rounds = len(shapes) - 1 - index
        nodes = tuple(
            Node(f"{later_rounds}.{slot + 1}/{entries}", tuple(sources), going_on[slot])
            for slot, sources in enumerate(_snake(arriving, len(going_on)))
        )
        rounds.append(nodes)
        arriving = [
            Finisher(node.label, place) for place in range(max(going_on)) for node in nodes if place < node.going_on
        ]
    if third_place and sides_per_table == 2 and entries >= 4:
        losers = tuple(Finisher(node.label, 1) for node in rounds[-2])
        rounds[-1] += (Node(f"0.2/{entries}", losers, is_third_place=True),)
    return tuple(rounds)


def _shapes(entries: int, sides_per_table: int) -> list[list[int]]:
    """For each round, how many go on from each of its tables: the better half, but at most half a full table."""
    shapes = []
    while entries > sides_per_table:
        # With two sides, byes in the first round make all later rounds full.
        tables = 2 ** ((entries - 1).bit_length() - 1) if sides_per_table == 2 else -(-entries // sides_per_table)
        size, fuller = divmod(entries, tables)
        sizes = [size] * (tables - fuller) + [size + 1] * fuller
        shapes.append([min(sides_per_table // 2, (size + 1) // 2) for size in sizes])
        entries = sum(shapes[-1])
    return [*shapes, [1]]


def _snake(arriving: Sequence[Seed | Finisher], count: int) -> list[list[Seed | Finisher]]:
    """Deals the sides over the tables there and back, parting those who come from one table where it can."""
    tables: list[list[Seed | Finisher]] = [[] for _ in range(count)]
    for row, start in enumerate(range(0, len(arriving), count)):
        sources = arriving[start : start + count]
        # A short last row goes to the lowest seeds, which leaves the byes and the small tables to the highest.
        backwards = row % 2 or len(sources) < count
        open_tables = (tables[::-1] if backwards else tables)[: len(sources)]
        for source in sources:
            apart = (index for index, table in enumerate(open_tables) if not _has_table_mate(source, table))
            open_tables.pop(next(apart, 0)).append(source)
    return tables


def _has_table_mate(source: Seed | Finisher, table: list[Seed | Finisher]) -> bool:
    return isinstance(source, Finisher) and any(
        isinstance(other, Finisher) and other.label == source.label for other in table
    )


def field_size_in(label: str) -> int | None:
    parts = LABEL.fullmatch(label)
    return int(parts["entries"]) if parts else None


def title_of(label: str) -> Sentence | None:
    """The name of a table in the last three rounds."""
    parts = LABEL.fullmatch(label)
    match parts and (int(parts["later_rounds"]), int(parts["slot"])):
        case 0, 1:
            return Sentence(gettext_noop("Final"))
        case 0, _:
            return Sentence(gettext_noop("Third place"))
        case 1, slot:
            return Sentence(gettext_noop("Semi-final %(number)s"), number=slot)
        case 2, slot:
            return Sentence(gettext_noop("Quarter-final %(number)s"), number=slot)
    return None
