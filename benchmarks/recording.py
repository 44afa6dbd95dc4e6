"""Taps for a move, and the server's time for recording move 400: `python -m benchmarks.recording`."""

import os
import statistics
import sys
import tempfile
import time
from functools import partial

from benchmarks.taps import taps_for
from games import engine

GAMES = 4
CLUB_GAMES = 100  # its bound is close, so it takes more games to tell
MOVE = 400
REPEATS = 25
MOST_TAPS = 2
MOST_CLUB_TAPS = 1.5
MOST_MS = 50
ROW = "{:15}{:>7}{:>13}{:>13}{:>9}{:>9}{:>11}{:>10}{:>7}"
CLUB = engine.make_rules("keezen-club")
RULE_SETS = [
    CLUB,
    engine.make_rules("keezen", 8),
    engine.make_rules("dog"),
    engine.make_rules("dog", 3),
    engine.make_rules("braendi", 6),
    engine.make_rules("tock"),
]


def count_taps(rules):
    """For each card played in simulated games, and for each line: a fold, discard or redraw is one tap."""
    from referee.domain.recording.choices import Turn

    plays, others = [], []
    for seed in range(CLUB_GAMES if rules == CLUB else GAMES):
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


def long_game(rules):
    """Most games are won before move 400, so just before each win the pawns are set back and another one follows."""
    lines = []
    for seed in range(MOVE):
        game = engine.simulate(rules, seed)
        lines += [engine.Line("position", position=engine.opening_position(rules)), engine.Line("deal", game.dealer)]
        lines += game.lines[:-1]
        if len(lines) > MOVE + REPEATS:
            break
    return lines


def timed(work):
    """Its outcome, and the milliseconds that it took by the clock and on the processor."""
    began, began_working = time.perf_counter(), time.process_time()
    outcome = work()
    return outcome, 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - began_working)


def time_moves(organiser, rules):
    """For each move from 400 on: the whole request, on SQLite synced at each commit, and `/healthz` after it.

    Tasks run inside the request here, so its time is all the work that the move causes.
    """
    from django.test import Client

    from tests.referee.recording.tables import address, recorded_table

    lines = long_game(rules)
    table = recorded_table(organiser, rules)
    client, url = Client(headers={"Host": "localhost"}), address(table, "api-recording-lines")
    client.get(address(table))
    times = []
    for revision, line in enumerate(lines[: MOVE - 1 + REPEATS], 1):
        body = {"line": str(line), "revision": revision, "key": str(revision)}
        answer, elapsed, worked = timed(partial(client.post, url, body, content_type="application/json"))
        assert (answer.status_code, answer.json()["findings"]) == (200, [])
        times.append((elapsed, worked, timed(partial(client.get, "/healthz"))[2]))
    return zip(*times[MOVE - 1 :], strict=True)


def measure():
    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connections

    django.setup()
    settings.TASK_RUNNER = "inline"
    call_command("migrate", verbosity=0)
    from tests.helpers import make_organiser

    organiser = make_organiser()
    print(f"Times in ms, for {REPEATS} moves from {MOVE}. The ratio is that of the processor times.")
    print(
        ROW.format(
            "rules", "moves", "taps a move", "taps a line", "median", "slowest", "processor", "/healthz", "ratio"
        )
    )
    holds = True
    for rules in RULE_SETS:
        plays, lines = count_taps(rules)
        elapsed, worked, healthz = time_moves(organiser, rules)
        taps = [f"{statistics.mean(counts):.2f}" for counts in (plays, lines)]
        move, idle = statistics.median(worked), statistics.median(healthz)
        times = [f"{ms:.1f}" for ms in (statistics.median(elapsed), max(elapsed), move)]
        times += [f"{idle:.2f}", f"{move / idle:.0f}"]
        print(ROW.format(f"{rules.preset}, {rules.seats}", len(plays), *taps, *times), flush=True)
        most_taps = MOST_CLUB_TAPS if rules == CLUB else MOST_TAPS
        holds = holds and statistics.mean(plays) <= most_taps and statistics.median(elapsed) < MOST_MS
    bounds = f"At most {MOST_TAPS} taps a move, {MOST_CLUB_TAPS} for {CLUB.preset}, and a median under {MOST_MS} ms"
    print(f"{bounds}: {'yes' if holds else 'NO'}")
    connections.close_all()
    return holds


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KEEZEN_DATA=folder, DJANGO_SETTINGS_MODULE="keezen_site.settings", DATABASE_URL="")
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
