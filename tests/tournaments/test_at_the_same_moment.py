"""Requests that race. CI runs these on SQLite and on PostgreSQL; sign-ups race in tests/hall."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.helpers import points, start_round
from tournaments.domain.results.phone_reports import confirm_report, submit_report
from tournaments.domain.results.results import record_result
from tournaments.models import Entry, Event, Report, Table
from tournaments.ranking import Slip

pytestmark = pytest.mark.django_db(transaction=True)

RACERS = 6
BASE = "/api/v1/events/test-cup/"
FOUR_TABLES = [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]


def race(act, racers=RACERS):
    start = threading.Barrier(racers)

    def run(index):
        try:
            start.wait()
            return act(index)
        finally:
            connection.close()

    with ThreadPoolExecutor(racers) as pool:
        return list(pool.map(run, range(racers)))


def statuses(organiser, request):
    key = Token.objects.get_or_create(user=organiser)[0].key
    return sorted(race(lambda index: request(APIClient(headers={"Authorization": f"Token {key}"}), index).status_code))


def test_simultaneous_draws_give_one_round(organiser, event):
    assert statuses(organiser, lambda api, _: api.post(f"{BASE}rounds/", {"number": 1})) == [200] * 5 + [201]
    assert statuses(organiser, lambda api, _: api.post(f"{BASE}rounds/1/publish/")) == [200] * 6
    assert (event.rounds.count(), event.audit.filter(action="Round published").count()) == (1, 1)


def test_simultaneous_results_and_corrections_have_one_winner(organiser, event):
    start_round(event, FOUR_TABLES)
    path = f"{BASE}rounds/1/tables/1/result/"
    first = statuses(organiser, lambda api, index: api.put(path, {"ended": "won", "pawns": {"1": 8, "2": index}}))
    correction = {"ended": "time", "reason": "misread", "replaces": 1}
    second = statuses(organiser, lambda api, index: api.put(path, correction | {"pawns": {"1": 7, "2": index}}))
    assert first == second == [200] + [409] * 5
    assert points(event)[1] == 14


def test_results_of_different_tables_all_reach_the_standings(event):
    start_round(event, FOUR_TABLES)
    race(
        lambda index: record_result(
            Table.objects.get(number=index + 1), "desk", Slip(pawns={2 * index + 1: 8, 2 * index + 2: 1})
        ),
        4,
    )
    assert points(event) == dict(zip(range(1, 9), [26, 2] * 4, strict=True))


def test_simultaneous_confirmations_count_once(event):
    table = start_round(event, FOUR_TABLES).tables.first()
    submit_report(table, "one", Slip(pawns={1: 8, 2: 3}), event.entries.get(number=1))
    race(lambda _: confirm_report(Report.objects.get(), "two", Entry.objects.get(number=2)))
    assert list(Report.objects.values_list("state", "version")) == [("counted", 1)]


def test_a_phone_and_the_desk_at_once_give_one_result_and_the_phone_sees_that_it_differs(event):
    start_round(event, FOUR_TABLES)

    def send(index):
        table = Table.objects.get(number=1)
        if index:
            return record_result(table, "desk", Slip(pawns={1: 8, 2: 3}))
        return submit_report(table, "two", Slip(pawns={1: 3, 2: 8}), Entry.objects.get(number=2))

    race(send, 2)
    assert Report.objects.get(source="desk").state == "counted"
    assert Report.objects.get(source="team").state in ("conflict", "overruled")


def test_simultaneous_new_events_and_entries_get_their_own_slugs_and_numbers(organiser, event):
    new = {"name": "Same name", "date": "2027-03-13"}
    assert statuses(organiser, lambda api, _: api.post("/api/v1/events/", new)) == [201] * 6
    assert statuses(organiser, lambda api, _: api.post(f"{BASE}entries/", {"players": ["A", "B"]})) == [201] * 6
    assert (Event.objects.count(), event.entries.last().number) == (7, 14)
