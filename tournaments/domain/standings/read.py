"""Reads the stored standings. Whatever serves the public goes through `visibility` instead."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max

from tournaments import ranking
from tournaments.domain.standings.stage_ranking import StageRanking, reranked
from tournaments.models import Event
from tournaments.ranking import Prize, Row

KEPT_IN_MEMORY = 6


@dataclass(frozen=True)
class Ranking:
    """An event's standings after one round.

    `stages` has each stage that has begun, by number. Treat it as read-only: requests share it.
    """

    after_round: int
    stages: dict[int, StageRanking]

    @cached_property
    def rows(self) -> list[Row]:
        """One ranking of all: by how far an entry came, with the figures of the first stage, which all played."""
        if len(self.stages) < 2:
            return self.stages[1].rows if self.stages else []
        latest = {row.entry: (-number, row) for number, stage in self.stages.items() for row in stage.rows}
        rows = [row._replace(disqualified=latest[row.entry][1].disqualified) for row in self.stages[1].rows]
        return reranked(rows, lambda row: (latest[row.entry][0], latest[row.entry][1].rank))

    @cached_property
    def by_entry(self) -> dict[int, Row]:
        return {row.entry: row for row in self.rows}

    def rounds_of(self, entry_number: int) -> list[ranking.RoundScore]:
        """That entry's rounds in every stage that it reached."""
        rows = (stage.by_entry.get(entry_number) for stage in self.stages.values())
        return [score for row in rows if row for score in row.rounds]


_kept: OrderedDict[tuple[object, ...], Ranking] = OrderedDict()
_reading = threading.Lock()


def stored_ranking(event: Event, after_round: int | None = None) -> Ranking:
    """The latest standings, or those after a round. Free of queries until the standings change."""
    key = (event.pk, event.uuid, event.standings_revision, after_round)
    if found := _kept.get(key):
        return found
    with _reading:
        if key not in _kept:
            _kept[key] = _read(event, after_round)
            if len(_kept) > KEPT_IN_MEMORY:
                _kept.popitem(last=False)
        return _kept[key]


def _read(event: Event, after_round: int | None) -> Ranking:
    stored = event.standings.all() if after_round is None else event.standings.filter(after_round__lte=after_round)
    last_of_each_stage = stored.order_by().values("stage_number").annotate(last=Max("after_round")).values("last")
    stages = {}
    latest = 0
    for standings in event.standings.filter(after_round__in=last_of_each_stage):
        groups = {name: ranking.rows_from_json(rows) for name, rows in standings.groups.items()}
        # PostgreSQL does not keep the order of JSON keys.
        in_order = dict(sorted(groups.items(), key=lambda group: (len(group[0]), group[0])))
        stages[standings.stage_number] = StageRanking(ranking.rows_from_json(standings.rows), in_order)
        latest = standings.after_round
    return Ranking(latest, stages)


def event_prizes(event: Event) -> list[Prize]:
    """Who wins which prize, by the latest stored standings."""
    return ranking.prizes(stored_ranking(event).rows, event.prize_places, event.poedelprijs, event.prize_scores)
