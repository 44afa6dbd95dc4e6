"""Who is told of what."""

import re

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from referee.domain.cases import calls
from referee.domain.cases.cases import open_case
from tests.helpers import BY, FOUR_TABLES, draft_round, enter, make_event, play_round, slip, start_round
from tests.live import Hall
from tests.referee.cases.tables import rule
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import delete_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall import clock
from tournaments.domain.hall.announcements import announce, remove_announcement
from tournaments.domain.hall.check_in import replace_link, set_checked_in
from tournaments.domain.results.phone_reports import contest_report, submit_report
from tournaments.domain.rounds.publishing import publish_round, take_back_round

EVERYBODY = set(range(1, 9))


@pytest.fixture
def hall(database):
    return Hall()


def told(phones, part):
    return {number for number, phone in phones.items() if part in phone.told}


def test_each_change_reaches_the_teams_that_it_concerns_and_no_others(event, hall):
    def entry(number):
        return event.entries.get(number=number)

    def table():
        return event.rounds.get().tables.first()

    phones = hall.open_teams(event)
    steps = [
        (lambda: set_checked_in(entry(3), BY), "now", {3}),
        (lambda: announce(event, BY, "Soup is <b>served</b>"), "announcements", EVERYBODY),
        (lambda: draft_round(event, FOUR_TABLES), "now", set()),
        (lambda: publish_round(event.rounds.get(), BY), "now", EVERYBODY),
        (lambda: take_back_round(event.rounds.get(), BY), "now", EVERYBODY),
        (lambda: publish_round(event.rounds.get(), BY), "now", EVERYBODY),
        (lambda: update_entry(entry(2), BY, name="Renamed"), "now", {1, 2}),
        (lambda: clock.start_clock(event.rounds.get(), BY), "clock", EVERYBODY),
        (lambda: clock.extend_table(table(), BY, 5), "now", {1, 2}),
        (lambda: clock.pause_clock(event.rounds.get(), BY), "clock", EVERYBODY),
        (lambda: clock.reset_clock(event.rounds.get(), BY), "clock", EVERYBODY),
        (lambda: calls.call_referee(table(), BY), "now", {1, 2}),
        (lambda: calls.answer_call(calls.open_call(table()), "Ria"), "now", {1, 2}),
        (lambda: calls.close_call(calls.open_call(table()), "Ria"), "now", {1, 2}),
        (lambda: open_case(table(), BY, "Miscounted"), "now", {1, 2}),
        (lambda: rule(event.cases.get(), "stand"), "now", {1, 2}),
        (lambda: submit_report(table(), "#1", slip(table(), 8, 5), entry(1)), "now", {1, 2}),
        (lambda: contest_report(table().reports.get(), "#2", entry(2)), "now", {1, 2}),
        (lambda: enter(table(), 8, 4), "now", {1, 2}),
        (lambda: remove_announcement(event.announcements.get(), BY), "announcements", EVERYBODY),
        (lambda: update_event(event, BY, phone_reporting=False), "now", EVERYBODY),
    ]
    for step, (act, part, teams) in enumerate(steps):
        act()
        hall.tell()
        assert told(phones, part) == teams, step
        assert part == "now" or not told(phones, "now"), step
        hall.assert_teams_are_up_to_date()


def test_a_new_table_comes_first_and_the_rest_of_the_page_after_it(event, hall):
    update_entry(event.entries.get(number=2), BY, name="<b>#Vet</b> <csrf-token>")
    phone = hall.open_teams(event)[1]
    hall.tell()
    start_round(event, FOUR_TABLES)
    hall.tell()
    first, second = (message for message in phone.messages if message["part"] == "now")
    assert (first["round"], first["table"], first["brief"], second["table"]) == (1, 1, True, 1)
    for message in (first, second):
        assert "Table 1" in message["html"]
        assert "&lt;b&gt;#Vet&lt;/b&gt; &lt;csrf-token&gt;" in message["html"]


def test_the_links_to_the_public_pages_come_with_the_first_round(event, hall):
    phone = hall.open_teams(event)[1]
    assert "All tables" not in phone.parts["results"]
    start_round(event)
    hall.tell()
    assert "All tables" in phone.parts["results"]


def test_the_queries_for_a_new_round_do_not_grow_with_the_hall(organiser):
    def queries(teams):
        event, hall = make_event(organiser, teams), Hall()
        play_round(event)
        hall.open_teams(event)
        start_round(event)
        with CaptureQueriesContext(connection) as asked:
            hall.tell()
        return len(asked)

    assert queries(4) == queries(24)


def test_each_phone_gets_its_own_language_and_a_button_that_works(event, hall):
    table = start_round(event, FOUR_TABLES).tables.first()
    code = event.entries.get(number=2).code
    dutch = Client(enforce_csrf_checks=True, headers={"Accept-Language": "nl"})
    phones = [hall.open(reverse("team-live", args=[code]), client) for client in (None, dutch)]
    report = submit_report(table, "#1", slip(table, 8, 5), event.entries.get(number=1))
    hall.tell()
    assert ["Tafel 1" in phone.parts["now"] for phone in phones] == [False, True]
    tokens = [re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', phone.parts["now"])[1] for phone in phones]
    form, address = {"report": report.pk, "confirm": ""}, reverse("team-answer", args=[code])
    assert [dutch.post(address, form | {"csrfmiddlewaretoken": token}).status_code for token in tokens] == [403, 302]


def test_a_replaced_link_hears_nothing_more(event, hall):
    phone = hall.open_teams(event)[1]
    replace_link(event.entries.get(number=1), BY)
    start_round(event)
    hall.tell()
    assert phone.told == {"gone"}


@pytest.mark.parametrize(
    "act", [lambda event, by: delete_event(event, BY), lambda event, by: upload(by, file_of(event), replace=True)]
)
def test_every_stream_ends_with_its_event(event, organiser, signed_in, hall, act):
    pages = [*hall.open_teams(event).values(), hall.open(reverse("staff-live", args=[event.slug]), signed_in)]
    act(event, organiser)
    hall.tell()
    assert all("gone" in page.told for page in pages)


def test_screens_and_staff_are_told_what_they_show(event, signed_in, hall):
    round_ = start_round(event, FOUR_TABLES)
    table = round_.tables.first()
    routes = {"event-live": None, "screen-live": None, "staff-live": signed_in}
    pages = [hall.open(reverse(route, args=[event.slug]), client) for route, client in routes.items()]
    hall.tell()
    steps = [
        (lambda: clock.start_clock(round_, BY), [False, True, True]),
        (lambda: submit_report(table, "#1", slip(table, 8, 5), event.entries.get(number=1)), [False, False, True]),
        (lambda: enter(table, 8, 5), [True, True, True]),
        (lambda: enter(table, 8, 5), [False, False, False]),
    ]
    for act, expected in steps:
        act()
        hall.tell()
        assert [bool(page.told) for page in pages] == expected


def test_an_action_that_is_undone_is_no_news(event, hall):
    phones = hall.open_teams(event)
    with transaction.atomic():
        announce(event, BY, "Never mind")
        transaction.set_rollback(True)
    hall.tell()
    assert not any(phone.told for phone in phones.values())


def test_a_server_that_cannot_hold_a_stream_says_so(event, client):
    assert client.get(reverse("team-live", args=[event.entries.first().code])).status_code == 204
