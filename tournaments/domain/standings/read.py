"""Reads the stored standings. Whatever serves the public goes through `visibility` instead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from threading import Condition

from cachetools import LRUCache, cached
from django.db.models import Max

from tournaments import ranking
from tournaments.domain.standings.stage_ranking import StageRanking, reranked
from tournaments.models import Event, Placement
from tournaments.ranking import Outcome, Prize, Row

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
        overall = reranked(rows, lambda row: (latest[row.entry][0], latest[row.entry][1].rank))
        return _with_tie_breaks(overall, {entry: row for entry, (stage, row) in latest.items() if stage == -1})

    @cached_property
    def by_entry(self) -> dict[int, Row]:
        return {row.entry: row for row in self.rows}

    @cached_property
    def prize_places(self) -> dict[int, int]:
        return prize_places(self.rows)

    def rounds_of(self, entry_number: int) -> list[ranking.RoundScore]:
        """That entry's rounds in every stage that it reached."""
        rows = (stage.by_entry.get(entry_number) for stage in self.stages.values())
        return [score for row in rows if row for score in row.rounds]


def _with_tie_breaks(overall: list[Row], stayed: dict[int, Row]) -> list[Row]:
    """Those who `stayed` in the first stage are still parted from each other by its tie-breaks."""
    levels = [list(level) for _, level in groupby(overall, attrgetter("rank"))]
    for above, below in pairwise(levels):
        if above[0].entry in stayed and below[0].entry in stayed and above[0].points == below[0].points:
            deciding = stayed[below[0].entry].behind_on
            above[:] = [row._replace(ahead_on=deciding) for row in above]
            below[:] = [row._replace(behind_on=deciding) for row in below]
    return [row for level in levels for row in level]


def prize_places(rows: Sequence[Row]) -> dict[int, int]:
    """Each entry's place among those who can win a prize, best first."""
    return {entry: int(prize.value) for prize in ranking.prizes(rows, len(rows)) for entry in prize.entries}


def stored_ranking(event: Event, after_round: int | None = None) -> Ranking:
    """The latest standings, or those after a round. Free of queries until the standings change."""
    return _read(event, after_round, (event.uuid, event.restored_at, event.standings_revision))


# With a condition, threads that want the same standings wait for the one that is reading them.
@cached(LRUCache(KEPT_IN_MEMORY), condition=Condition())
def _read(event: Event, after_round: int | None, _version: object) -> Ranking:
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
    if after_round is not None and event.standings.filter(after_round__gt=latest).exists():
        return Ranking(latest, _as_they_stood(event, latest, stages))
    return Ranking(latest, stages)


def _as_they_stood(event: Event, after_round: int, stages: dict[int, StageRanking]) -> dict[int, StageRanking]:
    """The standings of an earlier round, without those who came later, and without later withdrawals."""
    seats = Placement.objects.filter(round__event=event, round__published_at__isnull=False)
    still_there = set(
        seats.filter(round__number__gte=after_round, entry__withdrawn_at__isnull=False).values_list(
            "entry__number", flat=True
        )
    )

    def as_it_stood(row: Row) -> Row:
        skipped = (
            score._replace(outcome=Outcome.NOT_DRAWN) if score.outcome is Outcome.WITHDRAWN else score
            for score in row.rounds
        )
        return row._replace(withdrawn=False, rounds=tuple(skipped))

    def then(rows: list[Row], is_first_stage: bool) -> list[Row]:
        rows = having_come(rows) if is_first_stage else rows
        return [as_it_stood(row) if row.entry in still_there else row for row in rows]

    return {
        number: StageRanking(
            then(stage.rows, number == 1), {name: then(rows, number == 1) for name, rows in stage.groups.items()}
        )
        for number, stage in stages.items()
    }


def having_come(rows: Sequence[Row]) -> list[Row]:
    """Those who had a table or a bye in any of the rounds, with their ranks closed up."""
    away = (Outcome.NOT_DRAWN, Outcome.WITHDRAWN)
    present = (row for row in rows if any(score.outcome not in away for score in row.rounds))
    result: list[Row] = []
    for _, same_rank in groupby(present, attrgetter("rank")):
        level, rank = list(same_rank), len(result) + 1
        result += [row._replace(rank=rank, shared=len(level) > 1) for row in level]
    return result


def event_prizes(event: Event) -> list[Prize]:
    """Who wins which prize, by the latest stored standings."""
    return ranking.prizes(stored_ranking(event).rows, event.prize_places, event.poedelprijs, event.prize_scores)
