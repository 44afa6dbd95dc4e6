"""All that a recorder's screen shows, as JSON. It holds enough to carry on for a while without a connection."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from games import engine
from games.engine.game import TURN_KINDS
from games.engine.turns import Turns
from games.language import language
from games.picture import Scene
from games.seating import Seating
from referee.domain.cases.calls import open_call
from referee.domain.logs.protection import undo_refusals
from referee.domain.logs.reading import seating_of
from referee.domain.logs.verification import outcome, same_game
from referee.domain.recording.choices import Turn
from referee.models import LogRevision, TableLog
from tournaments.models import Report, Table

MOMENTS = 6  # so many lines can be undone without a connection
CHANGES = 20
DEALS_AHEAD = 12
TURNS_AFTER_A_GAP = 40


def stamp(table: Table) -> str:
    """Changes whenever the screen would, and is far cheaper to find."""
    revision = TableLog.objects.filter(table=table).values_list("revision", flat=True).first()
    return _stamp(table, revision or 0, _call(table))


def _stamp(table: Table, revision: int, call: str) -> str:
    return "-".join([str(revision), call, *table.reports.values_list("state", flat=True)])


def screen(log: TableLog, seat: str | None = None) -> dict[str, Any]:
    """The cards offered are those of `seat`: by default whoever seems to be next."""
    # Taken before the result is read: a stamp that is older than the screen only costs one more poll.
    call = _call(log.table)
    known = _stamp(log.table, log.revision, call)
    game = log.game()
    timeline = engine.step_through(game)
    rules, state, steps = game.rules, timeline.end, timeline.steps
    first = max(0, len(steps) - MOMENTS)
    moments = [_moment(rules, timeline, count) for count in range(first, len(steps) + 1)]
    refusals = undo_refusals(log, game, state.ended != "open", len(moments))
    for moment, refusal in zip(reversed(moments), reversed(refusals), strict=False):
        moment["final"] = str(refusal or "")
    seat = seat or moments[-1]["upcoming"][0][0]
    turn = Turn(rules, state.position, seat) if state.position and state.ended == "open" else None
    seating = Seating.of(game)
    if len(seating.names) < rules.seats:
        seating = seating_of(log.table, game)
    return {
        "revision": log.revision,
        "stamp": known,
        "names": seating.names,
        "colours": seating.colours,
        "moves": len(steps),
        "turn": state.turn,
        "seat": seat,
        "cards": [choice.as_json() for choice in turn.cards()] if turn else [],
        "moments": moments,
        "findings": _findings(timeline),
        "changes": _changes(log),
        "result": _result(log.table, timeline.verdict),
        "call": call,
    }


def _moment(rules: engine.Rules, timeline: engine.Timeline, count: int) -> dict[str, Any]:
    """The table after so many lines."""
    steps = timeline.steps[:count]
    state = steps[-1].after if steps else timeline.start
    states = (timeline.start, *(step.after for step in steps))
    last_known = next((each.position for each in reversed(states) if each.position), engine.opening_position(rules))
    scene = Scene.after(rules, steps[-1]) if steps else Scene.at(rules, state)
    return {
        "line": str(steps[-1].line) if steps else "",
        "final": "",
        "scene": scene.as_json() | {"pawns": last_known.pawns},
        "fresh": sorted(last_known.fresh),
        "lost": state.position is None,
        "ended": state.ended != "open",
        "dealer": state.dealer,
        "deal": state.deal,
        "when_stuck": state.when_stuck,
        "upcoming": upcoming_turns(rules, state, steps),
    }


def upcoming_turns(rules: engine.Rules, state: engine.State, steps: Sequence[engine.Step]) -> list[str]:
    """For this deal and the next few, the seats in the order that they play if nobody folds."""
    if state.turn is None:
        return [_likely_turns(rules, steps)]
    assert state.dealer is not None
    turns = Turns(rules, None)
    turns.restart(state.dealer, state.deal)

    def is_in_this_deal(step: engine.Step) -> bool:
        return step.line.kind != "deal" and step.before.deal_count == state.deal_count

    for step in reversed(list(takewhile(is_in_this_deal, reversed(steps)))):
        if step.line.kind in TURN_KINDS:
            turns.take(step.line.seat, step.line.kind)
    return [_play_out(turns), *_deals_from(rules, turns.dealer, turns.deal)]


@lru_cache(maxsize=256)
def _deals_from(rules: engine.Rules, dealer: str, deal: int) -> tuple[str, ...]:
    turns = Turns(rules, None)
    turns.restart(dealer, deal)
    return tuple(_play_out(turns) for _deal in range(DEALS_AHEAD))


def _play_out(turns: Turns) -> str:
    """Takes the turns that are left in this deal, and gives their seats."""
    seats = ""
    while turns.turn:
        seats += turns.turn
        if turns.take(turns.turn, "play"):
            break
    return seats


def _likely_turns(rules: engine.Rules, steps: Sequence[engine.Step]) -> str:
    """After a gap: on from whoever played last, past those who have folded since."""
    order = "".join(rules.turn_order)
    folded: set[str] = set()
    first = 0
    for step in steps:
        line = step.line
        if step.after.turn or line.kind == "gap":
            folded.clear()
            first = order.index(step.after.turn) if step.after.turn else first
        elif line.kind in TURN_KINDS:
            first = order.index(line.seat) + (line.kind != "redraw")
            # Somebody who folded and has cards again shows that there was a new deal.
            folded = set() if line.seat in folded else folded
            folded |= {line.seat} if line.kind == "fold" else set()
    in_turn = order[first:] + order[:first]
    playing = "".join(seat for seat in in_turn if seat not in folded)
    return (playing or in_turn) * TURNS_AFTER_A_GAP


def _findings(timeline: engine.Timeline) -> list[dict[str, Any]]:
    moves = {step.number: move for move, step in enumerate(timeline.steps, 1)}
    return [
        {"move": moves.get(finding.line), "code": finding.code, "message": finding.message(language())}
        for finding in timeline.verdict.findings
    ]


def _changes(log: TableLog) -> list[dict[str, Any]]:
    latest = log.revisions.filter(number__gt=log.revision - CHANGES).values_list("number", "kind", "added")
    of_one_line = (LogRevision.Kind.LINE, LogRevision.Kind.PENALTY)
    return [
        {"revision": number, "what": LogRevision.Kind(kind).label, "line": added.strip() if kind in of_one_line else ""}
        for number, kind, added in latest
    ]


def _result(table: Table, verdict: engine.Verdict) -> dict[str, Any] | None:
    slip = outcome(table, verdict)
    if slip is None:
        return None
    reports = table.reports.filter(state__in=(Report.State.COUNTED, *Report.OPEN_STATES))
    states = {report.state for report in reports if same_game(slip, report.as_slip)}
    if table.round.event.scheme.entered_points:
        status, text = "by-slip", _("Hand in the slip with the points at the desk.")
    elif Report.State.COUNTED in states:
        status, text = "counted", _("This result counts. Thank you!")
    elif Report.State.CONFLICT in states:
        status, text = "conflict", _("Another result was reported too. Please go to the desk.")
    elif reports.filter(source=Report.Source.LOG).exists() and states:
        status, text = "waiting", _("Reported. It counts once a team or the desk confirms it.")
    else:
        status, text = "unreported", ""
    sides = [{"name": side.name, "pawns": slip.pawns.get(side.key)} for side in table.sides]
    return {"ended": slip.ended, "winner": verdict.winner, "sides": sides, "status": status, "text": text}


def _call(table: Table) -> str:
    call = open_call(table)
    if call is None:
        return "none"
    return "coming" if call.answered_by else "called"
