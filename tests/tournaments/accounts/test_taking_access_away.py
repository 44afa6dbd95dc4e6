import pytest
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from tests.helpers import BY, PASSWORD, make_organiser, slip, start_round
from tournaments.domain.accounts import accounts
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.hall.check_in import replace_link
from tournaments.domain.results.phone_reports import confirm_report, submit_report

NEW = {"new_password1": "eight pawns home", "new_password2": "eight pawns home"}


def works(token):
    return APIClient(headers={"Authorization": f"Token {token}"}).get("/api/v1/players/").status_code == 200


@pytest.fixture
def fellow(organiser):
    return accounts.accept_invitation(accounts.invite(organiser.organisation), "Bram", "bram@example.org", PASSWORD)


@pytest.mark.parametrize("way", ["page", "api"])
def test_a_removed_organiser_has_no_way_back_in(organiser, fellow, signed_in, api, way):
    browser = Client()
    browser.force_login(fellow)
    token, reset = accounts.api_token(fellow), accounts.reset_secret(fellow)
    invitation = accounts.invite(organiser.organisation)
    assert works(token)
    if way == "page":
        signed_in.post(reverse("remove-organiser", args=[fellow.pk]))
    else:
        assert api.delete(f"/api/v1/organisers/{fellow.pk}/").status_code == 204
    assert browser.get(reverse("account")).url.startswith("/login/")
    assert not (works(token) or Client().login(username="Bram", password=PASSWORD))
    assert (accounts.account_to_reset(reset), accounts.find_invitation(invitation.secret)) == (None, None)
    assert api.get("/api/v1/organisers/").json() == [{"id": organiser.pk, "name": "Anna"}]


def test_an_organisation_never_loses_its_last_organiser(organiser, fellow, api):
    assert api.delete(f"/api/v1/organisers/{organiser.pk}/").status_code == 400
    accounts.remove_organiser(fellow, organiser)
    with pytest.raises(Conflict):
        accounts.remove_organiser(organiser, fellow)


def test_only_their_own_organisation_can_invite_a_removed_organiser_again(organiser, fellow):
    accounts.remove_organiser(fellow, organiser)
    with pytest.raises(BadInput, match="already an account"):
        accounts.accept_invitation(accounts.invite(make_organiser("Cis").organisation), "Bram", "", PASSWORD)
    assert accounts.accept_invitation(accounts.invite(organiser.organisation), "Bram", "", PASSWORD) == fellow
    assert Client().login(username="Bram", password=PASSWORD)


@pytest.mark.parametrize("way", ["reset", "change"])
def test_a_new_password_ends_the_api_token(organiser, signed_in, way):
    token = accounts.api_token(organiser)
    if way == "reset":
        signed_in.post(reverse("new-password", args=[accounts.reset_secret(organiser)]), NEW)
    else:
        signed_in.post(reverse("change-password"), NEW | {"old_password": PASSWORD})
    assert (works(token), works(signed_in.get(reverse("account")).context["token"])) == (False, True)


def test_replacing_a_leaked_link_closes_its_open_report(event):
    table = start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]).tables.first()
    leaked, other = event.entries.all()[:2]
    forged = submit_report(table, "1", slip(table, 8, 0), leaked)
    replace_link(leaked, BY)
    with pytest.raises(Conflict, match="replaced"):
        confirm_report(forged, "2", other)

    submit_report(table, "1", slip(table, 8, 1), leaked)
    honest = submit_report(table, "2", slip(table, 3, 8), other)
    replace_link(leaked, BY)
    assert confirm_report(honest, "1", leaked).state == "counted"
