"""Taking back what a ruling did. The ruling itself stays on record."""

from referee.domain.logs import logs
from referee.models import Ruling
from tournaments.domain.changes import assign, reload
from tournaments.domain.results.results import record_result, remove_result
from tournaments.domain.standings.adjustments import revoke_adjustment
from tournaments.models import Report, Table
from tournaments.ranking import Slip

Kind = Ruling.Kind

RESULT_KINDS = (Kind.ADOPT_LOG, Kind.SET_RESULT, Kind.FORFEIT)
WRITING_KINDS = (Kind.CORRECT_LOG, Kind.PENALTY)
# These are decided by looking at the log, which must therefore stay as the referee saw it.
READING_KINDS = (Kind.CORRECT_LOG, Kind.ADOPT_LOG)


def supersede(earlier: Ruling, later: Ruling) -> None:
    """Marks a ruling as superseded, and takes back its deduction, its result and its change to the log."""
    table = later.case.table
    assign(earlier, {"superseded_by": later.number})
    if earlier.adjustment:
        revoke_adjustment(earlier.adjustment, later.who, later.reason)
    if earlier.result:
        _take_back_result(table, earlier, later)
    if earlier.log_revision:
        _take_back_from_log(table, earlier, later)


def put_result(table: Table, ruling: Ruling, slip: Slip) -> Report:
    reload(table)
    version = table.result.version if table.result else None
    return record_result(table, ruling.who, slip, reason=ruling.reason, replaces=version, source=Report.Source.RULING)


def _take_back_result(table: Table, earlier: Ruling, later: Ruling) -> None:
    reload(table)
    current = table.result
    if current is None or earlier.result is None or current.as_slip != earlier.result.as_slip:
        return  # it has been corrected since, and that correction stays
    if later.kind in RESULT_KINDS:
        # Straight to the new result: going by way of the old one could reseat a knock-out twice.
        later.replaced_result = earlier.replaced_result
    elif earlier.replaced_result:
        put_result(table, later, earlier.replaced_result.as_slip)
    else:
        remove_result(table, later.who, reason=later.reason, replaces=current.version)


def _take_back_from_log(table: Table, earlier: Ruling, later: Ruling) -> None:
    """Only while the log is as the ruling left it: moves made since were played on the board as it then stood."""
    log = logs.find_log(table)
    if log is None or log.revision != earlier.log_revision:
        return
    if earlier.kind == Kind.STAND:
        logs.withdraw_acceptance(table, later.who, later.reason)
    elif earlier.kind in WRITING_KINDS and later.kind not in READING_KINDS:
        logs.correct_log(table, later.who, log.text_at(log.revision - 1), expected=log.revision, reason=later.reason)
