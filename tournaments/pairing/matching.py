"""Pairs a field by minimum-cost matching."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from .costs import circle_of, whole_points
from .past import Meetings
from .values import Entrant

COMPLETE_UP_TO = 200
"""Up to this many entries every possible pair is weighed."""
NEIGHBOURS = 16
WINDOW = 300
"""Matching time grows faster than the field, so a larger field is matched this many entries at a time."""
OVERLAP = 60

Pair = tuple[int, int]


@dataclass(frozen=True)
class Matching:
    pairs: tuple[Pair, ...]
    byes: tuple[int, ...]


def match(
    entrants: Sequence[Entrant], met: Meetings, byes: Mapping[int, int], rng: Random, sitting_out: int
) -> Matching:
    """Pairs all but `sitting_out` of the entrants, who are given best first.

    In order of weight: byes for those who had the fewest, few repeated meetings, keep-apart groups,
    byes low in the order, small squared gaps in points. Chance decides what is left.
    """
    field = _Field(entrants, met, byes, rng)
    if len(entrants) <= COMPLETE_UP_TO:
        pairs = field.match_completely(sitting_out)
    else:
        pairs = field.match_neighbours(sitting_out)
    numbered = tuple((field.numbers[first], field.numbers[second]) for first, second in sorted(pairs))
    seated = {number for pair in numbered for number in pair}
    return Matching(numbered, tuple(entrant.number for entrant in entrants if entrant.number not in seated))


class _Field:
    """The entrants lined up by points, and known by their place in that line."""

    def __init__(self, entrants: Sequence[Entrant], met: Meetings, byes: Mapping[int, int], rng: Random) -> None:
        points = whole_points(entrants)
        self.size = len(entrants)
        self.ranks = sorted(range(self.size), key=lambda rank: (-points[rank], rng.random()))
        self.numbers = [entrants[rank].number for rank in self.ranks]
        self.points = [points[rank] for rank in self.ranks]
        self.circles = [circle_of(entrants[rank]) for rank in self.ranks]
        self.byes = [byes.get(number, 0) for number in self.numbers]
        self.met = met
        # Each weight exceeds all that the lighter ones can add up to in one draw.
        self.low_bye_weight = self.size * max(points) ** 2 + 1
        self.keep_apart_weight = self.low_bye_weight * self.size**2
        self.rematch_weight = self.keep_apart_weight * self.size

    def cost(self, first: int, second: int) -> int:
        cost = (self.points[first] - self.points[second]) ** 2
        if self.circles[first] and self.circles[first] == self.circles[second]:
            cost += self.keep_apart_weight
        return cost + self.rematch_weight * self.met.between(self.numbers[first], self.numbers[second])

    def is_clean(self, first: int, second: int) -> bool:
        return self.cost(first, second) < self.keep_apart_weight

    def match_completely(self, sitting_out: int) -> list[Pair]:
        """A bye is a pairing with one of the extra nodes after the line."""
        costs = {pair: self.cost(*pair) for pair in combinations(range(self.size), 2)}
        second_bye_weight = (max(costs.values(), default=0) + self.rematch_weight) * self.size
        for place in range(self.size):
            cost = self.byes[place] * second_bye_weight - self.ranks[place] * self.low_bye_weight
            for extra in range(self.size, self.size + sitting_out):
                costs[place, extra] = cost
        return [pair for pair in _cheapest_matching(costs) if pair[1] < self.size]

    def match_neighbours(self, sitting_out: int) -> list[Pair]:
        """Gives the byes first and weighs only near neighbours; looks further if that breaks an avoidable rule."""
        in_turn = sorted(range(self.size), key=lambda place: (self.byes[place], -self.ranks[place]))
        line = sorted(in_turn[sitting_out:])
        pairs = self._match_in_windows(line)
        circles = Counter(self.circles[place] for place in line if self.circles[place])
        unavoidable = max(0, max(circles.values(), default=0) - len(pairs))
        broken = [index for index, pair in enumerate(pairs) if not self.is_clean(*pair)]
        rematches = any(self.cost(*pairs[index]) >= self.rematch_weight for index in broken)
        if len(broken) <= unavoidable and not rematches:
            return pairs
        if self.size <= WINDOW:
            return self.match_completely(sitting_out)
        self._exchange_opponents(pairs, broken, unavoidable)
        return pairs

    def _match_in_windows(self, line: list[int]) -> list[Pair]:
        """Pairs that touch the end of a window are matched again with the next, so that no seam shows."""
        pairs: list[Pair] = []
        carried: list[int] = []
        for start in range(0, len(line), WINDOW):
            window = carried + line[start : start + WINDOW]
            is_last = start + WINDOW >= len(line)
            seam = self.size if is_last else window[-OVERLAP]
            matched = _cheapest_matching({pair: self.cost(*pair) for pair in self._near_pairs(window)})
            pairs += [pair for pair in matched if pair[1] < seam]
            carried = sorted(place for pair in matched if pair[1] >= seam for place in pair)
        return sorted(pairs)

    def _near_pairs(self, window: list[int]) -> Iterable[Pair]:
        for index, place in enumerate(window[:-1]):
            below = window[index + 1 :]
            yield place, below[0]  # whatever it costs, so that everyone can be paired
            clean = (other for other in below if self.is_clean(place, other))
            yield from ((place, other) for other in islice(clean, NEIGHBOURS))

    def _exchange_opponents(self, pairs: list[Pair], broken: list[int], unavoidable: int) -> None:
        """Mends each broken pair with the nearest pair that it can trade with, anywhere in the field."""
        clean = {index for index, pair in enumerate(pairs) if self.is_clean(*pair)}
        for index in sorted(broken, key=lambda index: -self.cost(*pairs[index])):
            is_rematch = self.cost(*pairs[index]) >= self.rematch_weight
            if index in clean or (len(pairs) - len(clean) <= unavoidable and not is_rematch):
                continue
            for other in sorted(range(len(pairs)), key=lambda other: abs(other - index))[1:]:
                if self._trade(pairs, index, other):
                    clean -= {index, other}
                    clean |= {changed for changed in (index, other) if self.is_clean(*pairs[changed])}
                    break

    def _trade(self, pairs: list[Pair], index: int, other: int) -> bool:
        def breaches(*chosen: Pair) -> int:
            return sum(self.cost(*pair) for pair in chosen) // self.keep_apart_weight

        (first, second), (third, fourth) = pairs[index], pairs[other]
        before = breaches(pairs[index], pairs[other])
        for traded in (((first, third), (second, fourth)), ((first, fourth), (second, third))):
            if breaches(*traded) < before:
                pairs[index], pairs[other] = traded
                return True
        return False


def _cheapest_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """The cheapest of the matchings that pair the most nodes, each pair with its lower node first."""
    import rustworkx  # slow to load, and only a draw needs it

    ceiling = max(costs.values(), default=0) + 1
    nodes = sorted({node for pair in costs for node in pair})
    index = {node: position for position, node in enumerate(nodes)}
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from([(index[first], index[second], ceiling - cost) for (first, second), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((nodes[min(pair)], nodes[max(pair)]) for pair in matched)
