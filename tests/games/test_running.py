"""A game that is carried on from an earlier text is the game that a replay of the whole text gives."""

import gc
import tracemalloc
from itertools import takewhile
from random import Random
from unittest import mock

import pytest
from cachetools import LRUCache

from games import engine, running
from games.engine.game import TURN_KINDS
from games.engine.turns import Turns
from games.log_text import join_lines, read_under, with_rules, with_tags
from games.running import RunningGame, running_game
from tests.games.engine.chance import random_rules

CLUB = engine.make_rules("keezen-club")
ODD_LINES = ["", "# a comment", "a pas", "A fold  # no cards", "nonsense", '[Event "Another"]', "gap\u2028gap", "gap\r"]


@pytest.fixture(autouse=True)
def remembered(monkeypatch):
    monkeypatch.setattr(running, "_remembered", LRUCache(running.MOST_BYTES, RunningGame.size))
    return running._remembered


@pytest.fixture
def readings(monkeypatch):
    monkeypatch.setattr(running, "read_under", mock.Mock(wraps=read_under))
    return running.read_under


def turns_left(rules, state, steps):
    turns = Turns(rules, None)
    turns.restart(state.dealer, state.deal)
    in_deal = takewhile(
        lambda step: step.line.kind != "deal" and step.before.deal_count == state.deal_count, steps[::-1]
    )
    for step in list(in_deal)[::-1]:
        if step.line.kind in TURN_KINDS:
            turns.take(step.line.seat, step.line.kind)
    return "".join(reversed(turns.to_come))


def assert_is_the_whole_replay(text, rules):
    game, found = read_under(text, rules), running_game(text, rules)
    timeline = engine.step_through(game)
    steps = timeline.steps
    assert found.verdict == timeline.verdict == engine.replay(game)
    assert (found.head.tags, found.head.dealer, found.head.errors) == (game.tags, game.dealer, game.errors)
    assert list(found.numbers) == [step.number for step in steps]

    states, guesses = [timeline.start], [running.Guess()]
    for step in steps:
        states.append(step.after)
        guesses.append(guesses[-1].after(rules.turn_order, step.line, step.after.turn))
    for count, moment in zip(range(len(states))[-running.MOMENTS :], found.moments, strict=True):
        assert (moment.state, moment.guess) == (states[count], guesses[count])
        assert moment.last_known == next(state.position for state in states[count::-1] if state.position)
        assert (moment.step is None) == (count == 0)
        for name in ("number", "line", "before", "move", "beaten") if count else ():
            assert getattr(moment.step, name) == getattr(steps[count - 1], name)
        if moment.state.turn:
            assert moment.to_come == turns_left(rules, moment.state, steps[:count])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("preset", engine.PRESETS)
def test_any_run_of_edits_gives_what_a_whole_replay_gives(preset, seed):
    random = Random(f"{preset} {seed}")
    rules = random_rules(random, [preset]) if seed else engine.make_rules(preset)
    game = engine.simulate(rules, seed, max_lines=90)
    # Hands that nobody noted are what a false fold is proved from.
    played = [str(line._replace(cards=()) if seed % 2 else line) for line in game.lines]
    tags = {"A": "Anna", "Dealer": game.dealer if seed < 2 else None, "Rules": "dog" if seed == 3 else None}
    lines = []

    def check(*more):
        assert_is_the_whole_replay(with_tags("", tags) + join_lines([*lines, *more]), rules)

    def repair():
        seat, position = random.choice(rules.letters), engine.opening_position(rules)
        return random.choice(["gap", f"deal {seat} 1", f"talk {seat}", f"{seat} fold", f"position {position}".strip()])

    check()
    for line in played:
        lines.append(line)
        chance = random.random()
        if chance < 0.2:
            continue  # another process took this move
        check()
        if chance < 0.3:
            detour = [random.choice([repair(), repair(), "time", random.choice(played)]) for _line in range(4)]
            for count in (1, 2, 3, 4, 3, 0):
                check(*detour[:count])
        elif chance < 0.37:
            odd = random.choice(ODD_LINES)
            check(odd)
            check(odd, line)
            check(odd, line, "gap")
        elif chance < 0.4:
            tags["A"] = random.choice(["", "Anna", "Bram"])
        elif chance < 0.42 and seed:
            lines[random.randrange(len(lines))] = repair()


def test_a_recorded_game_is_read_once_and_takes_one_place(readings, remembered):
    lines = [str(line) for line in engine.simulate(CLUB, 1).lines]
    for count in [*range(1, 50), *range(50, len(lines), 5)]:
        running_game(join_lines(lines[:count]), CLUB)
    assert (readings.call_count, len(remembered)) == (1, 1)


def test_a_game_that_was_handed_out_stays_as_it_was():
    lines = [str(line._replace(cards=())) for line in engine.simulate(CLUB, 2).lines]
    earlier = running_game(join_lines(lines[:30]), CLUB)
    running_game(join_lines([*lines[:38], "A 9 A3-A4", "gap"]), CLUB)
    assert earlier.table.copy().close() == earlier.verdict
    assert running._carried_on(earlier, join_lines(lines[30:60])).verdict.findings == ()


def test_the_same_text_under_other_rules_is_another_game():
    text = "A K start\nB fold\nC fold\nD fold\nA 4 A0-A4\n"
    verdicts = [running_game(text, engine.make_rules("keezen-club", 4, {"four": four})) for four in ("back", "both")]
    assert [game.verdict.verdict for game in verdicts] == ["faults", "ok"]


def test_a_log_that_grows_too_long_is_unreadable():
    for count in (engine.MAX_GAME_LINES - 1, engine.MAX_GAME_LINES, engine.MAX_GAME_LINES + 1):
        game = running_game("deal A 1\n" * count, CLUB)
        assert (game.verdict.verdict == "unreadable") == (count > engine.MAX_GAME_LINES)


@pytest.mark.parametrize(("preset", "seats"), [("keezen-club", 4), ("keezen", 8)])
def test_a_game_takes_no_more_memory_than_is_counted_and_500_fit(preset, seats, remembered):
    rules = engine.make_rules(preset, seats)
    lines = [line._replace(cards=()) for line in engine.simulate(rules, 3, max_lines=400).lines]
    tracemalloc.start()
    try:
        for table in range(5):
            running_game(with_rules(f'[Table "{table}"]\n', rules) + join_lines(map(str, lines[: -1 - table])), rules)
        gc.collect()
        counted, held = remembered.currsize, tracemalloc.get_traced_memory()[0]
        remembered.clear()
        gc.collect()
        held -= tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held <= counted <= running.MOST_BYTES * 5 / 500
