"""Those who sign up alone for an event of pairs. All names are made up."""

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from tests.helpers import BY
from tests.tournaments.people import sign_up, states, teams
from tournaments.domain.errors import Conflict
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.sign_ups import MOST_MAILS_TO_A_SINGLE, bring_partner, pair_singles


def page_of(single):
    return reverse("sign-up", args=[single.secret])


def test_two_singles_who_name_each_other_become_a_team(open_event, client, signed_in, mail_server):
    jan, els = sign_up(open_event, "Jan Smit"), sign_up(open_event, "Els Bos")
    assert "Els Bos has signed up alone too" in client.post(page_of(jan), {"partner": "els bos"}, follow=True).text
    assert states(jan, els) == ["single", "single"]
    assert mail_server[-1].to == ["els@example.org"]
    assert "Jan Smit would like to play with you" in mail_server[-1].body
    assert "Jan Smit would like to play with you" in client.get(page_of(els)).text
    assert "Has asked Els Bos" in signed_in.get(reverse("registration", args=[open_event.slug])).text
    client.post(page_of(els), {"partner": "Jan Smit"})
    assert states(jan, els) == ["entered", "entered"]
    assert open_event.entries.get().name == "Jan Smit & Els Bos"


def test_the_api_shows_who_asked_whom_until_one_cancels(open_event):
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    public = APIClient()
    assert public.post(f"/api/v1/sign-ups/{jan.secret}/partner/", {"name": "Els"}).json()["asked"] == "Els"
    assert public.get(f"/api/v1/sign-ups/{els.secret}/").json()["asked_by"] == ["Jan"]
    cancel_sign_up(els, BY)
    assert public.get(f"/api/v1/sign-ups/{jan.secret}/").json()["asked"] is None


def test_asking_again_and_again_does_not_flood_a_mailbox(open_event, mail_server):
    jan, *_others = (sign_up(open_event, name) for name in ("Jan", "Els", "Ria"))
    for name in ["Els", "Ria"] * (MOST_MAILS_TO_A_SINGLE + 2):
        bring_partner(jan, name)
    assert sum(mail.to == ["els@example.org"] for mail in mail_server) == MOST_MAILS_TO_A_SINGLE


def test_a_team_that_names_a_single_is_told_how_to_go_on(open_event):
    sign_up(open_event, "Jan")
    with pytest.raises(Conflict, match="can name their partner on the page of their sign-up"):
        sign_up(open_event, "Els", "Jan")


@pytest.mark.parametrize("teams_before", [0, 2])
def test_mail_names_the_partner_with_a_place_or_without(open_event, mail_server, teams_before):
    teams(open_event, teams_before)
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    pair_singles(els, jan, BY)
    bodies = {mail.to[0]: mail.body for mail in mail_server}
    assert "Your partner is Els." in bodies["jan@example.org"]
    assert "Your partner is Jan." in bodies["els@example.org"]


def test_a_single_is_told_why_the_place_was_lost(open_event, client, mail_server):
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    pair_singles(jan, els, BY)
    cancel_sign_up(jan, BY)
    bodies = {mail.to[0]: mail.body for mail in mail_server}
    assert "Your partner's sign-up has been cancelled" in bodies["els@example.org"]
    assert "The organiser has taken" not in bodies["jan@example.org"]
    assert "no longer a team" in client.get(page_of(els)).text


@pytest.mark.parametrize("typed", [("De Azen", ""), ("", "De Azen"), ("De Azen", "de azen"), ("De Azen", "De Heren")])
def test_a_team_name_that_a_single_typed_is_kept(open_event, typed):
    jan, els = sign_up(open_event, "Jan", team_name=typed[0]), sign_up(open_event, "Els", team_name=typed[1])
    assert (str(jan), str(els)) == ("Jan", "Els")
    pair_singles(jan, els, BY)
    assert open_event.entries.get().name == "De Azen"
    cancel_sign_up(jan, BY)
    bring_partner(els, "Piet")
    assert open_event.entries.get().name == "De Azen"


def test_saying_yes_to_somebody_who_has_cancelled_makes_no_team(open_event, client):
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    bring_partner(jan, "Els")
    cancel_sign_up(jan, BY)
    assert "Jan is no longer asking you" in client.post(page_of(els), {"partner": "Jan", "answer": ""}).text
    assert states(els) == ["single"]
