"""Players' strength from their games, by openskill's Plackett-Luce model, and how sure that figure is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

AVERAGE = 1000
# The standard deviation of players' strength. It only sets the scale.
SPREAD = 50
# What the cards add to a side's strength in one game, as fitted by `benchmarks/ratings.py`.
LUCK = 135
# How far a player's strength may wander from one game to the next.
DRIFT = 1.5
GAMES_FOR_A_RANK = 30
# The standard deviations on either side that hold nine in ten.
NINE_IN_TEN = 1.645


class PlayedSide(NamedTuple):
    """The players of one side, and its place from 1. Level sides share a place. None is a player without a name."""

    players: tuple[int | None, ...]
    place: int


class Strength(NamedTuple):
    value: float
    deviation: float
    games: int
    wins: int
    longest_run: int


@dataclass
class _Career:
    mu: float = AVERAGE
    sigma: float = SPREAD
    games: int = 0
    wins: int = 0
    run: int = 0
    longest_run: int = 0
    partners: Counter[int | None] = field(default_factory=Counter)

    def count(self, won: bool, partners: Iterable[int | None]) -> None:
        self.games += 1
        self.wins += won
        self.run = self.run + 1 if won else 0
        self.longest_run = max(self.longest_run, self.run)
        self.partners.update(partners)

    def strength(self) -> Strength:
        """Games with one partner tell how good the two are together, and not which of them is the better.

        The model takes no account of that, so half of what it learnt from those games is given back as doubt.
        """
        together = sum((games / self.games) ** 2 for games in self.partners.values())
        doubt = self.sigma**2 + together * max(SPREAD**2 - self.sigma**2, 0) / 2
        return Strength(self.mu, sqrt(doubt), self.games, self.wins, self.longest_run)


def has_won(side: PlayedSide, sides: Sequence[PlayedSide]) -> bool:
    """Whether it came first alone."""
    return side.place == 1 and sum(other.place == 1 for other in sides) == 1


def rate(games: Iterable[Sequence[PlayedSide]]) -> dict[int, Strength]:
    """Everybody's strength after these games, which are given oldest first."""
    from openskill.models import PlackettLuce  # only a rebuild needs it

    # openskill's own gamma keeps the uncertainty wide on purpose, and here it must mean what it says.
    model = PlackettLuce(mu=AVERAGE, sigma=SPREAD, beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)
    careers: dict[int, _Career] = defaultdict(_Career)
    for sides in games:
        seated = [[_Career() if player is None else careers[player] for player in side.players] for side in sides]
        before = [[model.rating(career.mu, career.sigma) for career in side] for side in seated]
        after = model.rate(before, ranks=[side.place for side in sides])
        for side, own, ratings in zip(sides, seated, after, strict=True):
            for player, career, rating in zip(side.players, own, ratings, strict=True):
                career.mu, career.sigma = rating.mu, rating.sigma
                career.count(has_won(side, sides), set(side.players) - {player})
    return {player: career.strength() for player, career in careers.items()}


def likely_range(value: float, deviation: float) -> tuple[int, int]:
    """Between which figures the real strength lies, nine times in ten."""
    return round(value - NINE_IN_TEN * deviation), round(value + NINE_IN_TEN * deviation)


def wins_in_a_hundred(value: float) -> int:
    """What a player of this strength wins with an average partner, against two average opponents."""
    return round(100 / (1 + exp((AVERAGE - value) / (sqrt(2) * LUCK))))
