"""Everything that was played in an event, as the plain values that pairing and ranking take."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from tournaments import pairing, ranking
from tournaments.models import Adjustment, Event, Placement, Report, Stage, StageEntry, Table
from tournaments.ranking import Number, Slip

ROUNDS_KEPT_IN_MEMORY = 12

Rows = tuple[tuple[Any, ...], ...]


@dataclass(frozen=True)
class PlayedRound:
    """A published round with its results. Treat it as read-only: snapshots share it."""

    stage: int
    played: ranking.Round
    labels: dict[int, str]

    @property
    def number(self) -> int:
        return self.played.number

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(repr(self).encode()).digest()

    def as_draw(self) -> pairing.Draw:
        tables = tuple(
            pairing.Seating(table.number, tuple(table.sides), self.labels[table.number], order=_order(table))
            for table in self.played.tables
        )
        return pairing.Draw(tables, tuple(self.played.byes))


def _order(table: ranking.Table) -> tuple[int, ...]:
    """Best first, with those who stayed away last."""
    if table.slip is None:
        return ()
    return (*(side[0] for level in ranking.finish_order(table.slip, table.sides) for side in level), *table.slip.absent)


class EventSnapshot:
    """An event's published rounds, entries and adjustments, read at one moment for a draw or a ranking.

    It takes a fixed number of queries. Entries go by their numbers.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        # Rounds first: whatever they mention exists by the time it is read.
        self.rounds = _published_rounds(event)
        self.stages = list(event.stages.all())
        self.entries = list(event.entries.values_list("number", "withdrawn_at", "play_off_place"))
        standing = Adjustment.objects.filter(entry__event=event, revoked_at=None)
        self.adjustments = list(standing.values_list("entry__number", "round_number", "points", "disqualifies"))
        self._fields: dict[int, dict[int, int | None]] = defaultdict(dict)
        in_stages = StageEntry.objects.filter(stage__event=event)
        for stage, number, group in in_stages.values_list("stage__number", "entry__number", "group"):
            self._fields[stage][number] = group
        self.annulled = list(in_stages.annulled().values_list("stage__number", "entry__number"))

    def stage(self, number: int) -> Stage:
        return next(stage for stage in self.stages if stage.number == number)

    def rounds_of(self, stage: Stage, up_to: int | None = None) -> list[PlayedRound]:
        return [each for each in self.rounds if each.stage == stage.number and (up_to is None or each.number <= up_to)]

    def counted_rounds(self, stage: Stage, up_to: int) -> list[ranking.Round]:
        """The stage's rounds as they count: whoever met a leaver whose games are annulled had a bye."""
        leavers = {number for stage_number, number in self.annulled if stage_number == stage.number}
        return [_without(each.played, leavers) if leavers else each.played for each in self.rounds_of(stage, up_to)]

    def field_of(self, stage: Stage) -> dict[int, int | None]:
        """Each entry's group, in the order of their seeds. Empty until the stage has a published round."""
        return dict(self._fields[stage.number]) if self.rounds_of(stage) else {}

    def entries_of(self, stage: Stage, up_to: int) -> list[ranking.Entry]:
        """Those who are ranked in this stage, with the adjustments up to that round."""
        stage_begins_after = max((each.number for each in self.rounds if each.stage < stage.number), default=0)
        points: dict[int, Decimal] = defaultdict(Decimal)
        disqualified = set()
        for number, round_number, adjustment, disqualifies in self.adjustments:
            if stage_begins_after < round_number <= up_to:
                points[number] += adjustment
            if disqualifies and round_number <= up_to:
                disqualified.add(number)
        field = self._fields[stage.number]
        is_open = stage.takes_late_entries or (stage.number == 1 and not self.rounds)
        return [
            ranking.Entry(number, withdrawn is not None, play_off, _plain(points.get(number)), number in disqualified)
            for number, withdrawn, play_off in self.entries
            if is_open or number in field
        ]


def _without(round_: ranking.Round, leavers: set[int]) -> ranking.Round:
    tables, byes = [], set(round_.byes)
    for table in round_.tables:
        seated = {number for side in table.sides for number in side}
        if seated & leavers:
            byes |= seated
        else:
            tables.append(table)
    return ranking.Round(round_.number, tables, sorted(byes - leavers))


def _plain(points: Decimal | None) -> Number:
    if not points:
        return 0
    return int(points) if points == int(points) else float(points)


def _published_rounds(event: Event) -> list[PlayedRound]:
    rounds = list(event.rounds.filter(published_at__isnull=False).values_list("pk", "number", "stage__number"))
    ids = [pk for pk, _, _ in rounds]
    tables = _by_round(Table.objects.filter(round__in=ids).values_list("round", "pk", "number", "label"))
    seats = Placement.objects.filter(round__in=ids).order_by("round_id", "entry_id")
    placements = _by_round(seats.values_list("round", "side", "position", "table", "entry__number"))
    counted = Report.objects.filter(table__round__in=ids, state=Report.State.COUNTED).order_by()
    results = _by_round(counted.values_list("table__round", "table", Cast("slip", TextField())))
    return [_played_round(number, stage, tables[pk], placements[pk], results[pk]) for pk, number, stage in rounds]


def _by_round(rows: Iterable[tuple[Any, ...]]) -> dict[int, Rows]:
    in_order = sorted(rows, key=itemgetter(0))
    return defaultdict(tuple, {pk: tuple(group) for pk, group in groupby(in_order, itemgetter(0))})


@lru_cache(ROUNDS_KEPT_IN_MEMORY)
def _played_round(number: int, stage: int, tables: Rows, placements: Rows, results: Rows) -> PlayedRound:
    """Remembered, because after a result every round but one is as it was."""
    sides: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    byes = []
    for _, side, _, table, entry in sorted(placements, key=itemgetter(1, 2)):
        if table is None:
            byes.append(entry)
        else:
            sides[table][side] = (*sides[table].get(side, ()), entry)
    slips = {table: Slip.from_json(json.loads(slip)) for _, table, slip in results}
    played = [ranking.Table(table, tuple(sides[pk].values()), slips.get(pk)) for _, pk, table, _ in tables]
    labels = {table: label for _, _, table, label in tables}
    return PlayedRound(stage, ranking.Round(number, played, sorted(byes)), labels)
