"""How good the evaluator is, on simulated games. Run: python -m benchmarks.evaluator [PRESET...]

Training deals its games from a random stream of its own, so none of these was trained on.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games import engine, review
from games.engine.tags import parse_options

TIMED = 50


class Played(NamedTuple):
    """One game, as its first side saw it."""

    won: bool
    chances: list[float]  # after each line but the last
    progress: list[tuple[float, ...]]


def game_of(rules: engine.Rules, players: tuple[str, str], number: int) -> engine.Game:
    """Gives an even game as the players are named, and the next with the same deals and the players changed round."""
    seed = number if len(set(players)) == 1 else number // 2
    return review.simulate(rules, seed, players[::-1] if number % 2 else players)


def played(rules: engine.Rules, players: tuple[str, str], number: int) -> Played:
    game = game_of(rules, players, number)
    timeline = engine.step_through(game)
    assert (timeline.verdict.verdict, timeline.verdict.ended) == ("ok", "won")
    progress = [engine.progress(rules, step.after.position) for step in timeline.steps[:-1]]
    return Played("A" in timeline.verdict.winner, [each[0] for each in review.game_chances(game)[1:-1]], progress)


def luck_and_skill(rules: engine.Rules, players: tuple[str, str], number: int) -> tuple[float, float]:
    """Gives those of the player who is named first."""
    reviewed = review.review(game_of(rules, players, number))
    return reviewed.luck[number % 2], reviewed.skill[number % 2]


def fits(progress: np.ndarray, won: np.ndarray) -> list[np.ndarray]:
    """Gives the chances from the lead in progress alone, and from a curve that also knows how far the game is.

    Both are fitted to the very games that they are scored on, which favours them.
    """
    lead, stage = (progress[:, 0] - progress[:, 1]) / 100, progress.mean(1) / 100
    plain = [np.ones_like(lead), lead]
    curved = [*plain, *(lead * stage**power for power in (1, 2, 3)), lead**3, lead * abs(lead)]
    return [logistic_regression(np.array(terms).T, won) for terms in (plain, curved)]


def logistic_regression(terms: np.ndarray, won: np.ndarray) -> np.ndarray:
    slopes = np.zeros(terms.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-terms @ slopes))
        slopes += np.linalg.solve(terms.T * (chances * (1 - chances)) @ terms, terms.T @ (won - chances))
    return 1 / (1 + np.exp(-terms @ slopes))


def predictions(games: list[Played]) -> tuple[str, bool]:
    chances = np.concatenate([game.chances for game in games])
    won = np.concatenate([[float(game.won)] * len(game.chances) for game in games])
    fitted = fits(np.concatenate([game.progress for game in games]), won)
    brier, plain, curved = (np.mean((each - won) ** 2) for each in (chances, *fitted))
    # Both sides' chances are predictions. A tenth is taken by value (0 to 10%, and so on), and by rank.
    chances, won = np.concatenate([chances, 1 - chances]), np.concatenate([won, 1 - won])
    tenths = [(low <= chances) & (chances <= high) for low, high in pairwise(np.linspace(0, 1, 11))]
    tenths += np.array_split(chances.argsort(), 10)
    off = max(abs(np.mean(chances[tenth] - won[tenth])) for tenth in tenths)
    lower = f"{1 - brier / plain:.1%} below the plain fit and {1 - brier / curved:.1%} below the curved"
    return f"Brier {brier:.3f}, {lower}; worst tenth {100 * off:.1f} points off", brier <= 0.92 * curved and off <= 0.04


def timed(rules: engine.Rules) -> tuple[str, bool]:
    def seconds(work, game):
        began = time.process_time()
        work(game)
        return time.process_time() - began

    games = [engine.simulate(rules, seed) for seed in range(TIMED)]
    reviews, replays = ([seconds(work, game) for game in games] for work in (review.review, engine.replay))
    usual, ratio = statistics.median(reviews), sum(reviews) / sum(replays)
    return f"{usual:.2f} s, at most {max(reviews):.2f} s; {ratio:.0f} times a replay", max(reviews) < 1


def measure(rules: engine.Rules, count: int, pool: Executor) -> bool:
    """Prints the figures for these rules, and says whether all reach their aims."""
    holds = []

    def show(name, text, is_enough):
        print(f"  {name}: {text}{'' if is_enough else '  MISSES ITS AIM'}", flush=True)
        holds.append(is_enough)

    def run(work, players, games):
        return list(pool.map(partial(work, rules, players), range(games), chunksize=10))

    match = run(played, ("strong", "basic"), count)
    share = statistics.fmean(game.won != number % 2 for number, game in enumerate(match))
    show("strong against basic", f"wins {share:.1%} of {count} games", share >= 0.7)
    show("chances in those games", *predictions(match))
    for name in ("basic", "strong"):
        show(f"chances between {name} players", *predictions(run(played, (name, name), count)))
    for name in ("basic", "strong"):
        luck, skill = zip(*run(luck_and_skill, ("random", name), count // 2), strict=True)
        named = statistics.fmean(each < 0 for each in skill)
        mean, error = statistics.fmean(luck), statistics.stdev(luck) / len(luck) ** 0.5
        text = f"named in {named:.1%}; mean skill {statistics.fmean(skill):+.3f}, luck {mean:+.3f} ± {error:.3f}"
        show(f"random against {name}", text, named >= 0.95 and abs(mean) <= 0.05)
    show("a review", *timed(rules))
    return all(holds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["keezen-club", "dog"], metavar="PRESET")
    parser.add_argument("--options", default="", help='departures, like "five=push help=always"')
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    holds = []
    with ProcessPoolExecutor() as pool:
        for preset in arguments.presets:
            rules = engine.make_rules(preset, 4, parse_options(arguments.options))
            print(preset, arguments.options, f"({engine.accuracy(rules)})")
            holds.append(measure(rules, arguments.games, pool))
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main())
