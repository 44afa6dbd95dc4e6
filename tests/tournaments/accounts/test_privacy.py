"""Organisers on one server see nothing of each other's players or championships."""

import pytest
from django.urls import reverse

from tests.helpers import make_organiser
from tests.tournaments.club import Club
from tournaments.models import Championship, Player, Role
from tournaments.urls import championships, players, sharing
from tournaments.web.sharing import SHARED_KINDS


@pytest.fixture
def theirs(database):
    club = Club(make_organiser("Berend"))
    club.season(club.evening({"Quirijn+Bo": 30, "Cas+Dirk": 20}, "Their evening"), name="Their season", public=False)
    club.event("Their final")
    club["Quirijn#2"]
    return club


def test_their_players_and_championships_are_not_found(theirs, signed_in, api, client):
    player, season = theirs["Quirijn"], Championship.objects.get()
    pages = [*championships.urlpatterns, *players.urlpatterns, *sharing.urlpatterns]
    addresses = {
        reverse(route.name, args=[player.pk if "player" in route.name else season.pk, kind][: len(converters)])
        for route in pages
        if "pk" in (converters := route.pattern.converters)
        for kind in ("xlsx", "csv", *SHARED_KINDS)
    }
    for address in addresses:
        assert signed_in.post(address).status_code == 404, address
        assert signed_in.get(address).status_code in (404, 405), address
        assert client.get(address).status_code == 302, address
    for method, address in [
        *((method, f"players/{player.pk}/") for method in ("get", "patch", "delete")),
        *(("post", f"players/{player.pk}/{action}/") for action in ("merge", "different", "erase")),
        *((method, "championships/their-season/") for method in ("get", "patch", "delete")),
        ("get", "championships/their-season/standings/"),
        *((method, "championships/their-season/qualifiers/") for method in ("get", "post")),
        *((method, "events/their-evening/qualifiers/") for method in ("get", "post")),
    ]:
        assert getattr(api, method)(f"/api/v1/{address}").status_code == 404, address


def test_lists_and_suggestions_keep_to_the_own_organisation(theirs, club, signed_in, api):
    mine = club["Q. Mine"]
    club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.event("My final")
    for address in (
        *("/players/", "/players/?q=qui", "/players/duplicates/", "/players/namesakes/"),
        *(f"/players/{mine.pk}/merge/?q=qui", "/championships/", "/championships/new/"),
        *("/manage/evening-1/qualifiers/", "/api/v1/players/", "/api/v1/players/duplicates/", "/api/v1/championships/"),
    ):
        answer = (api if "api" in address else signed_in).get(address)
        assert answer.status_code == 200
        assert "Quirijn" not in answer.text and "Their" not in answer.text, address
    assert api.post("/api/v1/players/merge-namesakes/").json() == {"merged": 0}


def test_their_things_cannot_be_named_in_a_request(theirs, club, signed_in, api):
    mine, other = club["Quirijn"], theirs["Quirijn"]
    club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    assert signed_in.post(f"/players/{mine.pk}/merge/?other={other.pk}").status_code == 404
    assert signed_in.post(f"/players/{mine.pk}/different/", {"other": other.pk}).status_code == 404
    assert api.post(f"/api/v1/players/{mine.pk}/merge/", {"other": other.pk}).status_code == 404
    assert api.post("/api/v1/championships/", {"name": "Mine", "events": ["their-evening"]}).status_code == 400
    assert api.post("/api/v1/events/evening-1/qualifiers/", {"places": 1, "final": "their-final"}).status_code == 400
    assert Player.objects.filter(name="Quirijn").count() == 3


def test_an_invited_organiser_does_not_see_the_organisations_other_events(theirs, client):
    invited = theirs.organisation.events.get(slug="their-evening").staff.create(name="Guest", role=Role.ORGANISER)
    session = client.session
    session["staff"] = [invited.secret]
    session.save()
    assert client.get("/manage/their-evening/qualifiers/").status_code == 403
