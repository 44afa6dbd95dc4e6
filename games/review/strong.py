"""The strong simulated player, which takes the move after which the evaluator gives its side the best chance."""

from collections.abc import Sequence
from random import Random

from games.engine import Line, Position, Rules
from games.engine.players import Choice, Player
from games.engine.turns import Turns

from .evaluator import Evaluator, options
from .situations import CardsKnown, Situation, shown_cards


class StrongPlayer(Player):
    """Sees the board, its own hand and the cards that were shown. It serves one game."""

    def __init__(self, rules: Rules, random: Random, evaluator: Evaluator) -> None:
        super().__init__(rules, random)
        self._evaluator = evaluator
        self._seen: tuple[str, ...] = ()
        self._cycle = 1

    def see(self, line: Line, turns: Turns) -> None:
        self._seen = (*self._seen, *shown_cards(line)) if turns.cycle == self._cycle else ()
        self._cycle = turns.cycle

    def choose(self, position: Position, turns: Turns, seat: str, hand: Sequence[str]) -> Choice | None:
        moves = options(Situation(position, CardsKnown(self.rules, turns, self._seen, {seat: hand})), seat, hand)
        if not moves:
            return None
        card, move, after = moves[self._best(seat, [move.after for move in moves])]
        return card, move, after.position

    def card_to_pass(self, position: Position, turns: Turns, seat: str, hand: Sequence[str]) -> str:
        afterwards = [
            {seat: [*hand[:index], *hand[index + 1 :]], self.rules.partner[seat]: [card]}
            for index, card in enumerate(hand)
        ]
        return hand[
            self._best(seat, [Situation(position, CardsKnown(self.rules, turns, (), each)) for each in afterwards])
        ]

    def _best(self, seat: str, situations: list[Situation]) -> int:
        chances = self._evaluator.for_seat(seat, situations) if len(situations) > 1 else [1.0]
        return chances.index(max(chances))
