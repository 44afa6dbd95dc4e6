from tests.tournaments.api import BASE, EVENTS, NEW, teams, upload


def test_an_import_is_all_or_nothing_and_the_same_file_twice_adds_nothing(api):
    api.post(EVENTS, NEW)
    refused = upload(api, teams(3) + "Team 4;Alone;\n")
    assert (refused.status_code, api.get(f"{BASE}entries/").json()) == (400, [])
    assert "Row 5" in refused.json()["detail"]
    upload(api, teams(3))
    assert upload(api, teams(4)).json() == {"added": 1, "already_there": 3}
    assert "Row 2" in upload(api, "Nr;Speler 1;Speler 2\n2;Some One;Some Other\n").json()["detail"]


def test_entries_are_added_changed_and_followed_through_the_day(api, event):
    assert api.post(f"{BASE}entries/", {"players": ["Els", "Wim"]}).json()["name"] == "Els & Wim"
    assert api.patch(f"{BASE}entries/9/", {"players": ["Els", "Pim"]}).json()["name"] == "Els & Pim"
    assert api.put(f"{BASE}entries/9/skips/2/").json()["skips"] == [2]
    [substitute] = api.post(
        f"{BASE}entries/9/substitutes/", {"position": 1, "player": "Teun", "first_round": 3}
    ).json()["substitutes"]
    assert [player.name for player in event.entries.last().players_in(3)] == ["Els", "Teun"]
    assert api.delete(f"{BASE}entries/9/substitutes/{substitute['id']}/").json()["substitutes"] == []
    assert api.post(f"{BASE}entries/9/withdraw/").json()["withdrawn_at"]
    assert api.delete(f"{BASE}entries/9/").status_code == 204
    assert api.get(f"{BASE}audit/").json()[0]["action"] == "Entry deleted"
