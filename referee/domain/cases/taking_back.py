"""Taking back what a ruling did. The ruling itself stays on record."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from referee.domain.cases.table_result import RESULT_KINDS, put_result, result_in_force
from referee.domain.logs import logs
from referee.models import Ruling
from tournaments.domain.changes import assign, reload
from tournaments.domain.errors import Conflict
from tournaments.domain.results.slips import checked
from tournaments.domain.standings.adjustments import revoke_adjustment
from tournaments.models import Table
from tournaments.ranking import Slip

Kind = Ruling.Kind
Undone = Ruling.Undone

WRITING_KINDS = (Kind.CORRECT_LOG, Kind.PENALTY)
# These are decided by looking at the log, which must therefore stay as the referee saw it.
READING_KINDS = (Kind.CORRECT_LOG, Kind.ADOPT_LOG)


@dataclass(frozen=True)
class Undoing:
    """What taking a ruling back does to the result or the log, and for a result, which one counts then."""

    undone: str = ""
    result: Slip | None = None


def also_accepted_log(ruling: Ruling) -> bool:
    """Whether a take-back accepted the log as well, as those of the first release did."""
    return ruling.only_takes_back and ruling.log_revision is not None


def may_take_back(ruling: Ruling) -> bool:
    """Whether a ruling is in force and has an effect of its own."""
    return ruling.can_be_taken_back or (ruling.in_force and also_accepted_log(ruling))


def undoing(table: Table, ruling: Ruling) -> Undoing:
    """Works out what taking this ruling back would do now. It changes nothing."""
    if ruling.result:
        return _undoing_of_result(table, ruling)
    log = logs.find_log(table)
    if log is None or not ruling.log_revision:
        return Undoing()
    if ruling.kind in WRITING_KINDS:
        # Moves made since were played on the board as it then stood.
        return Undoing(Undone.LOG if log.text == log.text_at(ruling.log_revision) else Undone.LOG_STAYS)
    if log.accepted_revision != ruling.log_revision:
        return Undoing()
    accepting = Ruling.objects.in_force().filter(case__table=table, kind=Kind.STAND, log_revision=ruling.log_revision)
    return Undoing(Undone.LOG_STAYS if accepting.exclude(pk=ruling.pk).exists() else Undone.LOG)


def _undoing_of_result(table: Table, ruling: Ruling) -> Undoing:
    try:
        slip = result_in_force(table, without=ruling)
    except Conflict:
        message = _("A later forfeit at this table needs this result. Take that back first, or set another result.")
        raise Conflict(message, "needs-result") from None
    slip = slip and checked(table, slip)
    stays = slip == (table.result.as_slip if table.result else None)
    return Undoing(Undone.RESULT_STAYS if stays else Undone.RESULT, slip)


def take_back(table: Table, earlier: Ruling, later: Ruling) -> None:
    """Marks a ruling as superseded, and undoes its deduction, its result or its change to the log."""
    reload(table)
    if earlier.result and later.kind in RESULT_KINDS:
        plan = Undoing()  # going by way of the old result could reseat a knock-out twice
    elif earlier.kind in WRITING_KINDS and earlier.log_revision and later.kind in READING_KINDS:
        plan = Undoing(Undone.LOG_STAYS)
    else:
        plan = undoing(table, earlier)

    restored = table.result if plan.undone == Undone.RESULT_STAYS else None
    if earlier.adjustment:
        revoke_adjustment(earlier.adjustment, later.who, later.reason)
    elif plan.undone == Undone.RESULT:
        restored = put_result(table, later, plan.result)
    elif plan.undone == Undone.LOG:
        _restore_log(table, earlier, later)
    assign(earlier, {"superseded_by": later.number, "undone": plan.undone, "restored_result": restored})


def _restore_log(table: Table, earlier: Ruling, later: Ruling) -> None:
    if earlier.kind == Kind.STAND:
        logs.withdraw_acceptance(table, later.who, later.reason)
        return
    assert earlier.log_revision is not None
    log = logs.require_log(table, None)
    text = log.text_at(earlier.log_revision - 1)
    logs.correct_log(table, later.who, text, expected=log.revision, reason=later.reason)
