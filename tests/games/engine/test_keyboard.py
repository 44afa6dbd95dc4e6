"""Typing a game key by key."""

import random
from dataclasses import replace
from unittest.mock import Mock

import pytest

from benchmarks.paper import keys_of
from games import engine
from games.engine.keyboard import Keyboard
from games.engine.replaying import Table

TWO_PAWNS = '[Dealer "D"]\nposition A: A1 A12; B: B9; C: C2\n'


def after(keys, text='[Dealer "D"]'):
    keyboard = Keyboard(next(engine.read(text)), 100)
    keyboard.press(keys)
    return keyboard


def typed(keyboard):
    return [str(line) for number, line in keyboard.growing.game.numbered() if number >= 100]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("hp\nap23v\n9", ["A K start", "B fold", "C A start", "D fold 2 3 Q", "A 9 A0-A9"]),
        ("kkkk10 0", ["A K start", "B K start", "C K start", "D K start", "A 10 A0-A10", "B 10 B0-B10"]),
        ("ka\b\bp\n", ["A fold"]),
        ("k/overleg rood\n/tijd\n", ["A K start", "talk A", "time"]),
    ],
)
def test_a_card_with_one_move_takes_only_its_own_key(keys, lines):
    keyboard = after(keys)
    assert (typed(keyboard), keyboard.waiting) == (lines, "")


@pytest.mark.parametrize(
    ("keys", "ask", "answers"),
    [
        ("3", "pawn", ("A1", "A12")),
        ("3a1", "pawn", ("A1", "A12")),
        ("a", "pawn", ("START", "A1", "A12")),
        ("ba12", "other", ("B9", "C2")),
        ("7a12", "steps", ("1", "2", "3", "4", "5", "6", "7")),
    ],
)
def test_the_pawn_is_asked_for_when_there_is_a_choice(keys, ask, answers):
    keyboard = after(keys, TWO_PAWNS)
    assert (keyboard.draft.prompt, typed(keyboard)) == ((ask, answers), [])


def test_a_square_that_begins_another_ends_with_a_space_or_the_next_card():
    assert typed(after("3a1 ", TWO_PAWNS)) == ["A 3 A1-A4"]
    assert typed(after("3a15", TWO_PAWNS)) == ["A 3 A1-A4", "B 5 B9-B14"]
    assert typed(after("3a12", TWO_PAWNS)) == ["A 3 A12-A15"]


@pytest.mark.parametrize("keys", ["as5", "a op 5"])
def test_a_pawn_from_the_box_is_typed_as_the_sheet_has_it(keys):
    assert typed(after(keys, TWO_PAWNS)) == ["A A start", "B 5 B9-B14"]


def test_after_a_refused_key_the_others_wait():
    keyboard = after("k9kk")
    assert (typed(keyboard), keyboard.waiting) == (["A K start"], "9kk")
    assert "B has no move with a 9" in keyboard.draft.refusal.text("en")
    keyboard.press("\x1bk")
    assert (typed(keyboard), keyboard.draft.refusal) == (["A K start", "B K start"], None)


@pytest.mark.parametrize(("preset", "seats"), [*((preset, 4) for preset in engine.PRESETS), ("keezen", 8), ("dog", 3)])
def test_any_game_can_be_typed(preset, seats):
    game = engine.simulate(engine.make_rules(preset, seats), 2, 100)
    keyboard = Keyboard(engine.Game(game.rules), 1)
    keyboard.press("".join(keys_of(game)))
    again = engine.replay(keyboard.growing.game)
    assert (again.verdict, again.position) == ("ok", engine.replay(game).position)


@pytest.mark.parametrize("preset", ["keezen-club", "dog", "tock"])
def test_stray_keys_never_make_an_illegal_move(preset):
    chance, keyboard = random.Random(preset), Keyboard(engine.Game(engine.make_rules(preset)), 1)
    for _ in range(1500):
        keyboard.press("\x1b" if keyboard.draft.refusal else chance.choice("abcdhkvxop0123456789 \n\nß?"))
    verdict = engine.replay(keyboard.growing.game)
    assert len(keyboard.growing.game.lines) > 20
    assert not {finding.code for finding in verdict.findings} & {"illegal-move", "out-of-turn"}


def test_each_backspace_gives_the_table_before_the_line_without_replaying_the_game(monkeypatch):
    game = replace(engine.simulate(engine.make_rules(), 1), dealer=None, result=None)
    keyboard = Keyboard(game, 1000)
    tables = Mock(wraps=Table)
    monkeypatch.setattr("games.engine.expanding.Table", tables)
    for count in reversed(range(len(game.lines))):
        keyboard.press("\b")
        shorter = Table(replace(game, lines=game.lines[:count]))
        shorter.follow(enumerate(game.lines[:count]))
        table = keyboard.growing.table
        assert (table.position, table.turns.turn, table.ended) == (shorter.position, shorter.turns.turn, shorter.ended)
    assert tables.call_count <= 5
