import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.helpers import BY, FOUR_TABLES, enter, start_round
from tests.tournaments.api import RESULT
from tournaments.domain.events.lifecycle import finish_event
from tournaments.permissions import STAFF_SESSION_KEY

REVERSED = {"ended": "won", "pawns": {"1": 2, "2": 8}, "reason": "Misread.", "replaces": 1}


@pytest.fixture
def table(event):
    tables = list(start_round(event, FOUR_TABLES).tables.all())
    for each in tables:
        enter(each, 8, 2)
    finish_event(event, BY, anyway=True)
    return tables[0]


@pytest.fixture
def secret(event):
    return event.staff.create(name="Wim", role="desk").secret


def test_the_api_takes_a_correction_in_a_finished_event_only_from_the_organiser(api, table, secret):
    desk = APIClient()
    desk.credentials(HTTP_AUTHORIZATION=f"Token {secret}")
    refused = desk.put(RESULT, REVERSED)
    assert (refused.status_code, refused.json()["code"]) == (409, "finished")
    assert desk.put(RESULT, {"ended": "won", "pawns": {"1": 8, "2": 2}}).json()["version"] == 1
    assert api.put(RESULT, REVERSED).json()["version"] == 2


def test_the_tables_page_takes_it_only_from_the_organiser(signed_in, table, secret):
    desk = Client()
    session = desk.session
    session[STAFF_SESSION_KEY] = [secret]
    session.save()
    page = "/manage/test-cup/rounds/1/tables/1/"
    typed = {"score_1": 2, "score_2": 8, "reason": "Misread.", "replaces": 1, "pairing": table.code}
    assert "Only the organiser can still change a result" in desk.post(page, typed).text
    assert table.reports.count() == 1
    signed_in.post(page, typed)
    assert table.reports.count() == 2
