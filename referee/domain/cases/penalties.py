"""The discussion penalty: what it would do, and upholding it."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from referee.domain.cases.cases import create_case, read_position
from referee.domain.cases.evidence import Evidence, Seen
from referee.domain.cases.rulings import evidence_as_seen, new_ruling, pronounce
from referee.domain.logs import logs
from referee.models import Case, LogRevision, Ruling
from tournaments.domain.changes import changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.models import Table

MOST_IMPOSSIBLE = 8
# No line of a file has this number, so the other lines keep theirs.
INSERTED = 0
# For this long, another complaint at the table may well be about the same discussion.
SAME_DISCUSSION = timedelta(minutes=5)


@dataclass(frozen=True)
class Complaint:
    seat: str
    after: int | None = None  # the move after which it happened; None for now
    position: str | None = None  # from the pocket referee, where no log shows the board


@dataclass(frozen=True)
class Impossible:
    move: int
    line: engine.Line
    finding: engine.Finding | None  # None where the log has lost count of the turns


@dataclass(frozen=True)
class Assessment:
    """Without a position, only the referee can see which pawn goes back."""

    after: int | None  # None at a table without a log
    is_earlier: bool = False
    game_over: bool = False
    log_goes_first: bool = False  # a position came with the complaint, but the log shows the board
    position: engine.Position | None = None
    penalty: engine.Penalty | None = None
    impossible: tuple[Impossible, ...] = ()  # the first few

    @property
    def can_be_upheld(self) -> bool:
        return not (self.game_over or self.impossible)

    @property
    def is_cut_short(self) -> bool:
        return len(self.impossible) == MOST_IMPOSSIBLE


def assess(evidence: Evidence, complaint: Complaint) -> Assessment:
    if complaint.seat not in evidence.people:
        raise BadInput(_("Nobody sits at seat %(seat).10s at this table.") % {"seat": complaint.seat})
    rules, game, timeline = evidence.rules, evidence.game, evidence.timeline
    position = None
    if game is None or timeline is None or _position_goes_first(evidence, timeline, complaint):
        if complaint.after is not None and timeline is None:
            raise BadInput(_("This table has no move log that can be read."))
        assessment = Assessment(after=None)
    else:
        after = len(timeline.steps) if complaint.after is None else complaint.after
        state = evidence.step(after).after if after else timeline.start
        assessment = Assessment(after, is_earlier=after < len(timeline.steps), game_over=state.ended != "open")
        if assessment.game_over:
            return assessment
        position = state.position
        assessment = replace(assessment, log_goes_first=position is not None and complaint.position is not None)
    if position is None and complaint.position is not None:
        position = read_position(rules, complaint.position)
    if position is None:
        return assessment

    penalty = engine.discussion_penalty(rules, position, complaint.seat)
    assessment = replace(assessment, position=position, penalty=penalty)
    if game and assessment.after is not None and assessment.is_earlier:
        return replace(assessment, impossible=impossible_moves(game, assessment.after, complaint.seat))
    return assessment


def _position_goes_first(evidence: Evidence, timeline: engine.Timeline, complaint: Complaint) -> bool:
    """Whether the referee's position counts, and not the log: nobody may have kept that, or the players gave it up."""
    if complaint.position is None:
        return False
    if not timeline.steps:
        return True
    logged = timeline.end.position
    if not (evidence.log and evidence.log.by_players and logged and timeline.end.ended == "open"):
        return False
    return complaint.after is None and read_position(evidence.rules, complaint.position).pawns != logged.pawns


def impossible_moves(game: engine.Game, after: int, seat: str) -> tuple[Impossible, ...]:
    """The later moves that go wrong only because of a penalty at that moment."""
    as_played = engine.step_through(game).steps
    lines, numbers = list(game.lines), [step.number for step in as_played]
    lines.insert(after, engine.Line("talk", seat))
    numbers.insert(after, INSERTED)

    found: list[Impossible] = []
    while len(found) < MOST_IMPOSSIBLE:
        with_penalty = engine.step_through(replace(game, lines=lines, numbers=numbers)).steps
        later = range(after + 1, len(lines))
        move = next((move for move in later if _goes_wrong(as_played[move - 1], with_penalty[move])), None)
        if move is None:
            break
        found.append(Impossible(move, lines[move], next(iter(with_penalty[move].findings), None)))
        # The replay stops at a move whose pawn is gone. With a gap in its place, it goes on to the next.
        lines[move] = engine.Line("gap")
    return tuple(found)


def _goes_wrong(as_played: engine.Step, with_penalty: engine.Step) -> bool:
    """A miscount that stood has its finding already, but can no longer be carried out without its pawn."""
    loses_the_board = with_penalty.before.position is not None and with_penalty.after.position is None
    known = {finding.code for finding in as_played.findings}
    has_new_finding = any(finding.code not in known for finding in with_penalty.findings)
    return has_new_finding or (loses_the_board and as_played.after.position is not None)


def likely_the_same(table: Table, assessment: Assessment, case: Case | None) -> Ruling | None:
    """The latest penalty in force that may be for the same discussion: in this case, at this move or given just now."""
    penalties = Ruling.objects.in_force().filter(case__table=table, kind=Ruling.Kind.PENALTY).with_details()
    moves = () if assessment.after is None else (assessment.after, assessment.after + 1)
    recently = timezone.now() - SAME_DISCUSSION
    likely = (
        each for each in penalties.order_by("-pk") if each.case == case or each.move in moves or each.at > recently
    )
    return next(likely, None)


def uphold_penalty(
    table: Table,
    by: str,
    complaint: Complaint,
    seen: Seen,
    *,
    reason: str = "",
    effect: str = "",
    player: tuple[int, int] | None = None,
    case: Case | None = None,
) -> Ruling:
    """Writes `talk` into the log, if there is one, and records the penalty against the player.

    `effect` is what the referee saw where the position is not known. `player` is an entry's number and a place in
    it, for when that is not who the seat belongs to. Without `case` it makes one.
    Raises `AlreadyGiven` if that player got a penalty at this table since it was `seen`.
    """
    if case and case.table_id != table.pk:
        raise BadInput(_("That case is about another table."))

    def is_same(given: Ruling) -> bool:
        now = Evidence(table)
        accused = now.person(*player) if player else now.people.get(complaint.seat)
        is_same = accused is not None and (given.entry, given.player) == (accused.entry, accused.known_player)
        return given.kind == Ruling.Kind.PENALTY and is_same

    with changing(table.round.event, by) as change:
        evidence = evidence_as_seen(change, table, seen, is_same)
        assessment = assess(evidence, complaint)
        _refuse_unless_possible(assessment)
        case = case or create_case(change, table, Case.Kind.PENALTY)
        ruling = new_ruling(case, by, Ruling.Kind.PENALTY, reason.strip() or usual_reason())
        person = evidence.person(*player) if player else evidence.people[complaint.seat]
        ruling.entry, ruling.player = person.entry, person.known_player
        if penalty := assessment.penalty:
            ruling.effect, ruling.square = penalty.case, penalty.square or ""
            ruling.position = str(assessment.position)
        elif effect in dict(possible_effects(evidence.rules)):
            ruling.effect = effect
        else:
            raise BadInput(_("Say which pawn went back."))
        if assessment.after is not None:
            _write_talk(ruling, evidence, complaint.seat, assessment.after)
        pronounce(change, ruling)
    return ruling


def usual_reason() -> str:
    return _("Cards and strategy may not be discussed.")


def possible_effects(rules: engine.Rules) -> list[tuple[str, str]]:
    effects = [effect for effect in Ruling.Effect if rules.teams or effect != Ruling.Effect.PARTNER]
    return [(effect.value, str(effect.label)) for effect in effects]


def _refuse_unless_possible(assessment: Assessment) -> None:
    if assessment.game_over:
        raise Conflict(_("The game was over by then, so no pawn can go back. Rule otherwise."), "game-over")
    if assessment.impossible:
        message = _("A penalty at that moment makes move %(move)s impossible. Apply it now, or rule otherwise.")
        raise Conflict(message % {"move": assessment.impossible[0].move}, "impossible-moves")


def _write_talk(ruling: Ruling, evidence: Evidence, seat: str, after: int) -> None:
    talk = engine.Line("talk", seat, square=ruling.square or None)
    revision = logs.insert_lines(
        evidence.table,
        ruling.who,
        [talk],
        after_move=after,
        expected=evidence.seen.log_revision,
        reason=ruling.reason,
        kind=LogRevision.Kind.PENALTY,
    )
    ruling.log_revision, ruling.move, ruling.new_line = revision.number, after + 1, str(talk)
