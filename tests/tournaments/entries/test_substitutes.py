import pytest

from tests.helpers import BY, make_event, play_round
from tests.pdfs import text_of
from tests.tournaments.api import BASE, upload
from tests.tournaments.pages import url
from tournaments.domain.entries.attendance import set_skipping, substitute
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.rounds.schedule import planned_rounds


def test_a_substitute_is_in_lists_search_downloads_and_certificates(event, signed_in, api):
    for entry in event.entries.all():
        substitute(entry, BY, 0, "Teun Kok" if entry.number == 3 else f"Other {entry.number}", 1)
    play_round(event)
    for name in ("entries", "public-entries", "check-in"):
        found = signed_in.get(url(name, event), {"q": "teun"}).text
        assert "Player 3a &amp; Player 3b · Substitute: Teun Kok" in found, name
    assert "Team 4" not in signed_in.get(url("entries", event), {"q": "teun"}).text
    finish_event(event, BY)
    assert "Substitute: Teun Kok" in signed_in.get(url("standings", event)).text
    assert "Substitute: " in text_of(signed_in.get(url("print-certificates-pdf", event)))
    assert "Substitute: Teun Kok" in api.get(f"{BASE}standings.csv").text
    assert ",Teun Kok" in signed_in.get(url("entries-export", event, "csv")).text.replace(";", ",")
    assert api.get(f"{BASE}entries/").json()[2]["substitutes"] == ["Teun Kok"]


@pytest.mark.parametrize("language", ["en", "nl"])
def test_a_download_with_substitutes_can_be_imported_again(event, signed_in, api, language):
    substitute(event.entries.first(), BY, 0, "Teun Kok", 1)
    download = signed_in.get(url("entries-export", event, "csv"), headers={"Accept-Language": language})
    answer = upload(api, download.text).json()
    assert (answer["added"], answer["already_there"]) == (0, 8)


def test_nothing_is_arranged_for_a_round_after_the_last(event, api):
    last = planned_rounds(event)
    stand_in = {"position": 0, "player": "Teun"}
    for rounds in ({"first_round": last + 1}, {"first_round": 1, "last_round": last + 1}):
        refusal = api.post(f"{BASE}entries/1/substitutes/", stand_in | rounds)
        assert (refusal.status_code, f"the last is round {last}" in refusal.json()["detail"]) == (400, True)
    assert api.put(f"{BASE}entries/1/skips/40/").status_code == 400
    assert api.put(f"{BASE}entries/1/skips/{last}/").status_code == 200
    assert api.post(f"{BASE}entries/1/substitutes/", stand_in | {"first_round": last}).status_code == 201


def test_a_round_robin_that_still_takes_entries_has_no_last_round_yet(organiser):
    entry = make_event(organiser, 2, adapt={"stages": [{"format": "round-robin"}]}).entries.first()
    set_skipping(entry, BY, 5)
    assert entry.absences.get().round_number == 5


def test_a_substitute_is_not_of_the_team_and_is_one_person_each_time(event):
    entry = event.entries.first()
    with pytest.raises(BadInput, match="already plays"):
        substitute(entry, BY, 0, "player 1b", 1)
    assert substitute(entry, BY, 0, "Teun", 1, 1).player == substitute(entry, BY, 1, "Teun", 3, 3).player


def test_one_substitute_cannot_take_both_seats_in_a_round(event):
    entry = event.entries.first()
    substitute(entry, BY, 0, "Teun", 2)
    with pytest.raises(BadInput, match="already plays"):
        substitute(entry, BY, 1, "teun", 1, 2)
    assert len(entry.substitutions) == 1


def test_a_player_can_come_back_for_their_own_substitute(event, api):
    for name, first_round in (("Teun", 2), ("Player 1a", 4)):
        stand_in = {"position": 0, "player": name, "first_round": first_round}
        assert api.post(f"{BASE}entries/1/substitutes/", stand_in).status_code == 201
    entry = event.entries.first()
    assert (entry.people_in(3)[0].name, entry.people_in(4)) == ("Teun", entry.players)
    assert entry.byline.endswith("Substitute: Teun")
    assert api.get(f"{BASE}entries/").json()[0]["substitutes"] == ["Teun"]
