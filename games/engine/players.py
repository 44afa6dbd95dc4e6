"""Simulated players. Each sees only the board, its own hand and the cards that were shown."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from .board import LANE_OF, LANE_OWNER
from .cards import JOKER
from .game import Line
from .moves import Move
from .position import Position, steps_from_home, winner
from .rules import Rules
from .search import Outcome, Search
from .turns import Turns

Choice = tuple[str, Move, Position]  # a card, its move and the position after it

# Worth is counted in steps along the track.
_ON_THE_BOARD = 20
_HOME = 30
_DEEPER = 6
_WON = 10_000
_WHIM = 3.0
_WORTH_KEEPING = {JOKER: 14, "A": 5, "K": 4, "4": 4, "J": 4, "7": 4}
_SEVENS_WEIGHED = 40


class Player:
    """The basic player, which takes the move that most improves its side's lead."""

    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules = rules
        self.random = random

    def see(self, line: Line, turns: Turns) -> None:
        """Hears of each turn that anybody has taken."""

    def choose(self, position: Position, turns: Turns, seat: str, hand: Sequence[str]) -> Choice | None:
        """Gives None if the hand cannot play."""
        return max(self.choices(position, seat, hand), key=lambda choice: self.liking(seat, choice), default=None)

    def choices(self, position: Position, seat: str, hand: Sequence[str]) -> Iterator[Choice]:
        search = Search(self.rules, position, seat)
        for card in dict.fromkeys(hand):
            for move, after in _moves_weighed(self.rules, search, card):
                yield card, move, after

    def liking(self, seat: str, choice: Choice) -> float:
        card, _, after = choice
        return _worth(self.rules, after, seat) - _WORTH_KEEPING.get(card, 0) + self.random.random() * _WHIM

    def card_to_pass(self, position: Position, turns: Turns, seat: str, hand: Sequence[str]) -> str:
        """Gives a spare starting card for a partner with nothing on the track, or else the least useful card."""
        partner = self.rules.partner.get(seat)
        starters = [card for card in hand if self.rules.powers[card].start]
        if partner and len(starters) > 1 and all(square in LANE_OWNER for square in position.squares(partner)):
            return least_useful(starters)
        return least_useful(hand)


class RandomPlayer(Player):
    """Takes any legal move."""

    def liking(self, seat: str, choice: Choice) -> float:
        return self.random.random()


def least_useful(hand: Sequence[str]) -> str:
    return min(hand, key=lambda card: _WORTH_KEEPING.get(card, 0))


def _moves_weighed(rules: Rules, search: Search, card: str) -> Iterator[Outcome]:
    yield from search.outcomes(card)
    if rules.powers[card].split:
        # Like a person, the player does not think through all the thousands of ways to split a 7.
        yield from islice(search.sevens(), _SEVENS_WEIGHED)


def _worth(rules: Rules, position: Position, seat: str) -> float:
    """The own side's lead over the average other side."""
    if winner(rules, position):
        return _WON
    side = rules.side_of(seat)
    lap = len(rules.board.track)
    against = -1 / (len(rules.sides) - 1)
    total = 0.0
    for square, owner in position.pawns.items():
        if square in LANE_OWNER:
            worth = lap + _HOME + _DEEPER * LANE_OF[owner].index(square)
        else:
            worth = lap - steps_from_home(rules, position, square)
        total += (worth + _ON_THE_BOARD) * (1 if owner in side else against)
    return total
