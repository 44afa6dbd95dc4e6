"""Ranks one stage from an event's snapshot."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from tournaments import pairing, ranking
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.models import Stage
from tournaments.ranking import Row


@dataclass(frozen=True)
class StageRanking:
    """The rows of one stage, best first. `groups` ranks each group by itself, under its name."""

    rows: list[Row]
    groups: dict[str, list[Row]] = field(default_factory=dict)

    @cached_property
    def by_entry(self) -> dict[int, Row]:
        return {row.entry: row for row in self.rows}


def rank_stage(snapshot: EventSnapshot, stage: Stage, after_round: int) -> StageRanking:
    """Ranks the stage's entries after that round: by points and tie-breaks, by group, or by the bracket."""
    event = snapshot.event
    entries = snapshot.entries_of(stage, after_round)
    rounds = snapshot.counted_rounds(stage, after_round)
    count_best = event.count_best if stage.number == 1 else None
    byes: ranking.ByeRule = "scored" if not event.neutral_byes else "free" if stage.has_groups else "neutral"

    def rank(entries: Iterable[ranking.Entry], *, per_game: bool = False) -> list[Row]:
        return ranking.rank(entries, rounds, event.scheme, event.tie_breaks, count_best, byes=byes, per_game=per_game)

    rows = rank(entries, per_game=byes == "free")
    if stage.is_knock_out and rounds:
        levels = pairing.placings(stage_request(snapshot, stage, after_round))
        level_of = {number: index for index, level in enumerate(levels) for number in level}
        return StageRanking(reranked(rows, lambda row: level_of.get(row.entry, len(levels))))
    if stage.has_groups and rounds:
        group_of = snapshot.field_of(stage)
        groups = {
            pairing.group_name(group): rank(entry for entry in entries if group_of.get(entry.number) == group)
            for group in sorted({group for group in group_of.values() if group})
        }
        place = {row.entry: row.rank for group in groups.values() for row in group}
        return StageRanking(reranked(rows, lambda row: (place.get(row.entry, len(rows)), row.rank)), groups)
    return StageRanking(rows)


def reranked(rows: Sequence[Row], order: Callable[[Row], Any]) -> list[Row]:
    """The same figures in another order, in which no tie-break has a say. The disqualified stay last."""

    def key(row: Row) -> tuple[bool, Any]:
        return row.disqualified, order(row)

    result: list[Row] = []
    for _, group in groupby(sorted(rows, key=key), key):
        level, rank = list(group), len(result) + 1
        result += [row._replace(rank=rank, shared=len(level) > 1, behind_on="", ahead_on="") for row in level]
    return result


def stage_settings(stage: Stage) -> pairing.Settings:
    return pairing.Settings(stage.legs, stage.groups, stage.third_place, stage.by_standing)


def stage_request(snapshot: EventSnapshot, stage: Stage, up_to: int | None = None) -> pairing.Request:
    """The stage as played up to that round, with nobody yet named as present."""
    return pairing.Request(
        entrants=(),
        field=tuple(pairing.Entrant(number, group=group) for number, group in snapshot.field_of(stage).items()),
        history=tuple(each.as_draw() for each in snapshot.rounds_of(stage, up_to)),
        plan_seed=stage.plan_seed,
        sides_per_table=snapshot.event.sides_per_table,
        entries_per_side=snapshot.event.entries_per_side,
        settings=stage_settings(stage),
    )
