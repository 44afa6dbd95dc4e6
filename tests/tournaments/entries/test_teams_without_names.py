"""Teams that are entered by name alone, whose players follow later."""

import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.evidence import Evidence
from referee.domain.logs.logs import upload_log
from tests.helpers import BY, make_event, play_round, standings, start_round
from tests.pdfs import text_of
from tests.referee.cases.tables import OPENING, fresh, penalise
from tests.routes import World, all_routes
from tests.test_every_route import ask, client_for
from tests.tournaments.api import BASE, upload
from tests.tournaments.pages import url
from tournaments.domain.championships.finals import best_of, send_qualifiers
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Member, Player

TEAMS = "Team\nDe Azen\nHet Duo\nVier Terug\nDe Schuivers\n"


@pytest.fixture
def event(organiser, api):
    event = make_event(organiser, entries=0)
    assert upload(api, TEAMS).json() == {"added": 4, "already_there": 0}
    return event


def test_they_are_drawn_ranked_and_listed(event, api, signed_in):
    play_round(event)
    download = signed_in.get(url("standings-export", event, "csv")).content.decode("utf-8-sig")
    rows = list(csv.DictReader(download.splitlines()))
    assert [(row["Player 2"], float(row["Points"])) for row in rows] == [("", row.points) for row in standings(event)]
    assert api.get(f"{BASE}entries/").json()[0]["players"] == []
    assert upload(api, TEAMS).json() == {"added": 0, "already_there": 4}
    assert not Player.objects.exists()


def test_names_follow_by_hand_through_the_api_or_in_a_list(event, api, signed_in):
    signed_in.post(url("entry", event, 1), {"name": "De Azen", "player_1": "Ans", "player_2": "Bep"})
    api.patch(f"{BASE}entries/2/", {"players": ["Cor", "Dik"]})
    file = SimpleUploadedFile("list.csv", b"Team;Spelers\nvier terug;Els & Fie")
    api.post(f"{BASE}import/", {"file": file, "update": True}, format="multipart")
    players = [entry["players"] for entry in api.get(f"{BASE}entries/").json()]
    assert players == [["Ans", "Bep"], ["Cor", "Dik"], ["Els", "Fie"], []]


def test_one_is_added_and_changed_by_hand(event, signed_in):
    signed_in.post(url("add-entry", event), {"name": "Laatkomers"})
    signed_in.post(url("entry", event, 5), {"name": "De Laatkomers", "paid": "on"})
    assert event.entries.values_list("name", "paid").last() == ("De Laatkomers", True)


@pytest.mark.parametrize("change", [{"name": ""}, {"players": ["Ans"]}, {"players": ["Ans", "ans"]}])
def test_a_team_keeps_a_name_or_two_players(event, api, change):
    assert api.patch(f"{BASE}entries/1/", change).status_code == 400
    assert api.post(f"{BASE}entries/", {"players": []} | change).status_code == 400


def test_erasing_reaches_names_that_followed_later(event, api):
    api.patch(f"{BASE}entries/1/", {"players": ["Ans Mol", "Bep Dam"]})
    erase_player(Player.objects.get(name="Ans Mol"), BY)
    assert "Ans Mol" not in str(list(event.audit.values()))


def test_a_penalty_goes_against_the_team(event):
    table = fresh(start_round(event).tables.first())
    upload_log(table, BY, OPENING)
    ruling = penalise(table, "A")
    assert (ruling.entry, ruling.player) == (table.sides[0].entries[0], None)
    assert [record.penalties for record in conduct_at(Evidence(fresh(table)))] == [1, 0, 1, 0]


def test_they_win_prizes_and_are_named_as_the_obstacle_to_a_final(event, organiser, signed_in):
    play_round(event)
    finish_event(event, BY, anyway=True)
    winner = event.entries.get(number=standings(event)[0].entry)
    for page in ("print-certificates-pdf", "print-standings-pdf", "prize-giving"):
        assert winner.name in text_of(signed_in.get(url(page, event)))
    with pytest.raises(BadInput, match="players' names"):
        send_qualifiers(make_event(organiser, 0, name="Final"), BY, best_of(event, 4))


def test_every_page_and_route_bears_them(organiser):
    world = World(organiser)
    clients = client_for(organiser)

    def walk():
        asked = [(route, "get") for route in all_routes() if "get" in route.methods and "players/" not in route.pattern]
        asked += [(route, "post") for route in all_routes() if "post" in route.methods and "record" in route.pattern]
        return {
            (route.pattern, method): ask(clients, route, method, world.path(route))[0].status_code
            for route, method in asked
        }

    with_players = walk()
    Member.objects.all().delete()
    assert walk() == with_players
