"""Pages before a real server, with their own polling taken out, so that only a stream can bring news."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from referee.domain.cases.calls import call_referee
from referee.domain.logs.watching import feature_table
from referee.domain.recording.recording import give_link
from referee.domain.recording.self_recording import join_recording
from referee.domain.recording.table_penalties import answer_penalty
from tests.browser import PHONE, PROJECTOR, assert_usable, press, wake
from tests.helpers import BY, FOUR_TABLES, enter, slip, start_round
from tests.referee.recording.tables import add, address, recorded_table, unrecorded_table
from tests.webkit import Page
from tournaments.domain.hall.announcements import announce
from tournaments.domain.hall.check_in import replace_link, set_checked_in
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.results.phone_reports import submit_report

NO_POLLS = """document.addEventListener("htmx:beforeRequest", (event) => {
    if (!event.detail.requestConfig.triggeringEvent) event.preventDefault();
})"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def site(real_server):
    return real_server


@pytest.fixture
def listen(visit):
    def open_page(path, *arguments, **options):
        page = visit("/time/", *arguments, **options)
        page.add_init_script(NO_POLLS)
        with page.expect_response("**/live/"):
            page.goto(path)
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        return page

    return open_page


def says(page, words):
    expect(page.locator("body")).to_contain_text(words, timeout=30_000, use_inner_text=True)


def team(event, number):
    return reverse("team-page", args=[event.entries.get(number=number).code])


def test_a_phone_follows_a_round_without_asking_and_confirms_the_score(event, listen):
    phone = listen(team(event, 2), PHONE)
    round_ = start_round(event, FOUR_TABLES)
    says(phone, "First to deal: Team 1")
    announce(event, BY, "Soup is served")
    start_clock(round_, BY)
    says(phone, "Soup is served")
    expect(phone.locator("[data-digits]")).to_contain_text("49:", timeout=30_000)
    table = round_.tables.first()
    submit_report(table, "#1", slip(table, 8, 5), event.entries.get(number=1))
    says(phone, "Is this score right?")
    assert [url for url in phone.asked if "/t/" in url] == []
    assert_usable(phone)
    press(phone, "Yes, that is right")
    says(phone, "Place 2")
    replace_link(event.entries.get(number=2), BY)
    expect(phone.get_by_label("code")).to_be_visible(timeout=30_000)


def test_a_phone_that_slept_or_lost_the_wifi_catches_up(event, listen):
    phone = listen(team(event, 2), PHONE)
    with phone.expect_event("requestfailed"):
        phone.evaluate(HIDE, True)
    start_round(event, FOUR_TABLES)
    phone.evaluate(HIDE, False)
    says(phone, "Table 1")
    phone.context.set_offline(True)
    says(phone, "No connection")
    announce(event, BY, "Soup is served")
    phone.context.set_offline(False)
    says(phone, "Soup is served")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_phone_that_is_asked_to_come_back_later_does(event, listen):
    phone = listen(team(event, 2), PHONE)
    announce(event, BY, "Welcome")
    says(phone, "Welcome")
    phone.route("**/live/", lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}), times=2)
    wake(phone)
    announce(event, BY, "Soup is served")
    says(phone, "Soup is served")
    # Without a stream, the results follow up the first announcement by themselves.
    assert [url.split("/")[-2] for url in phone.asked if url.endswith(("/live/", "/now/"))] == ["live"] * 3


def test_the_projector_the_desk_and_the_referees_are_told(event, organiser, listen):
    table = start_round(event, FOUR_TABLES).tables.first()
    screen = listen(f"/e/{event.slug}/screen/", PROJECTOR)
    desk, queue = (listen(reverse(route, args=[event.slug]), account=organiser) for route in ("desk", "referee-queue"))
    enter(table, 8, 5)
    says(desk, "Still out: 3 of 4")
    call_referee(table, BY, "The board fell")
    says(queue, "The board fell")
    announce(event, BY, "Soup is served")
    says(screen, "Soup is served")


def test_news_waits_for_a_tap_that_has_begun(event, organiser, listen):
    door = listen(reverse("check-in", args=[event.slug]), account=organiser)
    set_checked_in(event.entries.get(number=8), BY)
    says(door, "1 of 8 are in")
    door.locator("#live li button").first.hover()
    door.mouse.down()
    set_checked_in(event.entries.get(number=7), BY)
    door.wait_for_timeout(1500)
    door.mouse.up()
    says(door, "3 of 8 are in")


def test_six_windows_in_view_leave_the_browser_a_connection(event, organiser, visit):
    path = reverse("check-in", args=[event.slug])
    windows = [visit("/time/", account=organiser)]
    windows += [windows[0].context.new_page() for _ in range(5)]
    for window in windows:
        with window.expect_response("**/live/"):
            window.goto(path)
    set_checked_in(event.entries.get(number=8), BY)
    for window in windows:
        says(window, "1 of 8 are in")


def test_a_recorder_whose_link_was_replaced_stops_listening(organiser, listen):
    table = recorded_table(organiser)
    recorder = listen(address(table, "record"), PHONE)
    with recorder.expect_event("requestfailed", lambda request: request.url.endswith("/live/")):
        give_link(table, BY, replace=True)
    expect(recorder.locator("[data-new-link]")).to_be_visible()


def test_a_recorder_and_a_spectator_see_a_move_made_elsewhere(organiser, listen):
    table = recorded_table(organiser)
    feature_table(table, BY, True)
    recorder = listen(address(table, "record"), PHONE)
    spectator = listen(reverse("public-replay", args=[table.round.event.slug, 1, 1]))
    add(table, "A fold")
    says(recorder, "Changed by somebody else")
    says(spectator, "throws in the hand")


def test_a_phone_with_webkit_is_told_too(event, webkit_driver, real_server):
    phone = Page(webkit_driver, real_server.url)
    phone.open(team(event, 2), PHONE)
    phone.evaluate(NO_POLLS)
    start_round(event, FOUR_TABLES)
    phone.says("#now", "First to deal: Team 1")
    webkit_driver.get("about:blank")


@pytest.fixture
def reporting(event, listen):
    """Team 1's phone, with its form for the score filled in."""
    start_round(event, FOUR_TABLES)
    phone = listen(team(event, 1), PHONE)
    phone.wait_for_function("() => isTold()")
    phone.get_by_role("link", name="Report the score").click()
    phone.get_by_label("Team 1").first.fill("8")
    phone.get_by_label("Team 2").first.fill("5")
    return phone


def reported(event):
    return [(report.slip["pawns"], report.state) for report in event.current_round.tables.first().reports.all()]


def test_a_score_is_reported_and_confirmed_without_loading_a_page(event, reporting, listen):
    other = listen(team(event, 2), PHONE)
    announce(event, BY, "Soup is served")
    says(other, "Soup is served")
    assert_usable(reporting)
    reporting.get_by_role("button", name="Send the score").dblclick()
    says(reporting, "Your score has been sent")
    says(other, "Is this score right?")
    other.get_by_role("button", name="Yes, that is right").click()
    for phone in (reporting, other):
        says(phone, "The result counts")
    assert [url.split("/")[-2] for url in (*reporting.asked, *other.asked) if "/t/" in url] == ["1", "1", "answer"]
    assert [pawns for pawns, _state in reported(event)] == [{"1": 8, "2": 5}]


def test_a_refused_score_keeps_what_was_typed_and_back_closes_the_form(event, reporting):
    reporting.get_by_label("Team 2").first.fill("8")
    reporting.get_by_role("button", name="Send the score").click()
    expect(reporting.locator("#step [role=alert]").first).to_be_visible()
    expect(reporting.get_by_label("Team 2").first).to_have_value("8")
    reporting.go_back()
    expect(reporting.get_by_role("link", name="Report the score")).to_be_visible()
    assert (reporting.url.endswith(team(event, 1)), reported(event)) == (True, [])


def test_a_score_whose_answer_is_lost_is_sent_again_and_counts_once(event, reporting):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    reporting.route("**/report/1/", lose_the_answer, times=1)
    reporting.get_by_role("button", name="Send the score").click()
    says(reporting, "Your score has been sent")
    assert reported(event) == [({"1": 8, "2": 5}, "waiting")]


def test_an_answer_with_a_message_loads_the_page_that_shows_it(event, reporting):
    reporting.evaluate("document.querySelector('[name=pairing]').value = 'an earlier draw'")
    reporting.get_by_role("button", name="Send the score").click()
    expect(reporting.locator("#messages .notice")).to_be_visible()
    assert reported(event) == []


def test_without_wifi_the_score_stays_on_the_page_until_it_can_be_sent(event, reporting):
    reporting.context.set_offline(True)
    says(reporting, "No connection")
    press(reporting, "Send the score")
    says(reporting, "this may not have arrived")
    expect(reporting.get_by_label("Team 2").first).to_have_value("5")
    assert_usable(reporting)
    reporting.context.set_offline(False)
    press(reporting, "Send the score")
    says(reporting, "Your score has been sent")
    expect(reporting.locator("#unanswered")).to_be_hidden()
    assert reported(event) == [({"1": 8, "2": 5}, "waiting")]


def test_forward_and_a_reload_open_the_form_again_which_tells_of_a_new_round(event, reporting):
    send = reporting.get_by_role("button", name="Send the score")
    reporting.go_back()
    expect(send).to_be_hidden()
    reporting.go_forward()
    expect(send).to_be_visible()
    reporting.reload()
    expect(send).to_be_visible()
    expect(reporting.get_by_text("There is news on your page")).to_be_hidden()
    for table in event.current_round.tables.all():
        enter(table, 8, 4)
    start_round(event)
    says(reporting, "There is news on your page")
    reporting.get_by_role("link", name="Back to your page").click()
    says(reporting, "Report the score")
    expect(send).to_be_hidden()


def test_a_phone_with_webkit_reports_in_place(event, webkit_driver, real_server):
    start_round(event, FOUR_TABLES)
    phone = Page(webkit_driver, real_server.url)
    phone.open(team(event, 1), PHONE)
    phone.until(lambda: phone.evaluate("isTold()"))
    phone.click("#page a[data-in-place]")
    phone.click("#step .desk input")
    phone.type("8\t5\n")
    phone.says("#now", "Your score has been sent")
    assert reported(event) == [({"1": 8, "2": 5}, "waiting")]
    webkit_driver.get("about:blank")


def test_a_proposed_penalty_comes_to_the_other_teams_page(organiser, listen):
    table = unrecorded_table(organiser)
    link = join_recording(table, table.sides[0].entries[0])
    phone = listen(team(table.round.event, 2), PHONE)
    answer_penalty(link, "B", "accept", expected=1)
    press(phone, "See the penalty")
    says(phone, "Discussion penalty for Player 2a")
