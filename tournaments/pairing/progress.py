"""Lays the rounds that were played over a knock-out's tree."""

from collections.abc import Sequence
from dataclasses import dataclass

from .tree import Finisher, Node, Seed, field_size_in, lay_out
from .values import Draw, Request, Seating


@dataclass
class Fixture:
    """A node with what is known of it."""

    node: Node
    expected: tuple[int | None, ...]
    """For each source its entry, or None if that is not known or there is none."""
    is_drawn: bool = False
    table: Seating | None = None
    byes: tuple[int, ...] = ()

    @property
    def due(self) -> list[int]:
        return [number for number in self.expected if number is not None]

    @property
    def is_undecided(self) -> bool:
        return self.table is not None and not self.table.order

    @property
    def finish(self) -> tuple[int, ...]:
        """Those who finished here, best first, as far as is known."""
        if self.table:
            order = tuple(self.table.order)
            unplaced = tuple(number for number in self.table.entries if number not in order)
            return order + unplaced if order and len(unplaced) == 1 else order
        if self.is_drawn:
            return self.byes
        return tuple(self.due) if len(self.node.sources) == 1 else ()


class Progress:
    def __init__(self, request: Request) -> None:
        self.seeding = [entrant.number for entrant in request.starting_order]
        first_tables = request.history[0].tables if request.history else ()
        sizes = (field_size_in(table.label) for table in first_tables)
        entries = next(filter(None, sizes), len(self.seeding))
        self.by_label: dict[str, Fixture] = {}
        self.rounds: list[list[Fixture]] = []
        self.strays: list[int] = []
        """Entries that a round paired by hand put where the tree has no room."""
        for index, nodes in enumerate(
            lay_out(entries, request.sides_per_table, third_place=request.settings.third_place)
        ):
            fixtures = [Fixture(node, tuple(map(self._entry_from, node.sources))) for node in nodes]
            if index < len(request.history):
                self.strays += fit(request.history[index], fixtures)
            self.rounds.append(fixtures)
            self.by_label.update((fixture.node.label, fixture) for fixture in fixtures)

    def _entry_from(self, source: Seed | Finisher) -> int | None:
        if isinstance(source, Seed):
            return self.seeding[source.index] if source.index < len(self.seeding) else None
        finish = self.by_label[source.label].finish
        return finish[source.place] if source.place < len(finish) else None


def fit(draw: Draw, fixtures: Sequence[Fixture]) -> list[int]:
    """Gives each table and bye of a round a fixture, and returns the entries for which there is none.

    A table keeps the fixture that its label names. Otherwise, as after pairing by hand, it takes the free fixture
    that expects most of its entries.
    """
    by_label = {fixture.node.label: fixture for fixture in fixtures}
    home = {number: fixture for fixture in fixtures for number in fixture.due}
    strays: list[int] = []
    unlabelled = []
    for table in draw.tables:
        named = by_label.get(table.label)
        if named and not named.table:
            named.table = table
        else:
            unlabelled.append(table)

    def suitability(table: Seating, fixture: Fixture) -> tuple[bool, int]:
        return len(fixture.node.sources) > 1, len(set(fixture.due).intersection(table.entries))

    def best_suitability(table: Seating) -> tuple[bool, int]:
        return max((suitability(table, home[number]) for number in table.entries if number in home), default=(False, 0))

    for table in sorted(unlabelled, key=best_suitability, reverse=True):
        if free := [fixture for fixture in fixtures if not fixture.table]:
            max(free, key=lambda fixture: suitability(table, fixture)).table = table
        else:
            strays += table.entries

    def has_room(fixture: Fixture) -> bool:
        return not fixture.table and len(fixture.byes) < fixture.node.going_on

    displaced = []
    for number in filter(home.__contains__, draw.byes):  # a bye does not bring back an entry that is out
        if has_room(home[number]):
            home[number].byes += (number,)
        else:
            displaced.append(number)
    for number in displaced:
        if room := next(filter(has_room, fixtures), None):
            room.byes += (number,)
        else:
            strays.append(number)
    for fixture in fixtures:
        fixture.is_drawn = True
    return strays
