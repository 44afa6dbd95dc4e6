"""The phone in the middle of the table."""

import re
import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games import engine
from referee.domain.logs.reading import drawn_seating
from referee.domain.recording.choices import Turn
from referee.domain.recording.self_recording import join_recording
from referee.models import Ruling
from tests.browser import assert_usable, wake
from tests.helpers import BY
from tests.referee.recording.phone import BOUNCE_SECONDS, Phone
from tests.referee.recording.tables import add, entries_at, logged, recorded_table, unrecorded_table
from tournaments.disk import disk_full_message
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.clock import start_clock

SQUARE = re.compile(r"\b[A-H]H?\d+\b")

# The degrees between the bottom edge of the keys and the side of the board at which this player sits.
KEYS_FACE = """seat => {
    const { a, b } = new DOMMatrix(getComputedStyle(document.getElementById("keys")).transform);
    const centre = (selector) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const [outer, inner] = [1, 4].map((depth) => centre(`circle[data-square="${seat}H${depth}"]`));
    const [x, y] = [outer[0] - inner[0], outer[1] - inner[1]];
    return Math.acos(Math.min(1, (x * -b + y * a) / Math.hypot(x, y))) * 180 / Math.PI;
}"""


def tap(phone, role, name):
    """After reading the page, which shields the spot that was just tapped."""
    time.sleep(BOUNCE_SECONDS)
    phone.page.get_by_role(role, name=name, exact=True).tap()


def lose_lines(phone):
    """Only lines: a lost poll would stop the page before the tap that a test is about."""
    phone.page.route("**/lines/", lambda route: route.abort())


def at_the_table(visit, table, side=0, **options):
    link = join_recording(table, entries_at(table)[side])
    return Phone(visit, path=reverse("record", args=[link.code]), **options)


def play(phone, rules, steps, revision):
    for number, step in enumerate(steps, revision + 1):
        phone.play(Turn(rules, step.before.position, step.line.seat), step.line)
        phone.saved(number)


def test_two_phones_come_to_a_verified_result_through_a_penalty_and_a_change_of_phone(organiser, visit):
    table = unrecorded_table(organiser)
    start_clock(table.round, BY)
    rules = table.rules
    game = engine.simulate(rules, 54, 14)
    steps = engine.step_through(game).steps[:-1]
    one, other = (Phone(visit, path=reverse("team-page", args=[entry.code])) for entry in entries_at(table))
    tap(one, "link", "Record this game")
    tap(one, "button", "Record on this phone")
    one.page.get_by_label("Who deals first?").select_option(game.dealer)
    tap(one, "button", "Start recording")
    one.saved(2)
    expect(one.page.locator("#round-clock [data-digits]")).to_have_text(re.compile(r"\d\d:\d\d"))
    assert_usable(one.page)
    time.sleep(BOUNCE_SECONDS)
    play(one, rules, steps[:6], 2)

    # The first phone drops off the Wi-Fi in the middle of a move, which is tapped again on the other.
    lost = steps[6]
    lose_lines(one)
    one.play(Turn(rules, lost.before.position, lost.line.seat), lost.line)
    one.says("[data-panel=halted]", "Perhaps not saved")
    wake(other.page)
    tap(other, "button", "Open the recording")
    other.saved(8)
    other.says("#last", f"{drawn_seating(table).names[steps[5].line.seat]}: ")
    time.sleep(BOUNCE_SECONDS)
    play(other, rules, steps[6:], 8)
    revision = 2 + len(steps)
    one.page.unroute_all(behavior="wait")
    one.saved(revision)
    assert [line.split()[:2] for line in logged(table)] == [str(step.line).split()[:2] for step in steps]

    before = other.pawns()
    seat = next(seat for seat in "AC" if seat in before.values())
    square = engine.discussion_penalty(rules, steps[-1].after.position, seat).square
    other.do("openMenu", "accuse")
    other.touch(f"[data-accused={seat}]")
    other.says("[data-panel=penalty]", "The other side answers on its own phone")
    wake(one.page)
    one.says("[data-panel=penalty]", "The marked pawn")
    assert one.page.locator(".board-highlight").count() == 1
    assert_usable(one.page)
    tap(one, "button", "We accept it")
    one.saved(revision + 1)
    wake(other.page)
    other.says("#last", "back to its box")
    assert before.keys() - other.pawns().keys() == {square}

    other.decide("openMenu")
    other.do("callTime")
    other.saved(revision + 2)
    other.do("report")
    other.says("[data-panel=ended]", "It counts once the other side confirms")
    wake(one.page)
    one.says("[data-panel=ended]", "Is this score right?")
    tap(one, "link", "Our page")
    tap(one, "button", "Yes, that is right")
    one.says("#now", "The result counts")
    table.refresh_from_db()
    assert table.verification == "verified"
    assert Ruling.objects.get().player == entries_at(table)[0].players["AC".index(seat)]


@pytest.mark.parametrize(("preset", "seats"), [("keezen", 2), ("dog", 3), ("braendi", 4), ("dog", 5), ("tock", 8)])
def test_the_keys_turn_to_each_player_and_name_no_square(organiser, visit, preset, seats):
    table = unrecorded_table(organiser, engine.make_rules(preset, seats))
    phone = at_the_table(visit, table, side=1)
    angles = {}
    while len(angles) < seats:
        seat = phone.page.inner_text("#turn .seat-chip")
        angles[seat] = phone.page.evaluate(KEYS_FACE, seat)
        revision = int(phone.page.get_attribute("#recorder", "data-revision"))
        phone.do("stuck")
        phone.saved(revision + 1)
    assert max(angles.values()) < 46
    assert not SQUARE.search(phone.page.inner_text("#recorder"))
    assert phone.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_pawns_are_chosen_on_the_board_in_dutch_and_all_four_see_an_undo(organiser, visit):
    table = unrecorded_table(organiser)
    phone = at_the_table(visit, table, language="nl")
    add(table, "position B: B5 B9")
    phone.page.reload()
    assert phone.page.inner_text('[data-panel=cards] [data-card="K"]') == "heer"
    assert phone.page.locator("[data-card].idle").count() == 0
    phone.card("3")
    phone.says("[data-panel=choice]", "blauw voorste")
    assert not SQUARE.search(phone.page.inner_text("#recorder"))
    assert phone.page.locator(".markers g").count() == 0
    phone.squares("B9")
    phone.saved(3)
    assert logged(table)[-1] == "B 3 B9-B12"
    phone.do("undo")
    phone.saved(4)
    assert phone.page.locator("#undone p:visible").all_inner_texts() == ["Teruggezet: Player 2a speelt opnieuw"] * 4


def test_a_table_with_one_phone_can_carry_on_without_a_connection(organiser, visit):
    table = unrecorded_table(organiser)
    phone = at_the_table(visit, table)
    lose_lines(phone)
    phone.card("K")
    phone.decide("carryOn")
    phone.do("stuck")
    phone.says("#connection", "Lines waiting: 2")
    phone.page.unroute_all(behavior="wait")
    phone.saved(3)
    assert logged(table) == ["B K start", "C fold"]


def test_players_whose_link_ends_are_led_to_their_own_page(organiser, visit):
    table = unrecorded_table(organiser)
    phone = at_the_table(visit, table)
    update_event(table.round.event, BY, self_recording=False)
    wake(phone.page)
    phone.says("#blocked", "Look at your own page")
    assert "Not saved" not in phone.page.inner_text("#blocked")
    expect(phone.page.get_by_role("link", name="Our page")).to_have_attribute("href", reverse("enter-code"))


@pytest.mark.parametrize("by_players", [False, True])
def test_a_full_disk_is_named_and_the_move_is_saved_once_there_is_room(organiser, visit, by_players):
    table = unrecorded_table(organiser) if by_players else recorded_table(organiser, dealer="A")
    phone = at_the_table(visit, table) if by_players else Phone(visit, table)
    refusal = {"code": "disk-full", "detail": disk_full_message()}
    phone.page.route(re.compile("/(lines|call)/$"), lambda route: route.fulfill(status=507, json=refusal))
    phone.card("K")
    phone.says("#connection", "is full")
    phone.do("openMenu", "callReferee")
    phone.says("#alert", refusal["detail"])
    assert "No connection" not in phone.page.inner_text("#recorder")
    phone.page.unroute_all(behavior="wait")
    phone.saved(2)
    assert logged(table) == ["B K start"]


def test_a_newcomer_practises_and_comes_back_to_start(organiser, visit):
    table = unrecorded_table(organiser)
    phone = Phone(visit, path=reverse("record-slip", args=[table.code]))
    assert_usable(phone.page)
    tap(phone, "link", "First practise for half a minute")
    time.sleep(BOUNCE_SECONDS)
    phone.card("A")
    phone.says("#lesson", "Tap the king")
    assert_usable(phone.page)
    phone.card("K")
    phone.do("stuck")
    phone.card("5")
    phone.squares("C10")
    phone.card("9")
    phone.do("undo")
    phone.card("8")
    phone.says("#lesson", "Enjoy your game")
    tap(phone, "button", "Close")
    phone.says("main", "Record on this phone")
    table.refresh_from_db()
    assert table.verification == ""
