import json

import pytest
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.helpers import BY, draft_round, make_organiser, play_round, start_round
from tests.tournaments.api import BASE, EVENTS, NEW, RESULT, teams, upload
from tournaments.domain.entries.entries import update_entry
from tournaments.models import Event


def test_an_event_runs_through_the_api(api):
    assert api.post(EVENTS, NEW | {"options": {"five": "push"}}).json()["slug"] == "test-cup"
    assert Event.objects.get().rules.five == "push"
    assert upload(api, teams(3)).json() == {"added": 3, "already_there": 0}
    assert api.get(f"{BASE}entries/").json()[0] == {
        "number": 1,
        "name": "Team 1",
        "players": ["Anna 1x", "Bram 1y"],
        "withdrawn": False,
    }
    by_hand = {"number": 1, "tables": [[[2], [1]]]}
    assert api.post(f"{BASE}rounds/", by_hand).status_code == 201
    assert api.post(f"{BASE}rounds/", by_hand).status_code == 200
    assert api.post(f"{BASE}rounds/", {"number": 1, "tables": [[[1], [3]]]}).status_code == 409
    assert api.put(RESULT, {"ended": "won", "pawns": {"1": 8, "2": 6}}).status_code == 409
    round_ = api.post(f"{BASE}rounds/1/publish/").json()
    assert (round_["tables"][0]["sides"], round_["byes"]) == ([[2], [1]], [3])

    assert api.get(RESULT).status_code == 404
    won = {"ended": "won", "pawns": {"1": 8, "2": 6}}
    assert api.put(RESULT, won).json() == api.put(RESULT, won).json() == api.get(RESULT).json() == won | {"version": 1}
    on_time = {"ended": "time", "pawns": {"1": 7, "2": 5}}
    for incomplete in ({}, {"reason": "misread"}, {"replaces": 1}, {"reason": "misread", "replaces": 2}):
        assert api.put(RESULT, on_time | incomplete).status_code == 409
    assert api.put(RESULT, on_time | {"reason": "misread", "replaces": 1}).json()["version"] == 2

    standings = APIClient().get(f"{BASE}standings/").json()
    assert standings["current"]
    rows = [(row["rank"], row["entry"], row["name"], row["points"]) for row in standings["rows"]]
    assert rows == [(1, 3, "Team 3", 26), (2, 1, "Team 1", 14), (3, 2, "Team 2", 10)]


def test_the_jass_group_ranks_on_its_best_four_rounds(api):
    """From a 2025 Swiss Jass tournament, as published in geniodellavittoria/jassturnier-app."""
    scores = {
        1: (994, 1038, 1005, 1019, 1070),
        2: (1002, 846, 1008, 990, 1141),
        3: (890, 1020, 876, 1000, 949),
        4: (882, 842, 897, 884, 814),
        5: (1065, 864, 987, 865, 743),
        6: (819, 1042, 879, 894, 935),
    }
    api.post(EVENTS, NEW | {"format": "round-robin", "scoring": "points", "count_best": 4})
    upload(api, teams(6))
    for number in range(1, 6):
        api.post(f"{BASE}rounds/", {"number": number})
        for table in api.post(f"{BASE}rounds/{number}/publish/").json()["tables"]:
            slip = {"points": {entry: scores[entry][number - 1] for [entry] in table["sides"]}}
            api.put(f"{BASE}rounds/{number}/tables/{table['number']}/result/", slip)
    rows = api.get(f"{BASE}standings/").json()["rows"]
    assert [(row["entry"], row["points"]) for row in rows[:2]] == [(2, 4141), (1, 4132)]


def test_rotating_partners_are_individuals(api):
    api.post(EVENTS, NEW | {"format": "rotating", "rules": "dog", "scoring": "2-1-0"})
    upload(api, "Naam\n" + "\n".join(f"Speler {letter}" for letter in "abcde"))
    round_ = api.post(f"{BASE}rounds/", {"number": 1}).json()
    assert [len(side) for side in round_["tables"][0]["sides"]] == [2, 2]
    assert len(round_["byes"]) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": ""},
        {"name": "a\0b"},
        {"date": "13 March"},
        {"format": "lottery"},
        {"rounds": 0},
        {"rounds": 10**9},
        {"scoring": "golf"},
        {"scoring": {"per_pawn": "two"}},
        {"rules": "chess"},
        {"options": {"five": "fly"}},
        {"options": {"five": ["push"]}},
        {"rules": "dog", "options": {"deals": "draw"}},
        {"time_zone": "Mars/Olympus"},
        {"format": "round-robin", "seats": 6},
        {"count_best": 0},
    ],
)
def test_a_bad_event_is_400_and_nothing_is_saved(api, wrong):
    assert api.post(EVENTS, NEW | wrong).status_code == 400
    assert not Event.objects.exists()


def test_outsiders_see_only_what_is_public(api, event):
    update_entry(event.entries.first(), BY, email="secret@example.org")
    other = APIClient()
    other.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=make_organiser('Other')).key}")
    assert {client.get(f"{BASE}entries/").status_code for client in (other, APIClient())} == {404}

    play_round(event)
    draft_round(event)
    for client in (other, APIClient()):
        assert "secret" not in client.get(f"{BASE}entries/").text
        assert [round_["number"] for round_ in client.get(f"{BASE}rounds/").json()] == [1]
        assert client.get(f"{BASE}rounds/2/").status_code == 404
    assert other.get(f"{BASE}entries/1/").status_code == 404
    assert other.post(f"{BASE}rounds/2/publish/").status_code == 404
    assert other.get(EVENTS).json() == []
    assert APIClient().post(f"{BASE}rounds/2/publish/").status_code == 401
    assert api.get(f"{BASE}entries/1/").json()["email"] == "secret@example.org"


def test_a_change_of_rules_after_play_began_takes_a_reason(api, event):
    start_round(event)
    assert api.put(f"{BASE}rules/", {"rules": "keezen"}).status_code == 400
    assert api.put(f"{BASE}rules/", {"seats": 6, "reason": "bigger boards"}).status_code == 409
    assert api.put(f"{BASE}rules/", {"rules": "keezen", "reason": "set wrongly"}).json()["rules"] == "keezen"
    assert event.audit.first().after["back_from_home"] == "yes"


def test_the_schema_and_its_page_list_the_routes(client, database):
    assert "/api/v1/events/{slug}/standings/" in client.get("/api/v1/schema/").json()["paths"]
    assert "events/{slug}/rounds/{number}/publish/" in client.get("/api/v1/").text


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("entries/", {}, "players"),
        ("entries/", {"players": ["Ann", {}]}, "players.1"),
        ("entries/", [], ""),
        ("rounds/", {"number": "\ud800"}, "number"),
    ],
)
def test_bad_input_is_explained_in_one_sentence_and_by_field(api, event, route, body, field):
    answer = api.post(f"/api/v1/events/{event.slug}/{route}", json.dumps(body), content_type="application/json")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert answer.json()["detail"] == f"{field}: {answer.json()['fields'][field]}".removeprefix(": ")


def test_no_route_is_described_by_the_docstring_of_a_base_class(client):
    assert "`self." not in client.get("/api/v1/").text
