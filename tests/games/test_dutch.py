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
