import random

import pytest

from benchmarks.taps import taps_for
from games import engine
from referee.domain.recording.choices import Turn

KEEZEN = engine.make_rules("keezen")
DOG = engine.make_rules("dog")


def offers(rules, position, seat="A"):
    turn = Turn(rules, engine.parse_position(rules, position), seat)
    return {choice.label: choice for choice in turn.cards()}


def random_rules(seed):
    chance = random.Random(seed)
    preset = list(engine.PRESETS)[seed % len(engine.PRESETS)]
    seats = chance.choice(engine.PRESETS[preset].seats)
    while True:
        names = chance.sample(sorted(engine.OPTIONS), 8)
        try:
            return engine.make_rules(preset, seats, {name: chance.choice(engine.OPTIONS[name]) for name in names})
        except engine.RulesError:
            continue


@pytest.mark.parametrize("seed", range(20))
def test_every_move_of_a_simulated_game_can_be_tapped(seed):
    rules = random_rules(seed)
    steps = engine.step_through(engine.simulate(rules, seed, max_lines=250)).steps
    plays = [step for step in steps if step.line.kind == "play"]
    assert plays
    for step in plays:
        turn = Turn(rules, step.before.position, step.line.seat)
        cards = [choice.as_json() for choice in turn.cards()]
        taps = taps_for(rules, turn.position, step.line, cards, lambda *seven, turn=turn: turn.seven(*seven).as_json())
        assert taps, f"{rules}: {step.line} in {turn.position}"
        assert len(taps) <= 2 or step.line.card in ("7", "J", "X")


def test_only_cards_that_can_be_played_are_offered():
    assert {card: choice.line for card, choice in offers(KEEZEN, "").items()} == {"A": "A A start", "K": "A K start"}


def test_a_pawn_is_asked_for_only_if_there_is_a_choice():
    assert offers(KEEZEN, "A: A3")["9"].line == "A 9 A3-A12"
    assert [choice.line for choice in offers(KEEZEN, "A: A3 B1")["9"].choices] == ["A 9 A3-A12", "A 9 B1-B10"]


def test_a_burning_seven_with_one_pawn_is_one_tap_and_one_part():
    assert offers(DOG, "A: A3; B: A5")["7"].line == "A 7 A3-A10"


def test_the_rest_of_a_seven_is_filled_in_when_only_one_way_is_left():
    turn = Turn(KEEZEN, engine.parse_position(KEEZEN, "A: A3 B1"), "A")
    assert turn.seven("7", [("A3", "A5")]).line == "A 7 A3-A5 B1-B6"


def test_a_swap_asks_for_the_own_pawn_and_then_the_other():
    swap = offers(KEEZEN, "B: B3 C1; A: A5; D: D9", "B")["J"]
    assert [pawn.label for pawn in swap.choices] == ["B3", "C1"]
    assert [other.line for other in swap.choices[0].choices] == ["B J A5<>B3", "B J B3<>D9"]


def test_a_joker_asks_which_card_it_stands_for():
    uses = {use.label: use for use in offers(DOG, "A: A3")["X"].choices}
    assert uses["9"].line == "A X A3-A12"
    assert "J" not in uses
