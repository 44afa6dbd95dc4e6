import time

import pytest

from games import engine
from referee.domain.cases.calls import open_call
from referee.domain.logs import logs
from referee.domain.recording.choices import Turn
from referee.domain.recording.recording import give_link
from tests.browser import PHONE, assert_usable
from tests.helpers import BY, enter
from tests.referee.recording.phone import BOUNCE_SECONDS, Phone
from tests.referee.recording.tables import add, address, drawn_table, logged, recorded_table

DOG = engine.make_rules("dog")
SHORT_GAME = 54  # the seed of a game that is won in 93 lines

# The second tap comes 800 ms after the first by its time stamp, and the finger has slid.
TAP_TWICE = """selector => {
    const { x, y, height } = document.querySelector(selector).getBoundingClientRect();
    const first = performance.now();
    for (const [clientX, later] of [[x + 5, 0], [x + 40, 800]]) {
        const clientY = y + height / 2;
        const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
        Object.defineProperty(tap, "timeStamp", { value: first + later });
        document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
    }
}"""

# Taps on these in turn, half a second apart by their time stamps.
TAP_QUICKLY = """selectors => {
    const first = performance.now();
    selectors.forEach((selector, index) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        const [clientX, clientY] = [x + width / 2, y + height / 2];
        const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
        Object.defineProperty(tap, "timeStamp", { value: first + 500 * index });
        document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
    });
    return !document.getElementById("ignored-tap").hidden;
}"""


def fits_one_screen(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_whole_game_is_recorded_by_taps_to_a_verified_result(organiser, visit):
    table = drawn_table(organiser)
    rules = table.round.event.rules
    game = engine.simulate(rules, SHORT_GAME)
    phone = Phone(visit, table)
    page = phone.page
    page.get_by_label("Player at A").select_option("Player 1b")
    page.get_by_label("Colour of A").select_option("green")
    page.get_by_label("Who deals first?").select_option(game.dealer)
    assert_usable(page)
    page.get_by_role("button", name="Start recording").tap()
    phone.saved(1)
    assert_usable(page)
    assert fits_one_screen(page)

    for revision, step in enumerate(engine.step_through(game).steps, 2):
        phone.play(Turn(rules, step.before.position, step.line.seat), step.line)
        phone.saved(revision)
    phone.do("report")
    phone.says("[data-panel=ended]", "Reported")
    assert_usable(page)

    enter(table, *game.result)
    phone.says("[data-panel=ended]", "This result counts")
    phone.do("undo")
    phone.says("#alert", "only the referee can still change its log")
    table.refresh_from_db()
    assert table.verification == "verified"
    tags = logs.find_log(table).game().tags
    assert (tags["A"], tags["C"], tags["Colours"]) == ("Player 1b", "Player 1a", "A=green B=blue C=yellow D=red")


def test_a_burning_seven_a_swap_and_a_joker_are_tapped_on_the_board(organiser, visit):
    table = recorded_table(organiser, DOG, ["position A: A3 C5; B: A4 B7 B10; C: D2 D8; D: C9"])
    phone = Phone(visit, table)
    phone.card("7")
    phone.squares("A3")
    assert_usable(phone.page)
    phone.squares("A5", "C5")
    phone.choose("5")
    phone.saved(3)
    phone.card("J")
    phone.squares("B7", "D8")
    phone.saved(4)
    phone.card("X")
    phone.choose("4")
    phone.squares("D2", "C14")
    phone.saved(5)
    assert logged(table)[1:] == ["A 7 A3-A5 C5-C10", "B J B7<>D8", "C X D2-C14"]
    assert phone.pawns() == {"A5": "A", "C10": "A", "D8": "B", "B10": "B", "B7": "C", "C14": "C"}


def test_an_illegal_move_is_flagged_at_once_and_can_be_undone(table, visit):
    add(table, "position A: A12; B: B0")
    phone = Phone(visit, table)
    phone.card("9")
    phone.says("[data-panel=sketch]", "The rules allow no move with this card")
    phone.squares("A12")
    phone.touch('[data-nudge="1"]')
    assert_usable(phone.page)
    phone.do("saveSketch")
    phone.says("#alert", "A12-B6 is 10 forward")
    assert fits_one_screen(phone.page)
    phone.do("undo")
    phone.saved(4)
    assert (phone.pawns(), phone.page.is_visible("#alert")) == ({"A12": "A", "B0": "B"}, False)

    phone.do("somethingElse")
    phone.touch("[data-panel=else] [data-do=chooseSeat]")
    phone.touch("[data-player=B]")
    phone.card("3")
    phone.says("#alert", "turn")
    assert logged(table)[1:] == ["B 3 B0-B3"]


def test_a_double_tap_records_one_line_and_a_fold_may_show_its_cards(table, visit):
    phone = Phone(visit, table)
    phone.page.locator("[data-do=stuck]").dblclick(delay=30)
    phone.saved(2)
    phone.do("noteCards")
    for card in ("Q", "2", "2"):
        phone.card(card)
    phone.touch("[data-stuck=fold]")
    phone.saved(3)
    assert logged(table) == ["A fold", "B fold 2 2 Q"]


def test_the_same_card_from_the_next_player_is_never_dropped_without_a_word(table, visit):
    phone = Phone(visit, table)
    is_told = phone.page.evaluate(TAP_QUICKLY, ['[data-card="K"]'] * 2)
    phone.saved(2)
    assert (is_told, logged(table)) == (True, ["A K start"])
    time.sleep(BOUNCE_SECONDS)
    phone.card("K")
    phone.saved(3)
    assert (phone.page.is_visible("#ignored-tap"), logged(table)) == (False, ["A K start", "B K start"])


@pytest.mark.parametrize(
    ("squares", "position", "is_told"),
    [(["A5", "A5"], "A: A5", True), (["AH2", "AH3", "AH4"], "A: AH2 AH3 AH4", False)],
    ids=["a second tap", "neighbouring squares"],
)
def test_the_pocket_referee_takes_quick_taps_but_no_second_one(visit, squares, position, is_told):
    page = visit("/pocket-referee/", PHONE)
    page.locator("[data-board]").scroll_into_view_if_needed()
    assert page.evaluate(TAP_QUICKLY, [f'circle[data-square="{square}"]' for square in squares]) == is_told
    assert page.input_value("#position") == position


def test_missed_turns_a_new_deal_the_referee_and_time(table, visit):
    add(table, "A K start")
    phone = Phone(visit, table)
    phone.do("somethingElse", "missTurns")
    phone.squares("A0", "A9", "C", "C0", "DH2")
    assert_usable(phone.page)
    phone.do("savePosition")
    phone.touch("[data-player=C]")
    phone.card("5")
    phone.saved(5)
    phone.touch("#new-deal")
    phone.touch("[data-dealer=A]")
    phone.touch('[data-deal="2"]')
    phone.do("saveDeal", "openMenu")
    assert_usable(phone.page)
    phone.do("callReferee")
    phone.says("#call", "has been called")
    phone.says("#turn", "Player 2a")
    phone.do("openMenu", "callTime")
    phone.says("[data-scores]", "Team 2 1")
    assert logged(table)[1:] == ["gap", "position A: A9; C: C0; D: DH2", "C 5 C0-C5", "deal A 2", "time"]
    assert open_call(table)


def test_recording_goes_on_without_a_connection_and_catches_up(table, visit):
    add(table, "position A: A3; C: C1 C9")
    phone = Phone(visit, table)
    phone.offline()
    phone.card("9")
    phone.says("#connection", "No connection")
    phone.do("stuck")
    phone.card("7")
    phone.squares("C1", "C3")
    phone.touch("[data-another]")
    phone.squares("C9")
    phone.do("saveSketch", "stuck", "undo")
    phone.card("K")
    phone.squares("D")
    phone.do("saveSketch")
    phone.card("J")
    phone.squares("A12", "C3")
    phone.do("saveSketch")
    phone.says("#turn", "Player 1b")
    foreseen = {"A12": "C", "C3": "A", "C14": "C", "D0": "D"}
    assert phone.pawns() == foreseen
    assert len(logged(table)) == 1
    phone.offline(False)
    phone.saved(9)
    assert logged(table)[1:] == ["A 9 A3-A12", "B fold", "C 7 C1-C3 C9-C14", "D K D-D0", "A J A12<>C3"]
    assert phone.pawns() == foreseen
    assert phone.page.locator("#connection:visible, #alert:visible").count() == 0


@pytest.mark.parametrize("arrives", [False, True], ids=["the line is lost", "the answer is lost"])
def test_a_reload_neither_loses_nor_doubles_a_waiting_line(table, visit, arrives):
    def cut_off(route):
        if arrives:
            route.fetch()
        route.abort()

    phone = Phone(visit, table)
    phone.page.route("**/lines/", cut_off)
    phone.card("K")
    phone.says("#connection", "Lines waiting: 1")
    phone.do("stuck")
    phone.page.reload()
    phone.says("#connection", "Lines waiting: 2")
    phone.says("#turn", "Player 1b")
    phone.page.unroute_all(behavior="wait")
    phone.saved(3)
    assert logged(table) == ["A K start", "B fold"]
    assert phone.page.evaluate("localStorage.length") == 0


def test_a_second_device_sees_the_firsts_lines_and_the_same_move_from_both_is_logged_once(table, visit):
    one, other = Phone(visit, table), Phone(visit, table)
    one.card("K")
    other.says("#last", "Changed by somebody else")
    assert other.pawns() == {"A0": "A"}
    other.offline()
    one.do("stuck")
    one.saved(3)
    time.sleep(0.7)  # a screen that has just changed ignores taps
    other.do("stuck", "stuck")
    other.offline(False)
    other.says("#blocked", "changed while your lines were waiting")
    other.decide("keepTicked")
    other.saved(4)
    assert logged(table) == ["A K start", "B fold", "C fold"]


@pytest.mark.parametrize(("decision", "added"), [("keepTicked", ["A 9 A3-A12"]), ("dropWaiting", [])])
def test_a_line_that_crossed_a_penalty_waits_for_the_recorders_decision(table, visit, decision, added):
    add(table, "position A: A3; B: B5")
    phone = Phone(visit, table)
    phone.offline()
    phone.card("9")
    add(table, "talk B B5", kind=logs.Kind.PENALTY)
    phone.offline(False)
    phone.says("#blocked", "Discussion penalty")
    phone.page.keyboard.press("Escape")
    phone.page.wait_for_selector("#blocked[open]")
    assert_usable(phone.page)
    assert logged(table)[1:] == ["talk B B5"]
    phone.decide(decision)
    phone.saved(3 + len(added))
    assert logged(table)[1:] == ["talk B B5", *added]


def test_a_line_that_was_undone_while_it_waited_is_not_offered_after_a_penalty(table, visit):
    add(table, "position A: A3; B: B5")
    phone = Phone(visit, table)
    phone.offline()
    phone.card("9")
    phone.do("undo")
    phone.card("8")
    phone.squares("A3")
    phone.do("saveSketch")
    add(table, "talk B B5", kind=logs.Kind.PENALTY)
    phone.offline(False)
    phone.says("#blocked", "Discussion penalty")
    assert phone.page.locator("#blocked input").count() == 1
    phone.decide("keepTicked")
    phone.saved(4)
    assert logged(table)[1:] == ["talk B B5", "A 8 A3-A11"]


def test_undo_never_takes_the_place_of_report_or_of_back(table, visit):
    add(table, "A K start")
    phone = Phone(visit, table)
    phone.do("somethingElse")
    phone.page.evaluate(TAP_TWICE, "[data-panel=else] [data-do=back]")
    add(table, "time")
    phone.saved(3)
    undo = phone.page.locator("[data-do=undo]:visible")
    before = undo.bounding_box()
    phone.decide("report")
    phone.says("[data-panel=ended]", "Reported.")
    assert undo.bounding_box() == before
    phone.do("report")
    assert (logged(table), table.reports.count()) == (["A K start", "time"], 1)


def test_lines_that_wait_under_a_replaced_link_arrive_through_the_new_one(table, visit):
    phone = Phone(visit, table)
    phone.offline()
    phone.card("K")
    give_link(table, BY, replace=True)
    phone.offline(False)
    phone.says("#blocked", "no longer works")
    phone.page.goto(address(table))
    phone.saved(2)
    assert logged(table) == ["A K start"]


def test_the_pocket_referee_answers_its_three_questions_about_a_tapped_position(visit):
    page = visit("/pocket-referee/?rules=braendi", PHONE)

    def tap_squares(*squares):
        for square in squares:
            page.locator(f'circle[data-square="{square}"]').tap(force=True)

    def ask():
        with page.expect_navigation():
            page.locator(".card button.primary", has_text="Ask").tap()
        return page.inner_text("#answer")

    tap_squares("A11")
    page.get_by_role("button", name="One square forward").tap()
    tap_squares("B", "B0")
    page.reload()
    assert page.input_value("#position") == "A: A12; B: B0"
    page.locator("[name=seat][value=C]").check()
    assert "partner A's pawn" in ask()
    assert_usable(page)

    page.get_by_label("Can this hand play?").check()
    page.locator("[name=seat][value=A]").check()
    page.locator("[name=cards][value='9']").check()
    assert "cannot play" in ask()

    page.locator("[data-colour=B]").tap()
    page.get_by_role("button", name="Just out of the box").tap()
    page.get_by_label("Is this move allowed?").check()
    page.locator("[name=card][value='9']").check()
    tap_squares("A12")
    assert_usable(page)
    assert "May A play A12-B5 with card 9?" in ask()
    assert "Yes" in page.inner_text("#verdict")
