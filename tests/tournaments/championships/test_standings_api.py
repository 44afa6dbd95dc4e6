"""A season's standings in the API are built once, and again when anything in them changes."""

import pytest
from rest_framework.renderers import JSONRenderer

from tests.helpers import BY
from tests.tournaments.club import hold
from tournaments.api.championships import SeasonStandingsSerializer
from tournaments.domain.championships.championships import update_championship
from tournaments.domain.championships.read import SeasonStandings, season_standings
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.players import rename_player
from tournaments.tasks import catch_up_championships

ADDRESS = "/api/v1/championships/winter/standings/"


@pytest.fixture
def season(club):
    evenings = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Cas": 10, "Bo+Zoë": 45})
    return club.season(*evenings, count_best=1)


def totals(client):
    return {row["name"]: row["total"] for row in client.get(ADDRESS).json()["rows"]}


def test_the_answer_is_what_its_schema_describes(client, season):
    standings = season_standings(season, public=True)
    described = {"name": "Winter", "current": True, "events": standings.events, "rows": standings.lines()}
    assert client.get(ADDRESS).content == JSONRenderer().render(SeasonStandingsSerializer(described).data)


def test_a_second_reader_gets_it_from_memory(client, season, monkeypatch):
    first = client.get(ADDRESS)
    monkeypatch.delattr(SeasonStandings, "lines")
    again = client.get(ADDRESS)
    assert (again.content, again["Content-Type"]) == (first.content, "application/json")
    assert client.get(ADDRESS, headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_every_change_shows_at_once(client, club, season):
    assert totals(client) == {"Bo": 45, "Zoë": 45, "Ada": 30, "Cas": 20, "Dirk": 20}
    rename_player(club["Ada"], BY, "Aada")
    assert totals(client)["Aada"] == 30
    erase_player(club["Cas"], BY)
    assert "Cas" not in totals(client)
    merge_players(club["Zoë"], club["Dirk"], BY)
    assert "Dirk" not in totals(client)
    update_championship(season, count_best=2)
    assert totals(client)["Bo"] == 75
    update_event(season.events.earliest("date"), BY, name="Opening")
    assert client.get(ADDRESS).json()["events"][0]["name"] == "Opening"
    update_championship(season, public=False)
    assert client.get(ADDRESS).status_code == 404


def test_the_organisers_answer_never_reaches_the_public(client, api, season):
    assert totals(client)["Bo"] == 45
    hold(season.events.latest("date"))
    catch_up_championships()
    assert (totals(api)["Bo"], totals(client)["Bo"], totals(api)["Bo"]) == (45, 30, 45)
    assert "private" in api.get(ADDRESS)["Cache-Control"]
