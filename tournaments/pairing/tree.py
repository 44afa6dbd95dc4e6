"""The shape of a knock-out, before anyone is in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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
    """The rounds, first to last. Nodes that feed the same table are next to each other."""
    shapes = _shapes(entries, sides_per_table)
    rounds: list[tuple[Node, ...]] = []
    arriving: Sequence[Seed | Finisher] = [Seed(index) for index in range(entries)]
    for index, going_on in enumerate(shapes):
        later_rounds = len(shapes) - 1 - index
        nodes = tuple(
            Node(_label(later_rounds, slot, entries), tuple(sources), going_on[slot])
            for slot, sources in enumerate(_snake(arriving, len(going_on)))
        )
        rounds.append(nodes)
        arriving = [
            Finisher(node.label, place) for place in range(max(going_on)) for node in nodes if place < node.going_on
        ]
    rounds = _in_reading_order(rounds, entries)
    if third_place and sides_per_table == 2 and entries >= 4:
        losers = tuple(Finisher(node.label, 1) for node in rounds[-2])
        rounds[-1] += (Node(_label(0, 1, entries), losers, is_third_place=True),)
    return tuple(rounds)


def _in_reading_order(rounds: list[tuple[Node, ...]], entries: int) -> list[tuple[Node, ...]]:
    """Orders and labels each round's nodes by the tables that they feed, working back from the final."""
    by_label = {node.label: node for nodes in rounds for node in nodes}
    ordered: list[tuple[Node, ...]] = []
    nodes = rounds[-1]
    while nodes:
        feeders = dict.fromkeys(each.label for node in nodes for each in node.sources if isinstance(each, Finisher))
        labels = {old: _label(len(ordered) + 1, slot, entries) for slot, old in enumerate(feeders)}
        ordered.insert(0, tuple(_with_sources_renamed(node, labels) for node in nodes))
        nodes = tuple(replace(by_label[old], label=new) for old, new in labels.items())
    return ordered


def _with_sources_renamed(node: Node, labels: Mapping[str, str]) -> Node:
    sources = (each if isinstance(each, Seed) else Finisher(labels[each.label], each.place) for each in node.sources)
    return replace(node, sources=tuple(sources))


def _label(later_rounds: int, slot: int, entries: int) -> str:
    return f"{later_rounds}.{slot + 1}/{entries}"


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
        sources = list(arriving[start : start + count])
        # A short last row goes to the lowest seeds, which leaves the byes and the small tables to the highest.
        backwards = row % 2 or len(sources) < count
        row_tables = (tables[::-1] if backwards else tables)[: len(sources)]
        for one, table in enumerate(row_tables):
            for other, other_table in enumerate(row_tables):
                if not _has_table_mate(sources[one], table):
                    break
                if not _has_table_mate(sources[one], other_table) and not _has_table_mate(sources[other], table):
                    sources[one], sources[other] = sources[other], sources[one]
        for source, table in zip(sources, row_tables, strict=True):
            table.append(source)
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
