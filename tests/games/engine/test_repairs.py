"""Changes of one line that would remove the findings."""

import random
from unittest.mock import Mock

import pytest

from benchmarks.paper import miscopied
from games import engine
from games.engine import Repair
from games.log_text import with_repair

OPENING = ["A K start", "B K start", "C A start", "D K start", "A 9 A0-A9", "B 3 B0-B3", "C 2 C0-C2", "D 6 D0-D6"]
ENDING = ["A 2 A9-A11", "B 8 B3-B11", "C 5 C2-C7", "D 3 D6-D9", "A 3 A11-A14", "B 2 B11-B13", "C 6 C7-C13"]


def offered(text):
    game = next(engine.read(text))
    return engine.repairs(game, engine.replay(game))


def with_line_11(*lines):
    return "\n".join([*OPENING, *ENDING[:2], *lines, *ENDING[3:]])


@pytest.mark.parametrize(
    "written", ["C 5 C2-C1", "C 5 C3-C7", "C 6 C2-C7", "C 5 C2-C77", "C 5 C2-B7", "D 5 C2-C7", "C S C2-C7", "C 5"]
)
def test_a_miscopied_line_is_offered_as_it_was_played(written):
    assert offered(with_line_11(written))[0] == Repair(11, "C 5 C2-C7")


def test_a_line_that_was_skipped_or_copied_twice_is_offered():
    assert offered(with_line_11())[0] == Repair(11, "C 5 C2-C7", "insert")
    assert offered(with_line_11("C 5 C2-C7", "C 5 C2-C7"))[0] == Repair(12, "", "delete")


def test_a_miscount_that_stood_and_two_slips_get_no_repair_of_their_squares():
    stood = with_line_11("C 5 C2-C8").replace("C7-C13", "C8-C14")
    assert offered(stood) == [Repair(11, "C 6 C2-C8")]
    assert offered(with_line_11("C 5 C2-C1").replace("A0-A9", "A0-A8")) == []


def test_a_clean_game_has_none_and_a_wrong_result_has_the_right_one():
    assert offered(with_line_11("C 5 C2-C7")) == []
    assert offered('[Result "1-0"]\nA K start\ntime') == [Repair(1, '[Result "0-0"]')]


@pytest.mark.parametrize("preset", engine.PRESETS)
def test_every_repair_leaves_the_game_without_findings(preset):
    chance, text = random.Random(1), engine.write(engine.simulate(engine.make_rules(preset), 1, 60))
    lines = text.splitlines(keepends=True)
    places = chance.sample(range(lines.index("\n") + 1, len(lines) - 1), 3)
    damaged = [miscopied(text, chance)[1] for _ in range(5)]
    damaged += ["".join(lines[:at] + lines[at + 1 :]) for at in places]
    damaged += ["".join(lines[: at + 1] + lines[at:]) for at in places]
    mended = [with_repair(wrong, repair) for wrong in damaged for repair in offered(wrong)]
    assert len(mended) >= 9
    assert {engine.replay(next(engine.read(each))).verdict for each in mended} == {"ok"}


@pytest.mark.parametrize(
    "text",
    [
        "A 7 " + "A0-A1 " * 330,
        "position A: " + "A1 " * 600,
        "\n".join([*OPENING[:4], "A 9 A0-A8", "B 3 B0-B4"]),
    ],
    ids=["long move", "long unreadable line", "two miscounts"],
)
def test_what_no_other_word_can_mend_is_not_tried_word_by_word(text, monkeypatch):
    parse_line = Mock(wraps=engine.parse_line)
    monkeypatch.setattr("games.engine.repairing.parse_line", parse_line)
    assert [repair for repair in offered(text) if repair.text] == []
    assert parse_line.call_count == 0
