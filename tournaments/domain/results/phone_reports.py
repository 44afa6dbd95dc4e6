"""Reports from the table itself. Two that agree count with no desk; two that differ go to the desk."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import count, reload_published, withdraw_reports
from tournaments.domain.results.slips import checked
from tournaments.models import Entry, Report, Table
from tournaments.ranking import Slip

MOST_REPORTS_A_TABLE = 50


def submit_report(table: Table, by: str, slip: Slip, entry: Entry | None = None) -> Report:
    """Takes a report from one of the table's entries or, without one, from its move log.

    The state of the report that it gives says whether it counts, waits or is in conflict.
    """
    with changing(table.round.event, by) as change:
        _open_for_reports(change, table, entry)
        if entry and change.event.photo_on_time:
            _refuse_without_photo(table, checked(table, slip), entry)
        return _weigh(change, table, slip, entry)


def submit_players_log(table: Table, by: str, slip: Slip, entry: Entry | None) -> Report:
    """Takes a report from a log that the players kept, as the word of the entry on whose phone it is sent.

    Without an entry it is nobody's word, so it takes two sides or the desk to make it count.
    """
    with changing(table.round.event, by) as change:
        entry = entry if change.event.phone_reporting else None
        _open_for_reports(change, table, entry)
        return _weigh(change, table, slip, entry, by_players=True)


def _refuse_without_photo(table: Table, slip: Slip, entry: Entry) -> None:
    """An objection to a result needs none, and neither does an answer to the report of a move log."""
    to_answer = [report for report in table.open_reports if report.as_slip == slip or not _is_from_side(report, entry)]
    from_log = any(report.source == Report.Source.LOG for report in to_answer)
    is_bare = slip.ended == "time" and not (table.result or from_log or table.photos.exists())
    if is_bare and table.round.event.has_room_for_a_photo():
        message = _("This game ended on time, so it needs a photo. Add one of the board, then send the score again.")
        raise Conflict(message, "photo-needed")


def _weigh(change: Change, table: Table, slip: Slip, entry: Entry | None, by_players: bool = False) -> Report:
    slip = checked(table, slip)
    result = table.result
    if result and result.as_slip == slip:
        return result

    own = [report for report in table.open_reports if _is_from_side(report, entry)]
    others = [report for report in table.open_reports if report not in own]
    is_unsigned = by_players and entry is None
    if repeated := next((report for report in own + (others if is_unsigned else []) if report.as_slip == slip), None):
        return repeated
    if len(table.all_reports) >= MOST_REPORTS_A_TABLE:
        raise Conflict(_("This table has sent too many reports. Please go to the desk."))
    for report in own:
        assign(report, {"state": Report.State.REPLACED})

    all_agree = others and all(report.as_slip == slip for report in others)
    if all_agree and not result and entry and all(report.is_unsigned for report in others):
        return _sign(change, others[0], entry)
    if all_agree and not result and not _another_side_objects(table, others, entry):
        agreed = others[0]
        agreed.confirmed_by = change.by
        count(change, agreed)
        return agreed

    state = Report.State.CONFLICT if result or others else Report.State.WAITING
    for report in others:
        assign(report, {"state": Report.State.CONFLICT})
    source = Report.Source.TEAM if entry and not by_players else Report.Source.LOG
    objectors = {number for report in others if report.as_slip == slip for number in report.contested_by}
    against = sorted(objectors - {entry.number} if entry else objectors)
    report = table.reports.create(
        slip=slip.to_json(),
        state=state,
        source=source,
        entry=entry,
        from_slip_code=is_unsigned,
        who=change.by,
        contested_by=against,
    )
    table.all_reports.append(report)
    change.log(gettext_noop("Score reported"), table, after=report.slip, is_public=False)
    return report


def _sign(change: Change, report: Report, entry: Entry) -> Report:
    """Makes an unsigned report the entry's own, for another side to confirm."""
    against = [number for number in report.contested_by if number != entry.number]
    state = Report.State.CONFLICT if against else Report.State.WAITING
    assign(report, {"entry": entry, "who": change.by, "contested_by": against, "state": state})
    change.log(gettext_noop("Score reported"), report.table, after=report.slip, is_public=False)
    return report


def _another_side_objects(table: Table, agreeing: list[Report], entry: Entry | None) -> bool:
    """Whether somebody contested these equal reports, and their side neither sent one of them nor is speaking now."""
    if not any(report.contested_by for report in agreeing):
        return False
    sides = [table.side_of(each) for each in (entry, *(report.entry for report in agreeing)) if each]
    in_favour = {number for side in sides if side for number in side.numbers}
    return any(number not in in_favour for report in agreeing for number in report.contested_by)


def confirm_report(report: Report, by: str, entry: Entry) -> Report:
    """Agrees with the other side's report, which makes it count unless another report differs."""
    with changing(report.table.round.event, by) as change:
        _open_for_answer(change, report, entry)
        return _weigh(change, report.table, report.as_slip, entry)


def contest_report(report: Report, by: str, entry: Entry, reason: str = "") -> None:
    """The other side disagrees without giving a score of its own."""
    with changing(report.table.round.event, by) as change:
        _open_for_answer(change, report, entry)
        if report.state == Report.State.COUNTED:
            raise Conflict(_("This result already counts. Report the right score, or go to the desk."))
        if report.state == Report.State.WAITING:
            assign(report, {"state": Report.State.CONFLICT, "reason": reason})
        if entry.number not in report.contested_by:
            # The objection is to the score, so it outlasts the withdrawal of one of two equal reports.
            for each in [report, *(other for other in report.table.open_reports if other != report)]:
                if each.as_slip == report.as_slip and entry.number not in each.contested_by:
                    assign(each, {"contested_by": [*each.contested_by, entry.number]})
            change.log(gettext_noop("Report contested"), report.table, before=report.slip, reason=reason)


def withdraw_reports_of(change: Change, entry: Entry) -> None:
    """Closes the entry's open reports, which may have come from whoever had its leaked link."""
    for table in Table.objects.filter(reports__entry=entry, reports__state__in=Report.OPEN_STATES).distinct():
        withdraw_reports(change, table, [report for report in table.open_reports if report.entry_id == entry.pk])


def _open_for_reports(change: Change, table: Table, entry: Entry | None) -> None:
    reload_published(table)
    table.load_reports()
    change.refuse_if_finished()
    if entry and not change.event.phone_reporting:
        raise Conflict(_("Scores are not reported by phone here. Please hand in the slip at the desk."))
    if entry and table.side_of(entry) is None:
        raise BadInput(_("You do not play at this table."))


def _open_for_answer(change: Change, report: Report, entry: Entry) -> None:
    _open_for_reports(change, report.table, entry)
    reload(report)
    if _is_from_side(report, entry):
        raise Conflict(_("The other side has to answer your report."), "own-report")
    if report.state not in (*Report.OPEN_STATES, Report.State.COUNTED):
        raise Conflict(_("That report has been replaced. Please look again."), "gone")


def _is_from_side(report: Report, entry: Entry | None) -> bool:
    if entry is None or report.entry_id is None:
        return entry is None and report.entry_id is None
    side = report.table.side_of(entry)
    return side is not None and any(partner.pk == report.entry_id for partner in side.entries)
