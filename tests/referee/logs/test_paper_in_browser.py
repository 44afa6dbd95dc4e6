from playwright.sync_api import expect

from benchmarks.paper import keys_of
from games import engine
from referee.domain.logs import logs
from tests.browser import PHONE, assert_usable, follow, press, slow_down
from tests.helpers import enter
from tests.referee.logs.games import CLUB, addresses, status, upload
from tests.referee.logs.test_paper import MISCOPIED, PLAYED


def test_a_game_that_is_typed_blind_on_a_slow_connection_is_verified(visit, organiser, table):
    game = engine.simulate(CLUB, 1)
    enter(table, *game.result)
    page = visit(addresses(table)[0] + "log/", account=organiser)
    follow(page, "Start typing")
    page.wait_for_load_state()
    slow_down(page)
    page.keyboard.type("".join(keys_of(game)))
    press(page, "Save and verify")
    expect(page.get_by_role("heading", name="Verified")).to_be_visible(timeout=20_000)
    assert len(logs.find_log(table).game().lines) == len(game.lines)


def test_no_key_is_lost_to_a_slip_a_reload_or_a_broken_connection(visit, organiser, table):
    page = visit(addresses(table)[0] + "log/type/", PHONE, organiser)
    last_line = page.locator("[data-show=last_line]")
    page.keyboard.type("ahp\nzp\np\n5a")
    expect(page.get_by_text('"Z" is not the key of a card.')).to_be_visible()
    expect(page.get_by_label("Keys that wait")).to_have_value("zp⏎p⏎5a")
    assert_usable(page)
    page.get_by_label("Keys that wait").fill("p⏎p⏎5a")
    press(page, "Try these keys again")
    expect(page.get_by_text("Which pawn?", exact=False).first).to_be_visible()

    page.reload()
    expect(last_line).to_have_text("A 5 A0-A5")
    press(page, "Save and verify")
    expect(page.get_by_text("The last line is not finished")).to_be_visible()
    press(page, "O: from the box")
    expect(page.locator('[data-seat="A"][data-square="A0"]')).to_be_visible()

    page.context.set_offline(True)
    page.keyboard.type("3a5")
    expect(page.get_by_text("There is no answer from the server")).to_be_visible()
    page.context.set_offline(False)
    expect(last_line).to_have_text("A 3 A5-A8")
    press(page, "Time was called")
    expect(last_line).to_have_text("time")
    press(page, "Save and verify")
    expect(page.get_by_text("The move log is saved.")).to_be_visible()
    assert logs.find_log(table).text.endswith("A 5 A0-A5\nA A start\nA 3 A5-A8\ntime\n")


def test_one_tap_on_the_offered_repair_gives_a_verified_result(visit, organiser, table):
    enter(table, 0, 0)
    upload(table, MISCOPIED)
    page = visit(addresses(table)[0] + "log/", PHONE, organiser)
    expect(page.get_by_text("Did you mean A 5 A0-A5 on line 5?")).to_be_visible()
    assert_usable(page)
    press(page, "Yes, make this change")
    expect(page.get_by_role("heading", name="Verified")).to_be_visible()
    assert (logs.find_log(table).text, status(table)) == (PLAYED, "verified")
