"""A game as its log tells it, and the findings that can be made about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from .messages import Message
from .moves import START, Move
from .position import Position
from .rules import Rules

STUCK_KINDS = ("fold", "discard", "redraw")
TURN_KINDS = ("play", *STUCK_KINDS)
REPAIR_KINDS = ("position", "gap", "deal")


class Line(NamedTuple):
    """One line of a log. `kind` is play, fold, discard, redraw, talk, position, gap, deal or time."""

    kind: str
    seat: str = ""  # who plays, talked or deals
    card: str = ""  # play
    move: Move = START  # play
    cards: tuple[str, ...] = ()  # fold, discard, redraw: the cards shown; `?` for one that was not noted
    square: str | None = None  # talk
    position: Position | None = None  # position
    deal: int = 1  # deal: which of the cycle

    def __str__(self) -> str:
        if self.kind == "play":
            words = [self.seat, self.card, str(self.move)]
        elif self.kind in STUCK_KINDS:
            words = [self.seat, self.kind, *self.cards]
        elif self.kind == "deal":
            words = [self.kind, self.seat, str(self.deal)]
        else:
            words = [self.kind, self.seat, self.square or "", str(self.position or "")]
        return " ".join(word for word in words if word)

    def __repr__(self) -> str:
        return f"<Line {self}>"


@dataclass(frozen=True)
class Finding:
    """Something wrong on a line of a log."""

    line: int
    code: str
    reason: Message
    seat: str | None = None  # the player at fault, if the log shows who that is
    suspects: tuple[tuple[int, str], ...] = ()  # false-fold: the line and seat of each fold that it names
    text: str = field(default="", compare=False, repr=False)  # unreadable: the line, unless it is a tag

    def message(self, language: str = "en") -> str:
        return self.reason.text(language)

    def as_json(self, language: str = "en") -> dict[str, object]:
        answer: dict[str, object] = {"line": self.line, "code": self.code, "message": self.message(language)}
        answer["seat"] = self.seat
        if self.suspects:
            answer["folds"] = [{"line": line, "seat": seat} for line, seat in self.suspects]
        return answer


@dataclass(frozen=True)
class Game:
    """Rules and lines. One that was read also knows its line numbers, and what could not be read."""

    rules: Rules
    lines: Sequence[Line] = ()
    dealer: str | None = None
    result: tuple[int, ...] | None = None  # the claim: pawns home for each side
    tags: dict[str, str] = field(default_factory=dict)  # names, Event, Table and so on

    numbers: Sequence[int] = field(default=(), compare=False, repr=False)
    result_line: int = field(default=0, compare=False, repr=False)
    errors: tuple[Finding, ...] = ()
    warnings: tuple[Finding, ...] = field(default=(), compare=False)

    def numbered(self) -> Iterator[tuple[int, Line]]:
        """Each line with its number in the file. Lines that were not read from one are counted on, or from 1."""
        if len(self.numbers) == len(self.lines):
            return zip(self.numbers, self.lines, strict=True)
        further = count(self.numbers[-1] + 1 if self.numbers else 1)
        return zip(chain(self.numbers, further), self.lines, strict=False)

    def first_dealer(self) -> str | None:
        """The dealer if given, or else the seat before the first to play."""
        if self.dealer:
            return self.dealer
        order = self.rules.turn_order
        for line in self.lines:
            if line.kind in TURN_KINDS:
                return order[order.index(line.seat) - 1]
            if line.kind == "deal":
                return line.seat
        return None
