"""What a team's private page says, and a cheap way to see whether that has changed."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from tournaments.codes import read_code
from tournaments.domain.errors import Conflict
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Entry, Event, Report, Round, Stage, Table
from tournaments.prepared import Prepared, ask, fetch
from tournaments.ranking import RoundScore, Row

# Every phone in the hall asks this every few seconds, and the ORM takes far longer to write it than the database to
# answer. Reports, calls and rulings all leave an audit entry at their table, so the latest one stands for them all.
# Subqueries and `+ 0` keep PostgreSQL on the index by table, also while it takes the audit trail for nearly empty.
SEAT_STATE = """
SELECT entry.id, entry.number, entry.name, entry.paid, entry.checked_in_at, entry.withdrawn_at,
    event.phone_reporting, event.check_in, event.entry_fee, event.finished_at, event.standings_held,
    event.erasures, event.round_minutes, event.time_zone, CAST(event.scoring AS TEXT),
    latest.id, latest.clock_ends_at, latest.clock_paused_with,
    own.id, seat.code, seat.number, seat.extra_seconds, neighbour.number, neighbour.name,
    (SELECT MAX(id) FROM tournaments_announcement WHERE event_id = event.id),
    (SELECT COUNT(*) FROM tournaments_announcement WHERE event_id = event.id),
    (SELECT MAX((SELECT MAX(audit.id + 0) FROM tournaments_auditentry audit WHERE audit.event_id = entry.event_id
            AND audit.round_number = (SELECT number FROM tournaments_round
                WHERE id = placement.round_id AND published_at IS NOT NULL)
            AND audit.table_number = (SELECT number FROM tournaments_table WHERE id = placement.table_id)))
        FROM tournaments_placement placement WHERE placement.entry_id = entry.id)
FROM tournaments_entry entry
JOIN tournaments_event event ON event.id = entry.event_id
LEFT JOIN tournaments_round latest ON latest.event_id = event.id AND latest.number =
    (SELECT MAX(number) FROM tournaments_round WHERE event_id = event.id AND published_at IS NOT NULL)
LEFT JOIN tournaments_placement own ON own.round_id = latest.id AND own.entry_id = entry.id
LEFT JOIN tournaments_table seat ON seat.id = own.table_id
LEFT JOIN tournaments_placement beside ON beside.table_id = seat.id
LEFT JOIN tournaments_entry neighbour ON neighbour.id = beside.entry_id
WHERE entry.code = %s
ORDER BY beside.id
"""


@dataclass(frozen=True)
class Seat:
    """An entry in the latest published round. Without a table it has a bye, or was not drawn."""

    entry: Entry
    round: Round | None
    table: Table | None = None
    has_bye: bool = False

    @property
    def own_report(self) -> Report | None:
        """The latest from this side, whatever became of it."""
        side = self.table and self.table.side_of(self.entry)
        if not self.table or not side:
            return None
        own = {partner.pk for partner in side.entries}
        return next((report for report in reversed(self.table.reports.all()) if report.entry_id in own), None)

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
    def awaits_answer(self) -> bool:
        own = self.own_report
        return own is not None and own.state == Report.State.WAITING

    @property
    def in_conflict(self) -> bool:
        return any(report.state == Report.State.CONFLICT for report in self.open_reports)

    @property
    def may_report(self) -> bool:
        event = self.entry.event
        return self.table is not None and event.phone_reporting and not event.finished_at


@Prepared
def _entry_by_code(code: str) -> QuerySet[Entry]:
    return Entry.objects.filter(code=code)


@Prepared
def _published_table_of(entry: int, round_number: int) -> QuerySet[Table]:
    return Table.objects.published().filter(round__number=round_number, placements__entry=entry)


@Prepared
def _open_tables_before(entry: int, round_number: int) -> QuerySet[Table]:
    return Table.objects.still_out().filter(round__number__lt=round_number, placements__entry=entry)


@Prepared
def _report_at_table_of(entry: int, report: int) -> QuerySet[Report]:
    return Report.objects.filter(pk=report, table__placements__entry=entry)


def entry_with_code(typed: str) -> Entry | None:
    entry = _entry_by_code.first(read_code(typed))
    if entry:
        entry.event = fetch(Event, entry.event_id)
    return entry


def find_seat(entry: Entry) -> Seat:
    round_ = entry.event.current_round
    if round_ is None:
        return Seat(entry, None)
    if table := _published_table_of.first(entry.pk, round_.number):
        table.round = round_
        table.load_details()
        return Seat(entry, round_, table)
    return Seat(entry, round_, has_bye=round_.placements.filter(entry=entry).exists())


def earlier_open_seats(entry: Entry, latest: Round | None) -> list[Seat]:
    """The entry's tables of earlier rounds that still have no result."""
    if latest is None or latest.number == 1:
        return []
    tables = [_with_round(table, entry.event) for table in _open_tables_before.all(entry.pk, latest.number)]
    return [Seat(entry, table.round, table) for table in tables]


def own_table(entry: Entry, round_number: int, pairing: str | None = None) -> Table:
    """The entry's table in a published round.

    `pairing` is the code of the table that the sender saw: a form from before a redraw is refused.
    """
    table = _published_table_of.first(entry.pk, round_number)
    if table is None:
        raise Conflict(_("You have no table in round %(number)s.") % {"number": round_number}, "no-table")
    if pairing is not None and pairing != table.code:
        raise Conflict(_("The round has been drawn again. Please look at your new table."), "gone")
    return _with_round(table, entry.event)


def report_at_own_table(entry: Entry, report_id: int) -> Report:
    report = _report_at_table_of.first(entry.pk, report_id)
    if report is None:
        raise Http404
    report.table = _with_round(fetch(Table, report.table_id), entry.event)
    return report


def _with_round(table: Table, event: Event) -> Table:
    table.round = fetch(Round, table.round_id)
    table.round.event, table.round.stage = event, fetch(Stage, table.round.stage_id)
    table.load_details()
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


def seat_state(code: str) -> list[tuple[object, ...]]:
    """Differs whenever the entry's seat, its tables or the announcements do. Empty for an unknown code."""
    return ask(SEAT_STATE, [code])
