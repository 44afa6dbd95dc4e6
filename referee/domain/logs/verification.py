"""Replays a table's log and compares it with the result. A pending table is work that is owed."""

from dataclasses import dataclass

from django.db.models import Count
from django.utils.translation import gettext_noop

from games import engine
from referee.models import TableLog
from referee.signals import verification_owed
from tournaments.domain.changes import Change, changing, reload
from tournaments.domain.news import Topic
from tournaments.models import Event, Report, Table, Verification
from tournaments.ranking import Slip


@dataclass(frozen=True)
class Judgement:
    """What one revision of a log and one result come to."""

    status: Verification
    verdict: engine.Verdict
    outcome: Slip | None  # by the log, once its game has ended
    result: Slip | None  # the one that counts

    @property
    def differs(self) -> bool:
        return bool(self.outcome and self.result and _is_comparable(self.result)) and not self.agrees

    @property
    def agrees(self) -> bool:
        return bool(self.outcome and self.result and same_game(self.outcome, self.result))


def outcome(table: Table, verdict: engine.Verdict) -> Slip | None:
    """The log's result as a slip, or None unless it was replayed to the game's end. `table.sides[0]` has seat A."""
    if verdict.ended == "open" or verdict.result is None:
        return None
    keys = [side.key for side in table.sides]
    pawns = dict(zip(keys, verdict.result, strict=False))
    sides = dict(zip(keys, verdict.rules.sides, strict=False))
    winners = tuple(key for key, seats in sides.items() if set(seats) & set(verdict.winner))
    # Where the first player home wins, a pair's pawns need not show who that was.
    pawns_tell = verdict.rules.win == "both" or not verdict.rules.teams
    return Slip(ended=verdict.ended, pawns=pawns, order=() if pawns_tell else winners)


def same_game(logged: Slip, result: Slip) -> bool:
    """How level sides were told apart is no part of a log, so only the winner's place in `order` counts."""
    if (logged.ended, dict(logged.pawns)) != (result.ended, dict(result.pawns)):
        return False
    return not (logged.order and result.order) or logged.order[0] == result.order[0]


def _is_comparable(result: Slip) -> bool:
    return bool(result.pawns)


def _was_given_up(table: Table, logged: Slip | None) -> bool:
    """Whether the players' log stops short of the game's end.

    One tap by one side calls time, also on a log that was left long ago. So that ending stands against the result
    only if it was reported, and the sides have not agreed on another.
    """
    result = table.result
    if logged is None or logged.ended != "time" or result is None or same_game(logged, result.as_slip):
        return logged is None
    was_reported = any(each.source == Report.Source.LOG and each.pk <= result.pk for each in table.all_reports)
    return result.source == Report.Source.TEAM or not was_reported


def judge(log: TableLog, verdict: engine.Verdict | None = None) -> Judgement:
    """Replays the log and compares it with the result, so the status is never pending.

    Pass the verdict if the present revision was just replayed.
    """
    verdict = verdict or engine.replay(log.game())
    report = log.table.result
    result = report.as_slip if report else None
    logged = outcome(log.table, verdict)
    if (log.accepted_revision, log.accepted_version) == (log.revision, report and report.version):
        status = Verification.ACCEPTED
    elif log.by_players and _was_given_up(log.table, logged):
        # Players may give up, also because they tapped it wrong. That is no matter for a referee.
        status = Verification.INCOMPLETE
    elif verdict.verdict != "ok":
        status = Verification.FAULTS
    elif logged is None:
        status = Verification.INCOMPLETE
    elif verdict.repaired:
        status = Verification.NEEDS_REVIEW
    elif result is None or not _is_comparable(result):
        status = Verification.CLEAN
    else:
        status = Verification.VERIFIED if same_game(logged, result) else Verification.MISMATCH
    return Judgement(status, verdict, logged, result)


def ask_verification(table: Table) -> None:
    """Marks the table as pending. Call it inside the change that makes the stored status doubtful."""
    Table.objects.filter(pk=table.pk).update(verification=Verification.PENDING)
    table.verification = Verification.PENDING
    verification_owed.send(Table, table_id=table.pk)


def ask_verification_of_all(event: Event) -> int:
    """Marks every log of the event as pending, and says how many there are."""
    tables = Table.objects.filter(log__event=event)
    count = tables.update(verification=Verification.PENDING)
    for table_id in tables.values_list("pk", flat=True):
        verification_owed.send(Table, table_id=table_id)
    return count


def verify(log: TableLog) -> None:
    """Judges the log and stores the table's status.

    Replays outside the lock. If anything changed meanwhile it stores nothing: that change asked for its own task.
    """
    table, event = log.table, log.event
    judged = _inputs(log)
    status = judge(log).status
    with changing(event, "") as change:
        reload(table)
        reload(log)
        if _inputs(log) == judged and table.verification != status:
            store_status(change, log, status)


def store_status(change: Change, log: TableLog, status: Verification) -> None:
    """Gives the log's table this status. Both must have been read inside the change."""
    table = log.table
    if status != table.verification:
        Table.objects.filter(pk=table.pk).update(verification=status)
        table.verification = status
        # Staff see a pending log settle, also on the status that it had before.
        change.news[Topic.STAFF.of(change.event.pk)] = 0
    # Public pages show no status without a result, so the lines of a running game leave them alone.
    if status != log.last_status or table.result:
        TableLog.objects.filter(pk=log.pk).update(last_status=status)
        log.last_status = status
        change.show(table)


def _inputs(log: TableLog) -> tuple[object, ...]:
    result = log.table.result
    return (
        log.revision,
        log.accepted_revision,
        log.accepted_version,
        result and result.version,
        log.rules,
        log.by_players,
    )


def verify_event(event: Event, by: str) -> int:
    """Has every log verified again, and says how many there are. Those still pending show the progress."""
    with changing(event, by) as change:
        if count := ask_verification_of_all(event):
            change.log(gettext_noop("All move logs verified again"), after={"logs": count})
    return count


@dataclass(frozen=True)
class Progress:
    """How many of an event's logs have each status."""

    counts: dict[str, int]

    @classmethod
    def of(cls, event: Event) -> "Progress":
        tables = Table.objects.filter(log__event=event).order_by()
        found = dict(tables.values_list("verification").annotate(Count("pk")))
        return cls({status: found[status] for status in Verification.values if status in found})

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def done(self) -> int:
        return self.total - self.counts.get(Verification.PENDING, 0)
