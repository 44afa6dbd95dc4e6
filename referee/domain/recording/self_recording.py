"""Players who record their own game. Each entry has a link of its own, so that what it sends is that side's word."""

from django.utils.translation import gettext as _

from referee.domain.logs import logs
from referee.domain.recording.recording import recorder, refuse_if_smaller
from referee.models import RecorderLink, TableLog
from tournaments.domain.changes import changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.hall.team_page import signature
from tournaments.domain.results.results import reload_published
from tournaments.models import Entry, Round, Table


def table_for_slip(code: str) -> Table | None:
    """The published table whose slip has this code."""
    return Table.objects.published().filter(code=code).select_related("round__event").first()


def sender(link: RecorderLink) -> str:
    """Who it was, in the audit trail."""
    return signature(link.entry) if link.entry else recorder(link.for_players)


def refuse_unless_open(table: Table, log: TableLog | None) -> None:
    """Raises Conflict, with the reason, if the players may not record this game."""
    event = table.round.event
    if not event.self_recording:
        raise Conflict(_("Players do not record their own game here. Ask the desk for a recorder."), "not-allowed")
    if event.finished_at:
        raise Conflict(_("The event is over. Thank you for playing!"), "finished")
    if table.result:
        raise Conflict(_("This table has a result already."), "result-counts")
    if log and not log.by_players:
        raise Conflict(_("Somebody else records this table."), "has-recorder")
    refuse_if_smaller(table)


def join_recording(table: Table, entry: Entry | None) -> RecorderLink:
    """Gives the entry's link, and starts the log as the table was drawn if there is none. Asking again is harmless.

    Without an entry it gives the link for whoever has the slip, which speaks for no side.
    """
    with changing(table.round.event, signature(entry) if entry else recorder(by_players=True)) as change:
        reload_published(table)
        if entry and table.side_of(entry) is None:
            raise BadInput(_("You do not play at this table."))
        log = logs.find_log(table)
        refuse_unless_open(table, log)
        if log is None:
            logs.start_log(table, change.by, dealer="A")
            TableLog.objects.filter(table=table).update(by_players=True)
        return RecorderLink.objects.get_or_create(table=table, entry=entry, for_players=True)[0]


def drop_unused_logs(round_: Round) -> None:
    """Removes the logs that players started and never wrote in: one early tap must not pin a wrong draw."""
    of_players = TableLog.objects.filter(table__round=round_, by_players=True)
    used = (*logs.MOVES, logs.Kind.UPLOAD, logs.Kind.PENALTY)
    tables = list(of_players.exclude(revisions__kind__in=used).values_list("table", flat=True))
    RecorderLink.objects.filter(table__in=tables, for_players=True).delete()
    TableLog.objects.filter(table__in=tables).delete()
    Table.objects.filter(pk__in=tables).update(verification="")


def seats_of(link: RecorderLink) -> str:
    """The seats of the side for which a link speaks, if any."""
    return seats_at(link.table, link.entry_id) if link.entry_id else ""


def seats_at(table: Table, entry_id: int) -> str:
    """The seats of this entry's side."""
    sides = zip(table.rules.sides, table.sides, strict=False)
    return next(("".join(seats) for seats, side in sides if any(each.pk == entry_id for each in side.entries)), "")
