"""Drawing a round, and changing its draft."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import pairing, signals
from tournaments.codes import new_seed
from tournaments.domain.changes import Change, changing, reload, remove
from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.errors import BadInput, Conflict, reasons
from tournaments.domain.rounds.draw_request import draw_request, request_among
from tournaments.domain.rounds.manual import as_sides, hand_draw
from tournaments.domain.rounds.publishing import (
    discard_from,
    refuse_if_published,
    refuse_if_tables_are_out,
    refuse_out_of_order,
    tables_out,
)
from tournaments.domain.rounds.schedule import StagePlan, next_stage
from tournaments.domain.rounds.staleness import named
from tournaments.domain.rounds.storage import Sides, join_field, read_draw, store_draw
from tournaments.models import Event, Round
from tournaments.text import Invalid

logger = logging.getLogger(__name__)

ATTEMPTS = 3


@dataclass(frozen=True)
class DrawOrder:
    """What the organiser asks of a draw.

    With `tables` the round is paired by hand. `anyway` and `without_absentees` are explicit, logged choices.
    """

    number: int
    tables: Sequence[Sides] | None = None
    byes: Sequence[int] = ()
    seed: int | None = None
    anyway: bool = False
    without_absentees: bool = False
    replace_draft: bool = False


def draw_round(event: Event, by: str, order: DrawOrder) -> tuple[Round, bool]:
    """Draws a round and stores it as a draft. Gives the draft and whether it is new: asking twice gives one round."""
    seed = new_seed() if order.seed is None else order.seed
    for attempt in range(ATTEMPTS):
        event.refresh_from_db()
        if existing := _existing(event, order):
            return existing, False
        # The draw is worked out before the lock is taken, so that results keep coming in meanwhile.
        revision = event.revision
        try:
            plan = _check_ready(event, order)
        except Conflict:
            if existing := _existing(event, order):
                return existing, False
            raise
        if attempt == 0:
            signals.before_draw.send(Event, event=event)
        request = draw_request(event, plan, order.number, seed)
        draw = _draw(plan, request, order)
        with changing(event, by) as change:
            if existing := _existing(event, order):
                return existing, False
            if event.revision == revision:
                return _save(change, plan, request, draw, order), True
    raise Conflict(_("Results or entries kept changing during the draw. Please draw again."), "changed")


def _existing(event: Event, order: DrawOrder) -> Round | None:
    round_ = event.rounds.filter(number=order.number).first()
    if round_ is None:
        return None
    if order.replace_draft:
        refuse_if_published(round_)
        return None
    if order.tables is not None and [table.sides for table in read_draw(round_).tables] != [
        *map(as_sides, order.tables)
    ]:
        raise Conflict(_("%(round)s already exists, with other tables.") % {"round": round_}, "exists")
    return round_


def _check_ready(event: Event, order: DrawOrder) -> StagePlan:
    Change(event, "").refuse_if_finished()
    refuse_out_of_order(event, order.number)
    plan = next_stage(event)
    if plan is None:
        raise Conflict(_("All planned rounds have been drawn. Add a round under Settings first."), "no-rounds-left")
    if not order.anyway:
        refuse_if_tables_are_out(event)
    if not order.without_absentees and (absent := _absentees(event, plan, order.number)):
        message = _("Not checked in: %(entries)s. Check them in, or draw without them.")
        raise Conflict(message % {"entries": named(event, absent)}, "absentees")
    return plan


def _absentees(event: Event, plan: StagePlan, number: int) -> list[int]:
    if not event.check_in or plan.stage.number > 1:
        return []
    return list(expected_entries(event, number).filter(checked_in_at=None).values_list("number", flat=True))


def _draw(plan: StagePlan, request: pairing.Request, order: DrawOrder) -> pairing.Draw:
    if order.tables is not None:
        return hand_draw(plan.stage.format, request, order.tables, order.byes)
    return drawn_or_refused(plan.stage.format, request)


def drawn_or_refused(format_name: str, request: pairing.Request) -> pairing.Draw:
    """As `pairing.draw`, but whatever goes wrong is a Conflict."""
    try:
        return pairing.draw(format_name, request)
    except Invalid as refusal:
        raise Conflict(" ".join(reasons(refusal)), "no-draw") from refusal
    except Exception as error:
        # A hall full of people is waiting: say what happened, and leave the way by hand open.
        logger.exception("The draw failed")
        message = _("The draw failed (%(error)s). Nothing was saved. Try again, or pair this round by hand.")
        raise Conflict(message % {"error": repr(error)}, "no-draw") from error


def _save(change: Change, plan: StagePlan, request: pairing.Request, draw: pairing.Draw, order: DrawOrder) -> Round:
    event, stage = change.event, plan.stage
    change.refuse_if_finished()
    discard_from(change, order.number + 1)
    remove(event.rounds.filter(number=order.number))
    round_ = event.rounds.create(stage=stage, number=order.number, seed=request.seed, drawn_at_revision=event.revision)
    store_draw(round_, draw)
    join_field(round_, {entrant.number: entrant.group for entrant in request.field})

    action = gettext_noop("Round drawn") if order.tables is None else gettext_noop("Round paired by hand")
    change.log(action, round_, after={"tables": len(draw.tables), "byes": list(draw.byes), "seed": request.seed})
    if order.anyway and (out := tables_out(event)):
        change.log(gettext_noop("Drawn while results were missing"), round_, after=out)
    if absent := _absentees(event, plan, order.number):
        change.log(gettext_noop("Drawn without those who had not checked in"), round_, after=absent)
    return round_


def swap_entries(round_: Round, by: str, first: int, second: int) -> None:
    """Two entries of a draft change places; one of them may have had the bye."""
    with changing(round_.event, by) as change:
        reload(round_)
        refuse_if_published(round_)
        draw = read_draw(round_)
        if missing := [entry for entry in (first, second) if entry not in draw.entries]:
            raise BadInput(_("Number %(entry)s is not in this round.") % {"entry": missing[0]})
        if first == second:
            raise BadInput(_("Choose two different numbers."))
        plan = next_stage(round_.event)
        if plan is None or plan.stage != round_.stage:
            raise Conflict(_("The schedule has changed since this draft. Draw it again."), "stale")
        if round_.drawn_ahead:
            request = request_among(round_, draw.entries)
        else:
            request = draw_request(round_.event, plan, round_.number, round_.seed)
        store_draw(round_, pairing.annotate(plan.stage.format, request, draw.swapped(first, second)))
        change.log(gettext_noop("Entries swapped"), round_, before=[first, second], after=[second, first])
