import pytest
from django.template import Context, Template

from games import engine
from games.percentages import percent
from games.seating import Seating
from games.templatetags.chances import chance_chart

RULES = engine.make_rules("keezen")
SEATING = Seating({"A": "<Anna>", "C": "Bo"}).completed(RULES)
CHANCES = [(0.5, 0.5), (0.7, 0.3), None, (0.2, 0.8), (0.0, 1.0)]


@pytest.mark.parametrize(("chance", "text"), [(0.414, "41%"), (0.999, "99%"), (0.001, "1%"), (1, "100%"), (0, "0%")])
def test_only_a_decided_game_is_certain(chance, text):
    assert percent(chance) == text


def test_the_line_bends_to_the_side_that_is_ahead_and_breaks_where_nothing_is_known():
    assert chance_chart(RULES, CHANCES, SEATING)["line"] == "M0 50.0 1 30.0M3 80.0 4 100.0"
    turned = chance_chart(RULES, CHANCES, SEATING, top=1, marks=[1, 2, 3], move=1)
    assert turned["line"] == "M0 50.0 1 70.0M3 20.0 4 0.0"
    assert (turned["upper"]["name"], turned["upper"]["now"]) == ("B & D", "30%")
    assert turned["marks"] == [{"number": 1, "x": "25.0%", "y": "70.0%"}, {"number": 3, "x": "75.0%", "y": "20.0%"}]


def test_the_chart_is_told_to_those_who_cannot_see_it():
    template = Template("{% load chances %}{% chance_chart rules chances seating %}")
    html = template.render(Context({"rules": RULES, "chances": CHANCES, "seating": SEATING}))
    assert "&lt;Anna&gt; &amp; Bo wins: 50% at first, 0% at its lowest, 70% at its highest and 0% at the end" in html
