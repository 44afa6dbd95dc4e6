import re

from playwright.sync_api import expect

from games import engine
from games.percentages import percent
from referee.domain.logs import logs
from referee.domain.logs.watching import feature_table
from tests.browser import PHONE, assert_usable
from tests.helpers import BY, enter
from tests.referee.logs.games import MISCOUNT, addresses, status, upload, whole_game

PAWNS = "[...document.querySelectorAll('[data-seat]')].map((pawn) => [pawn.dataset.square, pawn.dataset.seat])"


def test_a_pasted_miscount_is_found_shown_and_corrected_to_a_verified_result(visit, organiser, table):
    enter(table, 0, 0)
    page = visit(addresses(table)[0] + "log/", PHONE, organiser)
    page.get_by_label("Or paste or type the moves").fill(MISCOUNT + "time")
    page.get_by_role("button", name="Save and verify").click()
    expect(page.locator("main .notice.error")).to_contain_text("Line 6")
    assert_usable(page)

    page.get_by_role("link", name="Show on the board").click()
    expect(page.locator("[data-show=findings]")).to_contain_text("A0-A10")
    assert_usable(page)

    page.go_back()
    page.get_by_role("link", name="Correct this line").click()
    expect(page.get_by_label("Move log")).to_be_focused()
    page.keyboard.type("A 9 A0-A9")
    page.get_by_label("Reason").fill("Misread from the sheet")
    page.get_by_role("button", name="Save and verify").click()
    expect(page.get_by_role("heading", name="Verified")).to_be_visible()
    assert status(table) == "verified"


def test_keys_slider_and_list_all_show_the_position_of_the_engine(visit, organiser, table):
    steps = engine.step_through(upload(table, whole_game()[0]).game()).steps
    page = visit(addresses(table)[0] + "replay/?move=40", account=organiser)

    def assert_at(move):
        pawns = page.evaluate(PAWNS)
        assert {square: seat for square, seat in pawns if square != seat} == steps[move - 1].after.position.pawns
        expect(page.locator("[data-moves] [aria-current]")).to_contain_text(str(steps[move - 1].line))
        expect(page).to_have_url(re.compile(f"move={move}$"))

    page.keyboard.press("ArrowRight")
    assert_at(41)
    page.keyboard.press("End")
    assert_at(len(steps))
    page.get_by_role("slider").fill("120")
    assert_at(120)
    page.locator('[data-moves] [data-go="77"]').click()
    assert_at(77)
    page.get_by_role("navigation", name="Seen from seat").get_by_role("link", name="C").click()
    expect(page).to_have_url(re.compile("seat=C"))
    expect(page.get_by_role("slider")).to_have_value("77")


def test_the_public_sees_a_featured_table_move_by_itself(visit, table):
    feature_table(table, BY, True)
    logs.start_log(table, BY, dealer="D")
    page = visit(addresses(table)[2], PHONE)
    logs.append_lines(table, BY, ["A K start"], expected=1)
    expect(page.locator('[data-seat="A"][data-square="A0"]')).to_be_visible(timeout=20_000)
    assert_usable(page)


def test_the_chart_of_chances_follows_the_move_and_the_notation_comes_on_request(visit, organiser, api, table):
    upload(table, whole_game()[0])
    moments = api.get(addresses(table)[1] + "replay/").json()["moments"]
    page = visit(addresses(table)[0] + "replay/", PHONE, organiser)
    chart = page.locator("[data-chart]")
    chart.click(position={"x": chart.bounding_box()["width"] / 2, "y": 20})
    move = int(page.get_by_role("slider").input_value())
    assert abs(move - len(moments) / 2) < 3
    expect(page.locator("[data-chance]")).to_have_text([percent(chance) for chance in moments[move]["chances"]])
    expect(chart.locator("line")).to_have_attribute("x1", str(move))

    row = page.locator("[data-moves] [aria-current]")
    expect(row).to_contain_text(moments[move]["told"])
    expect(row.locator("code")).to_be_hidden()
    page.get_by_label("Show the notation").check()
    expect(row.locator("code")).to_be_visible()
    assert_usable(page)
