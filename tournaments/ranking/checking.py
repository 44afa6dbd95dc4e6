"""Whether a slip can have happened at its table, and the one way to write it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from tournaments.ranking.exact import Number, exact, plain
from tournaments.ranking.scheme import Scheme
from tournaments.ranking.slip import Side, Slip, finish_order
from tournaments.text import Invalid, Sentence, gettext_noop

_PAWNS_A_PLAYER = 4
_OUTLIER_FACTOR = 4
_ENOUGH_TO_COMPARE = 4


def check_slip(
    slip: Slip,
    sides: Sequence[Side],
    scheme: Scheme,
    pawns_to_win: int = 8,
    win_first: bool = False,
    needs_winner: bool = False,
) -> Slip:
    """Refuses an impossible slip. Two reports of one game come back equal. An empty `ended` is worked out."""
    slip = _in_form(slip)
    absent = tuple(sorted(_first_entries(slip.absent, sides)))
    present = [side[0] for side in sides if side[0] not in absent]
    if slip.ended == "no-show" or len(present) < 2:
        return _no_show(slip, absent, present)

    order = _first_entries(slip.order, sides)
    _refuse_absent([*order, *slip.pawns, *slip.points], absent)
    if scheme.entered_points:
        if slip.pawns:
            raise _refusal(gettext_noop("This event is scored in points, not in pawns."))
        _need_each_side(slip.points, present)
        checked = Slip(points=slip.points, absent=absent, order=_deciding_order(order, slip.points))
    else:
        if slip.points:
            raise _refusal(gettext_noop("This event is scored in pawns home, not in points."))
        _need_each_side(slip.pawns, present)
        checked = _in_pawns(replace(slip, absent=absent, order=order), pawns_to_win, win_first)

    if needs_winner and len(finish_order(checked, sides)[0]) > 1:
        raise _refusal(gettext_noop("This game is level, but needs a winner: say which side goes through."))
    if checked.ended == "time" and scheme.unfinished_is_draw and not needs_winner:
        return replace(checked, order=())
    return checked


def outlier_warning(slip: Slip, earlier_points: Iterable[Number] = ()) -> Sentence | None:
    """Warns of a likely typo in entered points: far above, or far below, the event's other scores."""
    earlier = [points for points in earlier_points if points > 0]
    if len(earlier) >= _ENOUGH_TO_COMPARE:
        usual = median(earlier)
        # Low scores are ordinary in some events, so only one far under all the others stands out.
        lowest = min(earlier) / _OUTLIER_FACTOR
        odd = [points for points in slip.points.values() if points > usual * _OUTLIER_FACTOR or 0 < points < lowest]
    else:
        # The first slips have little but each other to go by, and one side may well have five times the other.
        scores = sorted(points for points in [*slip.points.values(), *earlier] if points > 0)
        if len(scores) < 2:
            return None
        usual = median(scores[:-1])
        odd = [points for points in slip.points.values() if points > usual * _OUTLIER_FACTOR * 2]
    if not odd:
        return None
    template = gettext_noop("%(points)s points is far from the other scores (about %(usual)s). Is it right?")
    return Sentence(template, points=odd[0], usual=plain(exact(round(usual, 1))))


def _refusal(template: str, **values: object) -> Invalid:
    return Invalid(Sentence(template, **values))


def _in_form(slip: Slip) -> Slip:
    """A slip built from a form gets the same checks of its values as one read from JSON."""
    read = Slip.from_json({**slip.to_json(), "ended": slip.ended or "time"})
    return replace(read, ended=slip.ended)


def _first_entries(entries: Sequence[int], sides: Sequence[Side]) -> tuple[int, ...]:
    first_of = {entry: side[0] for side in sides for entry in side}
    for entry in entries:
        if entry not in first_of:
            raise _refusal(gettext_noop("No. %(entry)s does not play at this table."), entry=entry)
        if entries.count(entry) > 1:
            raise _refusal(gettext_noop("No. %(entry)s is named twice."), entry=entry)
    return tuple(dict.fromkeys(first_of[entry] for entry in entries))


def _refuse_absent(entries: Iterable[int], absent: Sequence[int]) -> None:
    for entry in entries:
        if entry in absent:
            raise _refusal(gettext_noop("No. %(entry)s is absent, so it has no score and no place."), entry=entry)


def _need_each_side(counts: Mapping[int, Number], present: Sequence[int]) -> None:
    for entry in counts:
        if entry not in present:
            template = gettext_noop("No. %(entry)s is not a side at this table; the sides are %(sides)s.")
            raise _refusal(template, entry=entry, sides=", ".join(map(str, present)))
    for entry in present:
        if entry not in counts:
            raise _refusal(gettext_noop("The score of no. %(entry)s is missing."), entry=entry)


def _no_show(slip: Slip, absent: tuple[int, ...], present: Sequence[int]) -> Slip:
    if not absent:
        raise _refusal(gettext_noop("Say which side did not show up."))
    if len(present) > 1:
        raise _refusal(gettext_noop("The sides that came can play: enter their result, together with who was absent."))
    if slip.pawns or slip.points or slip.ended not in ("", "no-show"):
        raise _refusal(gettext_noop("No game is played after a no-show, so it has no pawns and no points."))
    if slip.order and list(slip.order[:1]) != present:
        raise _contradiction()
    return Slip(ended="no-show", absent=absent)


def _in_pawns(slip: Slip, pawns_to_win: int, win_first: bool) -> Slip:
    for entry, pawns in slip.pawns.items():
        if pawns > pawns_to_win:
            template = gettext_noop("No. %(entry)s cannot have %(pawns)s pawns home: a side has %(most)s.")
            raise _refusal(template, entry=entry, pawns=pawns, most=pawns_to_win)

    # Where one player's four pawns win, a pair may have finished with 4 home and must have with 7.
    may_finish_at = _PAWNS_A_PLAYER if win_first else pawns_to_win
    must_finish_at = pawns_to_win - pawns_to_win // _PAWNS_A_PLAYER + 1 if win_first else pawns_to_win
    finished = [entry for entry, pawns in slip.pawns.items() if pawns >= must_finish_at]
    candidates = [entry for entry, pawns in slip.pawns.items() if pawns >= may_finish_at]
    if len(finished) == len(slip.pawns):
        raise _refusal(gettext_noop("Not every side can have finished: the game is over before that."))
    if not slip.ended and candidates and not finished:
        raise _refusal(gettext_noop("Say whether the game was won or time was called."))

    if slip.ended == "time" and finished:
        template = gettext_noop("No. %(entry)s finished with %(pawns)s pawns home, so the game did not end on time.")
        raise _refusal(template, entry=finished[0], pawns=slip.pawns[finished[0]])
    if slip.ended != "won" and not finished:
        return replace(slip, ended="time", order=_deciding_order(slip.order, slip.pawns))
    if not candidates:
        template = gettext_noop("No side has %(pawns)s pawns home, so nobody won inside the time.")
        raise _refusal(template, pawns=may_finish_at)
    return replace(slip, ended="won", order=_order_after_a_win(slip, finished or candidates))


def _order_after_a_win(slip: Slip, candidates: Sequence[int]) -> tuple[int, ...]:
    """Starts with the winner, and is empty if the pawns say it all."""
    if len(candidates) == 1:
        winner = candidates[0]
    elif slip.order and slip.order[0] in candidates:
        winner = slip.order[0]
    else:
        raise _refusal(gettext_noop("The pawns do not show who won: say which side finished first."))
    others = {entry: pawns for entry, pawns in slip.pawns.items() if entry != winner}
    if winner in slip.order[1:] or (len(others) == 1 and slip.order and slip.order[0] != winner):
        raise _contradiction()
    rest = _deciding_order([entry for entry in slip.order if entry != winner], others)
    if slip.order and slip.order[0] != winner and slip.order[0] not in rest:
        raise _contradiction()
    if len(candidates) == 1 and not rest:
        return ()
    return (winner, *(others if len(others) == 1 else rest))


def _deciding_order(order: Sequence[int], counts: Mapping[int, Number]) -> tuple[int, ...]:
    """The part of `order` that separates level sides. Of those, a named side is ahead of one not named."""
    if any(counts[better] < counts[worse] for better, worse in pairwise(order)):
        raise _contradiction()
    deciding: list[int] = []
    for count in dict.fromkeys(counts[entry] for entry in order):
        named = [entry for entry in order if counts[entry] == count]
        unnamed = [entry for entry in counts if counts[entry] == count and entry not in order]
        if len(named) + len(unnamed) > 1:
            deciding += named + unnamed if len(unnamed) == 1 else named
        elif named[0] == order[0] and count < max(counts.values()):
            raise _contradiction()
    return tuple(deciding)


def _contradiction() -> Invalid:
    return _refusal(gettext_noop("The finishing order contradicts the score."))
