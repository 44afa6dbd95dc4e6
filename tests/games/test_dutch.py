import re
from pathlib import Path

import pytest
from django.utils import translation

from games import engine
from games.descriptions import describe_step
from games.seating import Seating


@pytest.mark.parametrize(
    ("language", "played", "folded"), [("nl", "speelt de heer", "2 boer vrouw"), ("en", "plays the K", "2 J Q")]
)
def test_dutch_names_the_cards_in_words(language, played, folded):
    game = next(engine.read("A K start\nB fold 2 J Q\n", engine.make_rules()))
    with translation.override(language):
        first, second = (describe_step(game.rules, step, Seating()) for step in engine.step_through(game).steps)
    assert played in first
    assert folded in second


def test_the_engines_dutch_has_one_word_for_a_team_a_game_and_a_log():
    files = [path for path in Path(engine.__file__).parent.iterdir() if path.suffix in (".py", ".toml")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert re.findall(r"(?i)\b(?:koppels?|potjes?|zettenlijst|verslag|tegenpartij)\b", text) == []
