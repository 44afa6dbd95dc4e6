"""A championship: players or pairs ranked over events."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, TypeVar

from tournaments.ranking.exact import Exact, Number, average, exact, plain
from tournaments.text import Invalid, Sentence, gettext_noop

Key = TypeVar("Key", bound=Hashable)

SEASON_METHODS = {
    "points": gettext_noop("Total of points"),
    "place": gettext_noop("Total of places"),
    "average": gettext_noop("Average points an event"),
}


@dataclass(frozen=True, slots=True)
class Finish:
    """How a competitor ended one event."""

    place: int
    points: Number


@dataclass(frozen=True, slots=True)
class EventScore:
    """What one event adds. A missed one has no `finish`, and a `value` only where places are added up."""

    finish: Finish | None
    value: Number | None
    dropped: bool = False


@dataclass(frozen=True)
class SeasonRow(Generic[Key]):
    """`rank` is None below the minimum attendance. `scores` has one item for each event."""

    rank: int | None
    competitor: Key
    total: Number
    attended: int
    scores: tuple[EventScore, ...]
    shared: bool = False


def rank_season(
    events: Sequence[Mapping[Key, Finish]],
    by: str = "points",
    count_best: int | None = None,
    min_attendance: int = 0,
    place_points: Sequence[Number] = (),
) -> list[SeasonRow[Key]]:
    """Best first. By place the lowest total of places wins, or the highest of `place_points` if those are given."""
    if by not in SEASON_METHODS:
        template = gettext_noop("A championship is ranked by one of: %(choices)s.")
        raise Invalid(Sentence(template, choices=", ".join(SEASON_METHODS)))
    adds_places = by == "place" and not place_points
    sign = 1 if adds_places else -1
    # Staying at home must never beat coming last, not even at the largest event.
    missed = 1 + max((finish.place for event in events for finish in event.values()), default=0)

    def value_of(event: Mapping[Key, Finish], competitor: Key) -> Exact | None:
        finish = event.get(competitor)
        if finish is None:
            return missed if adds_places and event else None
        if by != "place":
            return exact(finish.points)
        if adds_places:
            return finish.place
        return exact(place_points[finish.place - 1]) if finish.place <= len(place_points) else 0

    keyed: list[tuple[tuple[bool, Exact], SeasonRow[Key]]] = []
    for competitor in dict.fromkeys(competitor for event in events for competitor in event):
        values = {i: value for i, event in enumerate(events) if (value := value_of(event, competitor)) is not None}
        best_first = sorted((sign * value, index) for index, value in values.items())
        counted = {index for _, index in best_first[: count_best or None]}
        total: Exact = sum(values[index] for index in counted)
        if by == "average":
            total = average(total, len(counted))
        scores = tuple(
            EventScore(event.get(competitor), plain(values[index]), dropped=index not in counted)
            if index in values
            else EventScore(None, None)
            for index, event in enumerate(events)
        )
        attended = sum(competitor in event for event in events)
        row = SeasonRow(None, competitor, plain(total), attended, scores)
        keyed.append(((attended < min_attendance, sign * total), row))
    return _with_ranks(keyed)


def _with_ranks(keyed: list[tuple[tuple[bool, Exact], SeasonRow[Key]]]) -> list[SeasonRow[Key]]:
    keyed.sort(key=lambda item: item[0])
    rows: list[SeasonRow[Key]] = []
    for (came_too_seldom, _), items in groupby(keyed, key=lambda item: item[0]):
        level = [row for _, row in items]
        if not came_too_seldom:
            level = [replace(row, rank=len(rows) + 1, shared=len(level) > 1) for row in level]
        rows += level
    return rows
