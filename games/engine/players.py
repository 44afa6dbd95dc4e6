"""Simulated players. Each sees only the board and its own hand, and takes the move that looks best."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from .board import LANE_OF, LANE_OWNER
from .cards import JOKER
from .moves import Move
from .position import Position, steps_from_home, winner
from .rules import Rules
from .search import Outcome, Search

# Worth is counted in steps along the track.
_ON_THE_BOARD = 20
_HOME = 30
_DEEPER = 6
_WON = 10_000
_WHIM = 3.0
_WORTH_KEEPING = {JOKER: 14, "A": 5, "K": 4, "4": 4, "J": 4, "7": 4}
_SEVENS_WEIGHED = 40


def choose_move(
    rules: Rules, position: Position, seat: str, hand: list[str], random: Random
) -> tuple[str, Move, Position] | None:
    """A card, its move and the position after it; None if the hand cannot play."""
    search = Search(rules, position, seat)
    best = None
    best_worth = float("-inf")
    for card in dict.fromkeys(hand):
        for move, after in _moves_weighed(rules, search, card):
            worth = _worth(rules, after, seat) - _WORTH_KEEPING.get(card, 0) + random.random() * _WHIM
            if worth > best_worth:
                best, best_worth = (card, move, after), worth
    return best


def least_useful(hand: list[str]) -> str:
    return min(hand, key=lambda card: _WORTH_KEEPING.get(card, 0))


def card_to_pass(rules: Rules, position: Position, seat: str, hand: list[str]) -> str:
    """A spare starting card for a partner with nothing on the track, or else the least useful card."""
    partner = rules.partner.get(seat)
    starters = [card for card in hand if rules.powers[card].start]
    if partner and len(starters) > 1 and all(square in LANE_OWNER for square in position.squares(partner)):
        return least_useful(starters)
    return least_useful(hand)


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
