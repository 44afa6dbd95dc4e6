"""Keeps a family or club apart where the seeding decides who meets: in groups, and in a knock-out's first games."""

from collections import Counter
from collections.abc import Hashable, Sequence

from .costs import circle_of
from .seeding import assign_groups
from .tree import Seed, lay_out
from .values import Entrant

REACH = 64
"""How many seeds up or down an entry may move, which also bounds the work in a large field."""


def parted_groups(seeding: Sequence[Entrant], groups: int) -> dict[int, int]:
    """As `assign_groups`, but near seeds trade groups where that parts those who are to be kept apart."""
    pots = list(assign_groups(range(len(seeding)), groups).values())
    return dict(zip(_parted(seeding, pots, fixed=set()), pots, strict=True))


def parted_seeds(seeding: Sequence[Entrant], sides_per_table: int, *, keep_byes: bool = False) -> list[int]:
    """A knock-out seeding in which near seeds have traded places where that parts them in their first game.

    With `keep_byes`, a seed that has earned a bye stays where it is.
    """
    first_game: dict[int, str] = {}
    bye_of: dict[str, int] = {}
    for nodes in lay_out(len(seeding), sides_per_table, third_place=False)[:2]:
        for node in nodes:
            for source in node.sources:
                seed = source.index if isinstance(source, Seed) else bye_of.get(source.label)
                if seed is not None:
                    first_game[seed] = node.label
                    if len(node.sources) == 1:
                        bye_of[node.label] = seed
    pots = [first_game[seed] for seed in range(len(seeding))]
    return _parted(seeding, pots, fixed=set(bye_of.values()) if keep_byes else set())


def _parted(seeding: Sequence[Entrant], pots: Sequence[Hashable], fixed: set[int]) -> list[int]:
    """The entry numbers by seed, after trades that each leave fewer mates in one pot. Low seeds move first."""
    numbers = [entrant.number for entrant in seeding]
    circles = [circle_of(entrant) for entrant in seeding]
    in_pot = Counter((pot, circle) for pot, circle in zip(pots, circles, strict=True) if circle)

    def gain(seed: int, to: int) -> int:
        circle = circles[seed]
        return in_pot[pots[seed], circle] - 1 - in_pot[pots[to], circle] if circle else 0

    def helps(seed: int, other: int) -> bool:
        differs = other not in fixed and pots[seed] != pots[other] and circles[seed] != circles[other]
        return differs and gain(seed, other) + gain(other, seed) > 0

    def trade(seed: int, other: int) -> None:
        for one, to in ((seed, other), (other, seed)):
            if circles[one]:
                in_pot[pots[one], circles[one]] -= 1
                in_pot[pots[to], circles[one]] += 1
        numbers[seed], numbers[other] = numbers[other], numbers[seed]
        circles[seed], circles[other] = circles[other], circles[seed]

    has_traded = True
    while has_traded:
        has_traded = False
        for seed in reversed(range(len(numbers))):
            if seed in fixed or in_pot[pots[seed], circles[seed]] < 2:
                continue
            near = (seed + side * distance for distance in range(1, REACH + 1) for side in (-1, 1))
            other = next((other for other in near if 0 <= other < len(numbers) and helps(seed, other)), None)
            if other is not None:
                trade(seed, other)
                has_traded = True
    return numbers
