"""Luck against skill, each player's moves, and the effects of faults."""

import json
from dataclasses import replace
from random import Random

import pytest

from games import engine, review
from games.review import choices, incidents
from games.review.evaluator import both_sides
from games.review.summary import summary

CLUB = engine.make_rules("keezen-club")
NEARLY_HOME = "position A: C5 A3; B: A14; C: C9; D: C8\n"


def read(text):
    return next(engine.read(f'[Rules "keezen-club"]\n[Dealer "D"]\n{text}'))


def assert_adds_up(reviewed):
    known = [each for each in reviewed.chances if each] or [reviewed.start]
    for side in range(2):
        explained = reviewed.luck[side] + reviewed.skill[side] + reviewed.incidents[side]
        assert explained == pytest.approx(known[-1][side] - reviewed.start[side], abs=1e-3)


@pytest.mark.parametrize("preset", ["keezen-club", "dog"])
@pytest.mark.parametrize("careless", [0, 1])
def test_skill_names_the_side_that_plays_at_random(preset, careless):
    players = ["strong", "strong"]
    players[careless] = "random"
    game = review.simulate(engine.make_rules(preset), 1, players)
    reviewed = review.review(game)
    assert reviewed.skill[careless] < -0.05
    assert sorted(reviewed.chances[-1]) == [0, 1]
    assert len(reviewed.turning_points) == 3
    assert_adds_up(reviewed)
    timeline = engine.step_through(game)
    mistakes = {seat: player.costliest for seat, player in reviewed.players.items() if player.costliest}
    assert mistakes.keys() & set(game.rules.sides[careless])
    for seat, costliest in mistakes.items():
        step = timeline.steps[costliest.move - 1]
        assert (step.line, step.line.seat) == (costliest.played, seat)
        assert (
            engine.why_not(game.rules, step.before.position, seat, costliest.other.card, costliest.other.move) is None
        )
        assert costliest.other_chance > costliest.played_chance


def test_a_move_is_judged_only_against_cards_that_the_player_showed():
    opening = "position A: A10; B: A13; C: C9; D: C2\nA 2 A10-A12\n"
    assert review.review(read(opening)).players["A"].choices == 0
    later = review.review(read(opening + "B fold\nC fold\nD fold\nA 3 A12-A15")).players["A"]
    assert (str(later.costliest.other), later.costliest.whole_hand) == ("A 3 A10-A13", False)


def test_the_hands_of_others_do_not_change_the_judgement():
    def judged(fold):
        return review.review(read(f"position A: A10 B3; B: A13\nA 3 B3-B6\nB fold\nC fold {fold}\nD fold")).players

    shown, hidden = judged("2 5 6 8 9"), judged("")
    assert shown["A"] == hidden["A"]
    assert str(shown["A"].costliest.other) == "A 3 A10-A13"
    assert (shown["C"].unnoted_folds, hidden["C"].unnoted_folds) == (0, 1)


def test_a_miscount_is_set_against_the_legal_moves_of_its_card():
    game = read("position A: A5; B: A14; C: C9; D: C2\nA 8 A5-A14")
    _, effect = review.effects(game)
    assert (effect.line, effect.seat, effect.kind, effect.against) == (4, "A", "illegal-move", "legal-move")
    assert str(effect.instead) == "A 8 A5-A13"
    assert effect.actual[0] > effect.without[0] + 0.01
    assert effect.without == review.game_chances(read("position A: A5; B: A14; C: C9; D: C2\nA 8 A5-A13"))[-1]
    assert review.review(game).skill == (0, 0)


@pytest.mark.parametrize(
    ("lines", "kind", "against", "instead"),
    [
        ("talk B", "penalty", "before", None),
        ("talk A A3", "wrong-penalty", "right-penalty", "talk A C5"),
        ("A fold 9", "must-play", "legal-move", "A 9 "),
        ("position A: C5", "correction", "before", None),
        ("B 2 A14-BH1", "out-of-turn", "before", None),
    ],
)
def test_each_kind_of_incident_has_its_comparison(lines, kind, against, instead):
    effect = review.effects(read(NEARLY_HOME + lines))[-1]
    assert (effect.kind, effect.against) == (kind, against)
    assert str(effect.instead).startswith(str(instead))
    assert effect.actual != effect.without


def test_a_penalty_costs_its_side_and_is_neither_luck_nor_skill():
    before, after = (review.review(read(NEARLY_HOME + lines)) for lines in ("", "talk B"))
    assert after.incidents[1] < before.incidents[1] - 0.01
    assert after.luck == after.skill == (0, 0)


def test_a_false_fold_is_set_against_the_cards_that_could_be_played():
    # Nearly every card can be played from A1, so the pack cannot fill A's hand with others.
    *_, effect = review.effects(read("position A: A1 A7\nA fold"))
    assert (effect.kind, effect.seat, effect.against) == ("false-fold", "A", "playable-card")


def test_there_are_no_chances_while_the_position_is_unknown():
    reviewed = review.review(read("A 9 A3-A12\nB fold\nposition A: A12\ngap\nC K start"))
    assert [chances is None for chances in reviewed.chances] == [True, True, False, False, False]


def test_an_empty_or_unreadable_game_is_no_error():
    assert review.review(read("")).luck == (0, 0)
    assert review.review(read("nonsense")) == review.Review("trained")


@pytest.mark.parametrize("seed", range(20))
def test_a_muddled_log_is_reviewed_too(seed):
    random = Random(seed)
    game = engine.simulate(engine.make_rules(random.choice(sorted(engine.PRESETS))), seed, max_lines=60)
    odd = [
        "gap",
        "deal B 2",
        "talk C",
        "time",
        "position A: A3; B: BH4",
        "A fold" + " 2" * 300,
        "B redraw 3",
        "C discard",
    ]
    lines = list(game.lines)
    for _ in range(3):
        at = random.randrange(len(lines))
        lines[at : at + random.randrange(2)] = [
            random.choice([engine.parse_line(game.rules, random.choice(odd)), *lines[:2]])
        ]
    reviewed = review.review(replace(game, lines=lines))
    assert len(reviewed.chances) == len(lines)
    assert_adds_up(reviewed)
    assert json.loads(json.dumps(reviewed.as_json(), allow_nan=False)) == reviewed.as_json()


def test_the_search_in_a_log_full_of_faults_or_choices_has_an_end(monkeypatch):
    def repeated(line):
        return read(f"{NEARLY_HOME}gap\n{line}\n" * 4)

    monkeypatch.setattr(incidents, "MOST_FAULTS_SEARCHED", 2)
    monkeypatch.setattr(choices, "MOST_MOVES_WEIGHED", 5)
    faulty, faultless = repeated("A 2 A3-A6"), repeated("A 2 A3-A5")
    against = [effect.against for effect in review.effects(faulty) if effect.kind == "illegal-move"]
    assert against == ["legal-move", "legal-move", "before", "before"]
    assert review.review(faultless).players["A"].choices == 2
    assert_adds_up(review.review(faulty))
    assert_adds_up(review.review(faultless))


def test_only_a_game_that_is_won_is_certain():
    assert [both_sides(chance) for chance in (0.99999, 0.00001, 1.0)] == [(0.9999, 0.0001), (0.0001, 0.9999), (1, 0)]
    nearly = review.Review("trained", (0.5, 0.5), ((0.998, 0.002),), (0.498, -0.498), (0, 0), (0, 0))
    assert "from 50% to 99%" in summary(read("A K start"), nearly, "en")


def test_the_summary_says_that_its_figures_stop_where_the_position_is_lost():
    game = read("A K start\nB 5 B3-B8\nC K start")
    assert summary(game, review.review(game), "en").endswith("without figures: 2")
