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
    press(page, "S: from the box")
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


def test_a_held_key_and_a_second_tap_add_one_line_each(visit, organiser, table):
    page = visit(addresses(table)[0] + "log/type/", account=organiser)
    page.keyboard.type("\na\n")
    for _ in range(3):
        page.keyboard.down("k")
    page.keyboard.up("k")
    page.get_by_role("button", name="Time was called").dblclick(delay=50)
    press(page, "Save and verify")
    expect(page.get_by_text("The move log is saved.")).to_be_visible()
    assert logs.find_log(table).text == "A K start\ntime\n"


def test_a_draft_outlasts_a_save_in_another_tab_but_not_its_own_log(visit, api, organiser, table):
    path = addresses(table)[0] + "log/type/"
    page = visit(path, PHONE, organiser)
    typed = page.locator("textarea")
    page.keyboard.type("ak")
    expect(typed).to_have_value("A K start\n")
    press(page, "Save and verify")
    expect(page.get_by_text("The move log is saved.")).to_be_visible()
    assert api.post(addresses(table)[1] + "log/set-aside/", {"reason": "Wrong table"}, format="json").status_code < 300
    page.goto(path)
    page.keyboard.type("bk")
    expect(typed).to_have_value("B K start\n")

    upload(table, PLAYED)
    page.reload()
    expect(page.get_by_text("Another version of the log has been saved since.")).to_be_visible()
    expect(typed).to_have_value("B K start\n")
    assert_usable(page)
    press(page, "Drop mine and show that one")
    expect(typed).to_have_value(PLAYED)


def test_a_game_is_typed_in_webkit(webkit, organiser, table):
    webkit.open(addresses(table)[0] + "log/type/", account=organiser)
    webkit.type("ahp\np\np\n52/time\n")
    webkit.press("Save and verify")
    webkit.says("main", "The move log is saved.")
    assert logs.find_log(table).text == PLAYED.replace("  # smudged", "")


def test_one_tap_on_the_offered_repair_gives_a_verified_result(visit, organiser, table):
    enter(table, 0, 0)
    upload(table, MISCOPIED)
    page = visit(addresses(table)[0] + "log/", PHONE, organiser)
    expect(page.get_by_text("Did you mean A 5 A0-A5 on line 5?")).to_be_visible()
    assert_usable(page)
    press(page, "Yes, make this change")
    expect(page.get_by_role("heading", name="Verified")).to_be_visible()
    assert (logs.find_log(table).text, status(table)) == (PLAYED, "verified")


def test_a_script_that_comes_late_selects_no_line_under_somebody_who_types(visit, organiser, table):
    upload(table, PLAYED)
    address = addresses(table)[0] + "log/correct/?line=2"
    page, held = visit(address, account=organiser), []
    text = page.locator("textarea[name=text]")
    selected = "field => field.selectionEnd - field.selectionStart"
    assert text.evaluate(selected) > 0

    page.route("**/select_line.js", lambda route: held.append(route))
    page.goto(address, wait_until="commit")
    text.press("#")
    held[0].continue_()
    page.wait_for_load_state()
    assert text.evaluate(selected) == 0
