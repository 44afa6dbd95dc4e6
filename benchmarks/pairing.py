"""How fast the draws are, on simulated events: `python -m benchmarks.pairing`.

Times are processor seconds. The command fails if a target is missed.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

import networkx

from tournaments.pairing import Draw, Entrant, Request, Settings, draw

REMATCH = 10**9
"""In the comparison with networkx: more than all squared gaps in a round together."""


def simulate(format_name: str, entries: int, template: Request) -> Iterator[tuple[Request, Draw, float]]:
    """Each round's request, its draw and the time that took. Games are won by lot and scored as at the NK."""
    rng = Random(entries)
    points = dict.fromkeys(range(1, entries + 1), 0)
    history: tuple[Draw, ...] = ()
    for _ in range(template.rounds):
        standings = sorted(points, key=lambda number: -points[number])
        request = replace(
            template, entrants=tuple(Entrant(number, points[number]) for number in standings), history=history
        )
        started = time.process_time()
        drawn = draw(format_name, request)
        yield request, drawn, time.process_time() - started
        history += (drawn,)
        for table in drawn.tables:
            for side, score in zip(rng.sample(table.sides, 2), (26, 2 * rng.randint(2, 7)), strict=True):
                for number in side:
                    points[number] += score


def slowest_swiss_round(teams: int) -> float:
    return max(seconds for _, _, seconds in simulate("swiss", teams, Request((), rounds=5)))


def against_networkx(teams: int) -> tuple[float, float, int, int]:
    """Our time and theirs for round 5, then our cost and theirs. Theirs is the matching alone; ours, the whole draw."""
    *_, (request, drawn, our_seconds) = simulate("swiss", teams, Request((), rounds=5))
    met = {frozenset(table.entries) for played in request.history for table in played.tables}
    points = {entrant.number: entrant.points for entrant in request.entrants}

    def cost(first: int, second: int) -> int:
        return int(points[first] - points[second]) ** 2 + REMATCH * (frozenset((first, second)) in met)

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost(*pair)) for pair in combinations(points, 2))
    started = time.process_time()
    theirs = networkx.min_weight_matching(graph)
    their_seconds = time.process_time() - started
    our_cost = sum(cost(*table.entries) for table in drawn.tables)
    return our_seconds, their_seconds, our_cost, sum(cost(*pair) for pair in theirs)


def rotating(players: int, *, by_standing: bool) -> tuple[float, int]:
    """The slowest of four rounds, and how many pairs of players shared a table twice."""
    template = Request((), entries_per_side=2, rounds=4, settings=Settings(by_standing=by_standing))
    rounds = list(simulate("rotating", players, template))
    tables = (table for _, drawn, _ in rounds for table in drawn.tables)
    shared = Counter(pair for table in tables for pair in combinations(sorted(table.entries), 2))
    return max(seconds for _, _, seconds in rounds), sum(times > 1 for times in shared.values())


def measure() -> Iterator[tuple[str, bool]]:
    slowest_swiss_round(4)  # loads the matching library
    thousand = slowest_swiss_round(1_000)
    yield f"Swiss, 1,000 teams: {thousand:.2f} s for the slowest of 5 rounds (target: under 1 s)", thousand < 1
    large = slowest_swiss_round(10_000)
    yield (
        f"Swiss, 10,000 teams: {large:.2f} s, {large / thousand:.1f} times that (target: under 20)",
        large < 20 * thousand,
    )
    ours, theirs, our_cost, their_cost = against_networkx(256)
    speed = f"{ours:.3f} s against {theirs:.2f} s for networkx, {theirs / ours:.0f} times as fast (target: 20)"
    yield f"Swiss, 256 teams: {speed}", theirs >= 20 * ours
    yield f"Swiss, 256 teams: cost {our_cost} against {their_cost} (target: equal)", our_cost == their_cost
    for how, by_standing in (("at random", False), ("by standing", True)):
        seconds, reunions = rotating(400, by_standing=by_standing)
        figures = f"{seconds:.2f} s for the slowest of 4 rounds, {reunions} reunions (target: under 2 s, none)"
        yield f"Rotating {how}, 400 players: {figures}", seconds < 2 and not reunions


def main() -> int:
    missed = 0
    for line, is_met in measure():
        print("ok    " if is_met else "MISSED", line, flush=True)
        missed += not is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
