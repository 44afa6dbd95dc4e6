"""Questions about moves, for callers whose input has not been checked yet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cards import SEVEN
from .messages import IllegalMoveError, Message, NotationError, quoted
from .moves import Move, Part, attempt, attempt_part
from .position import Position, board_order, winner
from .rules import Rules
from .search import Search


class SevenSoFar(NamedTuple):
    """A 7 that is being entered part by part."""

    position: Position
    steps_left: int
    next_parts: list[Part]  # only those after which all seven steps can still be made


def card_moves(rules: Rules, position: Position, seat: str, card: str, *, sevens: bool = True) -> list[Move]:
    """The legal moves of one card. Of 7s that end in the same position it gives one, and none without `sevens`."""
    _check(rules, seat, card)
    if winner(rules, position):
        return []
    search = Search(rules, position, seat)
    outcomes = list(search.outcomes(card))
    if sevens and rules.powers[card].split:
        outcomes += search.sevens()
    return sorted((move for move, _ in outcomes), key=_move_order)


def legal_moves(rules: Rules, position: Position, seat: str, hand: Iterable[str]) -> list[tuple[str, Move]]:
    """Each card of the hand with each of its legal moves. Empty if the player cannot play."""
    return [(card, move) for card in dict.fromkeys(hand) for move in card_moves(rules, position, seat, card)]


def can_play(rules: Rules, position: Position, seat: str, card: str) -> bool:
    _check(rules, seat, card)
    return not winner(rules, position) and Search(rules, position, seat).first_move(card) is not None


def seven_so_far(rules: Rules, position: Position, seat: str, parts: Sequence[Part] = ()) -> SevenSoFar:
    """Where the first parts of a 7 lead, and how it can go on. Raises `IllegalMoveError` if they are not allowed."""
    earlier = tuple((origin, target) for origin, target in parts)
    _check(rules, seat, "7", Move(earlier))
    if winner(rules, position):
        return SevenSoFar(position, SEVEN, [])
    left = SEVEN
    for index, part in enumerate(earlier):
        position = _or_raise(attempt_part(rules, position, seat, earlier[:index], part))
        left -= rules.board.route(*part).steps
    if left < 0:
        raise IllegalMoveError(Message("seven-total", seat=seat, steps=SEVEN - left))
    next_parts = [
        part
        for part, still_left, after in Search(rules, position, seat).parts(earlier, left)
        if any(Search(rules, after, seat).sevens((*earlier, part), still_left))
    ]
    next_parts.sort(key=lambda part: (board_order(part[0]), rules.board.route(*part).steps))
    return SevenSoFar(position, left, next_parts)


def apply(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Position:
    """The position after a move. Raises `IllegalMoveError`, whose message names the rule."""
    _check(rules, seat, card, move)
    if winner(rules, position):
        raise IllegalMoveError(Message("game-over"))
    return _or_raise(attempt(rules, position, seat, card, move))


def why_not(rules: Rules, position: Position, seat: str, card: str, move: Move, language: str = "en") -> str | None:
    """A sentence on why the move is not allowed, or None if it is."""
    try:
        apply(rules, position, seat, card, move)
    except IllegalMoveError as error:
        return error.message(language)
    return None


def _check(rules: Rules, seat: str, card: str, move: Move | None = None) -> None:
    rules.check_seat(seat)
    rules.check_card(card)
    if move is None:
        return
    if move.swap and len(move.parts) != 1:
        raise NotationError(Message("bad-move", text=quoted(move)))
    for origin, target in move.parts:
        if move.swap or origin not in rules.letters:
            rules.check_square(origin)
        rules.check_square(target)


def _or_raise(outcome: Position | Message) -> Position:
    if isinstance(outcome, Message):
        raise IllegalMoveError(outcome)
    return outcome


def _move_order(move: Move) -> tuple[object, ...]:
    return move.swap, len(move.parts), [board_order(square) for part in move.parts for square in part]
