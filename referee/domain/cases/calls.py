"""Calling the referee to a table."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from referee.domain.cases.typed_text import typed_text
from referee.models import Call
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import Conflict
from tournaments.domain.results.results import reload_published
from tournaments.models import Event, Table

MOST_CALLS_A_TABLE = 20


def open_call(table: Table) -> Call | None:
    return table.calls.filter(closed_at=None).first()


def unanswered_calls(event: Event) -> list[Call]:
    return list(Call.objects.filter(table__round__event=event, closed_at=None, answered_by="").select_related("table"))


def call_referee(table: Table, by: str, note: str = "") -> Call:
    """Puts the table in the referees' queue. Calling twice is one call, which keeps its place in the queue."""
    note = typed_text(note)
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        if call := open_call(table):
            if note and not call.note:
                assign(call, {"note": note})
            return call
        if table.calls.count() >= MOST_CALLS_A_TABLE:
            raise Conflict(_("This table has called too often. Please go to the desk."), "too-many")
        change.log(gettext_noop("Referee called"), table)
        return table.calls.create(who=by, note=note)


def answer_call(call: Call, by: str) -> None:
    """Tells the table, and the other referees, who is on the way."""
    with changing(call.table.round.event, by) as change:
        reload(call)
        if call.answered_by not in ("", by):
            raise Conflict(_("%(referee)s is already on the way.") % {"referee": call.answered_by}, "taken")
        if call.closed_at is None and not call.answered_by:
            assign(call, {"answered_by": by})
            change.log(gettext_noop("Call answered"), call.table)


def close_call(call: Call, by: str) -> None:
    with changing(call.table.round.event, by) as change:
        reload(call)
        if call.closed_at is None:
            assign(call, {"closed_at": timezone.now()})
            change.log(gettext_noop("Call closed"), call.table)
