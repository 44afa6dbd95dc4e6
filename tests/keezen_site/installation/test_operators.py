"""Who runs the installation, and that nobody else gets there."""

import pytest
from django.core.management import CommandError, call_command

from tests.helpers import make_organiser
from tests.routes import World, all_routes
from tests.test_every_route import ask, client_for
from tournaments.domain.accounts import accounts
from tournaments.domain.accounts.operators import appoint, operators

API = "/api/v1/installation/operators/"


def names():
    return [each.username for each in operators()]


def join(invitation, name):
    return accounts.accept_invitation(invitation, name, "", "four pawns home")


def test_the_first_account_is_the_operator_and_nobody_who_is_invited(database):
    anna = join(accounts.first_invitation(), "Anna")
    join(accounts.invite(anna.organisation), "Bram")
    join(accounts.invite(None), "Cis")
    accounts.ensure_account("Daan")
    assert names() == ["Anna"]


def test_a_first_account_that_a_command_made_is_the_operator(database):
    accounts.ensure_account("Anna")
    accounts.ensure_account("Bram")
    assert names() == ["Anna"]


def test_a_fellow_organiser_sees_and_opens_nothing_of_it(organiser):
    world, clients = World(organiser), client_for(join(accounts.invite(organiser.organisation), "Bram"))
    routes = [route for route in all_routes() if "installation/" in route.pattern]
    answers = {
        ask(clients, each, method, world.path(each))[0].status_code for each in routes for method in each.methods
    }
    assert (len(routes) > 20, answers) == (True, {403, 404})
    for page in ("/", "/account/", "/manage/test-cup/", "/manage/test-cup/registration/"):
        assert "/installation/" not in clients[0].get(page).text
        assert "/installation/" in client_for(organiser)[0].get(page).text


def test_a_fellow_cannot_remove_the_operator_and_take_the_name(organiser):
    bram = join(accounts.invite(organiser.organisation), "Bram")
    refusal = client_for(bram)[1].delete(f"/api/v1/organisers/{organiser.pk}/")
    assert (refusal.status_code, refusal.json()["code"], names()) == (409, "operator", ["Anna"])

    appoint(bram)
    accounts.remove_organiser(organiser, bram)
    assert not join(accounts.invite(bram.organisation), "Anna").is_operator
    assert names() == ["Bram"]


def test_the_role_is_handed_over_but_never_left_to_nobody(organiser, api, signed_in):
    assert api.delete(f"{API}{organiser.pk}/").json()["code"] == "last-operator"
    accounts.ensure_account("Robot")
    assert api.post(API, {"name": "robot"}).status_code == 201
    assert api.delete(f"{API}{organiser.pk}/").json()["code"] == "last-operator"
    assert api.post(API, {"name": "Nobody"}).status_code == 400

    signed_in.post("/installation/operators/", {"account": make_organiser("Bram").pk})
    assert signed_in.post(f"/installation/operators/{organiser.pk}/dismiss/").url == "/"
    assert (names(), api.get(API).status_code) == (["Bram", "Robot"], 403)


def test_the_command_appoints_lists_and_removes(organiser, monkeypatch):
    monkeypatch.setattr("keezen_site.management.commands.operator.prepare_database", lambda: None)
    make_organiser("Bram")
    assert call_command("operator", "bram") == "Operators: Anna, Bram."
    assert call_command("operator", "Anna", "--remove") == call_command("operator") == "Operators: Bram."
    with pytest.raises(CommandError, match="Appoint another one first"):
        call_command("operator", "Bram", "--remove")
