"""A change of name knows whether it is a spelling or another person."""

import pytest
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from tests.helpers import BY
from tests.tournaments.api import BASE
from tests.tournaments.club import totals
from tests.tournaments.pages import as_shown, url
from tournaments.domain.accounts.staff import invite
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.entries.line_up import Meaning
from tournaments.domain.errors import Conflict
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player, Role

CHAMPIONS = "Bart Huisman & Jolanda Brinkmna"


@pytest.fixture
def last_year(club):
    return club.evening({"Bart Huisman+Jolanda Brinkmna": 30, "Cas+Dirk": 20})


@pytest.fixture
def entry(club, last_year):
    return add_entry(club.event("This year"), BY, NewEntry([club["Bart Huisman"], club["Jolanda Brinkmna"]]))


def name_in(event):
    return event.entries.get(number=1).name


def patch(api, event, *players, **rest):
    return api.patch(f"/api/v1/events/{event.slug}/entries/1/", {"players": players, **rest})


def type_over(client, event, name, answer=None):
    """Types a name over the second player's, and answers the question if there is an answer."""
    address = url("entry", event, 1)
    typed = as_shown(client.get(address).context["form"]) | {"player_2": name}
    page = client.post(address, typed)
    if answer is None:
        return page
    [field] = page.context["question"].fields
    return client.post(address, typed | {field: answer}, follow=True)


@pytest.mark.parametrize(
    ("name", "said", "then"),
    [
        ("Jolanda Brinkman", {}, "Bart Huisman & Jolanda Brinkman"),
        ("Wim Smit", {}, CHAMPIONS),
        ("Jolanda Smit", {"name_change": "spelling"}, "Bart Huisman & Jolanda Smit"),
        ("Jolanda Brinkman", {"name_change": "another-person"}, CHAMPIONS),
    ],
)
def test_through_the_api_an_unlike_name_is_another_person_in_this_event_only(api, entry, last_year, name, said, then):
    assert patch(api, entry.event, "Bart Huisman", name, **said).json()["name"] == f"Bart Huisman & {name}"
    assert name_in(last_year) == then


@pytest.mark.parametrize(("answer", "then"), [("spelling", "Bart Huisman & Wim Smit"), ("another-person", CHAMPIONS)])
def test_the_page_asks_and_saves_nothing_until_it_has_the_answer(signed_in, entry, last_year, answer, then):
    assert "“Jolanda Brinkmna” becomes “Wim Smit”" in type_over(signed_in, entry.event, "Wim Smit").text
    assert name_in(entry.event) == CHAMPIONS
    type_over(signed_in, entry.event, "Wim Smit", answer)
    assert (name_in(entry.event), name_in(last_year)) == ("Bart Huisman & Wim Smit", then)


def test_the_other_person_may_be_a_known_player(signed_in, entry, club):
    type_over(signed_in, entry.event, "Dirk", club["Dirk"].pk)
    assert entry.players == [club["Bart Huisman"], club["Dirk"]]


def test_case_and_accents_need_no_question(signed_in, entry, last_year):
    type_over(signed_in, entry.event, "Jólanda BrinkMna")
    assert name_in(last_year) == "Bart Huisman & Jólanda BrinkMna"


def test_a_volunteer_changes_nothing_outside_their_event(entry, last_year):
    secret = invite(entry.event, BY, "Vera", Role.DESK).secret
    desk = Client()
    desk.post(reverse("staff-invitation", args=[secret]))
    assert "Other events keep the old" in type_over(desk, entry.event, "Jolanda Brinkman", "spelling").text
    api = APIClient(headers={"Authorization": f"Token {secret}"})
    assert patch(api, entry.event, "Bart Huysman", "Jolanda Brinkman").status_code == 200
    assert (name_in(entry.event), name_in(last_year)) == ("Bart Huysman & Jolanda Brinkman", CHAMPIONS)


def test_a_volunteer_cannot_change_who_played_in_a_finished_event(last_year):
    with pytest.raises(Conflict, match="finished"):
        update_entry(last_year.entries.first(), BY, players=["Bart Huisman", "Vera"], as_volunteer=True)


def test_an_erased_player_is_never_renamed(entry, last_year, club):
    erased = club["Jolanda Brinkmna"]
    erase_player(erased, BY)
    update_entry(entry, BY, players=["Bart Huisman", "Anoniem"])
    assert erased in entry.players
    update_entry(entry, BY, players=["Bart Huisman", "Anonymus"], meanings={erased.pk: Meaning.SPELLING})
    assert (name_in(entry.event), name_in(last_year)) == ("Bart Huisman & Anonymus", "Bart Huisman & Anonymous")


def test_partners_who_change_places_stay_themselves_and_keep_their_substitutes(entry, last_year, club):
    substitute(entry, BY, 0, "Teun", 1)
    update_entry(entry, BY, players=["Jolanda Brinkman", "Bart Huisman"])
    assert entry.players == [club["Jolanda Brinkmna"], club["Bart Huisman"]]
    assert [player.name for player in entry.players_in(1)] == ["Jolanda Brinkman", "Teun"]
    assert name_in(last_year) == "Bart Huisman & Jolanda Brinkman"


def test_a_season_follows_another_person_in_one_of_its_events(last_year, club):
    season = club.season(last_year)
    update_entry(last_year.entries.first(), BY, players=["Bart Huisman", "Wim Smit"])
    assert totals(season) == {"Bart Huisman": 30, "Wim Smit": 30, "Cas": 20, "Dirk": 20}


def test_somebody_who_was_replaced_before_playing_is_forgotten(event):
    update_entry(event.entries.first(), BY, players=["Player 1a", "Wim Smit"])
    assert not Player.objects.filter(name="Player 1b").exists()


def test_one_name_as_both_players_is_refused(api, signed_in, event):
    twice = ["Teun Hagedoorn", "teun  hagedoorn"]
    assert api.post(f"{BASE}entries/", {"players": twice}).status_code == 400
    assert patch(api, event, "Player 1a", "Player 1a").status_code == 400
    page = signed_in.post(url("add-entry", event), {"player_1": twice[0], "player_2": twice[1]})
    assert "named as both players" in page.text
    assert event.entries.count() == 8


def test_the_same_team_added_twice_by_hand_is_asked_about_on_the_page_only(api, signed_in, event):
    typed = {"player_1": "player 3b", "player_2": "Player 3a"}
    assert "already on the list, with number 3" in signed_in.post(url("add-entry", event), typed).text
    assert event.entries.count() == 8
    signed_in.post(url("add-entry", event), typed | {"namesakes": "on"})
    assert api.post(f"{BASE}entries/", {"players": list(typed.values())}).json()["number"] == 10


def test_a_deleted_entrys_number_is_only_given_out_again_by_hand(event):
    for number in (8, 7):
        delete_entry(event.entries.get(number=number), BY)
    assert add_entry(event, BY, NewEntry(["Els", "Wim"])).number == 9
    assert add_entry(event, BY, NewEntry(["Fem", "Gijs"], number=8)).number == 8
    delete_entry(add_entry(event, BY, NewEntry(["Han", "Ida"], number=999_999)), BY)
    assert add_entry(event, BY, NewEntry(["Han", "Ida"])).number == 10
