"""What the earlier rounds add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from .values import Draw, Seating


class Meetings:
    """How often each two entries have met in some role."""

    def __init__(self) -> None:
        self._counts: defaultdict[int, dict[int, int]] = defaultdict(dict)

    def add(self, first: int, second: int) -> None:
        self._counts[first][second] = self._counts[second][first] = self.between(first, second) + 1

    def between(self, first: int, second: int) -> int:
        return self._counts[first].get(second, 0)

    def copy(self) -> "Meetings":
        copied = Meetings()
        copied._counts.update((number, dict(others)) for number, others in self._counts.items())
        return copied


class Past:
    def __init__(self, history: Iterable[Draw]) -> None:
        self.opponents = Meetings()
        self.partners = Meetings()
        self.byes: Counter[int] = Counter()
        self.extra_deals: defaultdict[int, float] = defaultdict(float)
        """How much more often than its fair share an entry has dealt first."""
        for draw in history:
            self.byes.update(draw.byes)
            for table in draw.tables:
                self._add(table)

    def has_reunion(self, draw: Draw) -> bool:
        """Whether any two at a table of this draw have shared one before."""
        pairs = (pair for table in draw.tables for pair in combinations(table.entries, 2))
        return any(self.opponents.between(*pair) or self.partners.between(*pair) for pair in pairs)

    def _add(self, table: Seating) -> None:
        for first, second in opponents_at(table):
            self.opponents.add(first, second)
        for seat, side in enumerate(table.sides):
            if len(side) == 2:
                self.partners.add(*side)
            for number in side:
                self.extra_deals[number] += (seat == 0) - 1 / len(table.sides)


def opponents_at(table: Seating) -> list[tuple[int, int]]:
    return [pair for one, other in combinations(table.sides, 2) for pair in product(one, other)]
