"""The result of a table: entered by staff, and corrected with a reason."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import signals
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.slips import checked, describe
from tournaments.domain.rounds.knock_outs import follow_correction
from tournaments.models import Report, Table
from tournaments.ranking import Slip, finish_order


def reload_published(table: Table) -> None:
    """Reloads a table and its round, and raises Conflict if that is a draft."""
    reload(table, Table.objects.select_related("round"))
    if not table.round.is_published:
        raise Conflict(_("%(round)s is not published yet.") % {"round": table.round}, "draft")


def record_result(
    table: Table,
    by: str,
    slip: Slip,
    *,
    reason: str = "",
    replaces: int | None = None,
    source: Report.Source = Report.Source.DESK,
    even_if_finished: bool = False,
) -> Report:
    """Makes this slip the table's result, and gives its report.

    The same result again changes nothing. Another one needs a reason and the version that it corrects.
    A finished event takes it only with `even_if_finished`, which is for the organiser.
    """
    with changing(table.round.event, by) as change:
        reload_published(table)
        slip = checked(table, slip)
        current = table.result
        if current and current.as_slip == slip:
            return current
        if change.event.finished_at and not even_if_finished:
            raise Conflict(_("This event is finished. Only the organiser can still change a result."), "finished")
        if current:
            _refuse_blind_correction(current, reason, replaces)
        report = Report(table=table, slip=slip.to_json(), source=source, who=by, reason=reason.strip())
        count(change, report)
    return report


def _refuse_blind_correction(current: Report, reason: str, replaces: int | None) -> None:
    if replaces != current.version:
        table = current.table
        values = {"table": table.number, "result": describe(current.as_slip, table), "version": current.version}
        message = _("Table %(table)s already has another result (version %(version)s): %(result)s.")
        raise Conflict(message % values + " " + _("A correction names that version and gives a reason."), "differs")
    if not reason.strip():
        raise Conflict(_("A correction needs a reason."), "needs-reason")


def count(change: Change, report: Report) -> None:
    """Makes this report the table's result, and closes the others."""
    table = report.table
    others = [other for other in table.all_reports if other.pk != report.pk]
    before = next((other for other in others if other.state == Report.State.COUNTED), None)
    for other in others:
        if other is before:
            assign(other, {"state": Report.State.REPLACED})
        elif other.state in Report.OPEN_STATES:
            agrees = other.as_slip == report.as_slip
            assign(other, {"state": Report.State.AGREED if agrees else Report.State.OVERRULED})
    report.state = Report.State.COUNTED
    report.version = max((other.version or 0 for other in others), default=0) + 1
    report.save()

    action = gettext_noop("Result corrected") if before else gettext_noop("Result entered")
    change.log(action, table, before=before and before.slip, after=report.slip, reason=report.reason)
    if table.round.stage.is_knock_out and _finish(before) != _finish(report):
        follow_correction(change, table)
    _after_result(change, table)


def _finish(report: Report | None) -> object:
    return report and finish_order(report.as_slip, report.table.side_numbers)


def remove_result(table: Table, by: str, *, reason: str, replaces: int | None) -> None:
    """Leaves the table without a result. For a slip that was entered at the wrong table. The report stays on record."""
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        current = table.result
        if current is None:
            return
        _refuse_blind_correction(current, reason, replaces)
        assign(current, {"state": Report.State.REPLACED})
        change.log(gettext_noop("Result removed"), table, before=current.slip, reason=reason)
        _after_result(change, table)


def _after_result(change: Change, table: Table) -> None:
    change.recount()
    signals.result_changed.send(Table, table=table)


def dismiss_reports(table: Table, by: str, reason: str) -> None:
    """Closes the open reports without counting them: the result stands, or the table is still out."""
    if not reason.strip():
        raise BadInput(_("Give a reason."))
    with changing(table.round.event, by) as change:
        reload_published(table)
        for report in table.open_reports:
            assign(report, {"state": Report.State.OVERRULED})
            change.log(gettext_noop("Report set aside"), table, before=report.slip, reason=reason)


def withdraw_reports(change: Change, table: Table, reports: Sequence[Report], reason: str = "") -> None:
    """Closes open reports that their sender no longer stands for. One that only they contradicted waits again."""
    for report in reports:
        assign(report, {"state": Report.State.REPLACED})
        change.log(gettext_noop("Report withdrawn"), table, before=report.slip, reason=reason)
    table.load_reports()
    if reports and len(table.open_reports) == 1 and not table.result and not table.open_reports[0].contested_by:
        assign(table.open_reports[0], {"state": Report.State.WAITING})
