"""Simulated games over random options: they are honest, they verify, and a fault planted in one is found."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games import engine
from games.engine.simulation import SimulatedTable
from tests.games.engine.chance import as_pawns, oracle_for, random_rules

SEEDS = range(40)


@cache
def simulated(seed):
    return engine.simulate(random_rules(Random(seed)), seed, max_lines=350)


def with_line(game, index, *lines):
    return replace(game, lines=[*game.lines[:index], *lines, *game.lines[index + 1 :]])


def found(game):
    return [(finding.line, finding.code) for finding in engine.replay(game).findings]


def test_a_simulated_game_verifies_also_when_written_and_read_again(seeds=SEEDS):
    for game in map(simulated, seeds):
        text = engine.write(game)
        (again,) = engine.read(text.encode())
        assert again == game
        assert engine.write(again) == text
        verdict = engine.replay(again)
        assert (verdict.verdict, verdict.result) == ("ok", game.result)
        assert verdict.ended == ("time" if game.lines[-1].kind == "time" else "won")


def test_an_honest_game_whose_folds_were_not_noted_accuses_nobody(seeds=SEEDS):
    for seed in seeds:
        random, game = Random(seed), simulated(seed)
        lines = [line._replace(cards=line.cards[: random.choice([0, 0, 1])]) for line in game.lines]
        assert found(replace(game, lines=lines)) == []


def test_pawns_are_conserved_and_the_oracle_agrees_with_each_move(seeds=SEEDS):
    for game in map(simulated, seeds):
        oracle = oracle_for(game.rules)
        for step in engine.step_through(game).steps:
            before, after = step.before.position, step.after.position
            if step.move:
                assert oracle.play(as_pawns(before), step.line.seat, step.line.card, str(step.move)) == as_pawns(after)
                started = Counter(origin for origin, _ in step.move.parts if origin in game.rules.letters)
                beaten = Counter(seat for seat, _ in step.beaten)
                assert Counter(before.pawns.values()) + started == Counter(after.pawns.values()) + beaten
            assert all(engine.in_box(game.rules, after, seat) >= 0 for seat in game.rules.letters)


def test_no_card_is_lost_or_made_at_a_simulated_table():
    for seed in range(12):
        rules = random_rules(Random(seed))
        table = SimulatedTable(rules, Random(seed))
        for _ in range(150):
            if engine.winner(rules, table.position):
                break
            table.take_turn()
            assert sum(map(Counter, table.hands.values()), Counter(table.pile + table.used)) == rules.pack
            assert all(len(hand) == table.turns.hand(seat) for seat, hand in table.hands.items())


def test_a_wrong_card_is_the_only_finding_and_stands_on_its_line(seeds=SEEDS):
    for seed in seeds:
        game = simulated(seed)
        index = Random(seed).choice([i for i, line in enumerate(game.lines) if line.card in ("2", "3", "6", "8")])
        planted = with_line(game, index, game.lines[index]._replace(card="9"))
        assert found(planted) == [(index + 1, "illegal-move")]
        assert engine.replay(planted).position == engine.replay(game).position


def test_a_playable_card_shown_instead_of_played_is_found_on_its_line(seeds=SEEDS):
    for seed in seeds:
        game = replace(simulated(seed), result=None)
        steps = [s for s in engine.step_through(game).steps if s.move]
        step = Random(seed).choice(steps)
        shown = engine.Line(step.before.when_stuck, step.line.seat, cards=(step.line.card,))
        assert found(with_line(game, step.number - 1, shown))[0] == (step.number, "must-play")


def test_a_missed_line_is_found_once_and_nobody_is_blamed_for_what_follows(seeds=SEEDS):
    for seed in seeds:
        game = replace(simulated(seed), result=None)
        lines = game.lines
        index = Random(seed).choice([i for i in range(len(lines) - 2) if lines[i].seat != lines[i + 1].seat])
        first, *later = engine.replay(with_line(game, index)).findings
        assert (first.line, first.code) == (index + 1, "out-of-turn")
        assert lines[index].kind == "play" or not later
        assert all(finding.seat is None and "may explain this" in finding.message() for finding in later)


def test_turning_a_game_swaps_its_sides_and_keeps_it_legal():
    for game in map(simulated, SEEDS):
        rules = game.rules
        if rules.seats not in (2, len(rules.board.sections)):
            with pytest.raises(engine.RulesError, match="cannot be turned"):
                engine.turn_game(game)
            continue
        turned = engine.turn_game(game)
        assert found(turned) == []
        assert turned.result == (game.result[-1], *game.result[:-1])
        assert engine.turn_game(turned, -1) == game


@pytest.mark.parametrize("preset", engine.PRESETS)
def test_players_finish_a_game_in_as_many_turns_as_people_do(preset):
    game = engine.simulate(engine.make_rules(preset), seed=3)
    assert 8 in game.result
    assert 100 < len(game.lines) < 600


def test_the_seed_decides_the_game():
    rules = engine.make_rules("dog")
    assert (
        engine.simulate(rules, 5, 40).lines
        == engine.simulate(rules, 5, 40).lines
        != engine.simulate(rules, 6, 40).lines
    )
