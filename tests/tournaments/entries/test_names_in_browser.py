from tests.browser import PHONE, assert_usable, press
from tests.tournaments.pages import url


def test_a_changed_name_and_a_second_entry_are_asked_about(visit, organiser, event):
    page = visit(url("entry", event, 1), PHONE, organiser)
    page.get_by_label("Player 2").fill("Wim Smit")
    press(page, "Save")
    page.get_by_label("Another person, in this event only").check()
    assert_usable(page)
    press(page, "Save")
    page.get_by_text("Saved.").wait_for()
    assert [player.name for player in event.entries.first().players] == ["Player 1a", "Wim Smit"]

    page.goto(url("add-entry", event))
    page.get_by_label("Player 1").fill("Wim Smit")
    page.get_by_label("Player 2").fill("Player 1a")
    press(page, "Add")
    page.get_by_label("These are other people").check()
    assert_usable(page)
    press(page, "Add")
    page.get_by_text("has number 9").wait_for()
