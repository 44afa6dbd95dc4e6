"""The score desk under the hands of somebody who does not look up."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, assert_usable, follow, press, slow_down, wake
from tests.helpers import FOUR_TABLES, enter, make_event, slip, start_round
from tournaments.domain.results.phone_reports import submit_report
from tournaments.models import Report

DESK = "/manage/test-cup/desk/"
COUNT_TONES = """() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
}"""


def stored(round_):
    """Every slip that ever counted, by table, with the scores in seat order."""
    return [
        (table.number, tuple(report.as_slip.pawns.get(side.key) for side in table.sides))
        for table in round_.tables.with_details()
        for report in table.reports.all()
        if report.version
    ]


def settle(page):
    """Waits until the desk has sent all that it will, and gives whether it has stopped."""
    page.locator("#slip[data-unsaved='0'], #slip.is-halted").wait_for(timeout=60_000)
    return page.locator("#stopped-slip").count() == 1


@pytest.fixture
def round_(event):
    return start_round(event, FOUR_TABLES)


@pytest.fixture
def desk(visit, organiser, round_):
    page = visit(DESK, account=organiser)
    page.evaluate(COUNT_TONES)
    return page


def test_the_slip_is_not_offered_before_its_script_has_come(visit, organiser, round_):
    page, held = visit("/", account=organiser), []
    page.route("**/desk.js", lambda route: held.append(route))
    page.goto(DESK, wait_until="commit")
    expect(page.get_by_text("Still out: 4 of 4")).to_be_visible()
    expect(page.locator("#table")).to_be_hidden()

    held[0].continue_()
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.type("1\n8\n3\n")
    assert not settle(page)
    assert stored(round_) == [(1, (8, 3))]


def test_a_hundred_slips_typed_blind_store_nothing_that_was_on_no_slip(visit, organiser):
    round_ = start_round(make_event(organiser, entries=200))
    chance = random.Random(11)
    pile = [(table, tuple(chance.sample([8, chance.randrange(8)], 2))) for table in chance.sample(range(1, 101), 100)]
    # Seven numbers are misread: as a table that does not exist, or as one that was typed before with another score.
    misread = {}
    for place in chance.sample(range(5, 100), 7):
        done = [table for table, scores in pile[:5] if scores != pile[place][1]]
        misread[place] = chance.choice([chance.randrange(101, 999), *chance.sample(done, 2)])
    page = visit(DESK, account=organiser)
    slow_down(page)

    for place, (table, scores) in enumerate(pile):
        stray = "\n" * (place % 9 == 0)
        page.keyboard.type(f"{misread.get(place, table)}\n{scores[0]}\n{scores[1]}\n{stray}", delay=5)

    for place in sorted(misread):
        assert settle(page)
        assert sorted(stored(round_)) == sorted(pile[:place])
        expect(page.locator("#stopped-table")).to_have_value(str(misread[place]))
        page.locator("#stopped-table").fill(str(pile[place][0]))
        expect(page.locator("#stopped .notice")).to_have_text([])
        press(page, "Save this slip")
        expect(page.locator("#stopped-slip")).to_have_count(0)
        if place < 99:
            press(page, "Save these slips")
    assert not settle(page)
    assert sorted(stored(round_)) == sorted(pile)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_correction_stops_the_typist_audibly_and_takes_a_deliberate_act(desk, round_):
    enter(round_.tables.get(number=1), 8, 6)
    desk.keyboard.type("1\n3\n8\n")
    assert settle(desk)
    first_alarm = desk.evaluate("tones")
    desk.keyboard.type("4\n8\n2\n\n\n")
    assert desk.evaluate("tones") == 2 * first_alarm > 0
    assert stored(round_) == [(1, (8, 6))]
    assert_usable(desk)

    desk.keyboard.press("F2")
    expect(desk.locator("#stopped-table")).to_be_focused()
    desk.get_by_label("Reason for the correction").fill("The sides were mixed up")
    press(desk, "Correct the result")
    press(desk, "Save these slips")
    assert not settle(desk)
    assert stored(round_) == [(1, (8, 6)), (1, (3, 8)), (4, (8, 2))]


def test_slips_after_a_missed_enter_are_not_saved_a_box_out_of_step(desk, round_):
    desk.keyboard.type("1\n85\n2\n3\n8\n4\n8\n1\n")
    assert settle(desk)
    expect(desk.locator("#unsaved li")).to_have_text(["Table 3: 8 – 4 Leave out"])
    follow(desk, "Leave this slip out")
    press(desk, "Leave out")
    expect(desk.locator("#halted")).to_be_hidden()
    expect(desk.locator("#table")).to_be_focused()
    assert stored(round_) == []


def test_slips_outlast_a_gap_in_the_wifi_and_a_reload(desk, round_):
    desk.context.set_offline(True)
    desk.keyboard.type("1\n8\n5\n")
    expect(desk.get_by_text("Keezen does not answer.")).to_be_visible()
    desk.context.set_offline(False)
    expect(desk.get_by_text("Table 1 saved.")).to_be_visible()

    desk.keyboard.type("9\n8\n5\n2\n1\n8\n")
    assert settle(desk)
    desk.reload()
    expect(desk.locator("#unsaved li strong")).to_have_text(["9: 8 – 5", "2: 1 – 8"])
    assert stored(round_) == [(1, (8, 5))]


def test_the_desk_follows_to_a_new_round_and_keeps_open_tables_in_view(desk, event, round_):
    for table in round_.tables.with_details()[:3]:
        enter(table, 8, 1)
    second = start_round(event, anyway=True)
    wake(desk)
    expect(desk.get_by_text("Round 2 is being played now")).to_be_visible()
    expect(desk.get_by_role("link", name="Round 1, table 4")).to_be_visible()
    assert desk.evaluate("tones") > 0

    desk.keyboard.type("1\n2\n8\n4\n8\n7\n")
    assert settle(desk)
    expect(desk.get_by_label("Of which round is this slip?")).to_have_value("1")
    press(desk, "Save this slip")
    expect(desk.get_by_text("Table 4 saved.")).to_be_visible()
    assert (stored(second), stored(round_)[3]) == ([(1, (2, 8))], (4, (8, 7)))


def test_the_same_result_again_offers_to_settle_an_objection(desk, event, round_):
    table = round_.tables.get(number=1)
    enter(table, 8, 6)
    submit_report(table, "#2", slip(table, 6, 8), event.entries.get(number=2))
    desk.keyboard.type("1\n8\n6\n")
    press(desk, "Let the result stand")
    expect(desk.get_by_text("Table 1 saved.")).to_be_visible()
    assert [report.state for report in table.reports.all()] == [Report.State.COUNTED, Report.State.OVERRULED]


def test_enter_in_the_reason_of_an_objection_chooses_nothing(visit, organiser, event, round_):
    table = round_.tables.get(number=1)
    enter(table, 8, 6)
    submit_report(table, "#2", slip(table, 6, 8), event.entries.get(number=2))
    page = visit("/manage/test-cup/rounds/1/tables/1/", account=organiser)
    reason = page.locator("#report-reason")
    reason.fill("Looked at the slip")
    reason.press("Enter")
    assert reason.evaluate("field => field.validationMessage") == "Choose one of the buttons."
    press(page, "Let the result stand")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert stored(round_) == [(1, (8, 6))]


def test_no_connection_is_said_only_when_it_is_true(desk):
    slow_down(desk, 300)
    desk.evaluate("""() => {
        const notice = document.getElementById("offline");
        new MutationObserver(() => { window.wasSaid ||= !notice.hidden; }).observe(notice, {attributes: true});
    }""")
    desk.keyboard.type("1\n8\n5", delay=120)
    expect(desk.locator("#side-0")).to_contain_text("26 pts")
    assert not desk.evaluate("window.wasSaid")
    desk.route("**/desk/**", lambda route: route.abort())
    wake(desk)
    expect(desk.locator("#offline")).to_be_visible()


@pytest.mark.parametrize(("size", "is_offered"), [(PHONE, True), (LAPTOP, False)], ids=["phone", "laptop"])
def test_a_touch_screen_has_a_key_for_a_no_show(visit, organiser, round_, size, is_offered):
    page = visit(f"{DESK}?table=1", size, organiser)
    key = page.get_by_role("button", name="No-show").last
    assert key.is_visible() == is_offered
    if is_offered:
        key.tap()
        press(page, "Save")
        expect(page.get_by_text("Table 1 saved.")).to_be_visible()
        assert round_.tables.get(number=1).result.as_slip.absent == (2,)


def mend_the_number(desk, table):
    """Stops a slip with a number that no table has, and sends it again with this one, by the keyboard alone."""
    desk.keyboard.type("9\n8\n5\n")
    assert settle(desk)
    desk.keyboard.press("F2")
    desk.keyboard.press("Control+a")
    desk.keyboard.type(f"{table}\n\n")


def test_no_key_is_lost_while_a_mended_slip_is_being_saved(desk, round_):
    mend_the_number(desk, 1)
    held = []
    desk.route("**/desk/", lambda route: held.append(route), times=1)
    with desk.expect_request("**/desk/"):
        desk.keyboard.type("\n")
    desk.keyboard.type("2\n")
    held[0].continue_()
    expect(desk.get_by_text("Table 1 saved.")).to_be_visible()
    desk.keyboard.type("3\n8\n4\n8\n0\n")
    assert not settle(desk)
    assert stored(round_) == [(1, (8, 5)), (2, (3, 8)), (4, (8, 0))]


def test_a_mended_slip_outlasts_a_gap_in_the_wifi(desk, round_):
    mend_the_number(desk, 1)
    desk.context.set_offline(True)
    desk.keyboard.type("\n2\n3\n8\n")
    expect(desk.get_by_text("Keezen does not answer.")).to_be_visible()
    desk.context.set_offline(False)
    expect(desk.get_by_text("Table 2 saved.")).to_be_visible()
    assert stored(round_) == [(1, (8, 5)), (2, (3, 8))]
