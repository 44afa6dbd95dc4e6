"""Chromium plays an old browser: what Safari got in 15.4 is taken away."""

import pytest

from tests.browser import PHONE, press
from tests.referee.recording.tables import address, recorded_table
from tournaments.models import Event, Staff

AGE = "delete Array.prototype.at; delete SubmitEvent.prototype.submitter; delete window.SubmitEvent;"
DECLINE = "() => { window.asked = []; window.confirm = (question) => !asked.push(question); }"


def aged(page, taps_runs=True):
    page.add_init_script(AGE)
    if not taps_runs:
        page.route("**/taps*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    return page


def test_only_an_old_browser_is_told_so_in_its_language(event, organiser, visit):
    page = visit("/manage/test-cup/", PHONE, organiser, language="nl")
    assert page.locator("#too-old").is_hidden()
    aged(page)
    for path in ("/manage/test-cup/", "/e/test-cup/screen/", "/no-such-page/"):
        page.goto(path)
        assert "Deze browser is te oud" in page.get_by_role("alert").inner_text()


def test_the_recorder_says_that_an_old_browser_cannot_record(organiser, visit):
    page = visit("/time/", PHONE)
    page.route("**/record*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    aged(page).goto(address(recorded_table(organiser)))
    notice = page.get_by_role("alert").filter(has_text="too old to record a game")
    assert notice.bounding_box()["y"] == 0


@pytest.mark.parametrize("taps_runs", [True, False])
def test_an_old_browser_asks_a_buttons_question(event, organiser, visit, taps_runs):
    page = aged(visit("/manage/test-cup/settings/", account=organiser), taps_runs)
    page.evaluate(DECLINE)
    press(page, "Delete")
    assert page.evaluate("asked") == ["Delete this event for good?"]
    page.reload()
    assert Event.objects.exists()
    with page.expect_navigation():
        press(page, "Delete")
    assert not Event.objects.exists()


def test_an_old_browser_asks_a_forms_question_once(event, organiser, visit):
    staff = Staff.objects.create(event=event, name="Els", role="desk")
    page = aged(visit("/manage/test-cup/staff/", account=organiser))
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    with page.expect_navigation():
        page.locator(f"#staff-{staff.pk} form button").click()
    assert asked == ["Withdraw this invitation? It stops working at once."]
