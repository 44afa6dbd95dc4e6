"""Finding legal moves: every move that might be one is put to `attempt`. No rule is decided here."""

from collections.abc import Iterator

from .board import LANE_OWNER, START_OF
from .cards import PUSH, SEVEN
from .moves import Move, Part, attempt, attempt_part, colours_played
from .position import Position, board_order
from .rules import Rules


def outcomes(rules: Rules, position: Position, seat: str, card: str) -> Iterator[tuple[Move, Position]]:
    """Each legal move of a card with the position after it. Of 7s that end alike, only the first."""
    yield from single_outcomes(rules, position, seat, card)
    if rules.powers[card].split:
        for parts, after in sevens(rules, position, seat, (), SEVEN, set()):
            yield Move(parts), after


def single_outcomes(rules: Rules, position: Position, seat: str, card: str) -> Iterator[tuple[Move, Position]]:
    """The same, without the 7s."""
    for move in _candidates(rules, position, seat, card):
        after = attempt(rules, position, seat, card, move)
        if isinstance(after, Position):
            yield move, after


def first_move(rules: Rules, position: Position, seat: str, card: str) -> Move | None:
    """A legal move of the card, if it has one."""
    for move, _ in outcomes(rules, position, seat, card):
        return move
    return None


def _candidates(rules: Rules, position: Position, seat: str, card: str) -> Iterator[Move]:
    powers = rules.powers[card]
    pawns = position.pawns
    colours = colours_played(rules, position, seat)
    if powers.start or powers.oust_start or powers.oust_any:
        for owner in colours:
            yield Move(((owner, START_OF[owner]),))
            if powers.oust_any:
                yield from (Move(((owner, square),)) for square in pawns if square != START_OF[owner])
    for origin, owner in pawns.items():
        if owner in colours:
            for steps in powers.steps:
                for target in rules.board.targets(owner, origin, steps):
                    yield Move(((origin, target),))
            if powers.swap and origin not in LANE_OWNER:
                yield from _swaps(position, colours, origin)
        elif powers.push:
            for target in rules.board.targets(owner, origin, PUSH):
                yield Move(((origin, target),))


def _swaps(position: Position, colours: tuple[str, ...], own: str) -> Iterator[Move]:
    for other, owner in position.pawns.items():
        if board_order(own) < board_order(other):
            yield Move(((own, other),), swap=True)
        elif owner not in colours:  # or else the pair comes up from its other end
            yield Move(((other, own),), swap=True)


def possible_parts(
    rules: Rules, position: Position, seat: str, earlier: tuple[Part, ...], left: int
) -> Iterator[tuple[Part, int, Position]]:
    """Each part that can follow in a 7, longest first, with the steps then left. It may be a dead end."""
    colours = colours_played(rules, position, seat)
    movers = [(origin, owner) for origin, owner in position.pawns.items() if owner in colours]
    for steps in range(left, 0, -1):
        for origin, owner in movers:
            for target in rules.board.targets(owner, origin, steps):
                after = attempt_part(rules, position, seat, earlier, (origin, target))
                if isinstance(after, Position):
                    yield (origin, target), left - steps, after


def sevens(
    rules: Rules, position: Position, seat: str, earlier: tuple[Part, ...], left: int, seen: set[object]
) -> Iterator[tuple[tuple[Part, ...], Position]]:
    """The ways to finish a 7. Eight pawns have millions of orders, so a state in `seen` is not searched again."""
    if not left:
        yield earlier, position
        return
    for part, still_left, after in possible_parts(rules, position, seat, earlier, left):
        parts = (*earlier, part)
        order_matters = still_left and rules.seven != "burn"
        used = (len(parts), frozenset(target for _, target in parts)) if order_matters else None
        state = (after, still_left, used)
        if state not in seen:
            seen.add(state)
            yield from sevens(rules, after, seat, parts, still_left, seen)
