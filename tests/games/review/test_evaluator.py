"""Winning chances, the network behind them, and the players that use them."""

from dataclasses import replace
from itertools import chain
from random import Random

import numpy as np
import pytest

from games import engine, review
from games.engine.players import Player, RandomPlayer
from games.engine.simulation import SimulatedTable
from games.review import network, training
from games.review.course import course_of
from games.review.evaluator import Evaluator, evaluator_for

CLUB = engine.make_rules("keezen-club")


def first_side(text, rules=CLUB):
    return review.chances(rules, engine.parse_position(rules, text))[0]


@pytest.mark.parametrize("preset", engine.PRESETS)
def test_every_preset_knows_a_lead_when_it_sees_one(preset):
    rules = engine.make_rules(preset)
    assert engine.accuracy(rules) == "trained"
    assert review.chances(rules, engine.opening_position(rules)) == (0.5, 0.5)
    small = first_side("A: AH4 B5; B: C5", rules)
    large = first_side("A: AH4 AH3 AH2 AH1; C: CH4 CH3 D5; B: C5", rules)
    assert 0.52 < small < 0.85 < large < 1


@pytest.mark.parametrize(
    ("rules", "accuracy"),
    [
        (("keezen", 4, CLUB.options), "trained"),
        (("keezen", 4, {"five": "push"}), "approximate"),
        (("dog", 4, {"section": "18"}), "approximate"),
        (("keezen", 4, {"teams": "no"}), "absent"),
        (("keezen", 4, {"win": "first"}), "absent"),
        (("keezen", 4, {"help": "never"}), "absent"),
        (("keezen", 6), "absent"),
        (("dog", 2), "absent"),
    ],
)
def test_other_rules_say_what_their_figures_are_worth(rules, accuracy):
    reviewed = review.review(game := engine.simulate(engine.make_rules(*rules), 1, max_lines=40))
    assert reviewed.accuracy == accuracy
    assert len(reviewed.chances) == (0 if accuracy == "absent" else len(game.lines))
    assert (reviewed.luck is None) == (accuracy == "absent")


@pytest.mark.parametrize("seed", range(12))
def test_any_options_are_played_legally_and_reviewed(seed):
    random = Random(seed)
    preset = random.choice(sorted(engine.PRESETS))
    options = {name: random.choice(engine.PRESETS[preset].values(name)) for name in engine.OPTIONS}
    rules = engine.make_rules(preset, 4, options | {"teams": "yes", "win": "both", "help": "finished"})
    game = review.simulate(rules, seed, ["strong", "random"], max_lines=80)
    assert engine.replay(game).verdict == "ok"
    assert all(0 < first < 1 and first + second == pytest.approx(1) for first, second in review.review(game).chances)


@pytest.mark.parametrize("preset", ["keezen", "braendi"])
def test_it_does_not_matter_who_sits_where(preset):
    game = engine.simulate(engine.make_rules(preset), 3)
    turned = [second for _, second in review.game_chances(engine.turn_game(game))]
    assert turned == pytest.approx([first for first, _ in review.game_chances(game)], abs=2e-4)


def test_a_chance_does_not_depend_on_what_came_later():
    game = engine.simulate(CLUB, 4)
    whole = np.array(review.game_chances(game))
    for length in (1, 17, 90):
        so_far = review.game_chances(replace(game, lines=game.lines[:length]))
        assert np.array(so_far) == pytest.approx(whole[: length + 1], abs=2e-4)


def test_the_strong_player_beats_the_basic_one_with_the_same_deals_from_both_sides():
    wins = 0
    for seed in range(15):
        for side, players in enumerate([("strong", "basic"), ("basic", "strong")]):
            wins += review.simulate(CLUB, seed, players).result[side] == 8
    assert wins >= 19


@pytest.mark.parametrize("preset", ["keezen-club", "dog"])
def test_a_seed_gives_the_same_deals_whatever_is_played(preset):
    rules = engine.make_rules(preset)

    def piles(kind):
        table = SimulatedTable(rules, Random(5), [kind(rules, Random(1)), RandomPlayer(rules, Random(2))])
        found = {}
        while table.turns.deals < 10:
            found[table.turns.deals] = (
                table.turns.dealer,
                list(table.pile),
                sorted(chain(table.used, *table.hands.values())),
            )
            table.take_turn()
        return found

    assert piles(Player) == piles(RandomPlayer)


def test_the_gradient_is_that_of_the_loss():
    evaluator, random = evaluator_for(CLUB), np.random.default_rng(1)
    features = evaluator.encoder.features(evaluator.encoder.encode(course_of(engine.simulate(CLUB, 1)).situations[:80]))
    weights = {name: values.astype(float) for name, values in network.random_weights(features, random).items()}
    targets = random.random(80)

    def loss(name, change):
        chances = network.forward(weights | {name: weights[name] + change}, features).chances
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for name, slope in network.gradients(weights, features, targets).items():
        step = 1e-7 * random.normal(size=slope.shape)
        assert (loss(name, step) - loss(name, -step)) / 2 == pytest.approx((slope * step).sum(), rel=1e-3), name


def test_training_follows_its_seed_and_learns():
    one, same, other = (training.train("keezen-club", 1, seed, games=3) for seed in (1, 1, 2))
    assert all(np.array_equal(one[name], same[name]) for name in one)
    assert not np.array_equal(one["score"], other["score"])

    def surprise(weights):
        evaluator = Evaluator(CLUB, weights)
        records = training.basic_play(evaluator, 20, Random(9))
        return np.mean([(evaluator.of_codes(each.without[-10:]) - each.outcome) ** 2 for each in records])

    assert surprise(training.train("keezen-club", 8, 1, games=6)) < 0.8 * surprise(one)


def test_self_play_goes_on_from_the_shipped_weights_and_leaves_them_alone():
    shipped = evaluator_for(CLUB).weights
    before = shipped["score"].copy()
    assert not np.array_equal(training.train("keezen-club", 1, 1, shipped, games=3)["score"], before)
    assert np.array_equal(shipped["score"], before)
    assert sorted(preset for course in training.COURSES for preset in course) == sorted(engine.PRESETS)
