"""The chance to win in any situation, and after each move that a hand allows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine import Move, Position, Rules, winner
from games.engine.coverage import nearest_preset
from games.engine.search import Search
from games.engine.turns import Turns

from .features import Codes, Encoder, Floats
from .network import Weights, forward, one_thread
from .situations import SEATS, CardsKnown, Situation

WEIGHTS = Path(__file__).parent / "weights"
# A burning 7 can be split in hundreds of ways.
SEVENS_WEIGHED = 150
# Few enough to stay in the processor's cache.
_AT_ONCE = 128

Chances = tuple[float, ...]


class Option(NamedTuple):
    """A legal move, and the situation after it."""

    card: str
    move: Move
    after: Situation


class Evaluator:
    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules = rules
        self.weights = weights
        self.encoder = Encoder(rules)

    def first_side(self, situations: Sequence[Situation]) -> list[float]:
        """Gives the chance of A and C in each situation. Where the turn is not known, any seat may be about to deal."""
        cases: list[Situation] = []
        owners: list[int] = []
        for index, situation in enumerate(situations):
            possible = [situation] if situation.cards.turns.turn else self._new_deals(situation.position)
            cases += possible
            owners += [index] * len(possible)
        if not cases:
            return []
        chances: list[float] = (
            np.bincount(owners, self.of_codes(self.encoder.encode(cases))) / np.bincount(owners)
        ).tolist()
        for index, (position, _) in enumerate(situations):
            if side := winner(self.rules, position):
                chances[index] = float("A" in side)
        return chances

    def for_seat(self, seat: str, situations: Sequence[Situation]) -> list[float]:
        return [chance_of(seat, chance) for chance in self.first_side(situations)]

    def of_codes(self, codes: Codes) -> Floats:
        parts = (codes[start : start + _AT_ONCE] for start in range(0, len(codes), _AT_ONCE))
        with one_thread():
            return np.concatenate([forward(self.weights, self.encoder.features(part)).chances for part in parts])

    def _new_deals(self, position: Position) -> list[Situation]:
        return [Situation(position, CardsKnown(self.rules, Turns(self.rules, dealer))) for dealer in SEATS]


@lru_cache(maxsize=8)
def evaluator_for(rules: Rules) -> Evaluator | None:
    """Gives the evaluator with the weights of the nearest preset, or None where there are no figures."""
    preset = nearest_preset(rules)
    if preset is None:
        return None
    with np.load(WEIGHTS / f"{preset}.npz") as stored:
        return Evaluator(rules, dict(stored))


def options(situation: Situation, seat: str, cards: Iterable[str], sevens: int = SEVENS_WEIGHED) -> list[Option]:
    """Gives the legal moves of these cards."""
    position, known = situation
    search = Search(known.rules, position, seat)
    found = []
    splits = None
    for card in dict.fromkeys(cards):
        outcomes = search.outcomes(card)
        if known.rules.powers[card].split:
            splits = list(islice(search.sevens(), sevens)) if splits is None else splits
            outcomes = chain(outcomes, splits)
        if moves := {after: move for move, after in reversed(list(outcomes))}:
            known_after = known.after(seat, "play", [card])
            found += [Option(card, move, Situation(after, known_after)) for after, move in moves.items()]
    return found


def chance_of(seat: str, first_side: float) -> float:
    return first_side if seat in "AC" else 1 - first_side


def both_sides(first_side: float) -> Chances:
    """Gives the chances as they are shown, in which further decimals would mean nothing. Only a win is certain."""
    rounded = min(max(round(first_side, 4), 0.0001), 0.9999) if 0 < first_side < 1 else first_side
    return rounded, round(1 - rounded, 4)
