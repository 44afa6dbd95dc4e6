"""What a corrected winner does to the next round of a knock-out."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import pairing
from tournaments.domain.changes import Change, changing
from tournaments.domain.errors import Conflict
from tournaments.domain.rounds.draw_request import draw_request
from tournaments.domain.rounds.publishing import begun_tables
from tournaments.domain.rounds.schedule import StagePlan
from tournaments.domain.rounds.storage import changed_tables, read_draw, store_draw
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.formatting import short_list
from tournaments.models import Event, Hold, Round, Table
from tournaments.text import Invalid

DECIDE = gettext_noop("A corrected winner does not sit at the next table")


def follow_correction(change: Change, table: Table) -> None:
    """Seats a corrected winner at the next table if that has not begun. Otherwise a hold puts it to the organiser."""
    following = _following(table)
    if following is None:
        return
    change.event.holds.filter(action=DECIDE, table=table).delete()
    try:
        draw = _followed(following)
    except Invalid:
        return  # another table of this round has no winner yet; its result brings us here again
    if _is_unchanged(following, draw):
        return
    changed = changed_tables(following, draw)
    clock_started = following.clock_ends_at is not None or following.clock_paused_with is not None
    if clock_started or _obstacles(following, changed):
        Hold.objects.create(event=change.event, action=DECIDE, table=table, page="knock-out-decision")
    else:
        _reseat(change, following, draw)


def open_decisions(event: Event) -> list[Hold]:
    return list(event.holds.filter(action=DECIDE).select_related("table__round__stage"))


def decide(hold: Hold, by: str, *, reseat: bool, reason: str = "") -> None:
    """The organiser lets the next table play on as it sits, or seats the new winner there."""
    with changing(hold.event, by) as change:
        if not Hold.objects.filter(pk=hold.pk).delete()[0] or hold.table is None:
            return
        following = _following(hold.table)
        if not reseat or following is None:
            change.log(gettext_noop("Next table kept as it was"), hold.table, reason=reason)
            return
        draw = _followed(following)
        if obstacles := _obstacles(following, changed_tables(following, draw)):
            message = _("First remove the results of %(round)s, table %(tables)s, and any later round.")
            raise Conflict(message % {"round": following, "tables": short_list(obstacles)})
        _reseat(change, following, draw, reason)


def _following(table: Table) -> Round | None:
    return table.round.stage.played_rounds.filter(number=table.round.number + 1).first()


def _followed(following: Round) -> pairing.Draw:
    stage = following.stage
    rounds = len(EventSnapshot(following.event).rounds_of(stage))
    request = draw_request(following.event, StagePlan(stage, rounds, rounds + 1), following.number, following.seed)
    return pairing.follow(replace(request, history=(*request.history, read_draw(following))))


def _is_unchanged(following: Round, draw: pairing.Draw) -> bool:
    return not changed_tables(following, draw) and set(draw.byes) == set(read_draw(following).byes)


def _obstacles(following: Round, changed: list[int]) -> list[int]:
    """The changed tables that have been played at, or built on."""
    if following.event.rounds.filter(number__gt=following.number).exists():
        return changed or [1]
    return sorted(set(changed).intersection(begun_tables(following)))


def _reseat(change: Change, following: Round, draw: pairing.Draw, reason: str = "") -> None:
    changed = changed_tables(following, draw)
    before = [table.sides for table in read_draw(following).tables if table.number in changed]
    store_draw(following, draw)
    after = [table.sides for table in draw.tables if table.number in changed]
    change.log(
        gettext_noop("Next table follows the corrected winner"), following, before=before, after=after, reason=reason
    )
    change.recount()
