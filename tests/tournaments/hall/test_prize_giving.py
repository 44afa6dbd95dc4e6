import re

import pytest
from django.test import Client

from tests.helpers import BY, enter, make_event, start_round
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.prize_giving import (
    awards,
    hide_prize,
    hold_standings,
    public_awards,
    release_standings,
    reveal_prize,
)
from tournaments.models import Event


@pytest.fixture
def held(organiser):
    """Teams 1 to 6 have 600, 100, 500, 200, 400 and 300 points."""
    event = make_event(organiser, 6, "village-points", prize_scores=[300, 777])
    round_ = start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]]])
    for table, scores in zip(round_.tables.with_details(), [(600, 100), (500, 200), (400, 300)], strict=True):
        enter(table, *scores)
    hold_standings(event, BY)
    return event


def summary(found):
    return [(award.kind, award.value, [winner.entry.number for winner in award.winners]) for award in found]


def teams_in_the_source(screen):
    return {int(number) for number in re.findall(r"Team (\d)", Client().get(f"/e/test-cup/screen/{screen}").text)}


def correct(event, number, *scores):
    enter(event.current_round.tables.get(number=number), *scores, reason="Misread", replaces=1)
    event.refresh_from_db()


def test_the_prizes_build_up_to_the_first_place(held):
    assert summary(awards(held)) == [
        ("exact-score", 300, [6]),
        ("exact-score", 777, []),
        ("poedelprijs", 100, [2]),
        ("place", 3, [5]),
        ("place", 2, [3]),
        ("place", 1, [1]),
    ]


def test_what_is_not_revealed_is_not_in_the_source_of_a_screen(held):
    assert teams_in_the_source("prizes/") == set()
    for step, known in enumerate([{6}, {6}, {6, 2}, {6, 2, 5}, {2, 5, 3}]):
        reveal_prize(held, BY, step)
        assert teams_in_the_source("prizes/") == teams_in_the_source("") == known
        assert teams_in_the_source("standings/") == set()
    hide_prize(held, BY, 5)
    assert 3 not in teams_in_the_source("prizes/")
    release_standings(held, BY)
    assert teams_in_the_source("standings/") == {1, 2, 3, 4, 5, 6}
    assert teams_in_the_source("prizes/") == {1, 2, 3, 5, 6}


def test_a_double_tap_reveals_one_prize_and_a_phone_that_is_behind_reveals_none(held):
    reveal_prize(held, BY, 0)
    reveal_prize(held, BY, 0)
    assert held.prizes_revealed == 1
    reveal_prize(held, BY, 1)
    with pytest.raises(Conflict, match="Somebody else"):
        reveal_prize(held, BY, 0)
    hide_prize(held, BY, 2)
    hide_prize(held, BY, 2)
    assert held.prizes_revealed == 1


def test_a_correction_half_way_never_gives_the_winner_away(held):
    for step in range(5):
        reveal_prize(held, BY, step)
    correct(held, 3, 500, 200)
    assert summary(public_awards(held))[-1] == ("place", 2, [3, 5])
    assert 1 not in teams_in_the_source("prizes/")


def test_a_shared_place_is_one_step_and_the_place_it_swallows_is_skipped(held):
    correct(held, 3, 500, 200)
    for step in range(4):
        reveal_prize(held, BY, step)
    assert "Second place (shared)" in Client().get("/e/test-cup/screen/").text
    hide_prize(held, BY, held.prizes_revealed)
    assert summary(public_awards(held))[-1] == ("poedelprijs", 100, [2])


def test_a_team_that_withdrew_does_not_get_the_poedelprijs(held):
    set_withdrawn(held.entries.get(number=2), BY)
    held.refresh_from_db()
    assert ("poedelprijs", 200, [4]) in summary(awards(held))


def test_nothing_is_revealed_from_standings_that_may_still_change(held):
    Event.objects.filter(pk=held.pk).update(revision=held.revision + 1)
    with pytest.raises(Conflict, match="still being counted"):
        reveal_prize(held, BY, 0)
    start_round(held)
    with pytest.raises(Conflict, match="round 2, table 1"):
        reveal_prize(held, BY, 0)


def test_the_staffs_page_goes_through_the_whole_prize_giving(held, signed_in):
    def press(action, seen):
        return signed_in.post(
            "/manage/test-cup/prize-giving/step/", {"action": action, "seen": seen, "early": "on"}, follow=True
        ).text

    for step in range(5):
        assert "Reveal: " in press("reveal", step)
    assert "All prizes are revealed" in press("reveal", 5)
    assert "no prize left" in press("reveal", 6)
    assert "not understood" in press("reveal", "x")
    assert "The prize-giving is over" in press("release", 6)
    assert "Hold them back first" in press("undo", 6)
    press("hold", 6)
    assert teams_in_the_source("prizes/") == set()


@pytest.mark.parametrize("change", [{"prize_scores": []}, {"poedelprijs": False}, {"prize_places": 1}])
def test_changing_the_prizes_half_way_gives_no_winner_away(held, change):
    for seen in range(4):
        reveal_prize(held, BY, seen)
    update_event(held, BY, **change)
    assert public_awards(held) == []


def test_the_page_asks_before_a_prize_is_revealed_with_rounds_left_and_a_new_round_hides_it(held, signed_in, api):
    page = signed_in.post("/manage/test-cup/prize-giving/step/", {"action": "reveal", "seen": 0}, follow=True)
    assert "Not all rounds have been played" in page.text
    assert teams_in_the_source("prizes/") == set()
    assert api.post("/api/v1/events/test-cup/prize-giving/reveal/", {"step": 0}).json()["step"] == 1
    start_round(held)
    assert teams_in_the_source("prizes/") == set()
    assert "Tables for round 2" in Client().get("/e/test-cup/screen/").text


def test_a_button_reveals_only_the_prize_that_it_names(held, signed_in):
    for step in range(3):
        reveal_prize(held, BY, step)
    assert "Reveal: Third place" in signed_in.get("/manage/test-cup/prize-giving/").text
    correct(held, 3, 500, 200)  # now second place is shared, and there is no third
    with pytest.raises(Conflict, match="nothing was revealed"):
        reveal_prize(held, BY, 3, prize="place-3")
    assert summary(public_awards(held))[-1][0] == "poedelprijs"
