"""Reading and verifying whole Keezen games, against python-chess reading PGN. Run: python -m benchmarks.engine_speed

Both read from memory a file of seeded games that are all different, and both check that every move is legal.
"""

import io
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import chess
import chess.pgn

from games import engine

GAMES = 200
CHESS_GAMES = 100
CHESS_PLIES = 120
ROUNDS = 7
TARGET = 3


def keezen_file(preset: str, games: int, folds_noted: bool = True) -> bytes:
    logs = []
    for seed in range(games):
        game = engine.simulate(engine.make_rules(preset), seed)
        if not folds_noted:
            game = replace(game, lines=[line._replace(cards=()) for line in game.lines])
        logs.append(engine.write(game))
    return "\n".join(logs).encode()


def chess_file() -> str:
    chance = random.Random(1)
    games = []
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while board.ply() < CHESS_PLIES and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(games)


def verify(data: bytes) -> int:
    lines = 0
    for game in engine.read(data):
        verdict = engine.replay(game)
        if (verdict.verdict, verdict.ended) != ("ok", "won"):
            sys.exit(f"A simulated game did not verify: {verdict.as_json()}")
        lines += len(game.lines)
    return lines


def read_pgn(text: str) -> int:
    stream = io.StringIO(text)
    moves = 0
    while game := chess.pgn.read_game(stream):
        moves += game.end().ply()
    return moves


def per_second(work: Callable[[], int]) -> float:
    began = time.process_time()
    return work() / (time.process_time() - began)


def main() -> int:
    pgn = chess_file()
    files = {
        "keezen": keezen_file("keezen", GAMES),
        "keezen, folds not noted": keezen_file("keezen", GAMES, folds_noted=False),
        "dog": keezen_file("dog", GAMES // 4),
    }
    works = {"python-chess": partial(read_pgn, pgn)} | {name: partial(verify, data) for name, data in files.items()}
    # Taking turns, so that a busy moment of the machine does not fall on one of them.
    rounds = [{name: per_second(work) for name, work in works.items()} for _ in range(ROUNDS)]
    speeds = {name: statistics.median(each[name] for each in rounds) for name in works}
    for name, speed in speeds.items():
        print(f"{name:<26}{speed:>10,.0f} lines a second {speed / speeds['python-chess']:>6.1f}x")
    return 0 if speeds["keezen"] >= TARGET * speeds["python-chess"] else 1


if __name__ == "__main__":
    sys.exit(main())
