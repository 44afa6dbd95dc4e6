"""Drawing all rounds by lot beforehand, so that they can be printed at home.

They are drafts that no result makes stale, and each is published when its turn comes.
"""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits, pairing, signals
from tournaments.codes import new_seed
from tournaments.domain.changes import Change, changing, reload, remove
from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.errors import Conflict
from tournaments.domain.rounds.draw_request import request_ahead, request_among
from tournaments.domain.rounds.draws import drawn_or_refused
from tournaments.domain.rounds.publishing import refuse_if_published
from tournaments.domain.rounds.schedule import StagePlan, next_stage
from tournaments.domain.rounds.staleness import missed_in, unseated
from tournaments.domain.rounds.storage import read_draw, store_draw
from tournaments.models import Event, Round
from tournaments.pairing.repairing import repair


def stage_by_lot(event: Event) -> StagePlan | None:
    """The stage whose remaining rounds can be drawn now, if there is one."""
    plan = None if event.finished_at else next_stage(event)
    return plan if plan and plan.stage.is_by_lot else None


def draw_ahead(event: Event, by: str, *, again: bool = False, seed: int | None = None) -> None:
    """Draws the rounds that the stage still lacks, for all who are expected, whether they have checked in or not.

    The drafts that were drawn ahead stay, unless `again` asks for new ones.
    """
    event.refresh_from_db()
    revision, plan = event.revision, _ready(event)
    stage = plan.stage
    kept = stage.played_rounds.exclude(published_at=None, **({} if again else {"drawn_ahead": False}))
    history = [read_draw(round_) for round_ in kept]
    first = len(history) + 1
    if first > plan.rounds:
        return
    signals.before_draw.send(Event, event=event)
    # The draws are worked out before the lock is taken, so that results keep coming in meanwhile.
    drafts, seed = _drafts(event), new_seed() if seed is None else seed
    for number in range(first, plan.rounds + 1):
        request = request_ahead(stage, expected_entries(event, number), history, seed)
        history.append(drawn_or_refused(stage.format, replace(request, rounds=plan.rounds)))
    with changing(event, by) as change:
        change.refuse_if_finished()
        if (event.revision, _drafts(event)) != (revision, drafts):
            raise Conflict(_("Results or entries kept changing during the draw. Please draw again."), "changed")
        remove(event.rounds.filter(number__gte=first))
        for number, draw in enumerate(history[first - 1 :], first):
            round_ = event.rounds.create(
                stage=stage, number=number, seed=seed, drawn_at_revision=revision, drawn_ahead=True
            )
            store_draw(round_, draw)
            shown = {"tables": len(draw.tables), "byes": list(draw.byes), "seed": seed}
            change.log(gettext_noop("Round drawn ahead"), round_, after=shown)


def _drafts(event: Event) -> list[int]:
    return list(event.rounds.filter(published_at=None).values_list("pk", flat=True))


def _ready(event: Event) -> StagePlan:
    Change(event, "").refuse_if_finished()
    plan = stage_by_lot(event)
    if plan is None:
        raise Conflict(_("Only rounds that are drawn by lot, in the first stage, can be drawn ahead."), "not-by-lot")
    if plan.rounds > limits.ROUNDS_AHEAD:
        raise Conflict(_("At most %(most)s rounds can be drawn ahead.") % {"most": limits.ROUNDS_AHEAD})
    return plan


def repair_draft(round_: Round, by: str) -> dict[int, int | None]:
    """Fits a round that was drawn ahead to those who play it now, and moves as few of them as it can.

    Gives the table, or None for a bye, of each entry whose route card is no longer right.
    """
    event = round_.event
    with changing(event, by) as change:
        reload(round_)
        refuse_if_published(round_)
        if not round_.drawn_ahead:
            raise Conflict(_("%(round)s was not drawn ahead. Draw it again instead.") % {"round": round_})
        planned, missed, new = read_draw(round_), missed_in(round_), unseated(round_)
        if not missed and not new:
            return {}
        draw = repair(round_.stage.format, request_among(round_, set(planned.entries) - missed | new), planned)
        if not draw.tables:
            raise Conflict(_("A draw needs at least two entries that are present."), "no-draw")
        store_draw(round_, draw)
        moved = _moved(planned, draw)
        change.log(gettext_noop("Draft repaired"), round_, after={"entries": list(moved)})
    return moved


def _moved(planned: pairing.Draw, draw: pairing.Draw) -> dict[int, int | None]:
    before = {(table.number, table.sides) for table in planned.tables}
    moved: dict[int, int | None] = {entry: None for entry in draw.byes if entry not in planned.byes}
    for table in draw.tables:
        if (table.number, table.sides) not in before:
            moved |= dict.fromkeys(table.entries, table.number)
    return dict(sorted(moved.items()))
