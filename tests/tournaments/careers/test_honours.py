import pytest
from django.test import Client

from referee.demo import load_demo
from tests.helpers import BY, make_organiser
from tests.tournaments.ratings.evenings import NAMES, entered, evening, imported, play, player, rated
from tournaments.domain.careers.roll import update_roll
from tournaments.domain.championships.championships import create_championship, update_championship
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.hall.prize_giving import hold_standings
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.pages import give_link, make_public
from tournaments.domain.standings.adjustments import adjust
from tournaments.models import Rating

ANS, BERT, COR, DINI = NAMES


def records(roll):
    return {each["key"]: (each["figure"], each["holders"]) for each in roll["records"]}


def winners(roll):
    return [[entry["players"] for entry in each["winners"]] for each in roll["events"]]


def test_winners_and_records_of_played_and_imported_events(organiser, api, signed_in):
    events = [imported(organiser, {ANS: 20, COR: 300}), evening(organiser, (8, 3), (8, 1))]
    events.append(evening(organiser, (8, 3), names=[ANS, DINI, BERT, COR]))
    evening(organiser, (0, 8), simulated=True)
    season = create_championship(organiser.organisation, events, name="Winter")
    rated()
    roll = api.get("/api/v1/honours/").json()
    assert winners(roll) == [[[ANS, DINI]], [[ANS, BERT]], [[COR]]]
    assert records(roll) == {
        "events_won": (2, [ANS]),
        "events_played": (3, [ANS, COR]),
        "points": (300, [COR]),
        "games_won": (3, [ANS]),
        "longest_run": (3, [ANS]),
    }
    assert [each["events"] for each in roll["records"] if each["events"]] == [["Long ago"]]
    assert "In the lead so far" in signed_in.get("/players/honours/").text

    signed_in.post(f"/championships/{season.pk}/over/", {"over": "yes"})
    roll = api.get("/api/v1/honours/").json()
    assert roll["seasons"] == [{"championship": "winter", "name": "Winter", "winners": [COR], "is_decided": True}]
    assert records(roll)["seasons_won"] == (1, [COR])
    assert winners(api.get("/api/v1/honours/?example=true").json()) == [[[COR, DINI]]]


@pytest.mark.parametrize("why", ["Withdrawn", "Disqualified"])
def test_the_winner_is_the_one_who_got_the_prize_and_the_own_pages_agree(organiser, api, client, why):
    event = entered(organiser)
    play(event, (8, 3))
    if why == "Withdrawn":
        set_withdrawn(event.entries.get(number=1), BY, True)
    else:
        adjust(event.entries.get(number=1), BY, 1, "Signals", disqualifies=True)
    finish_event(event, BY)
    assert winners(api.get("/api/v1/honours/").json()) == [[[COR, DINI]]]
    assert why in client.get(f"/me/{give_link(player(organiser, ANS)).secret}/").text
    [won] = api.get(f"/api/v1/players/{player(organiser, COR).pk}/career/").json()["events"]
    assert (won["place"], won["remark"]) == ((2, "Place 1 for the prizes") if why == "Withdrawn" else (1, ""))


def test_level_winners_share_the_event_and_the_season(organiser, api):
    event = imported(organiser, {ANS: 30, BERT: 10, COR: 30})
    create_championship(organiser.organisation, [event], name="Winter", is_over=True)
    roll = api.get("/api/v1/honours/").json()
    assert (winners(roll), roll["seasons"][0]["winners"]) == ([[[ANS], [COR]]], [ANS, COR])
    assert records(roll)["events_won"] == records(roll)["seasons_won"] == (1, [ANS, COR])


def test_a_season_is_ended_on_its_own_page_once_its_events_are_finished(organiser, signed_in):
    last = entered(organiser, name="Last evening")
    season = create_championship(organiser.organisation, [evening(organiser, (8, 3)), last], name="Winter")
    page = f"/championships/{season.pk}/"
    assert "Mark as over" not in signed_in.get(page).text
    assert "not held: Last evening." in signed_in.post(f"{page}over/", {"over": "yes"}, follow=True).text
    signed_in.post(f"{page}over/", {"over": "no"})

    play(last, (8, 3))
    finish_event(last, BY, anyway=True)
    assert all("Mark as over" in signed_in.get(each).text for each in (page, f"{page}share/?final=true"))
    assert "final=true" not in signed_in.get(page).text + signed_in.get("/c/winter/").text
    assert "The winners are on the roll" in signed_in.post(f"{page}over/", {"over": "yes"}, follow=True).text
    assert all("final=true" in signed_in.get(each).text for each in (page, "/c/winter/"))


def test_the_roll_is_public_only_while_the_organiser_says_so(organiser, api, signed_in):
    assert api.patch("/api/v1/honours/", {"public": True}).status_code == 400
    signed_in.post("/players/honours/", {"name": "De Pion", "public": "on"})
    assert "/h/de-pion/" in Client().get("/").text
    assert update_roll(make_organiser("Bram").organisation, name="De Pion").slug == "de-pion-2"
    addresses = ("/h/de-pion/", "/api/v1/honours/de-pion/")
    assert [Client().get(each).status_code for each in addresses] == [200, 200]
    assert api.patch("/api/v1/honours/", {"public": False, "name": "Other"}).json()["slug"] == "de-pion"
    assert [Client().get(each).status_code for each in addresses] == [404, 404]


def test_the_public_learns_no_rating_rank_or_record_of_those_who_did_not_agree(organiser, client):
    event = evening(organiser, (8, 3), (8, 1), (2, 8))
    update_championship(create_championship(organiser.organisation, [event], name="Ours"), public=False)
    update_roll(organiser.organisation, name="Club", public=True)
    rated()
    Rating.objects.update(games=30)
    roll = client.get("/api/v1/honours/club/").json()
    assert (winners(roll), roll["seasons"], roll["records"], roll["players"]) == ([[[ANS, BERT]]], [], [], [])

    make_public(give_link(player(organiser, DINI)))
    roll = client.get("/api/v1/honours/club/").json()
    assert [(each["name"], each["rank"]) for each in roll["players"]] == [(DINI, 1)]
    assert records(roll)["games_won"] == (1, [DINI])
    assert client.get(f"/api/v1/public-players/{roll['players'][0]['public_key']}/").json()["rating"]["rank"] is None
    page = client.get("/h/club/").text
    assert (DINI in page, COR in page, str(round(rated()[ANS].value)) in page) == (True, False, False)


def test_held_and_erased_winners_are_not_named(organiser, client):
    first, second = evening(organiser, (8, 3)), evening(organiser, (0, 8), names=[ANS, BERT, "Els Ros", "Fons Tol"])
    create_championship(organiser.organisation, [first, second], name="Winter", is_over=True)
    update_roll(organiser.organisation, name="Club", public=True)
    assert "Els Ros" in client.get("/h/club/").text
    hold_standings(second, BY)
    assert "Els Ros" not in client.get("/h/club/").text
    assert not any(each["is_decided"] for each in client.get("/api/v1/honours/club/").json()["seasons"])
    erase_player(player(organiser, ANS), BY)
    assert ANS not in client.get("/h/club/").text


def test_the_example_has_ranks_public_players_and_a_seasons_winner(organiser, api):
    load_demo(organiser.organisation, BY)
    assert rated() == {}
    listed, roll = api.get("/api/v1/ratings/").json(), api.get("/api/v1/honours/").json()
    assert (listed["simulated"], listed["current"], listed["ratings"][0]["rank"]) == (True, True, 1)
    assert (len(roll["records"]), bool(roll["players"]), roll["public"]) == (6, True, False)
