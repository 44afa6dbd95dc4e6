from django.urls import reverse

from tests.browser import PHONE, assert_usable, wake
from tests.helpers import BY, enter, start_round
from tests.tournaments.people import sign_up
from tournaments.domain.accounts.staff import invite
from tournaments.domain.hall.check_in import replace_link
from tournaments.domain.standings.compute import update_standings


def test_from_the_form_through_check_in_to_a_confirmed_score(open_event, visit):
    first = visit(reverse("register", args=[open_event.slug]), PHONE)
    assert_usable(first)
    first.get_by_label("Your name").fill("Jan de Vries")
    first.get_by_label("Your partner's name").fill("Els Bakker")
    first.get_by_role("button", name="Sign up").click()
    first.get_by_role("link", name="Open your own page").click()
    other = sign_up(open_event, "Piet", "Kees").entry

    desk = visit(reverse("staff-invitation", args=[invite(open_event, BY, "Bea", "desk").secret]), PHONE)
    desk.get_by_role("button", name="Start on this device").click()
    desk.wait_for_url("**/manage/**")
    desk.goto(reverse("team-page", args=[other.code]))
    desk.get_by_role("button", name="Check in no. 2").click()
    desk.get_by_label("Number, code or part of a name").fill("vries")
    desk.locator("#found").get_by_role("button", name="Check in").click()
    desk.get_by_text("2 of 2 are in").wait_for()
    assert_usable(desk)

    table = start_round(open_event, [[[1], [2]]]).tables.get()
    second = visit(reverse("team-page", args=[other.code]), PHONE)
    wake(first)
    first.get_by_role("link", name="Report the score").click()
    first.get_by_label("Jan de Vries").first.fill("8")
    first.get_by_label("Piet").first.fill("5")
    first.get_by_role("button", name="Send the score").click()
    first.get_by_text("Your score has been sent").wait_for()
    wake(second)
    second.get_by_text("Is this score right?").wait_for()
    assert_usable(second)
    second.get_by_role("button", name="Yes, that is right").click()
    first.get_by_text("The result counts").wait_for()
    first.get_by_text("Place 1").wait_for()
    assert table.reports.get().slip["pawns"] == {"1": 8, "2": 5}


def test_a_phone_follows_its_table_and_stops_asking_once_its_link_is_replaced(event, visit):
    table = start_round(event).tables.first()
    entry = table.sides[0].entries[0]
    phone = visit(reverse("team-page", args=[entry.code]), PHONE)
    enter(table, 8, 2)
    wake(phone)
    phone.get_by_text("The result counts").wait_for()
    replace_link(entry, BY)
    wake(phone)
    phone.get_by_text("That code is not known").wait_for()
    assert phone.locator("[data-live]").count() == 0


def test_a_page_that_opens_before_its_result_is_counted_soon_shows_the_place(event, visit, monkeypatch):
    table = start_round(event).tables.first()
    monkeypatch.setattr("tournaments.tasks.update_standings", lambda event: None)
    enter(table, 8, 2)
    phone = visit(reverse("team-page", args=[table.sides[0].entries[0].code]), PHONE)
    phone.get_by_text("still being counted").wait_for()
    event.refresh_from_db()
    update_standings(event)
    phone.get_by_text("Place 1").wait_for()
