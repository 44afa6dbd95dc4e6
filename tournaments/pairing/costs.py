"""What the ways of seating have in common when they weigh one draw against another."""

from collections.abc import Sequence

from .values import Entrant

FINEST_POINT = 0.001
WIDEST_GAP = 10**8


def whole_points(entrants: Sequence[Entrant]) -> list[int]:
    """Points above the lowest, as integers of at most WIDEST_GAP: exact to add, and too small to overflow."""
    lowest = min(float(entrant.points) for entrant in entrants)
    spread = max(float(entrant.points) for entrant in entrants) - lowest
    unit = max(FINEST_POINT, spread / WIDEST_GAP)
    return [round((float(entrant.points) - lowest) / unit) for entrant in entrants]


def circle_of(entrant: Entrant) -> str:
    """The keep-apart group, however it was typed. Empty for none."""
    return " ".join(entrant.keep_apart.casefold().split())
