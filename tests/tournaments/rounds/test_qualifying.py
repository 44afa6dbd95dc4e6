"""The organiser hears of it when the qualifiers change, and can choose again."""

import re

import pytest

from tests.helpers import BY, FOUR_TABLES, draft_round, enter, make_event, start_round
from tests.tournaments.api import BASE
from tests.tournaments.pages import url
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.rounds.storage import read_draw

CHANGED = "The qualifiers have changed since the draw"
STAGES = [{"format": "swiss", "rounds": 1}, {"format": "knock-out", "qualifiers": 2}]


@pytest.fixture
def cup(organiser):
    return make_event(organiser, adapt={"stages": STAGES})


def qualify(event, *conceded):
    """Teams 1, 3, 5 and 7 win, and concede that many pawns."""
    tables = list(start_round(event, FOUR_TABLES).tables.with_details())
    for table, pawns in zip(tables, conceded, strict=True):
        enter(table, 8, pawns)
    return tables


def finalists(round_):
    return sorted(read_draw(round_).entries)


def choose(client, event, action, **values):
    return client.post(url("tie-at-cut", event), {"stage": 2, "action": action, **values}, follow=True).text


def test_a_correction_that_changes_the_finalists_is_put_to_the_organiser_who_draws_again(cup, signed_in):
    tables = qualify(cup, 0, 1, 2, 3)
    start_round(cup)
    assert CHANGED not in signed_in.get(url("control", cup)).text
    enter(tables[1], 8, 5, reason="Misread", replaces=1)
    assert CHANGED in signed_in.get(url("control", cup)).text
    [section] = signed_in.get(url("tie-at-cut", cup)).context["sections"]
    assert (section["due"][0].name, section["not_due"][0].name) == ("Team 5", "Team 3")
    assert CHANGED not in choose(signed_in, cup, "redraw")
    assert finalists(draft_round(cup)) == [1, 5]


def test_an_old_page_does_not_take_back_a_final_that_was_drawn_since(cup, signed_in):
    tables = qualify(cup, 0, 1, 2, 3)
    start_round(cup)
    enter(tables[1], 8, 5, reason="Misread", replaces=1)
    [shown] = re.findall(r'name="draw" value="(\d+)"', signed_in.get(url("tie-at-cut", cup)).text)
    choose(signed_in, cup, "redraw", draw=shown)
    start_round(cup)
    assert "Please look again" in choose(signed_in, cup, "redraw", draw=shown)
    assert finalists(cup.rounds.get(number=2)) == [1, 5]


def test_a_final_that_was_played_stays_and_the_notice_returns_for_another_change(cup, signed_in, api):
    tables = qualify(cup, 0, 1, 2, 3)
    enter(start_round(cup).tables.get(), 8, 0)
    enter(tables[1], 8, 5, reason="Misread", replaces=1)
    assert "cannot be taken back" in choose(signed_in, cup, "redraw")
    assert CHANGED in choose(signed_in, cup, "keep", seen=[7])
    assert CHANGED not in choose(signed_in, cup, "keep", seen=[5])
    enter(tables[3], 8, 1, reason="Misread", replaces=1)
    state = api.get(f"{BASE}stages/2/qualification/").json()
    assert (state["due"], state["not_due"], state["needs_decision"]) == ([7], [3], True)
    assert api.post(f"{BASE}stages/2/qualification/", {"take_back": False}).json()["needs_decision"] is False


def test_a_correction_that_makes_a_tie_is_told_but_a_finalist_who_withdraws_is_not(cup, signed_in):
    tables = qualify(cup, 0, 1, 2, 3)
    start_round(cup)
    set_withdrawn(cup.entries.get(number=1), BY)
    assert CHANGED not in signed_in.get(url("control", cup)).text
    enter(tables[2], 8, 1, reason="Misread", replaces=1)
    assert CHANGED in signed_in.get(url("control", cup)).text


def test_a_wrong_tick_at_a_tie_can_be_changed_before_and_after_publishing(cup, signed_in):
    qualify(cup, 0, 3, 3, 5)
    assert "Choose again" in choose(signed_in, cup, "settle", through=[3])
    assert finalists(draft_round(cup)) == [1, 3]
    choose(signed_in, cup, "settle", through=[5])
    assert finalists(start_round(cup)) == [1, 5]
    assert "first take the draw back" in signed_in.get(url("tie-at-cut", cup)).text
    choose(signed_in, cup, "redraw")
    choose(signed_in, cup, "settle", through=[3])
    assert finalists(draft_round(cup)) == [1, 3]
