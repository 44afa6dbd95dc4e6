import re

import pytest

from tests.browser import PHONE, PROJECTOR, assert_usable
from tests.helpers import BY, enter, make_event, play_round, start_round
from tests.tournaments.hall.halls import full_hall
from tests.tournaments.hall.screens import CUT_NAMES, OLD_PROJECTOR, OVERFLOWING, ROWS_IN_VIEW
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.hall.announcements import announce
from tournaments.domain.hall.clock import extend_round, extend_table, pause_clock, start_clock
from tournaments.domain.rounds.publishing import publish_round, take_back_round

expect = pytest.importorskip("playwright.sync_api").expect

PATIENCE = 20_000
A_PAGE = 8000


def with_steered_time(page):
    """The device believes that it is 2001, and its timers can be wound forward."""
    page.clock.install(time="2001-01-01T00:00:00Z")
    page.reload()
    return page


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def test_a_device_with_a_wrong_clock_shows_the_right_time_and_asks_the_server_once(event, visit):
    round_ = start_round(event)
    page = with_steered_time(visit("/e/test-cup/screen/clock/", PROJECTOR))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    digits = page.locator("[data-digits]")
    start_clock(round_, BY)
    expect(digits).to_have_text(re.compile(r"49:[2-5]\d"), timeout=PATIENCE)
    extend_round(round_, BY, 10)
    expect(digits).to_have_text(re.compile(r"59:[1-5]\d"), timeout=PATIENCE)
    assert [url for url in asked if url.endswith(".js")] == []
    assert len([url for url in asked if url.endswith("/time/")]) in (1, 2), "a slow answer is asked for again"
    page.clock.set_system_time("2040-06-01T00:00:00Z")
    pause_clock(round_, BY)
    expect(page.get_by_text("Paused")).to_be_visible(timeout=PATIENCE)
    start_clock(round_, BY)
    extend_round(round_, BY, -60)
    expect(page.get_by_text("Time is up")).to_be_visible(timeout=PATIENCE)
    expect(digits).to_have_text("0:00")


def test_the_projector_pages_through_200_teams_and_a_refresh_keeps_its_page(organiser, visit):
    event = full_hall(organiser, 200)
    round_ = start_round(event)
    for size, name in ((PROJECTOR, "names"), (OLD_PROJECTOR, "numbers")):
        page = with_steered_time(visit(f"/e/{event.slug}/screen/{name}/", size))
        stop_time(page)
        seen = []
        for _ in range(int(page.locator("[data-page]").text_content().split("/")[1])):
            seen += page.evaluate(ROWS_IN_VIEW)
            page.clock.fast_forward(A_PAGE)
        assert sorted(seen) == list(range(1, 201))

    while not page.locator("[data-page]").text_content().startswith("2 /"):
        page.clock.fast_forward(A_PAGE)
    in_view = page.evaluate(ROWS_IN_VIEW)
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=PATIENCE)
    start_clock(round_, BY)
    page.clock.run_for(A_PAGE // 2)
    expect(page.locator("[data-ends-at]")).to_be_attached(timeout=PATIENCE)
    assert page.evaluate(ROWS_IN_VIEW) == in_view
    page.clock.run_for(A_PAGE // 2)
    expect(page.locator("[data-page]")).to_contain_text("3 /")


def test_a_projector_without_a_connection_says_how_old_its_picture_is_and_recovers_alone(event, visit):
    start_round(event)
    page = with_steered_time(visit("/e/test-cup/screen/", PROJECTOR))
    notice = page.locator("#offline")
    page.context.set_offline(True)
    expect(notice).to_be_visible(timeout=PATIENCE)
    page.clock.fast_forward(5 * 60_000)
    expect(notice).to_contain_text("last updated 5 minutes ago", timeout=PATIENCE)
    assert page.evaluate(ROWS_IN_VIEW) == list(range(1, 9))
    announce(event, BY, "Soup is served")
    page.context.set_offline(False)
    expect(page.get_by_text("Soup is served")).to_be_visible(timeout=PATIENCE)
    expect(notice).to_be_hidden()


def test_a_first_round_that_is_taken_back_leaves_the_projector_and_returns_by_itself(event, visit):
    round_ = start_round(event)
    page = visit("/e/test-cup/screen/", PROJECTOR)
    take_back_round(round_, BY)
    expect(page.get_by_text("Nothing to show here yet")).to_be_visible(timeout=PATIENCE)
    publish_round(round_, BY)
    expect(page.get_by_text("Tables for round 1")).to_be_visible(timeout=PATIENCE)


def test_the_fullest_screens_fit_both_sizes_of_projector(organiser, visit):
    event = full_hall(organiser, 200)
    round_ = start_round(event)
    start_clock(round_, BY)
    extend_round(round_, BY, -48)
    for table in round_.tables.all()[95:]:
        extend_table(table, BY, 5)
    enter(round_.tables.first(), 8, 3)
    announce(event, BY, ("Wil de eigenaar van de blauwe Volvo zijn auto verzetten? " * 6)[:300])
    page = visit(f"/e/{event.slug}/screen/", PROJECTOR, language="nl")
    assert_usable(page)
    for name in ("numbers", "clock", "standings", "announcements", "qr"):
        page.goto(f"/e/{event.slug}/screen/{name}/")
        for size in (PROJECTOR, OLD_PROJECTOR):
            page.set_viewport_size(size)
            assert page.evaluate(OVERFLOWING) == [], (name, size)
            assert page.evaluate(CUT_NAMES) == [], (name, size)


def test_a_phone_on_the_stage_reveals_a_prize_on_the_projector(event, organiser, visit):
    play_round(event)
    projector = visit("/e/test-cup/screen/", PROJECTOR)
    phone = visit("/manage/test-cup/prize-giving/", PHONE, organiser)
    phone.get_by_role("button", name="Hold the standings back").tap()
    prize = phone.locator("[value=reveal]").text_content().removeprefix("Reveal: ")
    phone.get_by_label("We stop here").check()
    phone.get_by_role("button", name=f"Reveal: {prize}").tap()
    expect(projector.get_by_role("heading", name=prize)).to_be_visible(timeout=PATIENCE)
    assert_usable(phone)
    phone.get_by_role("button", name="Hide it again").tap()
    expect(projector.get_by_text("a secret until the prize-giving")).to_be_visible(timeout=PATIENCE)
    for name in ("clock", "announcements", "projector", "paper", "paper/slips/1"):
        phone.goto(f"/manage/test-cup/{name}/")
        assert_usable(phone)


def test_the_projector_waits_for_tables_only_once_half_are_in_or_time_is_short(event, visit):
    round_ = start_round(event)
    start_clock(round_, BY)
    first, second, *_ = round_.tables.with_details()
    enter(first, 8, 3)
    page = visit("/e/test-cup/screen/", PROJECTOR)
    waiting = page.get_by_text("Still waiting for")
    expect(page.locator("[data-digits]")).to_have_text(re.compile(r"\d+:\d\d"), timeout=PATIENCE)
    expect(waiting).to_be_hidden()
    extend_round(round_, BY, -46)
    expect(waiting).to_be_visible(timeout=PATIENCE)
    extend_round(round_, BY, 30)
    expect(waiting).to_be_hidden(timeout=PATIENCE)
    enter(second, 8, 3)
    expect(waiting).to_be_visible(timeout=PATIENCE)


def test_each_table_with_extra_time_has_a_box_of_its_own(event, visit):
    round_ = start_round(event)
    start_clock(round_, BY)
    for table in round_.tables.all()[:2]:
        extend_table(table, BY, 10)
    boxes = visit("/e/test-cup/screen/", PROJECTOR).locator(".extended > li")
    expect(boxes).to_contain_text(["Table 1", "Table 2"])
    expect(boxes.first).to_have_css("border-right-style", "solid")
    left, right = (box.bounding_box() for box in boxes.all())
    assert left["x"] + left["width"] < right["x"]


def test_a_bracket_shows_the_names_of_pairs_whole(organiser, visit):
    event = make_event(organiser, adapt={"stages": [{"format": "knock-out"}]})
    for entry in event.entries.all():
        update_entry(entry, BY, name=f"Annemarie van der Heijden & Kees Oude Wesselink {entry.number}")
    start_round(event)
    page = visit("/e/test-cup/screen/standings/", PROJECTOR)
    expect(page.locator(".tree")).to_contain_text("Wesselink 8")
    assert page.evaluate(CUT_NAMES) == page.evaluate(OVERFLOWING) == []


def test_a_click_on_the_projector_asks_to_keep_the_screen_awake(event, visit):
    start_round(event)
    page = visit("/e/test-cup/screen/", PROJECTOR)
    page.evaluate("() => { navigator.wakeLock.request = async (kind) => { window.keptAwake = kind; }; }")
    page.mouse.click(500, 500)
    assert page.evaluate("window.keptAwake") == "screen"
