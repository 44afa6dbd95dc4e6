"""Taps for a move, and the server's time for recording move 400: `python -m benchmarks.recording`."""

import os
import statistics
import sys
import tempfile
import time

from benchmarks.taps import taps_for
from games import engine

GAMES = 10
MOVE = 400
REPEATS = 40
MOST_TAPS = 2
MOST_MS = 50
RULE_SETS = [
    engine.make_rules("keezen-club"),
    engine.make_rules("keezen", 8),
    engine.make_rules("dog"),
    engine.make_rules("dog", 3),
    engine.make_rules("braendi", 6),
    engine.make_rules("tock"),
]


def count_taps(rules):
    """For each card played in simulated games, and for each line: a fold, discard or redraw is one tap."""
    from referee.domain.choices import Turn

    plays, others = [], []
    for seed in range(GAMES):
        for step in engine.step_through(engine.simulate(rules, seed)).steps:
            if step.line.kind != "play":
                others.append(1)
                continue
            turn = Turn(rules, step.before.position, step.line.seat)
            cards = [choice.as_json() for choice in turn.cards()]
            taps = taps_for(
                rules, turn.position, step.line, cards, lambda *part, turn=turn: turn.seven(*part).as_json()
            )
            plays.append(len(taps))
    return plays, plays + others


def time_moves(organiser, rules):
    """Milliseconds for each whole request from move 400 on, to a SQLite file that is synced at every commit."""
    from django.test import Client

    from tests.recording.tables import address, recorded_table

    games = (engine.simulate(rules, seed) for seed in range(10_000))
    game = next(game for game in games if len(game.lines) > MOVE + REPEATS)
    table = recorded_table(organiser, rules, game.lines[: MOVE - 2], game.dealer)
    client, url = Client(headers={"Host": "localhost"}), address(table, "api-recording-lines")
    times = []
    for revision, line in enumerate(game.lines[MOVE - 2 : MOVE - 1 + REPEATS], 2):
        body = {"line": str(line), "revision": revision, "key": str(revision)}
        began = time.perf_counter()
        answer = client.post(url, body, content_type="application/json")
        times.append(1000 * (time.perf_counter() - began))
        assert (answer.status_code, answer.json()["findings"]) == (200, [])
    return times[1:]  # move 399 warms up


def measure():
    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connections

    django.setup()
    # The verification that follows each line is counted too, though a real server runs it after answering.
    settings.TASK_RUNNER = "inline"
    call_command("migrate", verbosity=0)
    from tests.helpers import make_organiser

    organiser = make_organiser()
    print(f"{'rules':16}{'moves':>7}{'taps a move':>13}{'taps a line':>13}{'move 400, ms':>14}{'median':>8}{'most':>7}")
    holds = True
    for rules in RULE_SETS:
        plays, lines = count_taps(rules)
        times = time_moves(organiser, rules)
        taps, median = statistics.mean(plays), statistics.median(times)
        name = f"{rules.preset}, {rules.seats}"
        print(f"{name:16}{len(plays):7}{taps:13.2f}{statistics.mean(lines):13.2f}", end="")
        print(f"{times[0]:14.1f}{median:8.1f}{max(times):7.1f}")
        holds = holds and taps <= MOST_TAPS and median < MOST_MS
    print(f"At most {MOST_TAPS} taps a move, and a median under {MOST_MS} ms: {'yes' if holds else 'NO'}")
    connections.close_all()
    return holds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KEEZEN_DATA=folder, DJANGO_SETTINGS_MODULE="keezen_site.settings", DATABASE_URL="")
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
