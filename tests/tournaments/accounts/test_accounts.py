import datetime
import re

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.helpers import PASSWORD, make_organiser
from tournaments.domain.accounts import accounts
from tournaments.domain.errors import Conflict
from tournaments.models import Account, Organisation

NEW_PASSWORD = "a seven in two parts"


def join(invitation, name, password=PASSWORD, again=None, client=None):
    typed = {"username": name, "password1": password, "password2": again or password}
    return (client or Client()).post(reverse("join", args=[invitation.secret]), typed)


def signs_in(name, password):
    return Client().post(reverse("login"), {"username": name, "password": password}).status_code == 302


def choose_password(link):
    return Client().post(link, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})


def test_the_first_link_makes_one_account_and_signs_it_in(db, client):
    invitation = accounts.first_invitation()
    assert accounts.first_invitation() == invitation
    assert "no account yet" in client.get(reverse("login")).text

    assert join(invitation, "Anna de Vries", client=client).status_code == 302

    assert "Anna de Vries" in client.get(reverse("account")).text
    assert join(invitation, "Bert").status_code == 404
    assert accounts.first_invitation() is None
    assert signs_in(" anna  de vries", PASSWORD)


def test_the_first_link_ends_when_somebody_gets_a_password_in_another_way(db):
    invitation = accounts.first_invitation()
    make_organiser()
    assert join(invitation, "Bert").status_code == 404


def test_the_first_account_adopts_the_organisation_of_the_demo(db):
    demo = Organisation.objects.create(name="Demo")
    script = accounts.ensure_account("script")
    join(accounts.first_invitation(), "Anna")
    assert Account.objects.get(username="Anna").organisation == demo != script.organisation


def test_the_owner_can_take_over_an_account_that_has_only_a_token(db):
    token = accounts.api_token(accounts.ensure_account("Anna"))
    assert not signs_in("Anna", "")
    join(accounts.first_invitation(), "anna")
    assert signs_in("Anna", PASSWORD)
    assert accounts.api_token(Account.objects.get()) == token


def test_an_invitation_cannot_take_over_an_account_and_survives_the_attempt(db):
    accounts.ensure_account("Anna")
    invitation = accounts.invite(None)
    assert "already an account named" in join(invitation, "ANNA").text
    assert not signs_in("Anna", PASSWORD)
    assert join(invitation, "Bert").status_code == 302


@pytest.mark.parametrize(
    ("name", "password", "again", "reason"),
    [
        ("Anna", "short", None, "too short"),
        ("Anna", "password", None, "too common"),
        ("Anna", PASSWORD, NEW_PASSWORD, "not the same"),
        ("An\u202ena", PASSWORD, None, "visible characters"),
    ],
)
def test_a_bad_name_or_password_is_explained(db, name, password, again, reason):
    assert reason in join(accounts.first_invitation(), name, password, again).text
    assert not Account.objects.exists()


def test_two_people_who_opened_one_invitation_get_one_account(db):
    invitation = accounts.invite(None)
    accounts.accept_invitation(invitation, "Anna", "", PASSWORD)
    with pytest.raises(Conflict):
        accounts.accept_invitation(invitation, "Bert", "", PASSWORD)


def test_a_fellow_organiser_shares_the_organisation(organiser, signed_in):
    page = signed_in.post(reverse("invite-organiser"), follow=True)
    invitation = organiser.organisation.invitations.get()
    assert f"http://testserver/join/{invitation.secret}/" in page.text
    join(invitation, "Bert")
    assert Account.objects.get(username="Bert").organisation == organiser.organisation


def test_the_operator_invites_a_new_organisation(organiser):
    link = call_command("invite")
    Client().post(link, {"username": "Bert", "password1": PASSWORD, "password2": PASSWORD})
    assert Account.objects.get(username="Bert").organisation != organiser.organisation


def test_an_invitation_expires_and_only_its_own_organisation_withdraws_it(organiser, signed_in):
    own, old = accounts.invite(organiser.organisation), accounts.invite(organiser.organisation)
    foreign = accounts.invite(make_organiser("Bert").organisation)
    old.created_at = timezone.now() - datetime.timedelta(days=15)
    old.save()
    for invitation in (own, foreign):
        signed_in.post(reverse("withdraw-invitation", args=[invitation.pk]))

    assert [join(invitation, "Cor").status_code for invitation in (own, old, foreign)] == [404, 404, 302]


def test_replacing_the_token_ends_the_old_one(organiser, signed_in):
    old = accounts.api_token(organiser)
    assert old in signed_in.get(reverse("account")).text
    page = signed_in.post(reverse("replace-token"), follow=True)
    assert old not in page.text
    assert accounts.api_token(organiser) in page.text


def test_a_new_password_takes_the_old_one_and_signs_other_browsers_out(organiser, signed_in, client):
    client.force_login(organiser)
    typed = {"old_password": "wrong", "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert signed_in.post(reverse("change-password"), typed).status_code == 200
    assert signed_in.post(reverse("change-password"), typed | {"old_password": PASSWORD}).status_code == 302

    assert signed_in.get(reverse("account")).status_code == 200
    assert client.get(reverse("account")).status_code == 302
    assert signs_in("Anna", NEW_PASSWORD)


def test_changing_the_email_address_takes_the_password(organiser, signed_in):
    for password, stored in (("wrong", ""), (PASSWORD, "anna@example.org")):
        signed_in.post(reverse("change-email"), {"email": "anna@example.org", "password": password})
        organiser.refresh_from_db()
        assert organiser.email == stored


def test_a_mailed_link_resets_the_password_once_and_ignores_the_host_header(organiser, client, settings):
    settings.MAIL_IS_SET_UP = True
    Account.objects.update(email="anna@example.org")
    for address in ("nobody@example.org", "Anna@example.org"):
        answer = client.post(reverse("forgotten-password"), {"email": address}, headers={"Host": "other.example"})
        assert answer.status_code == 302

    (message,) = mail.outbox
    assert message.to == ["anna@example.org"]
    link = re.search(r"http://127\.0\.0\.1:80(/\S+)", message.body)[1]
    assert [choose_password(link).status_code for _ in range(2)] == [302, 404]
    assert signs_in("Anna", NEW_PASSWORD)


def test_without_mail_a_command_prints_the_link(organiser, client):
    page = client.get(reverse("forgotten-password")).text
    assert "double-click “Wachtwoord vergeten”" in page
    assert 'name="email"' not in page

    choose_password(call_command("reset_password"))

    assert signs_in("Anna", NEW_PASSWORD)
    make_organiser("Bert")
    with pytest.raises(CommandError, match="Anna, Bert"):
        call_command("reset_password", "Cor")


@pytest.mark.parametrize("secret", ["1", "-", "1-a-b", "9" * 30 + "-a-b", "x-y"])
def test_a_mangled_reset_link_is_not_found(organiser, client, secret):
    assert client.get(reverse("new-password", args=[secret])).status_code == 404
