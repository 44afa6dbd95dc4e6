"""The one definition of a legal move. Checking a log, hints and must-play all ask the `attempt` functions."""

from collections.abc import Sequence
from typing import NamedTuple

from .board import LANE_OWNER, START_OF, Route
from .cards import PUSH, SEVEN, a_card
from .messages import Message
from .position import Position, board_order, in_box, is_guarded
from .rules import Rules

Part = tuple[str, str]  # from a square or a box, to a square


class Move(NamedTuple):
    """One part, the parts of a 7 in order, or the two squares of a swap."""

    parts: tuple[Part, ...]
    swap: bool = False

    def __str__(self) -> str:
        sign = "<>" if self.swap else "-"
        return " ".join(origin + sign + target for origin, target in self.parts) or "start"

    def __repr__(self) -> str:
        return f"<Move {self}>"


# The word `start` of a log: whose pawn it is depends on the position.
START = Move(())
STARTS = {seat: Move(((seat, start),)) for seat, start in START_OF.items()}


def spelt_out(rules: Rules, position: Position, seat: str, move: Move) -> Move:
    """The same move, with `start` written in full."""
    if move.parts:
        return move
    owner = rules.partner.get(seat, seat) if seat in position.finished else seat
    return STARTS[owner]


def swap_move(one: str, other: str) -> Move:
    """A swap is the same in either order, and is written in the order of the board."""
    in_order = board_order(one) <= board_order(other)
    return Move(((one, other) if in_order else (other, one),), True)


def colours_played(rules: Rules, position: Position, seat: str) -> tuple[str, ...]:
    """The seats whose pawns this player moves now."""
    finished = position.finished
    own = () if seat in finished else (seat,)
    if rules.help == "never" or (own and rules.help == "finished"):
        return own
    partner = rules.partner.get(seat)
    return own if partner is None or partner in finished else (*own, partner)


def attempt(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Position | Message:
    """The position after the move, or the rule that forbids it."""
    parts = move.parts
    if len(parts) != 1 or move.swap:
        return _attempt_other(rules, position, seat, card, move)
    origin, target = parts[0]
    pawns = position.pawns
    if origin not in pawns:
        if origin in START_OF:
            return _enter(rules, position, seat, card, origin, target)
        return Message("no-pawn", square=origin)
    owner = pawns[origin]
    route = rules.board.known_routes[origin].get(target) or rules.board.route(origin, target)
    plays_it = (owner == seat and seat not in position.finished) or owner in colours_played(rules, position, seat)
    if not plays_it or route.steps not in rules.powers[card].steps:
        return _attempt_unusual_steps(rules, position, seat, card, origin, target)
    if route.on_track and route.passes_home_of != owner and route.start not in pawns:
        return position.moved(origin, target)  # most moves: nothing that could hinder is near
    return hindrance(rules, position, seat, origin, target, route) or position.moved(origin, target)


def _attempt_other(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Position | Message:
    """The word `start`, a swap or a move in parts."""
    parts = move.parts
    if not parts:
        return _enter(rules, position, seat, card, *spelt_out(rules, position, seat, move).parts[0])
    if move.swap:
        if not rules.powers[card].swap:
            return Message("cannot-swap", seat=seat, card=a_card(card))
        return attempt_swap(rules, position, seat, *parts[0])
    if not rules.powers[card].split:
        return Message("cannot-split", seat=seat, card=a_card(card))
    return _seven(rules, position, seat, parts)


def _attempt_unusual_steps(
    rules: Rules, position: Position, seat: str, card: str, origin: str, target: str
) -> Position | Message:
    """Not the card's own distance, or not the player's own pawn: a 7, a push or a mistake."""
    powers, owner, route = rules.powers[card], position.pawns[origin], rules.board.route(origin, target)
    if powers.split and (route.steps == SEVEN or not powers.steps):
        return _seven(rules, position, seat, [(origin, target)])
    if powers.push and owner not in rules.side_of(seat):
        return _push(rules, position, seat, origin, target, route)
    if owner not in colours_played(rules, position, seat):
        return _not_played(rules, position, seat, owner, origin)
    return _wrong_lane(owner, origin, target) or _miscount(rules, seat, card, origin, target, route)


def attempt_part(
    rules: Rules, position: Position, seat: str, earlier: Sequence[Part], part: Part
) -> Position | Message:
    """One part of a 7, on the position that the `earlier` parts left. The caller counts the steps."""
    origin, target = part
    owner = position.pawns.get(origin)
    if owner is None and origin not in START_OF:
        return Message("no-pawn", square=origin)
    if owner is None or (route := rules.board.route(origin, target)).steps <= 0:
        return Message("seven-forward", origin=origin, target=target)
    if (owner != seat or seat in position.finished) and owner not in colours_played(rules, position, seat):
        return _not_played(rules, position, seat, owner, origin)
    burning = rules.seven == "burn"
    if earlier and not burning:
        for _, reached in earlier:
            if reached == origin:
                return Message("seven-again", square=origin)
        if rules.seven == "two" and len(earlier) == 2:
            return Message("seven-two", seat=seat, square=origin)
    refusal = hindrance(rules, position, seat, origin, target, route)
    return refusal or position.moved(origin, target, route.path if burning else ())


def _seven(rules: Rules, position: Position, seat: str, parts: Sequence[Part]) -> Position | Message:
    steps = 0
    for index, part in enumerate(parts):
        after = attempt_part(rules, position, seat, parts[:index], part)
        if isinstance(after, Message):
            return after
        position = after
        steps += rules.board.route(*part).steps
    return position if steps == SEVEN else Message("seven-total", seat=seat, steps=steps)


def hindrance(rules: Rules, position: Position, seat: str, origin: str, target: str, route: Route) -> Message | None:
    """What keeps a pawn that the player plays from going this way."""
    owner = position.pawns[origin]
    if target in LANE_OWNER:
        if LANE_OWNER[target] != owner:
            return _wrong_lane(owner, origin, target)
        if route.steps < 0:
            return Message("back-into-lane", seat=seat, origin=origin, target=target)
        if origin in position.fresh:
            return Message("fresh-home", origin=origin)
    elif origin in LANE_OWNER:
        if not rules.back_from_home:
            return Message("back-from-home", origin=origin)
    elif route.passes_home_of == owner and rules.overshoot == "stop" and origin not in position.fresh:
        return Message("overshoot", owner=owner, origin=origin, entrance=rules.board.entrances[owner])
    for square in route.gates:
        if square in position.pawns:
            return _blocker(rules, position, seat, origin, target, route)
    return None


def _blocker(rules: Rules, position: Position, seat: str, origin: str, target: str, route: Route) -> Message | None:
    for square in route.gates:
        if square not in position.pawns:
            continue
        if square in LANE_OWNER:
            return Message("lane-blocked", seat=seat, origin=origin, target=target, square=square)
        if is_guarded(rules, position, square):
            key = "land-guard" if square == target else "pass-guard"
            return Message(key, seat=seat, square=square, guard=position.pawns[square])
    return None


def _enter(rules: Rules, position: Position, seat: str, card: str, owner: str, target: str) -> Position | Message:
    powers = rules.powers[card]
    if not (powers.start or powers.oust_start or powers.oust_any):
        return Message("cannot-start", seat=seat, card=a_card(card))
    if (owner != seat or seat in position.finished) and owner not in colours_played(rules, position, seat):
        return _not_played(rules, position, seat, owner, f"{owner}-{target}")
    if not in_box(rules, position, owner):
        return Message("empty-box", owner=owner)
    on_start = target == START_OF[owner]
    if not on_start and not powers.oust_any:
        return Message("not-the-start", owner=owner, start=START_OF[owner], square=target)
    victim = position.pawns.get(target)
    if victim and is_guarded(rules, position, target):
        return Message("land-guard", seat=seat, square=target, guard=victim)
    if not (on_start and powers.start) and (victim in (None, owner) or target in LANE_OWNER):
        return Message("must-oust", card=a_card(card), square=target)
    return position.moved(owner, target)


def _push(rules: Rules, position: Position, seat: str, origin: str, target: str, route: Route) -> Position | Message:
    owner = position.pawns[origin]
    if route.steps != PUSH or origin in LANE_OWNER or target in LANE_OWNER:
        return Message("push-steps", seat=seat, owner=owner, origin=origin)
    if is_guarded(rules, position, origin):
        return Message("push-guard", seat=seat, owner=owner, square=origin)
    return _blocker(rules, position, seat, origin, target, route) or position.moved(origin, target)


def attempt_swap(rules: Rules, position: Position, seat: str, one: str, other: str) -> Position | Message:
    pawns = position.pawns
    for square in (one, other):
        if square not in pawns:
            return Message("no-pawn", square=square)
        if square in LANE_OWNER:
            return Message("swap-home", square=square)
    if pawns[one] == pawns[other]:
        return Message("swap-colour", one=one, other=other, owner=pawns[one])
    colours = colours_played(rules, position, seat)
    guarded = None
    for own, theirs in ((one, other), (other, one)):
        if pawns[own] not in colours:
            continue
        if is_guarded(rules, position, theirs):
            guarded = theirs
        elif is_guarded(rules, position, own) and not rules.swap_from_start:
            guarded = own
        else:
            return position.swapped(one, other)
    if guarded is None:
        return Message("swap-others", seat=seat, one=one, other=other)
    return Message("swap-guard", seat=seat, square=guarded, owner=pawns[guarded])


def _not_played(rules: Rules, position: Position, seat: str, owner: str, square: str) -> Message:
    if owner not in rules.side_of(seat):
        return Message("opponents-pawn", seat=seat, owner=owner, square=square)
    if owner in position.finished:
        return Message("finished", owner=owner)
    return Message("help-never" if rules.help == "never" else "help-later", seat=seat, owner=owner, square=square)


def _wrong_lane(owner: str, origin: str, target: str) -> Message | None:
    if LANE_OWNER.get(target, owner) == owner:
        return None
    return Message("wrong-lane", owner=owner, origin=origin, target=target)


def _miscount(rules: Rules, seat: str, card: str, origin: str, target: str, route: Route) -> Message:
    powers = rules.powers[card]
    if not powers.steps:
        return Message("no-walking", seat=seat, origin=origin, target=target, card=a_card(card))
    if not route.steps:
        return Message("no-steps", square=origin)
    if target in LANE_OWNER and not route.path and min(powers.steps) < 0:
        return Message("back-into-lane", seat=seat, origin=origin, target=target)
    distances = sorted((*powers.steps, SEVEN)) if powers.split else powers.steps
    *others, last = (_distance(steps) for steps in distances)
    allowed = Message("either", one=tuple(others), other=last) if others else last
    made = _distance(route.steps)
    return Message("miscount", origin=origin, target=target, made=made, card=a_card(card), allowed=allowed)


def _distance(steps: int) -> Message:
    return Message("forward" if steps > 0 else "back", steps=abs(steps))
