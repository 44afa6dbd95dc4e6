"""The points of one table, or of a bye."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tournaments.ranking.exact import Exact, Number, average, exact, plain
from tournaments.ranking.scheme import Scheme
from tournaments.ranking.slip import Side, Slip, finish_order
from tournaments.text import gettext_noop


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    BYE = "bye"
    NO_SHOW_WIN = "no-show-win"
    ABSENT = "absent"
    NOT_DRAWN = "not-drawn"
    WITHDRAWN = "withdrawn"
    NO_RESULT = "no-result"


OUTCOMES = {
    Outcome.WON: gettext_noop("Won"),
    Outcome.LOST: gettext_noop("Lost"),
    Outcome.DRAWN: gettext_noop("Level game"),
    Outcome.BYE: gettext_noop("Bye"),
    Outcome.NO_SHOW_WIN: gettext_noop("Won by no-show"),
    Outcome.ABSENT: gettext_noop("Did not show up"),
    Outcome.NOT_DRAWN: gettext_noop("Not in this round"),
    Outcome.WITHDRAWN: gettext_noop("Withdrawn"),
    Outcome.NO_RESULT: gettext_noop("No result yet"),
}

PLAYED = frozenset({Outcome.WON, Outcome.LOST, Outcome.DRAWN})


class SideScore(NamedTuple):
    """`points` is None where the side gets its own average, which takes the whole event to work out."""

    side: Side
    outcome: Outcome
    points: Number | None
    pawns_for: int | None = None
    pawns_against: int | None = None
    place: int | None = None


def score(slip: Slip, sides: Sequence[Side], scheme: Scheme) -> list[SideScore]:
    """What each side of a checked slip gets, in the order of `sides`."""
    scores = _after_no_show(slip, sides, scheme) if slip.ended == "no-show" else _after_game(slip, sides, scheme)
    return [scores.get(side[0]) or SideScore(side, Outcome.ABSENT, 0) for side in sides]


def score_bye(side: Side, scheme: Scheme) -> SideScore:
    """Only a bye that counts as a win has a place."""
    if scheme.bye == "no-show":
        return _no_show_win(side, scheme)._replace(outcome=Outcome.BYE)
    return SideScore(side, Outcome.BYE, scheme.bye_points if scheme.bye == "fixed" else None)


def _no_show_win(side: Side, scheme: Scheme) -> SideScore:
    if scheme.entered_points:
        return SideScore(side, Outcome.NO_SHOW_WIN, scheme.bye_points if scheme.bye == "fixed" else None, place=1)
    home, conceded = scheme.no_show_pawns
    return SideScore(side, Outcome.NO_SHOW_WIN, _points(scheme, home, exact(scheme.win)), home, conceded, 1)


def _after_no_show(slip: Slip, sides: Sequence[Side], scheme: Scheme) -> dict[int, SideScore]:
    scores = {side[0]: _no_show_win(side, scheme) for side in sides if side[0] not in slip.absent}
    if not scores or scheme.entered_points:
        return scores
    conceded, home = scheme.no_show_pawns
    for side in sides:
        if side[0] in slip.absent:
            scores[side[0]] = SideScore(side, Outcome.ABSENT, _points(scheme, home, exact(scheme.loss)), home, conceded)
        elif len(sides) > 2 and scheme.by_place:
            scores[side[0]] = scores[side[0]]._replace(points=_points(scheme, conceded, exact(scheme.by_place[0])))
    return scores


def _after_game(slip: Slip, sides: Sequence[Side], scheme: Scheme) -> dict[int, SideScore]:
    places = finish_order(slip, sides)
    if slip.ended == "time" and scheme.unfinished_is_draw:
        places = [[side for level in places for side in level]]
    scores: dict[int, SideScore] = {}
    for level in places:
        place = len(scores) + 1
        if place > 1:
            outcome, bonus = Outcome.LOST, exact(scheme.loss)
        elif len(level) > 1:
            outcome, bonus = Outcome.DRAWN, exact(scheme.draw)
        else:
            outcome, bonus = Outcome.WON, exact(scheme.win_on_time if slip.ended == "time" else scheme.win)
        if len(sides) > 2 and scheme.by_place:
            shared = scheme.by_place[place - 1 : place - 1 + len(level)]
            bonus = average(sum(map(exact, shared)), len(level))
        for side in level:
            entry = side[0]
            if slip.points:
                scores[entry] = SideScore(side, outcome, slip.points[entry], place=place)
            else:
                home = slip.pawns[entry]
                conceded = max([pawns for other, pawns in slip.pawns.items() if other != entry])
                scores[entry] = SideScore(side, outcome, _points(scheme, home, bonus), home, conceded, place)
    return scores


def _points(scheme: Scheme, pawns: int, bonus: Exact) -> Number:
    return plain(exact(scheme.per_pawn) * pawns + bonus)
