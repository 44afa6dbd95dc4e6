"""Finding out which move a card made, from as few answers as it takes. Short lines and the keyboard both use it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice
from typing import NamedTuple

from .board import START_OF
from .cards import JOKER, OTHER_NAMES, SEVEN
from .hints import SevenSoFar, card_moves, seven_so_far
from .moves import Move, Part, attempt
from .position import Position, board_order
from .rules import Rules
from .search import Search

FROM_THE_BOX = "START"
_SEVEN = str(SEVEN)


class Prompt(NamedTuple):
    """What has to be known next."""

    ask: str  # card (that a joker stands for), pawn, other (to swap with), target or steps
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Narrowing:
    """A card that was laid, and the moves that still fit what is known about it."""

    rules: Rules
    position: Position
    seat: str
    card: str
    stands_for: str  # differs from the card once it is known what a joker is
    moves: tuple[Move, ...]  # without the 7s, of which there may be thousands
    parts: tuple[Part, ...] = ()  # of a 7, so far
    pawn: str = ""  # that was named, while it is not known where it goes

    @classmethod
    def of(cls, rules: Rules, position: Position, seat: str, card: str, stands_for: str = "") -> "Narrowing":
        stands_for = stands_for or card
        moves = card_moves(rules, position, seat, stands_for, sevens=False)
        return cls(rules, position, seat, card, stands_for, tuple(moves))

    def examples(self, most: int) -> list[Move]:
        """Gives some moves that fit, of which no two end in the same position."""
        return list(islice(self._different_moves(), most))

    def prompt(self) -> Prompt:
        """Gives the next question. It only makes sense while several moves fit."""
        if self.stands_for == JOKER and not self.pawn:
            cards = (card for card in self.rules.cards if card != JOKER)
            return Prompt("card", tuple(card for card in cards if self._as(card).examples(1)))
        if self.stands_for == _SEVEN:
            if self.pawn:
                return Prompt("steps", tuple(self._parts_by_steps()))
            return Prompt("pawn", _in_order({origin for origin, _ in self._seven.next_parts}))
        if self.pawn:
            ask = "other" if all(move.swap for move in self.moves) else "target"
            return Prompt(ask, _in_order({_other_end(move, self.pawn) for move in self.moves}))
        return Prompt("pawn", _in_order({pawn for move in self.moves for pawn in _pawns(move)}))

    def answered(self, word: str) -> "Narrowing":
        """Keeps the moves that fit one more answer: a square, `START`, a number of steps, a seat or a joker's card."""
        if self.stands_for == JOKER and not self.pawn and (card := OTHER_NAMES.get(word, word)) in self.rules.pack:
            return self._as(card)
        if self.stands_for == _SEVEN:
            return self._seven_answered(word)
        if self.stands_for == JOKER and not self.pawn:
            return replace(self, moves=self.moves + self._whole_sevens())._keeping(word)
        return self._keeping(word)

    def told(self, words: Iterable[str]) -> "Narrowing":
        """Keeps the moves that fit these answers, when no more will come."""
        return reduce(Narrowing.answered, words, self)._finished()

    def _finished(self) -> "Narrowing":
        """The pawn that was named last takes all that is left of a 7, if it can."""
        if self.stands_for == _SEVEN and self.pawn and (steps := str(self._seven.steps_left)) in self._parts_by_steps():
            return self.answered(steps)
        return self

    def _as(self, card: str) -> "Narrowing":
        return Narrowing.of(self.rules, self.position, self.seat, self.card, card)

    def _nothing_fits(self) -> "Narrowing":
        return replace(self, stands_for="", moves=())

    def _keeping(self, word: str) -> "Narrowing":
        if word in self.rules.letters:
            return replace(self, moves=tuple(move for move in self.moves if word in self._colours(move)))
        if self.pawn:
            return replace(self, moves=tuple(move for move in self.moves if _other_end(move, self.pawn) == word))
        return replace(self, moves=tuple(move for move in self.moves if word in _pawns(move)), pawn=word)

    def _colours(self, move: Move) -> list[str]:
        squares = move.parts[0] if move.swap else move.parts[0][:1]
        return [self.position.pawns.get(square, square) for square in squares]

    @cached_property
    def _seven(self) -> SevenSoFar:
        return seven_so_far(self.rules, self.position, self.seat, self.parts)

    def _whole_sevens(self) -> tuple[Move, ...]:
        return tuple(Move((part,)) for part in self._seven.next_parts if self._steps(part) == SEVEN)

    def _steps(self, part: Part) -> int:
        return self.rules.board.route(*part).steps

    def _parts_by_steps(self) -> dict[str, Part]:
        """Where so many steps can end in the lane or on the track, both go by their square."""
        parts = [part for part in self._seven.next_parts if part[0] == self.pawn]
        steps = [self._steps(part) for part in parts]
        return {str(each) if steps.count(each) == 1 else part[1]: part for each, part in zip(steps, parts, strict=True)}

    def _seven_answered(self, word: str) -> "Narrowing":
        if not self.pawn:
            return replace(self, pawn=word)
        part = self._parts_by_steps().get(word, (self.pawn, word))
        if part not in self._seven.next_parts:
            return self._nothing_fits()
        return replace(self, parts=(*self.parts, part), pawn="")

    def _different_moves(self) -> Iterator[Move]:
        seen = set()
        for move in self._fitting_moves():
            after = attempt(self.rules, self.position, self.seat, self.card, move)
            if after not in seen:
                seen.add(after)
                yield move

    def _fitting_moves(self) -> Iterator[Move]:
        yield from self.moves
        if self.stands_for == _SEVEN and self.pawn:
            for part in reversed(self._parts_by_steps().values()):
                yield from replace(self, parts=(*self.parts, part), pawn="")._fitting_moves()
        elif self.stands_for in (_SEVEN, JOKER) and not self.pawn:
            position, left = self._seven[:2] if self.parts else (self.position, SEVEN)
            yield from (move for move, _ in Search(self.rules, position, self.seat).sevens(self.parts, left))


def _pawns(move: Move) -> tuple[str, ...]:
    """The answers that name a pawn of this move."""
    origin = move.parts[0][0]
    if move.swap:
        return move.parts[0]
    return (FROM_THE_BOX if origin in START_OF else origin,)


def _other_end(move: Move, pawn: str) -> str:
    origin, target = move.parts[0]
    return origin if move.swap and target == pawn else target


def _in_order(answers: set[str]) -> tuple[str, ...]:
    return tuple(sorted(answers, key=lambda answer: (answer != FROM_THE_BOX, board_order(answer))))
