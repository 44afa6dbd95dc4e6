"""A move carried out as it was written, legal or not: at a real table a miscount often stands."""

from collections.abc import Iterator

from .board import LANE_OWNER, START_OF
from .cards import SEVEN
from .moves import Move, spelt_out
from .position import Position, in_box
from .rules import Rules


def as_written(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Position | None:
    """None if no pawn is there to make the move, or if it leaves pawns where they cannot stand."""
    move = spelt_out(rules, position, seat, move)
    if move.swap:
        one, other = move.parts[0]
        owners = position.pawns.get(one), position.pawns.get(other)
        if None in owners or (owners[0] != owners[1] and (one in LANE_OWNER or other in LANE_OWNER)):
            return None
        return position.swapped(one, other)
    stages = list(_stages(rules, position, card, move))
    return stages[-1][0] if len(stages) == len(move.parts) else None


def pawns_beaten(rules: Rules, position: Position, card: str, move: Move) -> list[tuple[str, str]]:
    """The seat and square of each pawn that a move, spelt out, sends back to its box."""
    if move.swap:
        return []
    return [pawn for _, beaten in _stages(rules, position, card, move) for pawn in beaten]


def _stages(
    rules: Rules, position: Position, card: str, move: Move
) -> Iterator[tuple[Position, list[tuple[str, str]]]]:
    """The position after each part and the pawns that it beats, for as long as the parts can be made."""
    for origin, target in move.parts:
        from_box = origin in START_OF
        owner = origin if from_box and in_box(rules, position, origin) else position.pawns.get(origin)
        if owner is None or LANE_OWNER.get(target, owner) != owner:
            return
        if target in LANE_OWNER and target in position.pawns and target != origin:
            return
        burnt = [] if from_box else _burnt(rules, card, move, origin, target)
        hit = [square for square in (*burnt, target) if square in position.pawns and square != origin]
        beaten = [(position.pawns[square], square) for square in hit]
        position = position.moved(origin, target, burnt)
        yield position, beaten


def _burnt(rules: Rules, card: str, move: Move, origin: str, target: str) -> list[str]:
    powers = rules.powers[card]
    route = rules.board.route(origin, target)
    as_seven = powers.split and (len(move.parts) > 1 or route.steps == SEVEN or not powers.steps)
    if rules.seven != "burn" or not as_seven or route.steps < 0:
        return []
    return [square for square in route.path[:-1] if square not in LANE_OWNER]
