"""Who wins a prize, and who goes through to the next stage."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from tournaments.ranking.exact import Number
from tournaments.ranking.rows import Row


@dataclass(frozen=True)
class Prize:
    """`kind` is `place`, `poedelprijs` or `exact-score`; `value` is the place, or else the points."""

    kind: str
    value: Number
    entries: tuple[int, ...]


@dataclass(frozen=True)
class Cut:
    """The entries of `level` tie for the last `places_left` places, and the organiser has to decide."""

    through: tuple[int, ...]
    level: tuple[int, ...] = ()
    places_left: int = 0


def prizes(
    rows: Iterable[Row], places: int = 3, poedelprijs: bool = False, exact_scores: Iterable[Number] = ()
) -> list[Prize]:
    """Places first. Entries that withdrew, were disqualified or never came are passed over; level ones share."""
    candidates = [row for row in rows if row.competing and (row.played or row.wins)]
    levels = _levels(candidates)
    won = []
    place = 1
    for level in levels:
        if place > places:
            break
        won.append(Prize("place", place, _numbers(level)))
        place += len(level)
    if poedelprijs and len(levels) > 1:
        won.append(Prize("poedelprijs", levels[-1][0].points, _numbers(levels[-1])))
    for target in dict.fromkeys(exact_scores):
        if on_target := _numbers(row for row in candidates if row.points == target):
            won.append(Prize("exact-score", target, on_target))
    return won


def cut(rows: Iterable[Row], k: int) -> Cut:
    """The best `k` entries that are still competing, best first."""
    through: list[Row] = []
    for level in _levels(row for row in rows if row.competing):
        places_left = k - len(through)
        if places_left <= 0:
            break
        if len(level) > places_left:
            return Cut(_numbers(through), _numbers(level), places_left)
        through += level
    return Cut(_numbers(through))


def _levels(rows: Iterable[Row]) -> list[list[Row]]:
    return [list(level) for _, level in groupby(rows, attrgetter("rank"))]


def _numbers(rows: Iterable[Row]) -> tuple[int, ...]:
    return tuple(row.entry for row in rows)
