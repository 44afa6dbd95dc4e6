"""A discussion penalty that the table settles by itself. It takes the accused's side and one other.

Each answer names the accused and the log's revision that its sender saw, and so the pawn that goes back.
"""

from typing import Any

from django.utils.translation import gettext as _

from games import engine
from referee.domain.cases.calls import call_referee
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Complaint, uphold_penalty
from referee.domain.logs import logs
from referee.domain.recording.recording import recorder, refuse_if_counted
from referee.domain.recording.self_recording import seats_of, sender
from referee.models import LogRevision, RecorderLink, TableLog
from tournaments.domain.changes import Change, assign, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import reload_published
from tournaments.models import Entry

ANSWERS = ("accept", "refuse", "withdraw")


def proposed_penalty(log: TableLog, link: RecorderLink) -> dict[str, Any] | None:
    """The penalty that waits for an answer, with the pawn that it would send back, as this link sees it."""
    state = log.running().state
    if not log.accused_seat or state.position is None or state.ended != "open" or log.table.result:
        return None
    penalty = engine.discussion_penalty(log.rules, state.position, log.accused_seat)
    own = seats_of(link)
    return {
        "seat": log.accused_seat,
        "square": penalty.square,
        "owner": penalty.owner,
        "accepted_by": log.accepting_seats,
        "may_accept": not set(own) <= set(log.accepting_seats),
        "may_withdraw": set(log.accepting_seats) <= set(own),
    }


def answer_penalty(link: RecorderLink, seat: str, answer: str, *, expected: int) -> None:
    """Gives one of the `ANSWERS` for the side of this link."""
    if seat not in link.table.rules.letters:
        raise BadInput(_("Nobody sits at seat %(seat).10s at this table.") % {"seat": seat})
    if answer == "accept":
        _accept(link, seat, expected)
    elif answer == "refuse":
        _refuse(link, seat)
    else:
        _withdraw(link, seat)


def _accept(link: RecorderLink, seat: str, expected: int) -> None:
    """Proposes a penalty for this seat, or agrees with it. The answer that completes it has it applied.

    It is then a ruling in a settled case, so it is on the player's record and a referee can take it back.
    """
    table = link.table
    with changing(table.round.event, sender(link)) as change:
        log = _log_of_players(change, link)
        accused_side = set(log.rules.side_of(seat))
        if _was_given(log, seat, expected + 1):
            return
        _refuse_unless_possible(logs.require_log(table, expected), seat)
        accepting = {*log.accepting_seats, *seats_of(link)}
        if accepting > accused_side:
            _store(change, log, "", "")
            reason = _("Accepted by both sides at the table.")
            uphold_penalty(table, recorder(by_players=True), Complaint(seat), Evidence(table).seen, reason=reason)
        else:
            _store(change, log, seat, "".join(sorted(accepting)))


def _refuse(link: RecorderLink, seat: str) -> None:
    """Drops the proposal and calls the referee."""
    with changing(link.table.round.event, sender(link)) as change:
        log = _log_of_players(change, link)
        if log.accused_seat == seat:
            _store(change, log, "", "")
        note = _("The sides differ about a discussion penalty for %(player)s.")
        call_referee(link.table, change.by, note % {"player": Evidence(link.table).seating.player(seat)})


def _withdraw(link: RecorderLink, seat: str) -> None:
    """Drops a proposal that no other side has accepted."""
    with changing(link.table.round.event, sender(link)) as change:
        log = _log_of_players(change, link)
        if log.accused_seat != seat:
            return
        if not set(log.accepting_seats) <= set(seats_of(link)):
            raise Conflict(_("Only the side that asked for this penalty can take it back."), "other-side")
        _store(change, log, "", "")


def drop_proposals(change: Change, entry: Entry) -> None:
    """Drops the penalties that wait at the entry's tables."""
    for log in TableLog.objects.filter(table__placements__entry=entry).exclude(accused_seat=""):
        _store(change, log, "", "")


def _log_of_players(change: Change, link: RecorderLink) -> TableLog:
    reload_published(link.table)
    change.refuse_if_finished()
    log = logs.require_log(link.table, None)
    if not (link.for_players and log.by_players):
        raise Conflict(_("Only the referee gives a discussion penalty."), "needs-referee")
    refuse_if_counted(log)
    return log


def _was_given(log: TableLog, seat: str, revision: int) -> bool:
    given = log.revisions.filter(number=revision, kind=LogRevision.Kind.PENALTY).first()
    return given is not None and given.added.split()[:2] == ["talk", seat]


def _refuse_unless_possible(log: TableLog, seat: str) -> None:
    state = log.running().state
    if state.ended != "open":
        raise Conflict(_("The game is over"), "game-over")
    if state.position is None:
        raise Conflict(_("It is not known where the pawns stand."), "no-position")
    if log.accused_seat not in ("", seat):
        raise Conflict(_("Another penalty waits for an answer. Settle that first."), "other-penalty")


def _store(change: Change, log: TableLog, seat: str, accepting: str) -> None:
    assign(log, {"accused_seat": seat, "accepting_seats": accepting})
    logs.tell_table(change, log)
