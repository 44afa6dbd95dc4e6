"""What a recorder can tap: the legal moves of each card, as a tree of questions that a page only has to walk.

A question with one answer is never asked, so a card with one move is a single tap.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

from games import engine
from games.engine import Move, Position, Rules

Part = tuple[str, str]

SEVEN = "7"
JOKER = "X"


@dataclass(frozen=True)
class Choice:
    """One tap. It gives a `line`, asks which of `choices` follows, or is a 7 whose `parts` so far need more."""

    label: str = ""
    squares: tuple[str, ...] = ()  # where it is on the board: a pawn, or a pawn and where that goes
    line: str = ""
    parts: tuple[Part, ...] = ()
    ask: str = ""  # move, pawn, other (to swap with), steps, or card (that a joker stands for)
    choices: Sequence["Choice"] = field(default=())

    def as_json(self) -> dict[str, Any]:
        values = vars(self) | {"choices": [choice.as_json() for choice in self.choices]}
        return {name: value for name, value in values.items() if value}


@dataclass(frozen=True)
class Turn:
    """A seat that is to play in a position."""

    rules: Rules
    position: Position
    seat: str

    @cached_property
    def _seven_so_far(self) -> Callable[[tuple[Part, ...]], engine.SevenSoFar]:
        """The search is slow, and a joker asks what the 7 has just asked."""
        return cache(partial(engine.seven_so_far, self.rules, self.position, self.seat))

    def cards(self) -> list[Choice]:
        """A choice for each card that can be played."""
        plain = [card for card in self.rules.cards if card != JOKER]
        moves = {card: engine.card_moves(self.rules, self.position, self.seat, card, sevens=False) for card in plain}

        def played_with(card: str, stands_for: str) -> Choice | None:
            choice = self.seven(card) if stands_for == SEVEN else self._single(card, moves[stands_for])
            return choice and replace(choice, label=stands_for)

        choices = _present(played_with(card, card) for card in plain)
        if JOKER in self.rules.cards and choices:
            uses = _present(played_with(JOKER, choice.label) for choice in choices)
            choices.append(_question("card", uses, JOKER))
        return choices

    def seven(self, card: str, parts: Sequence[Part] = ()) -> Choice | None:
        """How a 7 goes on after these parts. Where every way ends alike, that is the line."""
        earlier = tuple(parts)
        endings = self._endings(earlier)
        if len(endings) < 2:
            return Choice(line=self._line(card, Move(endings[0]))) if endings else None
        so_far = self._seven_so_far(earlier)
        by_pawn: dict[str, list[Choice]] = {}
        for part in so_far.next_parts:
            steps = self.rules.board.route(*part).steps
            played = (*earlier, part)
            line = self._line(card, Move(played)) if steps == so_far.steps_left else ""
            by_pawn.setdefault(part[0], []).append(Choice(str(steps), part, line, () if line else played))
        pawns = [_question("steps", steps, square, (square,)) for square, steps in by_pawn.items()]
        return _question("pawn", pawns)

    def _endings(self, earlier: tuple[Part, ...]) -> list[tuple[Part, ...]]:
        """At most two ways to finish a 7 that end differently: there may be thousands."""
        endings: dict[Position, tuple[Part, ...]] = {}
        seen = set()
        waiting = [earlier]
        while waiting and len(endings) < 2:
            parts = waiting.pop()
            so_far = self._seven_so_far(parts)
            state = (so_far.position, so_far.steps_left, tuple(so_far.next_parts))
            if not so_far.steps_left:
                endings.setdefault(so_far.position, parts)
            elif state not in seen:
                seen.add(state)
                waiting += [(*parts, part) for part in so_far.next_parts]
        return list(endings.values())

    def _single(self, card: str, moves: list[Move]) -> Choice | None:
        if not moves:
            return None
        if moves[0].swap:
            return self._swaps(card, moves)
        return _question("move", [Choice(str(move), move.parts[0], self._line(card, move)) for move in moves])

    def _swaps(self, card: str, moves: list[Move]) -> Choice:
        by_pawn: dict[str, list[Choice]] = {}
        for move in moves:
            own, other = sorted(move.parts[0], key=self._distance_from_player)
            by_pawn.setdefault(own, []).append(Choice(other, (other,), self._line(card, move)))
        return _question("pawn", [_question("other", others, own, (own,)) for own, others in by_pawn.items()])

    def _distance_from_player(self, square: str) -> tuple[bool, bool]:
        """The player's own pawn sorts first, then the partner's."""
        owner = self.position.pawns[square]
        return owner != self.seat, owner not in self.rules.side_of(self.seat)

    def _line(self, card: str, move: Move) -> str:
        return str(engine.play_line(self.rules, self.position, self.seat, card, move))


def _question(ask: str, choices: list[Choice], label: str = "", squares: tuple[str, ...] = ()) -> Choice:
    if len(choices) == 1:
        return replace(choices[0], label=label, squares=squares or choices[0].squares)
    return Choice(label, squares, ask=ask, choices=choices)


def _present(choices: Iterable[Choice | None]) -> list[Choice]:
    return [choice for choice in choices if choice]
