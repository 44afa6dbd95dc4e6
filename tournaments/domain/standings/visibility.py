"""Decides what a reader may see of an event's results. Whatever serves the public asks here.

While the standings are held, the public gets no places or totals, and only results that counted when the hold began.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.domain.standings.read import Ranking, stored_ranking
from tournaments.domain.standings.snapshot import PlayedRound
from tournaments.models import Event, Report, Table
from tournaments.models.rounds import TableQuerySet
from tournaments.ranking import Outcome, RoundScore


@dataclass(frozen=True)
class Visibility:
    """What the public may see of one event or, with `staff`, what its staff may. Make one for each request."""

    event: Event
    staff: bool = False

    @property
    def is_held(self) -> bool:
        """Whether anything is kept from this reader."""
        return self.event.standings_held and not self.staff

    def ranking(self, after_round: int | None = None) -> Ranking:
        """The stored standings, which are empty while they are held."""
        return Ranking(0, {}) if self.is_held else stored_ranking(self.event, after_round)

    def shows(self, table: Table) -> bool:
        """Whether the reader may know how this table's game goes or went."""
        return not self.is_held or self._known_reports().filter(table=table).exists()

    def tables(self, tables: TableQuerySet) -> TableQuerySet:
        """Those of the tables that `shows` allows."""
        return tables.filter(Exists(self._known_reports().filter(table=OuterRef("pk")))) if self.is_held else tables

    def conceal(self, tables: Iterable[Table], round_number: int) -> None:
        """Makes these loaded tables of one round forget the results that are secret. Do not save them afterwards."""
        for table in tables:
            if self._is_secret(round_number, table.number):
                table.loaded_reports = []
                table.verification = ""

    def scores(self, scores: Iterable[RoundScore]) -> list[RoundScore]:
        """An entry's rounds, with each secret game as one without a result."""
        return [self._score(score) for score in scores] if self.is_held else list(scores)

    def played_round(self, round_: PlayedRound) -> PlayedRound:
        """A round of a snapshot, without the slips that are secret."""
        if not self.is_held:
            return round_
        tables = [
            replace(table, slip=None) if self._is_secret(round_.number, table.number) else table
            for table in round_.played.tables
        ]
        return replace(round_, played=replace(round_.played, tables=tables))

    def _score(self, score: RoundScore) -> RoundScore:
        if score.table is not None and self._is_secret(score.round, score.table):
            return RoundScore(score.round, Outcome.NO_RESULT, score.table, score.partner, score.opponents)
        # These follow from the other rounds too, so a secret result could be worked out from them.
        points = None if score.averaged else score.points
        return score._replace(points=points, dropped=False, opponents_points=None, head_to_head=None)

    def _is_secret(self, round_number: int, table_number: int) -> bool:
        return self.is_held and (round_number, table_number) not in self._known_tables

    @cached_property
    def _known_tables(self) -> set[tuple[int, int]]:
        return set(self._known_reports().values_list("table__round__number", "table__number"))

    def _known_reports(self) -> QuerySet[Report]:
        return Report.objects.filter(table__round__event=self.event, state=Report.State.COUNTED, known_before_hold=True)


def note_known_results(event: Event) -> None:
    """Marks the results that stay public during a hold that begins now. The last round of a knock-out never does."""
    reports = Report.objects.filter(table__round__event=event)
    decides_the_top = Q(table__round__stage__format="knock-out", table__label__startswith="0.")
    reports.filter(known_before_hold=True).update(known_before_hold=False)
    reports.filter(state=Report.State.COUNTED).exclude(decides_the_top).update(known_before_hold=True)
