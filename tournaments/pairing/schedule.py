"""The round-robin schedule, and how to go on when the day has strayed from it."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil
from random import Random

from .matching import Pair
from .past import Past, opponents_at
from .planning import match_ahead
from .tables import share_first_deal
from .values import Entrant, Request, Seating


def rounds_in_a_leg(entries: int) -> int:
    return max(1, entries - 1 + entries % 2)


def next_meetings(pool: Sequence[int], legs: int, request: Request, past: Past, rng: Random) -> list[Pair]:
    """This round's pairs within a pool, each with its dealer first. Empty when all who are present have met."""
    present = {entrant.number for entrant in request.entrants}.intersection(pool)
    if len(present) < 2:
        return []
    schedule = _Schedule(pool, request.plan_seed)
    played = len(request.history)
    if played < schedule.length * legs and schedule.was_followed(request):
        pairs = [pair for pair in schedule.round(played) if present.issuperset(pair)]
        pairs = [pair for pair in pairs if past.opponents.between(*pair) < legs]
        if pairs and present & request.late <= {number for pair in pairs for number in pair}:
            return pairs
    return _catch_up(sorted(present), legs, request, past, rng)


class _Schedule:
    """The circle method: two places meet in the round that their sum gives, and one left over meets the pivot."""

    def __init__(self, pool: Sequence[int], plan_seed: int) -> None:
        self.members = set(pool)
        self.length = rounds_in_a_leg(len(pool))
        # The pivot is the last of an even pool, so a late entry takes the place of an odd pool's bye.
        self.pivot = pool[-1] if len(pool) % 2 == 0 else None
        self.circle = Random(plan_seed).sample(pool[: self.length], self.length)

    def round(self, index: int) -> list[Pair]:
        leg, centre = divmod(index, self.length)
        pairs = []
        for distance in range(1, self.length // 2 + 1):
            pair = self.circle[(centre + distance) % self.length], self.circle[centre - distance]
            pairs.append(pair if distance % 2 else pair[::-1])
        if self.pivot is not None:
            pair = self.pivot, self.circle[centre]
            pairs.append(pair if centre % 2 else pair[::-1])
        return [(second, first) for first, second in pairs] if leg % 2 else pairs

    def was_followed(self, request: Request) -> bool:
        for index, draw in enumerate(request.history):
            planned = set(map(frozenset, self.round(index)))
            met = (pair for table in draw.tables for pair in opponents_at(table) if self.members.issuperset(pair))
            if not planned.issuperset(map(frozenset, met)):
                return False
        return True


def _catch_up(present: list[int], legs: int, request: Request, past: Past, rng: Random) -> list[Pair]:
    """As many of the meetings still owed as fit in one round. Whoever is owed the fewest sits out."""
    owed = {
        number: sum(max(0, legs - past.opponents.between(number, other)) for other in present if other != number)
        for number in present
    }
    waiting = [Entrant(number) for number in present if owed[number]]
    if not waiting:
        return []
    odd = len(waiting) % 2
    games_left = sum(owed.values()) // 2
    rounds_left = max(*owed.values(), ceil(games_left / (len(waiting) // 2)))
    turns = owed | dict.fromkeys(request.late, max(owed.values()) + 1)
    matching = match_ahead(waiting, past.opponents, turns, rng, sitting_out=odd, rounds_left=rounds_left, meetings=legs)
    pairs = [pair for pair in matching.pairs if past.opponents.between(*pair) < legs]
    if not pairs:
        pairs = [next(pair for pair in combinations(present, 2) if past.opponents.between(*pair) < legs)]
    tables = [share_first_deal(Seating(0, ((first,), (second,))), past, rng) for first, second in pairs]
    return [(table.sides[0][0], table.sides[1][0]) for table in tables]
