import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from referee.domain.logs.logs import upload_log
from tests.helpers import BY, enter, slip
from tests.referee.cases.tables import dispute, log_whole_game
from tests.tournaments.photos.pictures import from_a_phone, opened, photograph, picture
from tournaments import limits
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.rounds.publishing import take_back_round
from tournaments.models import Photo, Role

EVENT = "/api/v1/events/test-cup/"
PHOTOS = "rounds/1/tables/1/photos/"
ON_TIME = {"ended": "time", "pawns": {"1": 5, "2": 3}}


def team(event, number):
    return f"/api/v1/teams/{event.entries.get(number=number).code}/"


def send(client, address, data, name="photo.jpg", **more):
    return client.post(address, {"file": SimpleUploadedFile(name, data), **more}, format="multipart")


def test_a_team_adds_a_photo_that_its_table_and_staff_see_and_nobody_else(event, table, api):
    phone = APIClient()
    added = send(phone, team(event, 1) + PHOTOS, from_a_phone(), "IMG_0001.HEIC", subject="slip")
    assert (added.status_code, added.json()["entry"], added.json()["subject"]) == (201, 1, "slip")

    one = f"{PHOTOS}{added.json()['id']}/"
    for client, address in ((phone, team(event, 2)), (api, EVENT)):
        answer = client.get(address + one)
        assert (opened(answer.content).size, "no-store" in answer["Cache-Control"]) == ((960, 1280), True)
        assert client.get(address + PHOTOS).json() == [added.json()]
    at_own_table = one.replace("tables/1", "tables/2")
    closed = (EVENT + one, team(event, 3) + one, team(event, 3) + at_own_table)
    assert [phone.get(address).status_code for address in closed] == [401, 404, 404]
    assert send(phone, team(event, 3) + PHOTOS, picture()).status_code == 404


def test_a_program_that_accepts_only_a_jpeg_gets_it(table, api):
    answer = api.get(f"{EVENT}{PHOTOS}{photograph(table).pk}/", HTTP_ACCEPT="image/jpeg")
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/jpeg")


def test_the_same_file_again_adds_nothing(table):
    assert (photograph(table), Photo.objects.count()) == (photograph(table), 1)


def test_a_team_cannot_use_up_the_share_of_its_opponents_or_the_staff(event, table):
    one, two = event.entries.filter(number__lte=2)
    for width in (10, 11, 12):
        photograph(table, width, one)
    with pytest.raises(Conflict, match="3 photos"):
        photograph(table, 13, one)
    assert [photograph(table, 14, two).entry, photograph(table, 15).entry] == [two, None]


def test_size_is_limited_for_a_file_and_for_the_event(table, api, monkeypatch):
    monkeypatch.setattr(limits, "PHOTO_BYTES_AN_EVENT", photograph(table).size + 100)
    assert "no room" in send(api, EVENT + PHOTOS, picture((65, 48))).json()["detail"]
    monkeypatch.setattr(limits, "PHOTO_BYTES", 1_000_000)
    assert "limit is 1 MB" in send(api, EVENT + PHOTOS, picture() + bytes(1_000_000)).json()["detail"]
    assert Photo.objects.count() == 1


def test_the_page_says_why_a_file_is_no_photo(event, table):
    address = reverse("team-photos", args=[event.entries.get(number=1).code, 1, 1])
    page = Client().post(address, {"file": SimpleUploadedFile("a.jpg", b"Dear referee"), "subject": "board"})
    assert ("cannot be read as a photo" in page.text, Photo.objects.count()) == (True, 0)


def test_a_game_that_ended_on_time_needs_no_photo_unless_the_organiser_says_so(event, table):
    assert APIClient().post(f"{team(event, 1)}rounds/1/report/", ON_TIME, format="json").json()["state"] == "waiting"


def test_a_required_photo_stops_a_teams_report_and_never_the_desk(event, table, api):
    assert api.patch(EVENT, {"photo_on_time": True}, format="json").status_code == 200
    phone, report = APIClient(), f"{team(event, 1)}rounds/1/report/"
    refused = phone.post(report, ON_TIME, format="json")
    assert (refused.status_code, refused.json()["code"]) == (409, "photo-needed")
    photograph(table)
    assert phone.post(report, ON_TIME, format="json").json()["state"] == "waiting"

    second, third = table.round.tables.with_details()[1:3]
    assert submit_report(second, BY, slip(second, 8, 2), event.entries.get(number=3)).state == "waiting"
    enter(third, 4, 2)
    assert api.get(f"{EVENT}rounds/1/evidence/").json()["photo_missing"] == [3]


def test_the_form_for_the_score_asks_for_a_required_photo_until_there_is_one(event, table, client):
    address = reverse("team-report", args=[event.entries.get(number=1).code, 1])
    asked = ["Was time called?" in client.get(address).text]
    update_event(event, BY, photo_on_time=True)
    asked.append("Was time called?" in client.get(address).text)
    photograph(table)
    assert [*asked, "Was time called?" in client.get(address).text] == [False, True, False]


def test_each_table_of_a_round_counts_once_by_its_best_evidence(event, table, api, signed_in):
    verified, photographed, reported, playing = table.round.tables.with_details()
    enter(verified, *log_whole_game(verified))
    upload_log(reported, BY, "A K start\n")
    for each in (photographed, reported):
        enter(each, 8, 2)
    for each in (verified, photographed, playing):
        photograph(each)
    counts = {"verified": 1, "photographed": 1, "only_reported": 1, "still_out": 1, "photo_missing": []}
    assert api.get(f"{EVENT}rounds/1/evidence/").json() == counts
    assert vars(signed_in.get(reverse("control", args=[event.slug])).context["counts"]) == counts


def test_a_case_and_its_pocket_referee_show_the_photos(event, table, api, signed_in):
    photo, case = photograph(table), dispute(table)
    pocket = f"{reverse('event-pocket-referee', args=[event.slug])}?case={case.pk}"
    for page in (*(reverse(name, args=[event.slug, case.pk]) for name in ("case", "case-report")), pocket):
        assert f'<img src="{reverse("picture", args=[event.slug, 1, 1, photo.pk])}"' in signed_in.get(page).text
    assert [each["id"] for each in api.get(f"{EVENT}cases/{case.pk}/").json()["photos"]] == [photo.pk]


def test_a_round_with_a_photo_stays_and_a_finished_event_takes_none(event, table, api):
    photo = photograph(table)
    with pytest.raises(Conflict, match="table 1 has"):
        take_back_round(table.round, BY)
    finish_event(event, BY, anyway=True)
    assert send(api, EVENT + PHOTOS, picture((65, 48))).json()["code"] == "finished"
    assert (api.delete(f"{EVENT}{PHOTOS}{photo.pk}/").status_code, Photo.objects.count()) == (204, 0)


def test_a_referee_erases_a_photo_only_until_the_event_is_finished(event, table):
    referee = APIClient(HTTP_AUTHORIZATION=f"Token {event.staff.create(name='Bert', role=Role.REFEREE).secret}")
    first, second = photograph(table), photograph(table, 65)
    assert referee.delete(f"{EVENT}{PHOTOS}{first.pk}/").status_code == 204
    finish_event(event, BY, anyway=True)
    assert referee.delete(f"{EVENT}{PHOTOS}{second.pk}/").json()["code"] == "finished"
    assert list(event.photos.all()) == [second]


def test_an_event_without_room_requires_no_photo_and_says_so(event, table, signed_in, monkeypatch):
    update_event(event, BY, photo_on_time=True)
    monkeypatch.setattr(limits, "PHOTO_BYTES_AN_EVENT", limits.SHRUNK_PHOTO_BYTES)
    photograph(table.round.tables.with_details()[1])
    assert "no room" in send(APIClient(), team(event, 1) + PHOTOS, picture()).json()["detail"]
    assert APIClient().post(f"{team(event, 1)}rounds/1/report/", ON_TIME, format="json").json()["state"] == "waiting"
    assert "no room for more photos" in signed_in.get(reverse("control", args=[event.slug])).text
