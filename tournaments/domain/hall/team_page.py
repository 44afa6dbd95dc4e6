"""What a team's private page says."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tournaments.codes import read_code
from tournaments.domain.errors import Conflict
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Entry, Event, Placement, Report, Round, Table
from tournaments.models.rounds import sides_of
from tournaments.ranking import RoundScore, Row


class RecordedGame(NamedTuple):
    """A game that has a log and a result, by its numbers."""

    round: int
    table: int


@dataclass(frozen=True)
class Seat:
    """An entry in the latest published round. Without a table it has a bye, or was not drawn.

    `earlier` has its tables of earlier rounds that still have no result, and `recorded` its games to look back on.
    """

    entry: Entry
    round: Round | None
    table: Table | None = None
    has_bye: bool = False
    earlier: "list[Seat]" = field(default_factory=list)
    recorded: list[RecordedGame] = field(default_factory=list)

    @property
    def own_report(self) -> Report | None:
        """The latest from this side, whatever became of it."""
        side = self.table and self.table.side_of(self.entry)
        if not self.table or not side:
            return None
        own = {partner.pk for partner in side.entries}
        return next((report for report in reversed(self.table.all_reports) if report.entry_id in own), None)

    @property
    def open_reports(self) -> list[Report]:
        return self.table.open_reports if self.table else []

    @property
    def their_reports(self) -> list[Report]:
        """The open ones that this side can still agree with."""
        if self.table is None or self.table.result:
            return []
        own = self.own_report
        return [report for report in self.open_reports if report != own]

    @property
    def in_conflict(self) -> bool:
        return any(report.state == Report.State.CONFLICT for report in self.open_reports)

    @property
    def may_report(self) -> bool:
        event = self.entry.event
        return self.table is not None and event.phone_reporting and not event.finished_at


def entry_with_code(typed: str) -> Entry | None:
    try:
        return Entry.objects.select_related("event").get(code=read_code(typed))
    except Entry.DoesNotExist:
        return None


def find_seat(entry: Entry) -> Seat:
    return find_seats(entry.event, [entry])[0]


def find_seats(event: Event, entries: Collection[Entry]) -> list[Seat]:
    """The seat of each entry, in the same order. It takes at most four queries, however many there are."""
    rounds = {round_.pk: round_ for round_ in event.rounds.all() if round_.is_published}
    if not rounds:
        return [Seat(entry, None) for entry in entries]
    *earlier, latest = rounds.values()
    # Writing a query takes the ORM far longer than sifting these rows does.
    placements = Placement.objects.filter(entry__in=entries).order_by()
    rows, recorded = [], defaultdict(list)
    columns = ("entry", "round", "table", "table__reports__state", "table__number", "table__verification")
    for entry_id, round_id, table_id, state, number, verification in placements.values_list(*columns):
        rows.append((entry_id, round_id, table_id, state))
        if verification and state == Report.State.COUNTED and round_id in rounds:
            recorded[entry_id].append(RecordedGame(rounds[round_id].number, number))
    settled = {table for _entry, round_, table, state in rows if state == Report.State.COUNTED and round_ != latest.pk}
    placed = {(entry, round_): table for entry, round_, table, _state in rows if round_ in rounds}
    tables = _load_tables({table for table in placed.values() if table} - settled, rounds)
    _load_reports({table: tables[table] for *_ids, table, state in rows if state and table in tables})

    def seat(entry: Entry, round_: Round, earlier_seats: list[Seat]) -> Seat:
        table = tables.get(placed.get((entry.pk, round_.pk)) or 0)
        has_bye = table is None and (entry.pk, round_.pk) in placed
        return Seat(entry, round_, table, has_bye, earlier_seats, sorted(recorded[entry.pk]))

    def still_open(entry: Entry) -> list[Seat]:
        return [seat(entry, round_, []) for round_ in earlier if placed.get((entry.pk, round_.pk)) in tables]

    return [seat(entry, latest, still_open(entry)) for entry in entries]


def _load_tables(ids: set[int], rounds: dict[int, Round]) -> dict[int, Table]:
    """The tables with their sides, in one query and without the cost of prefetching."""
    at_table = defaultdict(list)
    for placement in Placement.objects.filter(table__in=ids).select_related("entry", "table"):
        at_table[placement.table].append(placement)
    tables = {table.pk: table for table in at_table if table}
    for table in tables.values():
        table.round, table.sides, table.loaded_reports = rounds[table.round_id], sides_of(at_table[table]), []
    return tables


def _load_reports(tables: dict[int, Table]) -> None:
    for report in Report.objects.filter(table__in=tables) if tables else ():
        report.table = tables[report.table_id]
        report.table.all_reports.append(report)


@dataclass
class TableCard:
    """Who sits at a table: each side's entries by number and name, and their codes by id."""

    table_id: int
    number: int
    by_side: dict[int, list[tuple[int, str]]] = field(default_factory=dict)
    codes: dict[int, str] = field(default_factory=dict)

    @property
    def sides(self) -> list[list[tuple[int, str]]]:
        return list(self.by_side.values())


def table_cards(round_: Round, entry_ids: Collection[int]) -> dict[int, TableCard]:
    """The tables of these entries, by the id of everybody at them. It is far cheaper than `find_seats`."""
    seated = Placement.objects.filter(table__in=round_.placements.filter(entry__in=entry_ids).values("table"))
    columns = ("table", "table__number", "side", "entry", "entry__number", "entry__name", "entry__code")
    cards: dict[int, TableCard] = {}
    for table_id, table_number, side, entry_id, number, name, code in seated.values_list(*columns):
        card = cards.setdefault(table_id, TableCard(table_id, table_number))
        card.by_side.setdefault(side, []).append((number, name))
        card.codes[entry_id] = code
    return {entry_id: card for card in cards.values() for entry_id in card.codes}


def own_table(entry: Entry, round_number: int, pairing: str | None = None) -> Table:
    """The entry's table in a published round.

    `pairing` is the code of the table that the sender saw: a form from before a redraw is refused.
    """
    tables = Table.objects.select_related("round__stage").order_by()
    table = next(iter(tables.filter(round__number=round_number, placements__entry=entry)), None)
    if table is None or not table.round.is_published:
        raise Conflict(_("You have no table in round %(number)s.") % {"number": round_number}, "no-table")
    if pairing is not None and pairing != table.code:
        raise Conflict(_("The round has been drawn again. Please look at your new table."), "gone")
    return _at(table, entry.event)


def report_at_own_table(entry: Entry, report_id: int) -> Report:
    reports = Report.objects.select_related("table__round__stage")
    report = get_object_or_404(reports, pk=report_id, table__placements__entry=entry)
    _at(report.table, entry.event)
    return report


def _at(table: Table, event: Event) -> Table:
    table.round.event, table.sides = event, sides_of(Placement.objects.filter(table=table).select_related("entry"))
    return table


def signature(entry: Entry) -> str:
    """How an entry signs in the audit trail: without names, which may have to be erased."""
    return f"#{entry.number}"


@dataclass(frozen=True)
class Progress:
    """An entry's results so far. It has no row while the standings are held, or before its first points."""

    rounds: list[RoundScore]
    row: Row | None
    field: int
    is_current: bool
    is_held: bool
    prize_note: str


def find_progress(entry: Entry) -> Progress:
    event = entry.event
    visibility = Visibility(event)
    ranking = visibility.ranking()
    # A team sees its own results, also those that are secret to others.
    rounds = stored_ranking(event).rounds_of(entry.number)
    row = ranking.by_entry.get(entry.number) if any(score.points is not None for score in rounds) else None
    prize_note = final_places(event, ranking).explanation(row) if row else ""
    return Progress(rounds, row, len(ranking.rows), event.standings_are_current, visibility.is_held, prize_note)
