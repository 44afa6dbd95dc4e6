import pytest
from rest_framework.test import APIClient

from tests.helpers import draft_round, make_event, make_organiser, play_round, start_round
from tournaments.domain.hall.announcements import announce

EVENT = "/api/v1/events/test-cup"


def as_staff(event, role):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {event.staff.create(name='Kees', role=role).secret}")
    return client


@pytest.mark.parametrize("role", ["desk", "referee"])
def test_all_staff_run_the_clock_and_the_public_reads_it(event, role):
    start_round(event)
    staff = as_staff(event, role)
    assert staff.post(f"{EVENT}/rounds/1/clock/start/").json()["state"] == "running"
    left = staff.post(f"{EVENT}/rounds/1/clock/pause/").json()["seconds_left"]
    staff.post(f"{EVENT}/rounds/1/clock/extend/", {"minutes": 5})
    staff.post(f"{EVENT}/rounds/1/tables/2/extend/", {"minutes": 3})
    read = APIClient().get(f"{EVENT}/rounds/1/clock/").json()
    assert (read["state"], read["seconds_left"]) == ("paused", left + 300)
    assert read["extra_time"] == [{"table": 2, "seconds": 180}]
    assert APIClient().post(f"{EVENT}/rounds/1/clock/reset/").status_code == 401
    assert staff.post(f"{EVENT}/rounds/1/clock/reset/").json()["seconds_left"] == 3000


def test_the_clock_says_why_it_refuses(event, api):
    play_round(event)
    draft_round(event)
    assert api.post(f"{EVENT}/rounds/1/clock/pause/").json()["code"] == "not-started"
    assert api.post(f"{EVENT}/rounds/2/clock/start/").json()["code"] == "draft"
    assert APIClient().get(f"{EVENT}/rounds/2/clock/").status_code == 404
    for body in ({}, [], {"minutes": 0}, {"minutes": "five"}, {"minutes": 10**30}):
        assert api.post(f"{EVENT}/rounds/1/tables/1/extend/", body).status_code == 400


def test_announcements_are_made_read_and_removed_within_their_own_event(event, api):
    start_round(event)
    foreign = announce(make_event(make_organiser("Bert"), name="Other"), "Bert", "Not yours")
    made = api.post(f"{EVENT}/announcements/", {"text": "Soup is served"}).json()
    assert APIClient().get(f"{EVENT}/announcements/").json() == [made]
    for text in ("", " ", "x" * 301, "a\0b"):
        assert api.post(f"{EVENT}/announcements/", {"text": text}).status_code == 400
    assert api.delete(f"{EVENT}/announcements/{foreign.pk}/").status_code == 404
    assert api.delete(f"{EVENT}/announcements/{made['id']}/").status_code == 204
    assert not event.announcements.exists()


def test_the_public_gets_only_the_prizes_that_are_revealed(event, api):
    def public_places():
        return [prize["value"] for prize in APIClient().get(f"{EVENT}/prize-giving/").json()["prizes"]]

    play_round(event)
    play_round(event)
    assert as_staff(event, "referee").post(f"{EVENT}/prize-giving/hold/").status_code == 403
    places = [prize["value"] for prize in api.post(f"{EVENT}/prize-giving/hold/").json()["prizes"]]
    assert len(places) > 1
    assert public_places() == []
    step = api.post(f"{EVENT}/prize-giving/reveal/", {"step": 0}).json()["step"]
    assert public_places() == places[:1]
    api.post(f"{EVENT}/prize-giving/undo/", {"step": step})
    assert public_places() == []
    assert api.post(f"{EVENT}/prize-giving/release/").json()["held"] is False
