import re

import pytest
from django.utils import translation

from games import engine
from games.descriptions import describe_play, describe_step
from games.seating import Seating

RULES = engine.make_rules("keezen")
ANNA = Seating({"A": "Anna"}).completed(RULES)


@pytest.mark.parametrize(
    ("position", "line", "words"),
    [
        ("A: A3", "A 9 A3-A12", "speelt de 9."),
        ("A: A3; B: A12", "A 9 A3-A12", "speelt de 9 en slaat de blauwe pion."),
        ("A: A3 C1; B: A12 B4", "A 9 A3-A12", "speelt de 9 met de achterste pion en slaat de voorste blauwe pion."),
        ("A: A3", "A 9 A3-A13", "speelt de 9 en zet een pion 10 vakken vooruit."),
        ("A: A3 B1 C1", "A 4 B1-A13", "speelt de 4 en zet de tweede pion 4 vakken terug."),
        ("A: A3", "A K start", "speelt de heer en zet een pion op."),
        ("A: AH1 AH2 AH3 AH4", "A K start", "speelt de heer en zet een gele pion op."),
        ("A: D14", "A 3 D14-AH2", "speelt de 3 en brengt een pion binnen."),
        ("A: C3; B: A5", "A J A5<>C3", "speelt de boer en ruilt de rode pion met de blauwe pion."),
        (
            "A: A3 AH1",
            "A 7 AH1-AH4 A3-A7",
            "speelt de 7, schuift een pion verder naar binnen en zet een pion 4 vakken vooruit.",
        ),
    ],
)
def test_a_move_is_told_from_the_position_before_it(position, line, words):
    with translation.override("nl"):
        told = describe_play(RULES, engine.parse_position(RULES, position), engine.parse_line(RULES, line), ANNA)
    assert told == f"Anna (A) {words}"


@pytest.mark.parametrize(("preset", "seats"), [("keezen", 4), ("tock", 6), ("dog", 4)])
def test_no_line_of_a_game_names_a_square(preset, seats):
    rules = engine.make_rules(preset, seats)
    for step in engine.step_through(engine.simulate(rules, 1)).steps:
        assert not re.search(r"[A-H]H?\d", describe_step(rules, step, Seating()))
