"""Presets and options, and the plain words for them."""

import copy
import doctest
import pickle
import re
from random import Random
from string import Formatter

import pytest

from games import engine
from games.engine.phrases import PHRASES
from tests.games.engine.chance import random_rules
from tests.services import ROOT

DOCS = ROOT / "docs"


def test_the_presets_are_those_of_the_manual():
    table = (DOCS / "rules.md").read_text(encoding="utf-8").partition("## Options and presets")[2]
    rows = [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in re.findall(r"^\| `.*", table, re.MULTILINE)]
    documented = {row[0]: row[2:] for row in rows if len(row) == 2 + len(engine.PRESETS)}
    presets = [engine.make_rules(name).options for name in engine.PRESETS]
    assert documented == {option: [preset[option] for preset in presets] for option in engine.OPTIONS}


def test_the_examples_of_the_manual_run():
    failed, tried = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize(
    ("preset", "seats", "sides", "sections", "pawns", "cards"),
    [
        ("keezen", 2, "A C", 4, 4, 26),
        ("keezen", 5, "A B C D E", 5, 4, 65),
        ("tock", 6, "AD BE CF", 6, 4, 78),
        ("keezen", 8, "AE BF CG DH", 8, 4, 104),
        ("dog", 4, "AC BD", 4, 4, 110),
        ("dog", 5, "A B C D E", 6, 5, 110),
    ],
)
def test_the_seats_decide_sides_board_and_pack(preset, seats, sides, sections, pawns, cards):
    rules = engine.make_rules(preset, seats)
    assert " ".join(map("".join, rules.sides)) == sides
    assert (len(rules.board.sections), rules.pawns, sum(rules.pack.values())) == (sections, pawns, cards)


def test_dog_without_teams_has_a_head_start():
    assert str(engine.opening_position(engine.make_rules("dog", 4, {"teams": False}))) == "A: A0; B: B0; C: C0; D: D0"


@pytest.mark.parametrize(
    ("preset", "seats", "options", "reason"),
    [
        ("chess", 4, {}, "no rules called"),
        (None, 4, {}, "no rules called"),
        ("dog", 8, {}, "8 players"),
        ("keezen", 5, {"teams": "yes"}, "pairs takes 4, 6 or 8"),
        ("dog", 4, {"deals": "draw"}, "does not fit the pack"),
        ("dog", 4, {"dealer": "shuffle"}, "does not fit the pack"),
        ("tock", 4, {"deals": "6-5-4-3-2"}, "does not fit the pack"),
        ("keezen", 4, {"six": "plain"}, "no option"),
        ("keezen", 4, {"five": ["push"]}, "plain, push"),
        ("keezen", 4, ["five"], "five=push"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(preset, seats, options, reason):
    with pytest.raises(engine.RulesError, match=reason):
        engine.make_rules(preset, seats, options)


def test_rules_are_equal_when_the_same_game_is_played():
    club = engine.make_rules("keezen-club")
    assert {club} == {engine.make_rules("keezen", 4, club.options)}
    assert club != engine.make_rules("keezen")
    assert club != engine.make_rules("keezen-club", 6)
    assert engine.make_rules("keezen", 3) == engine.make_rules("keezen", 3, {"help": "never"})


def test_rules_can_be_rebuilt_from_their_departures_and_copied():
    for seed in range(100):
        rules = random_rules(Random(seed))
        assert engine.make_rules(rules.preset, rules.seats, rules.departures).options == rules.options
        assert pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules) == rules


def test_each_message_has_the_same_values_in_both_languages():
    for english, dutch in PHRASES.values():
        names = [{name for _, name, _, _ in Formatter().parse(text) if name} for text in (english, dutch)]
        assert names[0] == names[1], english


@pytest.mark.parametrize("language", engine.LANGUAGES)
@pytest.mark.parametrize("preset", engine.PRESETS)
def test_every_answer_on_the_form_can_be_played_and_changes_the_rule_sheet(preset, language):
    assert all(engine.describe_preset(preset, language))
    questions = engine.option_questions(preset, language)
    assert list(questions) == list(engine.OPTIONS)
    for option, _, answers in questions.values():
        sheets = {str(engine.rule_sheet(engine.make_rules(preset, 4, {option: value}), language)) for value in answers}
        assert len(sheets) == len(set(answers.values())) == len(answers), option


def test_a_rule_sheet_explains_each_card_once_and_speaks_of_partners_only_in_pairs():
    for seed in range(100):
        rules = random_rules(Random(seed))
        sheet = {section.key: section.sentences for section in engine.rule_sheet(rules, "en")}
        cards = [sentence.partition(":")[0] for sentence in sheet["cards"]]
        expected = ["Ace", "King", "Queen", "Jack", "4", "5", "7", "10", "2, 3, 6, 8 and 9"]
        assert cards == expected + ["Joker"] * ("X" in rules.cards)
        assert ("partner" in str(sheet)) == rules.teams
