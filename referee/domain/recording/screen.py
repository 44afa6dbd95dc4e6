"""All that a recorder's screen shows, as JSON. It holds enough to carry on for a while without a connection."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.models import FilteredRelation, Q
from django.utils.translation import gettext as _

from games import engine
from games.engine.turns import Turns
from games.language import language
from games.picture import Scene
from games.running import Moment, RunningGame
from games.seating import Seating
from referee.domain.cases.calls import open_call
from referee.domain.logs.protection import Splice, latest_revisions, undo_refusals
from referee.domain.logs.reading import seating_of
from referee.domain.logs.verification import outcome, same_game
from referee.domain.recording.choices import Turn
from referee.domain.recording.table_penalties import proposed_penalty
from referee.models import LogRevision, RecorderLink, TableLog
from tournaments.models import Report, Table

FOUND_BY_COUNTING = ("card-count", "false-fold")
DEALS_AHEAD = 12
TURNS_AFTER_A_GAP = 40

_STAMPS = (
    Table.objects.annotate(call=FilteredRelation("calls", condition=Q(calls__closed_at=None)))
    .order_by("reports__pk")
    .values_list(
        "log__revision", "log__accused_seat", "log__accepting_seats", "call__pk", "call__answered_by", "reports__state"
    )
)


def stamp(table: Table) -> str:
    """Changes whenever the screen would, and is far cheaper to find."""
    rows = _STAMPS.filter(pk=table.pk)
    revision, accused, accepting, has_call, answered_by, _state = rows[0] if rows else (0, "", "", None, "", None)
    reports = [state for *_rest, state in rows if state]
    return _stamp(revision or 0, _call(has_call, answered_by), accused, accepting, *reports)


def _stamp(revision: int, *rest: str | None) -> str:
    return "-".join([str(revision), *filter(None, rest)])


def screen(log: TableLog, seat: str | None = None, link: RecorderLink | None = None) -> dict[str, Any]:
    """The cards offered are those of `seat`: by default whoever seems to be next.

    Through a `link` of the players' own, it tells of no card but the last.
    """
    # Taken before the result is read: a stamp that is older than the screen only costs one more poll.
    waiting = open_call(log.table) if log.may_have_call else None
    call = _call(waiting, waiting and waiting.answered_by)
    reports = [report.state for report in log.table.all_reports]
    known = _stamp(log.revision, call, log.accused_seat, log.accepting_seats, *reports)
    game = log.running()
    shown = game_screen(game, seating_of(log.table, game.head), seat)
    of_players = link if link and link.for_players else None
    latest = latest_revisions(log)
    refusals = undo_refusals(log, game, latest)
    for moment, refusal in zip(reversed(shown["moments"]), reversed(refusals), strict=False):
        moment["final"] = str(refusal or "")
    shown |= {
        "revision": log.revision,
        "stamp": known,
        "changes": _changes(latest),
        "result": _result(log.table, game.verdict, of_players),
        "call": call,
        "penalty": of_players and proposed_penalty(log, of_players),
    }
    if of_players:
        _forget_cards(shown, game)
    return shown


def _forget_cards(shown: dict[str, Any], game: RunningGame) -> None:
    """A finding's own words may name earlier cards, and one that comes from counting them waits for the end."""
    for moment in shown["moments"][:-1]:
        moment.update(line="", scene={"pawns": moment["scene"]["pawns"]})
    for change in shown["changes"][:-1]:
        change["line"] = ""
    told = []
    for finding in shown["findings"]:
        if (finding["code"], finding["move"]) == ("false-fold", shown["moves"]) and _any_card_would_do(game):
            told.append(finding | {"message": _in_plain_words("any-card")})
        elif finding["code"] not in FOUND_BY_COUNTING or shown["moments"][-1]["ended"]:
            told.append(finding | {"message": _in_plain_words(finding["code"])})
    shown["findings"] = told


def _any_card_would_do(game: RunningGame) -> bool:
    """Whether the board alone shows that the last player could play. A stray tap on Fold can then still be undone."""
    rules, step = game.head.rules, game.moments[-1].step
    if step is None or step.before.position is None or step.line.seat is None:
        return False
    return len(Turn(rules, step.before.position, step.line.seat).cards()) == len(rules.cards)


def _in_plain_words(code: str) -> str:
    if code in FOUND_BY_COUNTING:
        return _("The cards that were tapped do not add up. A referee will look at it.")
    told = {
        "out-of-turn": _("That was out of turn."),
        "illegal-move": _("The card does not allow that move."),
        "any-card": _("Every card could be played there, and whoever can play, must."),
    }
    return " ".join([told.get(code, _("That does not fit the rules.")), _("Undo a wrong tap, or call the referee.")])


def game_screen(game: RunningGame, seating: Seating, seat: str | None = None) -> dict[str, Any]:
    """The part of a screen that follows from the game alone."""
    rules, state = game.head.rules, game.state
    moments = [_moment(rules, moment) for moment in game.moments]
    seat = seat or moments[-1]["upcoming"][0][0]
    turn = Turn(rules, state.position, seat) if state.position and state.ended == "open" else None
    return {
        "names": seating.names,
        "colours": seating.colours,
        "moves": len(game.numbers),
        "turn": state.turn,
        "seat": seat,
        "cards": [choice.as_json() for choice in turn.cards()] if turn else [],
        "moments": moments,
        "findings": _findings(game),
    }


def _moment(rules: engine.Rules, moment: Moment) -> dict[str, Any]:
    state, step = moment.state, moment.step
    scene = Scene.after(rules, step) if step else Scene.at(rules, state)
    return {
        "line": str(step.line) if step else "",
        "final": "",
        "scene": scene.as_json() | {"pawns": moment.last_known.pawns},
        "fresh": sorted(moment.last_known.fresh),
        "lost": state.position is None,
        "ended": state.ended != "open",
        "dealer": state.dealer,
        "deal": state.deal,
        "when_stuck": state.when_stuck,
        "upcoming": upcoming_turns(rules, moment),
    }


def upcoming_turns(rules: engine.Rules, moment: Moment) -> list[str]:
    """For this deal and the next few, the seats in the order that they play if nobody folds."""
    state = moment.state
    if state.turn is None:
        return [moment.guess.seats(rules.turn_order) * TURNS_AFTER_A_GAP]
    return [moment.to_come, *_deals_after(rules, state.dealer, state.deal)]


@lru_cache(maxsize=256)
def _deals_after(rules: engine.Rules, dealer: str, deal: int) -> tuple[str, ...]:
    turns = Turns(rules, None)
    turns.restart(dealer, deal)
    deals = []
    for _deal in range(DEALS_AHEAD):
        turns.deal_again()
        deals.append("".join(reversed(turns.to_come)))
    return tuple(deals)


def _findings(game: RunningGame) -> list[dict[str, Any]]:
    return [
        {"move": game.move_on_line(finding.line), "code": finding.code, "message": finding.message(language())}
        for finding in game.verdict.findings
    ]


def _changes(latest: Sequence[Splice]) -> list[dict[str, Any]]:
    of_one_line = (LogRevision.Kind.LINE, LogRevision.Kind.PENALTY)
    labels = {kind: str(LogRevision.Kind(kind).label) for kind in {edit.kind for edit in latest}}
    return [
        {
            "revision": edit.number,
            "kind": edit.kind,
            "what": labels[edit.kind],
            "line": edit.added.strip() if edit.kind in of_one_line else "",
        }
        for edit in latest
    ]


def _result(table: Table, verdict: engine.Verdict, of_players: RecorderLink | None) -> dict[str, Any] | None:
    slip = outcome(table, verdict)
    if slip is None:
        return None
    reports = table.reports.filter(state__in=(Report.State.COUNTED, *Report.OPEN_STATES))
    agreeing = [report for report in reports if same_game(slip, report.as_slip)]
    states = {report.state for report in agreeing}
    if table.round.event.scheme.entered_points:
        status, text = "by-slip", _("Hand in the slip with the points at the desk.")
    elif Report.State.COUNTED in states:
        status, text = "counted", _("This result counts. Thank you!")
    elif Report.State.CONFLICT in states:
        status, text = "conflict", _("Another result was reported too. Please go to the desk.")
    elif of_players and agreeing:
        status, text = _awaited(table, agreeing, of_players)
    elif reports.filter(source=Report.Source.LOG).exists() and states:
        status, text = "waiting", _("Reported. It counts once a team or the desk confirms it.")
    else:
        status, text = "unreported", ""
    sides = [{"name": side.name, "pawns": slip.pawns.get(side.key)} for side in table.sides]
    return {"ended": slip.ended, "winner": verdict.winner, "sides": sides, "status": status, "text": text}


def _awaited(table: Table, reports: Sequence[Report], link: RecorderLink) -> tuple[str, str]:
    """Whose word the players' report waits for."""
    side = table.side_of(link.entry) if link.entry else None
    if not table.round.event.phone_reporting:
        return "waiting", _("Sign the slip and hand it in at the desk.")
    if side and not {report.entry_id for report in reports} & {entry.pk for entry in side.entries}:
        return "to-confirm", _("Is this score right?")
    if side:
        return "waiting", _("Reported. It counts once the other side confirms it on its own phone.")
    return "waiting", _("Reported. It counts once both sides confirm it, each on its own page.")


def _call(is_open: object, is_answered: object) -> str:
    if not is_open:
        return "none"
    return "coming" if is_answered else "called"
