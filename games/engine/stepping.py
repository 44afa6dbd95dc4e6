"""A replay that keeps every moment, for pages that show or record a game."""

from collections import defaultdict
from dataclasses import dataclass, replace

from .game import Finding, Game, Line
from .moves import Move, spelt_out
from .position import Position
from .replaying import Table, unreadable
from .rules import Rules
from .slips import pawns_beaten
from .verdict import Verdict


@dataclass(frozen=True, slots=True)
class State:
    """The table between two lines."""

    position: Position | None  # None where the replay could not carry on
    turn: str | None  # None after a gap, after the end, and before it is known who deals
    dealer: str | None
    cards_left: dict[str, int] | None  # in each seat's hand; None after a gap
    when_stuck: str  # what the player does here if no card can be played: fold, discard or redraw
    shuffle: int  # from 1; in DOG, the cycle of deals
    deal: int  # within that shuffle, from 1
    deal_count: int  # since the game began, from 1
    ended: str  # won, time or open
    winner: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One line and what it did."""

    number: int
    line: Line
    before: State
    after: State
    move: Move | None  # of a play, with `start` spelt out
    beaten: tuple[tuple[str, str], ...]  # the seat and square of each pawn sent back, by a penalty too
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Timeline:
    start: State
    steps: tuple[Step, ...]
    verdict: Verdict

    @property
    def end(self) -> State:
        return self.steps[-1].after if self.steps else self.start


def step_through(game: Game) -> Timeline:
    """The same replay as `replay`, with a step for each line. An unreadable game has no steps."""
    table = Table(game)
    start = before = state_of(table)
    if game.errors:
        return Timeline(start, (), unreadable(game))
    steps = []
    for number, line in game.numbered():
        table.follow([(number, line)])
        after = state_of(table)
        steps.append(step_between(game.rules, number, line, before, after))
        before = after
    verdict = table.close()
    # A false fold is only proved later on, so findings are put in place afterwards.
    by_line = defaultdict(list)
    for finding in verdict.findings:
        by_line[finding.line].append(finding)
    marked = (replace(step, findings=tuple(by_line[step.number])) if step.number in by_line else step for step in steps)
    return Timeline(start, tuple(marked), verdict)


def state_of(table: Table) -> State:
    turns = table.turns
    return State(
        position=table.position,
        turn=turns.turn if table.ended == "open" else None,
        dealer=turns.dealer,
        cards_left={seat: turns.hand(seat) for seat in table.rules.letters} if turns.dealer else None,
        when_stuck=turns.when_stuck(),
        shuffle=turns.cycle,
        deal=turns.deal,
        deal_count=turns.deals,
        ended=table.ended,
        winner=table.winner,
    )


def step_between(rules: Rules, number: int, line: Line, before: State, after: State) -> Step:
    old, new = before.position, after.position
    move = None
    beaten = []
    if line.kind == "play":
        move = line.move if old is None else spelt_out(rules, old, line.seat, line.move)
    if old is not None and new is not None and before.ended == "open":
        if move is not None:
            beaten = pawns_beaten(rules, old, line.card, move)
        elif line.kind == "talk":
            beaten = [(seat, square) for square, seat in old.pawns.items() if square not in new.pawns]
    return Step(number, line, before, after, move, tuple(beaten))
