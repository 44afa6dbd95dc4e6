"""What other scoring would do to an event's places, worked out before it is saved."""

from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple

from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings.read import Ranking
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage
from tournaments.models import Event
from tournaments.ranking import Row


class Shift(NamedTuple):
    name: str
    before: Row
    after: Row


def shifts(event: Event, fields: Mapping[str, Any]) -> list[Shift]:
    """The entries whose place or points would differ with these fields of the event, in their new order."""
    changed = copy(event)
    for name, value in fields.items():
        setattr(changed, name, value)
    before, names = _ranking(event).by_entry, entry_names(event)
    return [
        Shift(names[row.entry].name, before[row.entry], row)
        for row in _ranking(changed).rows
        if (row.rank, row.points) != (before[row.entry].rank, before[row.entry].points)
    ]


def _ranking(event: Event) -> Ranking:
    snapshot = EventSnapshot(event)
    last_rounds = {each.stage: each.number for each in snapshot.rounds}
    stages = {number: rank_stage(snapshot, snapshot.stage(number), last) for number, last in last_rounds.items()}
    return Ranking(max(last_rounds.values(), default=0), stages)
