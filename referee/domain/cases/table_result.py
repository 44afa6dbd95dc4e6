"""A table's result, as it follows from its reports and the rulings in force in all its cases."""

from dataclasses import replace

from django.utils.translation import gettext as _

from referee.models import Ruling
from tournaments.domain.changes import reload
from tournaments.domain.errors import Conflict
from tournaments.domain.results.results import record_result, remove_result
from tournaments.models import Entry, Report, Table
from tournaments.ranking import Slip

Kind = Ruling.Kind

RESULT_KINDS = (Kind.ADOPT_LOG, Kind.SET_RESULT, Kind.FORFEIT)


def result_in_force(table: Table, without: Ruling | None = None) -> Slip | None:
    """Works out the table's result, as it is or as it would be `without` one ruling.

    It starts from the last word of the desk or the teams, and applies in order the rulings in force given since.
    """
    slip, rulings = _grounds(table)
    for ruling in rulings:
        if ruling == without:
            continue
        assert ruling.result is not None
        if ruling.kind == Kind.FORFEIT and ruling.entry:
            slip = forfeited(table, slip, ruling.entry)
        else:
            slip = ruling.result.as_slip
    return slip


def _grounds(table: Table) -> tuple[Slip | None, list[Ruling]]:
    """The last word that was not a referee's, and the rulings in force on the result that came after it."""
    if table.result is None:
        return None, []
    counted = [report for report in table.reports.all() if report.version and report.source != Report.Source.RULING]
    word = max(counted, key=lambda report: report.version or 0, default=None)
    given = Ruling.objects.filter(case__table=table, result__version__gte=word.version if word else 0)
    slip = word.as_slip if word else None
    rulings: list[Ruling] = []
    for ruling in given.select_related("result", "entry").order_by("pk"):
        if ruling.replaced_result_id is None:
            # The table had no result then, so whatever came before had been removed.
            slip, rulings = None, []
        if ruling.in_force:
            rulings.append(ruling)
    return slip, rulings


def forfeited(table: Table, played: Slip | None, entry: Entry) -> Slip:
    """Books a forfeit as that side's absence. Where two or more sides are left, they keep their scores."""
    key = next(side.key for side in table.sides if entry in side.entries)
    absent = tuple(sorted({key, *(played.absent if played else ())}))
    if len(table.sides) - len(absent) < 2:
        return Slip("no-show", absent=absent)
    if played is None:
        raise Conflict(_("The other sides need a score. Set a result, and mark this side as absent."), "needs-result")
    return replace(
        played,
        ended="",
        absent=absent,
        pawns={side: pawns for side, pawns in played.pawns.items() if side != key},
        points={side: points for side, points in played.points.items() if side != key},
        order=tuple(side for side in played.order if side != key),
    )


def put_result(table: Table, ruling: Ruling, slip: Slip | None) -> Report | None:
    """Makes this the table's result in the ruling's name, and gives its report. None leaves the table without."""
    reload(table)
    version = table.result.version if table.result else None
    if slip is None:
        remove_result(table, ruling.who, reason=ruling.reason, replaces=version)
        return None
    return record_result(table, ruling.who, slip, reason=ruling.reason, replaces=version, source=Report.Source.RULING)
