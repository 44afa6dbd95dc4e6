"""From a seeding into groups, and from the groups' rankings into a seeding."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

from tournaments.text import Invalid, Sentence, gettext_noop

from .tree import Seed, lay_out

SWAPS_A_SEED = 200
MOST_COMPARISONS = 100_000


def group_count(entries: int, wanted: int) -> int:
    """As many groups as wanted, if each can have two entries."""
    if wanted < 1:
        raise Invalid(Sentence(gettext_noop("A group stage needs at least one group.")))
    return max(1, min(wanted, entries // 2))


def assign_groups(seeding: Sequence[int], groups: int) -> dict[int, int]:
    """Each entry's group, counted from 1. The seeds snake through them: A B C, C B A, A B C."""
    count = group_count(len(seeding), groups)
    snake = [*range(1, count + 1), *range(count, 0, -1)]
    return {number: snake[seed % len(snake)] for seed, number in enumerate(seeding)}


def group_name(group: int) -> str:
    """A to Z, then AA."""
    if group < 1:
        return ""
    rest, letter = divmod(group - 1, len(ascii_uppercase))
    return group_name(rest) + ascii_uppercase[letter]


def crossed_seeds(rankings: Sequence[Sequence[int]], k: int) -> tuple[int, ...]:
    """A knock-out seeding of `k` entries in all: the groups' winners, then their runners-up, and so on.

    Entries with the same place are ordered so that group mates meet as late as possible. Where only some of them go
    on, those of the first groups do: to choose otherwise, pass rankings that hold only the qualifiers.
    """
    by_place = sorted((place, group) for group, ranking in enumerate(rankings) for place in range(len(ranking)))
    return tuple(rankings[group][place] for place, group in _spread(by_place[: max(k, 0)]))


def _spread(seeds: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Swaps seeds, each a place and a group, within their place. Swaps that change nothing open the way for others."""
    paths = _paths_to_the_final(len(seeds))
    with_place: defaultdict[int, list[int]] = defaultdict(list)
    in_group: defaultdict[int, set[int]] = defaultdict(set)
    for seed, (place, group) in enumerate(seeds):
        with_place[place].append(seed)
        in_group[group].add(seed)
    movable = [seed for seed, (place, _) in enumerate(seeds) if place and len(with_place[place]) > 1]
    if not movable:
        return seeds

    def earliness(seed: int, mates: set[int]) -> int:
        """Each round that mates could meet earlier outweighs all later meetings."""
        return sum(len(seeds) ** (2 * len(paths[seed] & paths[mate])) for mate in mates)

    rng = Random(0)
    best = seeds[:]
    for _ in range(min(SWAPS_A_SEED * len(movable), MOST_COMPARISONS // len(with_place))):
        one = rng.choice(movable)
        other = rng.choice([seed for seed in with_place[seeds[one][0]] if seed != one])
        group, other_group = seeds[one][1], seeds[other][1]
        mates, other_mates = in_group[group] - {one}, in_group[other_group] - {other}
        now = earliness(one, mates) + earliness(other, other_mates)
        swapped = earliness(other, mates) + earliness(one, other_mates)
        if swapped <= now:
            seeds[one], seeds[other] = seeds[other], seeds[one]
            in_group[group], in_group[other_group] = mates | {other}, other_mates | {one}
        if swapped < now:
            best = seeds[:]
    return best


def _paths_to_the_final(entries: int) -> defaultdict[int, set[str]]:
    """For each seed, the labels of the tables that it plays at if it keeps winning."""
    paths: defaultdict[int, set[str]] = defaultdict(set)
    seeds_under: dict[str, list[int]] = {}
    for nodes in lay_out(entries, 2, third_place=False):
        for node in nodes:
            seeds_under[node.label] = []
            for source in node.sources:
                seeds_under[node.label] += [source.index] if isinstance(source, Seed) else seeds_under[source.label]
            for seed in seeds_under[node.label]:
                paths[seed].add(node.label)
    return paths
