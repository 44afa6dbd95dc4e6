"""Trains the evaluator by self-play: `python -m games.review.training`. docs/evaluator.md gives the method."""

import argparse
import sys
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from games.engine import Line, make_rules, opening_position, winner
from games.engine.simulation import SimulatedTable
from games.engine.turns import Turns

from .evaluator import WEIGHTS, Evaluator, chance_of, options
from .features import Codes, Encoder, Floats
from .network import Weights, gradients, one_thread, random_weights
from .situations import SEATS, CardsKnown, Situation, shown_cards

# Each course runs on a core of its own. A preset starts from the weights of the one before it.
COURSES = (
    {"keezen-club": 180, "keezen": 35, "tock": 40},
    {"dog": 125, "braendi": 24},
)
GAMES_A_ROUND = 96
# People play neither as well as the network nor as simply as the basic player, so it learns from both.
BASIC_SHARE = 0.4
ROUNDS_TO_WARM_UP = 12
ROUNDS_REMEMBERED = 50
GAMES_STUDIED = 256  # in each round
BATCH = 256
LONGEST_GAME = 1200
SEVENS_TRIED = 30
WHIM = 0.03  # the share of moves made at random, so that the network also sees what a good player avoids
LOOK_AHEAD = 0.65  # the lambda of TD(lambda), over a player's own turns
WITH_HAND = 0.55  # the share of moments that are studied as the player knew them
PARTLY_KNOWN = 0.15  # the share of the others that keep a part of the hand


class Record(NamedTuple):
    """One game, with a row for the moment after each turn."""

    seats: list[str]
    with_hand: Codes  # as the player who moved knows it
    without: Codes  # as a spectator does, or now and then with a part of the hand
    outcome: float | None  # 1 if the first side won, and None if the game was cut off


class _Game:
    def __init__(self, evaluator: Evaluator, random: Random) -> None:
        self.evaluator = evaluator
        self.random = random
        self.table = SimulatedTable(evaluator.rules, random)
        self.known = CardsKnown(evaluator.rules, self.table.turns.copy())
        self.seats: list[str] = []
        self.with_hand: list[Situation] = []
        self.without: list[Situation] = []

    @property
    def is_over(self) -> bool:
        return bool(winner(self.table.rules, self.table.position)) or len(self.seats) >= LONGEST_GAME

    def own_view(self) -> CardsKnown:
        """Gives what the player whose turn it is knows."""
        return self.known.holding(self.table.seat, tuple(self.table.hands[self.table.seat]))

    def note(self, before: CardsKnown, line: Line) -> None:
        seat, own = line.seat, before.after(line.seat, line.kind, shown_cards(line))
        self.known = shown = own.public()
        if self.random.random() < PARTLY_KNOWN:
            shown = own.holding(seat, [card for card in own.hands.get(seat, ()) if self.random.random() < 0.5])
        self.seats.append(seat)
        self.with_hand.append(Situation(self.table.position, own))
        self.without.append(Situation(self.table.position, shown))

    def record(self) -> Record:
        side, encode = winner(self.table.rules, self.table.position), self.evaluator.encoder.encode
        return Record(self.seats, encode(self.with_hand), encode(self.without), float("A" in side) if side else None)


def self_play(evaluator: Evaluator, count: int, random: Random) -> list[Record]:
    """Plays games side by side, so that the moves of all are weighed at once."""
    games = [_Game(evaluator, random) for _ in range(count)]
    while playing := [game for game in games if not game.is_over]:
        turns = []
        for game in playing:
            seat, own = game.table.seat, game.own_view()
            moves = options(Situation(game.table.position, own), seat, own.hands[seat], SEVENS_TRIED)
            turns.append((game, seat, own, [random.choice(moves)] if moves and random.random() < WHIM else moves))
        chances = iter(evaluator.first_side([move.after for *_, moves in turns if len(moves) > 1 for move in moves]))
        for game, seat, own, moves in turns:
            if len(moves) > 1:
                moves = [max(moves, key=lambda _: chance_of(seat, next(chances)))]
            choice = (moves[0].card, moves[0].move, moves[0].after.position) if moves else None
            game.note(own, game.table.lay(choice))
    return [game.record() for game in games]


def basic_play(evaluator: Evaluator, count: int, random: Random) -> list[Record]:
    """Plays games between basic players."""
    games = [_Game(evaluator, random) for _ in range(count)]
    for game in games:
        while not game.is_over:
            game.note(game.own_view(), game.table.take_turn())
    return [game.record() for game in games]


def targets(record: Record, chances: Floats) -> Floats:
    """Gives each moment a blend of the outcome and of what the same player thought on later turns."""
    ahead = dict.fromkeys(SEATS, float(chances[-1]) if record.outcome is None else record.outcome)
    blends = []
    for seat, chance in zip(reversed(record.seats), reversed(chances.tolist()), strict=True):
        blends.append(ahead[seat])
        ahead[seat] = LOOK_AHEAD * ahead[seat] + (1 - LOOK_AHEAD) * chance
    return np.array(blends[::-1], np.float32)


class _Learner:
    """Descends the gradient with Adam. `weights` is a running mean, which plays better than the last step."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._latest = {name: values.copy() for name, values in weights.items()}
        self._mean = {name: np.zeros_like(values) for name, values in weights.items()}
        self._square = {name: np.zeros_like(values) for name, values in weights.items()}
        self._steps = 0

    def study(self, evaluator: Evaluator, records: list[Record], rate: float, random: np.random.Generator) -> None:
        wanted = np.concatenate([targets(record, evaluator.of_codes(record.with_hand)) for record in records])
        with_hand = np.concatenate([record.with_hand for record in records])
        without = np.concatenate([record.without for record in records])
        codes = np.where(random.random((len(wanted), 1)) < WITH_HAND, with_hand, without)
        for batch in np.array_split(random.permutation(len(codes)), len(codes) // BATCH + 1):
            self._step(gradients(self._latest, evaluator.encoder.features(codes[batch]), wanted[batch]), rate)

    def _step(self, slopes: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in slopes.items():
            self._mean[name] += 0.1 * (slope - self._mean[name])
            self._square[name] += 0.001 * (slope**2 - self._square[name])
            self._latest[name] -= rate * self._mean[name] / (np.sqrt(self._square[name]) + 1e-8)
            self.weights[name] += max(0.004, 5 / (self._steps + 5)) * (self._latest[name] - self.weights[name])


def train(preset: str, rounds: int, seed: int, start: Weights | None = None, games: int = GAMES_A_ROUND) -> Weights:
    """Gives the weights after so many rounds of playing and studying. Without `start` it begins with random ones."""
    rules, random = make_rules(preset), Random(f"training {preset} {seed}")
    numbers = np.random.default_rng(random.getrandbits(64))
    # Random weights would play games without end.
    warming_up = ROUNDS_TO_WARM_UP if start is None else 0
    if start is None:
        encoder = Encoder(rules)
        opening = Situation(opening_position(rules), CardsKnown(rules, Turns(rules, "A")))
        start = random_weights(encoder.features(encoder.encode([opening])), numbers)
    learner = _Learner({name: values.copy() for name, values in start.items()})
    evaluator = Evaluator(rules, learner.weights)
    remembered: deque[Record] = deque(maxlen=ROUNDS_REMEMBERED * games)
    for number in range(rounds):
        basic = games if number < warming_up else round(games * BASIC_SHARE)
        remembered += self_play(evaluator, games - basic, random) + basic_play(evaluator, basic, random)
        studied = random.sample(list(remembered), min(GAMES_STUDIED, len(remembered)))
        with one_thread():
            learner.study(evaluator, studied, 0.002 * (1.05 - number / rounds), numbers)
    return learner.weights


def _follow_course(course: dict[str, int], seed: int, share: float, folder: Path) -> None:
    weights = None
    for preset, rounds in course.items():
        began = time.monotonic()
        weights = train(preset, max(1, round(rounds * share)), seed, weights)
        np.savez(folder / f"{preset}.npz", allow_pickle=False, **weights)
        print(f"{preset}: {(time.monotonic() - began) / 60:.1f} minutes", flush=True)


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(description="Train the evaluator for every preset.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games (default: 1)")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="a folder (default: that of the shipped weights)")
    arguments = parser.parse_args(argv)
    arguments.output.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(len(COURSES)) as pool:
        running = [
            pool.submit(_follow_course, each, arguments.seed, arguments.share, arguments.output) for each in COURSES
        ]
        for course in running:
            course.result()


if __name__ == "__main__":
    main(sys.argv[1:])
