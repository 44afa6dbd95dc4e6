import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games import engine
from games.seating import Seating
from referee.domain.logs import logs
from tests.helpers import BY, enter
from tests.referee.logs.games import CLUB, MISCOUNT, OPENING, addresses, status, upload, whole_game
from tournaments.domain.events.settings import update_event


def put(api, table, data, query=""):
    return api.generic("PUT", f"{addresses(table)[1]}log/{query}", data, content_type="text/plain")


def test_an_uploaded_log_with_faults_is_kept_and_its_findings_name_the_line(api, table):
    address = addresses(table)[1]
    assert api.get(address + "verification/").status_code == 404
    assert put(api, table, MISCOUNT).json()["revision"] == 1
    answer = api.get(address + "verification/", HTTP_ACCEPT_LANGUAGE="nl").json()
    assert answer.items() >= engine.replay(next(engine.read(MISCOUNT, CLUB))).as_json("nl").items()
    assert (answer["status"], answer["game"], answer["findings"][0]["line"]) == ("faults", 1, 6)


def test_a_new_upload_keeps_the_old_one(api, table):
    address = addresses(table)[1]
    for text in (MISCOUNT, OPENING, OPENING):
        put(api, table, text)
    assert api.get(address + "log/", HTTP_ACCEPT="text/plain").text == OPENING
    assert api.get(address + "log/?revision=1").text == MISCOUNT
    assert api.get(address + "log/?revision=3").status_code == 404
    assert [(each["revision"], each["who"]) for each in api.get(address + "log/revisions/").json()] == [
        (1, "Anna"),
        (2, "Anna"),
    ]
    assert put(api, table, MISCOUNT, "?replaces=1").status_code == 409
    assert put(api, table, MISCOUNT, "?replaces=last").status_code == 400


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "cannot be read"),
        (b"A K start\nB sings", "Line 2"),
        (b"PK\x03\x04\x00\x00 not text at all", "text"),
        (b'A K start\n[Table "2"]\nA A start', "more than one game"),
        (b'[Rules "keezen"]\nA K start', "back_from_home is yes, not no"),
        (b'[Seats "6"]\nA K start', "seats is 6, not 4"),
        (b"gap\n" * 300_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_upload_says_why_and_changes_nothing(api, table, data, reason):
    answer = put(api, table, data)
    assert answer.status_code == 400
    assert reason in answer.json()["detail"]
    assert (logs.find_log(table), status(table)) == (None, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_read_as_it_was_typed(signed_in, table, encoding):
    file = SimpleUploadedFile("tafel.txt", '[A "Daniël"]\r\na h op\r\n'.encode(encoding))
    signed_in.post(addresses(table)[0] + "log/", {"expected": 0, "file": file})
    assert logs.find_log(table).text == '[A "Daniël"]\na h op\n'


def test_only_staff_of_the_event_read_and_write_logs(event, table):
    upload(table, OPENING)
    client, address = APIClient(), addresses(table)[1]
    assert {client.get(address + page).status_code for page in ("log/", "log/revisions/", "verification/")} == {401}
    assert put(client, table, MISCOUNT).status_code == 401
    client.credentials(HTTP_AUTHORIZATION=f"Token {event.staff.create(name='Dirk', role='desk').secret}")
    assert put(client, table, MISCOUNT).json()["who"] == "Dirk"
    assert client.put(address + "featured/", {"featured": True}).status_code == 403


@pytest.mark.parametrize("page", ["log/", "log/correct/"])
def test_a_stale_form_keeps_what_was_typed_and_goes_through_when_sent_again(signed_in, table, page):
    upload(table, OPENING)
    upload(table, MISCOUNT)
    address, sent = addresses(table)[0] + page, {"text": "A A start # mine", "reason": "An ace"}
    refused = signed_in.post(address, sent | {"expected": 1})
    assert "has just changed this log" in refused.text
    assert "A A start # mine" in refused.text
    assert logs.find_log(table).text == MISCOUNT
    signed_in.post(address, sent | {"expected": refused.context["form"]["expected"].value()})
    assert logs.find_log(table).text == "A A start # mine\n"


def test_a_log_that_fits_the_result_the_other_way_round_is_offered_a_swap(signed_in, table):
    text, home = whole_game()
    enter(table, *reversed(home))
    address = addresses(table)[0] + "log/"
    assert "wrong way round" in signed_in.post(address, {"expected": 0, "text": text}, follow=True).text
    assert "wrong way round" not in signed_in.post(address + "swap/", {"expected": 1}, follow=True).text
    assert status(table) == "verified"
    assert "has just changed" in signed_in.post(address + "swap/", {"expected": 1}, follow=True).text
    assert status(table) == "verified"


def test_names_on_the_wrong_side_suggest_a_swap_that_takes_names_and_colours_along(api, table):
    upload(table, '[A "player 2A"]\n[Colours "A=black D=white"]\n[Dealer "D"]\n' + OPENING)
    address = addresses(table)[1]
    assert api.get(address + "verification/").json()["looks_swapped"]
    api.post(address + "log/swap/")
    game = logs.find_log(table).game()
    seating = Seating.of(game)
    assert (seating.names, game.dealer) == ({"B": "player 2A"}, "A")
    assert seating.colours == {"A": "white", "B": "black", "C": "red", "D": "blue"}
    assert not api.get(address + "verification/").json()["looks_swapped"]


def test_a_download_carries_the_events_rules(signed_in, table):
    upload(table, MISCOUNT)
    answer = signed_in.get(addresses(table)[0] + "log/download/")
    assert next(engine.read(answer.content)).rules == CLUB
    assert answer.text.endswith(MISCOUNT)
    assert "-r1-t1-v1.kgn" in answer["Content-Disposition"]


def test_the_history_shows_what_was_undone_and_joins_recorded_lines(signed_in, table):
    logs.start_log(table, BY)
    for line in ("A K start", "B fold", "C 9 C0-C9"):
        logs.append_lines(table, BY, [line], expected=None)
    logs.undo_line(table, BY, expected=None)
    edits = signed_in.get(addresses(table)[0] + "log/").context["history"]
    assert [(edit.first_number, edit.revision.number, edit.removed) for edit in edits] == [
        (5, 5, ["C 9 C0-C9"]),
        (2, 4, []),
        (1, 1, []),
    ]


def test_names_and_comments_stay_text(signed_in, table):
    upload(table, '[A "<b>x</script>"]\nA K start\nB 9 B0-B9 # <b>x')
    for page in ("log/", "replay/", "log/correct/"):
        assert "<b>x" not in signed_in.get(addresses(table)[0] + page).text


@pytest.mark.parametrize(
    "page", ["/manage/{}/logs/", "/e/{}/games/", "/api/v1/events/{}/logs/", "/api/v1/events/{}/games/"]
)
def test_lists_of_logs_take_no_more_queries_as_they_grow(signed_in, api, event, table, page):
    update_event(event, BY, public_replays=True)
    client, counts = api if page.startswith("/api") else signed_in, []
    for each in table.round.tables.all():
        upload(each, OPENING)
        enter(each, 8, 2)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page.format(event.slug)).status_code == 200
        counts.append(len(queries))
    assert len(set(counts)) == 1
