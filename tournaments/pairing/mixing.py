"""Seats tables of more than two entries, for which no fast exact method exists, by swapping seats."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from random import Random

from .costs import circle_of, whole_points
from .past import Past
from .values import Entrant, Seating, Side

REACH = 32
"""How many seats up and down the line a swap is looked for."""
MOST_PASSES = 8
LEAST_PATIENCE = 100
MOST_IDLE_WORK = 800_000
"""How many pairs of entries are weighed, without a better draw turning up, before the search gives up."""


def table_sizes(sides: int, sides_per_table: int) -> list[int]:
    """As few tables as will seat all sides, differing by one side at most, the fuller ones first."""
    tables = -(-sides // sides_per_table)
    size, fuller = divmod(sides, tables)
    return [size + 1] * fuller + [size] * (tables - fuller)


def mix(
    sides: Sequence[Side],
    entrants: Sequence[Entrant],
    past: Past,
    rng: Random,
    *,
    sides_per_table: int,
    keep_partners: bool = False,
) -> tuple[Seating, ...]:
    """Fills tables with the sides, then improves on that. Partners are swapped too, unless they are to be kept.

    In order of weight: few repeated partners, few repeated opponents, few other reunions at a table,
    keep-apart groups, small squared gaps in points between opponents.
    """
    costs = _Costs(entrants, past)
    line = sorted(sides, key=lambda side: (-sum(costs.points[number] for number in side), rng.random()))
    sizes = table_sizes(len(line), sides_per_table)
    width = 1 if keep_partners else len(line[0])
    units = line if keep_partners else [(number,) for side in line for number in side]
    room = _Room(units, [size * width for size in sizes], width, costs)
    room.settle()
    if room.escape(rng):
        room.settle()
    seated = [units[unit] for unit in room.seated]
    sides = [sum(seated[start : start + width], ()) for start in range(0, len(seated), width)]
    return tuple(Seating(0, tuple(sides[start:end])) for start, end in pairwise([0, *accumulate(sizes)]))


class _Costs:
    def __init__(self, entrants: Sequence[Entrant], past: Past) -> None:
        self.points = dict(zip((entrant.number for entrant in entrants), whole_points(entrants), strict=True))
        self.circles = {entrant.number: circle_of(entrant) for entrant in entrants}
        self.past = past
        self.step = 1000 * len(entrants)
        self.breach = self.step * max(self.points.values()) ** 2 + 1
        """The lightest broken rule, which outweighs all gaps in points."""

    def as_partners(self, first: int, second: int) -> int:
        repeated = self.past.partners.between(first, second) * self.step**2
        return self._breaches(first, second, repeated + self.past.opponents.between(first, second))

    def as_opponents(self, first: int, second: int) -> int:
        repeated = self.past.opponents.between(first, second) * self.step
        gap = self.points[first] - self.points[second]
        return self._breaches(first, second, repeated + self.past.partners.between(first, second)) + gap**2

    def _breaches(self, first: int, second: int, reunions: int) -> int:
        related = bool(self.circles[first]) and self.circles[first] == self.circles[second]
        return (reunions * self.step + related) * self.breach


class _Row(dict[int, int]):
    """One unit's costs with the others, worked out when first needed: a large field needs few of them."""

    def __init__(self, units: Sequence[Side], unit: int, cost: Callable[[int, int], int]) -> None:
        self.units, self.own, self.cost = units, units[unit], cost

    def __missing__(self, other: int) -> int:
        self[other] = sum(self.cost(first, second) for first in self.own for second in self.units[other])
        return self[other]


class _Room:
    """A line of seats, table after table. Each holds a unit: an entry, or partners who stay together."""

    def __init__(self, units: Sequence[Side], table_seats: list[int], width: int, costs: _Costs) -> None:
        self.seats = range(len(units))
        self.seated = list(self.seats)
        self.breach = costs.breach
        self.as_partners = [_Row(units, unit, costs.as_partners) for unit in self.seats]
        self.as_opponents = [_Row(units, unit, costs.as_opponents) for unit in self.seats]
        self.table_of = [
            range(start, end) for start, end in pairwise([0, *accumulate(table_seats)]) for _ in range(start, end)
        ]
        self.partner_seat = [seat ^ 1 if width == 2 else None for seat in self.seats]
        self.opposite = [
            [other for other in self.table_of[seat] if other // width != seat // width] for seat in self.seats
        ]

    def cost_at(self, seat: int) -> int:
        seated = self.seated
        unit = seated[seat]
        partner = self.partner_seat[seat]
        cost = 0 if partner is None else self.as_partners[unit][seated[partner]]
        row = self.as_opponents[unit]
        for other in self.opposite[seat]:
            cost += row[seated[other]]
        return cost

    def swap(self, seat: int, other: int) -> None:
        self.seated[seat], self.seated[other] = self.seated[other], self.seated[seat]

    def change(self, seat: int, other: int) -> int:
        """What a swap would add to the total cost."""
        before = self.cost_at(seat) + self.cost_at(other)
        self.swap(seat, other)
        after = self.cost_at(seat) + self.cost_at(other)
        self.swap(seat, other)
        return after - before

    def settle(self) -> None:
        """Makes every nearby swap that helps."""
        for _ in range(MOST_PASSES):
            improved = False
            for seat in self.seats:
                for other in self.seats[seat + 1 : seat + REACH]:
                    if self.change(seat, other) < 0:
                        self.swap(seat, other)
                        improved = True
            if not improved:
                return

    def escape(self, rng: Random) -> bool:
        """Tabu search: moves those who break a rule, even for the worse. Tells whether that led to a better draw."""
        troubled = {seat for seat in self.seats if self.cost_at(seat) >= self.breach}
        best, excess, improved = self.seated[:], 0, False
        barred_until: dict[tuple[int, int], int] = {}
        work_a_step = min(len(self.seats), 3 * REACH) * len(self.table_of[0])
        patience = min(LEAST_PATIENCE + len(self.seats) ** 4 // 100, MOST_IDLE_WORK // work_a_step)
        step, last_step = 0, patience
        most_steps = 2 * patience + len(troubled)
        while troubled and step < last_step:
            step += 1
            seat = rng.choice(sorted(troubled))
            options = []
            for other in self._candidates(seat, rng):
                change = self.change(seat, other)
                is_barred = barred_until.get((self.seated[seat], other), 0) > step
                if not is_barred or excess + change < 0:
                    options.append((change, rng.random(), other))
            if not options:
                continue
            change, _, other = min(options)
            for left in (seat, other):
                until = step + rng.randint(3, 12)
                barred_until.update(((self.seated[left], near), until) for near in self.table_of[left])
            self.swap(seat, other)
            touched = {*self.table_of[seat], *self.table_of[other]}
            troubled -= touched
            troubled |= {near for near in touched if self.cost_at(near) >= self.breach}
            excess += change
            if excess < 0:
                if 2 * excess < -self.breach:
                    last_step = min(step + patience, most_steps)
                best, excess, improved = self.seated[:], 0, True
        self.seated = best
        return improved

    def _candidates(self, seat: int, rng: Random) -> list[int]:
        near = self.seats[max(0, seat - REACH) : seat + REACH]
        far = rng.sample(self.seats, REACH) if len(near) < len(self.seats) else []
        return [other for other in (*near, *far) if other not in (seat, self.partner_seat[seat])]
