"""What a board shows at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine import Line, Move, Position, Rules, State, Step
from games.engine.moves import spelt_out
from games.engine.slips import pawns_beaten


@dataclass(frozen=True)
class Scene:
    """Squares are named as in a log; a box has its seat's letter."""

    pawns: Mapping[str, str] | None = field(default_factory=dict)  # square to seat; None if nobody knows
    turn: str | None = None
    trails: tuple[tuple[str, ...], ...] = ()  # the last move: for each pawn the squares on its way
    beaten: tuple[str, ...] = ()  # where a pawn was just sent back
    highlights: tuple[str, ...] = ()
    card: str = ""  # lies in the middle

    @classmethod
    def of(
        cls,
        rules: Rules,
        position: Position | None,
        *,
        turn: str | None = None,
        move: Move | None = None,
        card: str = "",
        beaten: tuple[str, ...] = (),
        highlights: tuple[str, ...] = (),
    ) -> "Scene":
        """`move` is drawn on the position, and must have `start` spelt out."""
        pawns = None if position is None else position.pawns
        return cls(pawns, turn, _trails(rules, move) if move else (), beaten, highlights, card)

    @classmethod
    def at(cls, rules: Rules, state: State) -> "Scene":
        return cls.of(rules, state.position, turn=state.turn)

    @classmethod
    def before(cls, rules: Rules, position: Position, line: Line) -> "Scene":
        """The board with a play about to be made. Its pawns get a ring, since they hide the arrow of a short move."""
        move = spelt_out(rules, position, line.seat, line.move)
        moving = move.parts[0] if move.swap else tuple(origin for origin, _target in move.parts)
        beaten = tuple(square for _seat, square in pawns_beaten(rules, position, line.card, move))
        return cls.of(rules, position, turn=line.seat, move=move, card=line.card, beaten=beaten, highlights=moving)

    @classmethod
    def after(cls, rules: Rules, step: Step) -> "Scene":
        """The board just after a line of the log, with that line drawn on it."""
        beaten = tuple(square for _seat, square in step.beaten)
        state = step.after
        return cls.of(rules, state.position, turn=state.turn, move=step.move, card=step.line.card, beaten=beaten)

    def as_json(self) -> dict[str, Any]:
        """Without what is empty, since a replay sends one for every move."""
        details = {name: value for name, value in vars(self).items() if value}
        return details | {"pawns": None if self.pawns is None else dict(self.pawns)}


def _trails(rules: Rules, move: Move) -> tuple[tuple[str, ...], ...]:
    if move.swap:
        return move.parts[0], move.parts[0][::-1]
    return tuple((origin, *_way(rules, origin, target)) for origin, target in move.parts if origin != target)


def _way(rules: Rules, origin: str, target: str) -> tuple[str, ...]:
    """A start, and a move that no card could make, go straight there."""
    path = () if origin in rules.letters else rules.board.route(origin, target).path
    return path if path[-1:] == (target,) else (target,)
