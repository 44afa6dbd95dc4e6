"""The same game with everybody one seat further."""

import re
from dataclasses import replace

from .game import Game, Line
from .messages import Message, RulesError
from .moves import Move, swap_move
from .position import Position


def turn_game(game: Game, seats: int = 1) -> Game:
    """What A did, the next seat does, so that two sides swap. Raises `RulesError` if a section has no player."""
    rules = game.rules
    sections = rules.board.sections
    if len(sections) % rules.seats:
        raise RulesError(Message("cannot-turn", seats=rules.seats))
    shift = seats * len(sections) // rules.seats
    turner = _Turner({letter: sections[(index + shift) % len(sections)] for index, letter in enumerate(sections)})
    result = game.result
    if result is not None:
        result = tuple(result[(side - seats) % len(result)] for side in range(len(result)))
    return replace(
        game,
        lines=tuple(turner.line(line) for line in game.lines),
        dealer=game.dealer and turner.name(game.dealer),
        result=result,
        tags=dict(turner.tag(name, value) for name, value in game.tags.items()),
    )


class _Turner:
    def __init__(self, letters: dict[str, str]) -> None:
        self._letters = letters

    def name(self, name: str) -> str:
        """A seat, a box or a square: each begins with the letter of its section."""
        return name and self._letters[name[0]] + name[1:]

    def tag(self, name: str, value: str) -> tuple[str, str]:
        """Names and colours go along with their players."""
        if name == "Colours":
            value = re.sub(r"\b\w(?= ?=)", lambda seat: self._letters.get(seat[0].upper(), seat[0]), value)
        return self._letters.get(name, name), value

    def line(self, line: Line) -> Line:
        return line._replace(
            seat=self.name(line.seat),
            move=self._move(line.move),
            square=line.square and self.name(line.square),
            position=line.position and self._position(line.position),
        )

    def _move(self, move: Move) -> Move:
        parts = tuple((self.name(origin), self.name(target)) for origin, target in move.parts)
        return swap_move(*parts[0]) if move.swap else Move(parts)

    def _position(self, position: Position) -> Position:
        pawns = {self.name(square): self.name(seat) for square, seat in position.pawns.items()}
        return Position(pawns, frozenset(map(self.name, position.fresh)), frozenset(map(self.name, position.finished)))
