"""Giving a ruling. All that follows from it happens in one transaction, or not at all."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.language import language
from games.log_text import join_lines, split_lines
from referee.domain.cases.calls import close_call, open_call
from referee.domain.cases.decisions import decision
from referee.domain.cases.evidence import Evidence, Seen
from referee.domain.cases.queue import DOUBTFUL
from referee.domain.cases.table_result import RESULT_KINDS, forfeited, put_result, result_in_force
from referee.domain.cases.taking_back import take_back
from referee.domain.cases.typed_text import typed_text
from referee.domain.logs import logs
from referee.models import Case, Ruling
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.errors import REFUSALS, BadInput, Conflict
from tournaments.domain.results.results import dismiss_reports, reload_published
from tournaments.domain.results.slips import checked
from tournaments.domain.standings.adjustments import adjust
from tournaments.models import Hold, Report, Table, Verification
from tournaments.ranking import Slip

Kind = Ruling.Kind


@dataclass(frozen=True)
class Order:
    """What the referee decides. Each kind reads only the fields that it needs."""

    kind: str
    reason: str
    supersedes: int | None = None  # the number of a ruling in the same case; take-back needs it
    entry: int | None = None  # forfeit, deduct, warn, disqualify
    player: int | None = None  # warn: 1 or 2 within the entry; without it, the whole entry
    points: Decimal | None = None  # deduct
    slip: Slip | None = None  # set-result
    move: int | None = None  # correct-log: one more than the last move adds to the end
    lines: str = ""  # correct-log: what takes that move's place


class AlreadyGiven(Conflict):
    """Answers a decision that arrives for the second time, from the same device or another."""

    def __init__(self, ruling: Ruling) -> None:
        message = _("%(who)s has already given this ruling, and it counts once: %(decision)s")
        super().__init__(message % {"who": ruling.who, "decision": decision(ruling)}, "stale")
        self.ruling = ruling


def give_ruling(case: Case, by: str, order: Order, seen: Seen) -> Ruling:
    """Carries out what the referee decides, which settles the case.

    Raises Conflict with the code `stale` if the table has changed since it was `seen`. That is `AlreadyGiven` if
    the change was this very ruling.
    """
    if order.kind not in EFFECTS:
        raise BadInput(_("There is no such ruling."))
    table = case.table
    with changing(table.round.event, by) as change:
        evidence = evidence_as_seen(change, table, seen, lambda given: _is_carried_out(case, order, given))
        ruling = new_ruling(case, by, order.kind, order.reason)
        if order.kind in RESULT_KINDS:
            ruling.replaced_result = table.result
        if superseded := _superseded(case, order):
            for earlier in superseded:
                take_back(table, earlier, ruling)
            reload(table)
            evidence = Evidence(table)
        EFFECTS[order.kind](ruling, order, evidence)
        pronounce(change, ruling)
    return ruling


def evidence_as_seen(change: Change, table: Table, seen: Seen, is_same: Callable[[Ruling], bool]) -> Evidence:
    """Reads the table under the lock, and refuses if it has changed. `is_same` knows the ruling that is wanted."""
    reload_published(table)
    evidence = Evidence(table)
    for given in evidence.rulings_since(seen):
        if given.in_force and is_same(given):
            raise AlreadyGiven(given)
    change.refuse_if_finished()
    evidence.refuse_if_changed(seen)
    return evidence


def _is_carried_out(case: Case, order: Order, given: Ruling) -> bool:
    """Whether a ruling does what the order asks. Two referees word their reasons differently, so those may differ."""
    if given.case_id != case.pk:
        return False
    if order.supersedes is not None and all(earlier.number != order.supersedes for earlier in given.supersedes):
        return False
    if order.kind in (Kind.STAND, Kind.TAKE_BACK):
        return given.kind == order.kind if order.supersedes is None else given.only_takes_back
    if given.kind != order.kind or (given.entry and given.entry.number != order.entry):
        return False
    try:
        return _has_same_particulars(Evidence(case.table), order, given)
    except REFUSALS:
        return False


def _has_same_particulars(evidence: Evidence, order: Order, given: Ruling) -> bool:
    if order.kind == Kind.SET_RESULT:
        return bool(order.slip and given.result and checked(evidence.table, order.slip) == given.result.as_slip)
    if order.kind == Kind.DEDUCT:
        return bool(given.adjustment and -given.adjustment.points == order.points)
    if order.kind == Kind.WARN:
        return given.player == (
            None if order.player is None else evidence.person(order.entry, order.player).known_player
        )
    if order.kind == Kind.CORRECT_LOG:
        return (given.move, given.new_line) == (order.move, "\n".join(_read_lines(evidence.rules, order.lines)))
    return True


def new_ruling(case: Case, by: str, kind: str, reason: str) -> Ruling:
    reload(case)
    reason = typed_text(reason, _("A ruling needs a reason."))
    return Ruling(case=case, number=case.rulings.count() + 1, kind=kind, reason=reason, who=by)


def pronounce(change: Change, ruling: Ruling) -> None:
    """Stores the ruling, settles its case, and closes the call that brought this referee to the table."""
    case = ruling.case
    ruling.save()
    if case.is_open:
        Hold.objects.filter(case=case).delete()
        case.hold = None
        assign(case, {"settled_at": timezone.now()})
    details = {"case": case.number, "ruling": ruling.number, "kind": str(ruling.kind)}
    change.log(gettext_noop("Ruling given"), case.table, after=details, reason=ruling.reason)
    call = open_call(case.table)
    if call and call.answered_by == change.by:
        close_call(call, change.by)


def _superseded(case: Case, order: Order) -> list[Ruling]:
    """The one that is named, and for a new result the one that set the result before. The latest comes first."""
    in_force = [ruling for ruling in case.rulings_in_force if ruling.kind != Kind.TAKE_BACK]
    if order.kind == Kind.TAKE_BACK and order.supersedes is None:
        raise BadInput(_("Say which ruling is taken back."))
    if order.supersedes is not None and all(ruling.number != order.supersedes for ruling in in_force):
        raise BadInput(_("This case has no ruling %(number)s in force.") % {"number": order.supersedes})
    return [
        ruling
        for ruling in reversed(in_force)
        if ruling.number == order.supersedes or (ruling.kind in RESULT_KINDS and order.kind in RESULT_KINDS)
    ]


def _nothing_more(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    """Taking back has no effect of its own."""


def _let_stand(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    if order.supersedes is not None:
        return  # see `Ruling.only_takes_back`
    table, judgement = evidence.table, evidence.judgement
    # A report that merely waits for the other side is not in dispute.
    if any(report.state == Report.State.CONFLICT for report in table.open_reports):
        dismiss_reports(table, ruling.who, ruling.reason)
    if judgement is None:
        return
    if judgement.status in (*DOUBTFUL, Verification.ACCEPTED) or (
        judgement.status == Verification.INCOMPLETE and judgement.result
    ):
        ruling.log_revision = evidence.seen.log_revision
        logs.accept(table, ruling.who, expected=ruling.log_revision, reason=ruling.reason)


def _correct_log(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    if evidence.log is None or evidence.timeline is None:
        raise Conflict(_("This table has no move log that can be read."), "no-log")
    if order.move is None:
        raise BadInput(_("Say which move is corrected."))
    new = _read_lines(evidence.rules, order.lines)
    text = split_lines(evidence.log.text)
    if order.move == len(evidence.steps) + 1:
        text += new
    else:
        step = evidence.step(order.move)
        ruling.old_line = str(step.line)
        text[step.number - 1 : step.number] = new
    ruling.move, ruling.new_line = order.move, "\n".join(new)
    if ruling.new_line == ruling.old_line:
        raise BadInput(_("That is what the log says already."))
    expected = evidence.log.revision
    revision = logs.correct_log(evidence.table, ruling.who, join_lines(text), expected=expected, reason=ruling.reason)
    ruling.log_revision = revision.number


def _read_lines(rules: engine.Rules, typed: str) -> list[str]:
    try:
        return [str(engine.parse_line(rules, line)) for line in typed_text(typed).splitlines() if line.strip()]
    except engine.EngineError as error:
        raise BadInput(error.message(language())) from None


def _adopt_log(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    judgement = evidence.judgement
    if judgement is None or judgement.outcome is None:
        raise Conflict(_("There is no log that was replayed to the end of the game."), "no-outcome")
    # A result that agrees with the log may also say how level sides were told apart.
    slip = judgement.result if judgement.agrees and judgement.result else judgement.outcome
    _decide_result(ruling, evidence, slip)


def _set_result(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    if order.slip is None:
        raise BadInput(_("Give the result."))
    _decide_result(ruling, evidence, order.slip)


def _forfeit(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    ruling.entry = evidence.entry(order.entry)
    _decide_result(ruling, evidence, forfeited(evidence.table, result_in_force(evidence.table), ruling.entry))


def _decide_result(ruling: Ruling, evidence: Evidence, slip: Slip) -> None:
    table = evidence.table
    ruling.result = put_result(table, ruling, slip)
    ruling.log_revision = evidence.seen.log_revision or None
    dismiss_reports(table, ruling.who, ruling.reason)


def _deduct(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    if order.points is None or order.points <= 0:
        raise BadInput(_("Say how many points are deducted."))
    ruling.entry = evidence.entry(order.entry)
    round_number = evidence.table.round.number
    ruling.adjustment = adjust(ruling.entry, ruling.who, round_number, ruling.reason, points=-order.points)


def _warn(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    ruling.entry = evidence.entry(order.entry)
    if order.player is not None:
        ruling.player = evidence.person(order.entry, order.player).known_player


def _disqualify(ruling: Ruling, order: Order, evidence: Evidence) -> None:
    ruling.entry = evidence.entry(order.entry)
    round_number = evidence.table.round.number
    ruling.adjustment = adjust(ruling.entry, ruling.who, round_number, ruling.reason, disqualifies=True)


EFFECTS: dict[str, Callable[[Ruling, Order, Evidence], None]] = {
    Kind.STAND: _let_stand,
    Kind.CORRECT_LOG: _correct_log,
    Kind.ADOPT_LOG: _adopt_log,
    Kind.SET_RESULT: _set_result,
    Kind.FORFEIT: _forfeit,
    Kind.DEDUCT: _deduct,
    Kind.WARN: _warn,
    Kind.DISQUALIFY: _disqualify,
    Kind.TAKE_BACK: _nothing_more,
}
