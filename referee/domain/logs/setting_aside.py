"""Taking an empty or misplaced log off its table. It stays in the event, with its history."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import Revision
from referee.domain.logs import logs
from referee.models import RecorderLink, Ruling, SetAsideLog, SetAsideRevision, TableLog
from tournaments import limits
from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import reload_published, withdraw_reports
from tournaments.models import Table
from tournaments.models.introspection import stored_fields
from tournaments.permissions import Actor


def set_aside(table: Table, actor: Actor, reason: str, *, expected: int | None) -> SetAsideLog:
    """Leaves the table without a log, ends its recorder's link and withdraws the log's open report.

    The desk may do this only to a log without moves. A result that counts stays, and so do rulings.
    """
    reason = reason.strip()[: limits.TEXT_LENGTH]
    if not reason:
        raise BadInput(_("Give a reason."))
    with changing(table.round.event, actor.name) as change:
        reload_published(table)
        change.refuse_if_finished()
        log = logs.require_log(table, expected)
        if log.has_moves and not actor.referees:
            raise Conflict(_("This log has moves, so only a referee can set it aside."), "needs-referee")
        kept = _keep(log, actor.name, reason)
        log.delete()
        # A new log counts its revisions from 1 again, so nothing may still go by the old numbers.
        RecorderLink.objects.filter(table=table).delete()
        Ruling.objects.filter(case__table=table).update(log_revision=None)
        assign(table, {"verification": ""})
        withdraw_reports(change, table, logs.open_log_reports(table), reason)
        change.log(gettext_noop("Move log set aside"), table, reason=reason)
    return kept


def _keep(log: TableLog, by: str, reason: str) -> SetAsideLog:
    kept = log.event.set_aside_logs.create(
        round_number=log.table.round.number,
        table_number=log.table.number,
        text=log.text,
        revision=log.revision,
        who=by,
        reason=reason,
    )
    revisions = log.revisions.values(*(field.name for field in stored_fields(Revision)))
    SetAsideRevision.objects.bulk_create([SetAsideRevision(log=kept, **fields) for fields in revisions], 500)
    return kept
