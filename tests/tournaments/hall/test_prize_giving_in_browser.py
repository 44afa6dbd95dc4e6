from tests.browser import PHONE, assert_usable
from tests.helpers import BY, enter, start_round
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.hall.prize_giving import hold_standings


def test_a_second_tap_on_the_same_spot_finds_no_button_at_any_step(event, organiser, visit):
    for conceded, table in enumerate(start_round(event).tables.with_details()):
        enter(table, 8, conceded)
    hold_standings(event, BY)
    finish_event(event, BY)
    phone = visit("/manage/test-cup/prize-giving/", PHONE, organiser)
    taken = None
    for name in ("Reveal: Third place", "Reveal: Second place", "Reveal: First place", "Release the standings"):
        button = phone.get_by_role("button", name=name)
        box = button.bounding_box()
        assert taken is None or abs(box["x"] - taken["x"]) >= box["width"]
        assert_usable(phone)
        taken = box
        with phone.expect_navigation():
            button.tap()
    event.refresh_from_db()
    assert (event.prizes_revealed, event.standings_held) == (3, False)
