import datetime

import pytest
from django.core import mail
from django.db.models import F
from django.test import Client
from django.urls import reverse

from keezen_site.models import Failure
from tests.helpers import PASSWORD, make_organiser
from tournaments.domain.accounts.accounts import api_token
from tournaments.models import Account

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.keezen_site.web.urls")]


def guess(times, path="/by-code/WRONG{}/", **sender):
    """As a script does: without keeping cookies."""
    client = Client(**sender)
    statuses = []
    for number in range(times):
        client.cookies.clear()
        statuses.append(client.get(path.format(number)).status_code)
    return statuses


def sign_in(client, password, name="Anna"):
    return client.post(reverse("login"), {"username": name, "password": password}).status_code


def let_minutes_pass(minutes):
    Failure.objects.update(expires_at=F("expires_at") - datetime.timedelta(minutes=minutes))


def test_one_phones_typos_stop_only_that_phone():
    clumsy = Client()
    clumsy.get("/by-code/RIGHT/")
    statuses = [clumsy.get(f"/by-code/WRONG{number}/").status_code for number in range(200)]
    assert statuses == [404] * 15 + [429] * 185
    assert Client().get("/by-code/RIGHT/").status_code == 200


def test_polling_a_replaced_link_counts_once():
    assert set(guess(130, "/by-code/REPLACED/")) == {404}


def test_right_codes_are_not_counted_and_cost_no_query_once_opened(client, django_assert_num_queries):
    assert set(guess(130, "/by-code/RIGHT{}/")) == {200}
    client.get("/by-code/RIGHT/")
    with django_assert_num_queries(0):
        assert client.get("/by-code/RIGHT/").status_code == 200


def test_a_guessing_script_learns_nothing_while_the_hall_carries_on():
    phone, desk = Client(), Client()
    phone.get("/by-code/RIGHT/")
    desk.force_login(make_organiser())

    assert guess(121) == [404] * 120 + [429]

    refusal = Client().get("/by-code/RIGHT/")
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 60
    assert phone.get("/by-code/RIGHT/").status_code == 200
    assert phone.get("/by-code/RIGHT-of-another-team/").status_code == 429
    assert desk.get("/by-code/RIGHT-slip/").status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.7").get("/by-code/RIGHT/").status_code == 200
    let_minutes_pass(1)
    assert Client().get("/by-code/RIGHT/").status_code == 200


def test_asking_for_options_proves_no_code(client):
    client.options("/api/v1/teams/WRONG/")
    guess(120)
    assert client.get("/api/v1/teams/WRONG/").status_code == 429


def test_a_long_secret_that_is_right_always_works():
    assert guess(31, "/by-secret/WRONG{}/") == [404] * 30 + [429]
    assert Client().get("/by-secret/RIGHT/").status_code == 200


def test_wrong_tokens_are_throttled_and_the_right_one_is_not(client):
    def call(token):
        return client.post("/api/v1/echo/", {"text": "x"}, "application/json", headers={"Authorization": token})

    assert [call(f"Token wrong{number}").status_code for number in range(31)] == [401] * 30 + [429]
    assert "too many attempts" in call("Token wrong").json()["detail"]
    assert call(f"Token {api_token(make_organiser())}").status_code == 200


def test_guessing_a_password_stops_but_not_for_the_organisers_own_browser_or_a_neighbour():
    make_organiser("Anna")
    make_organiser("Bert")
    own = Client()
    assert sign_in(own, PASSWORD) == 302
    own.post(reverse("logout"))

    assert [sign_in(Client(), "wrong", name) for name in ["Anna", "ANNA"] * 5] == [200] * 10

    assert sign_in(Client(), PASSWORD) == 429
    assert sign_in(own, PASSWORD) == 302
    assert sign_in(Client(), PASSWORD, "Bert") == 302
    let_minutes_pass(5)
    assert sign_in(Client(), PASSWORD) == 302


def test_one_address_cannot_try_a_password_on_every_name(client):
    assert [sign_in(client, "wrong", f"name {number}") for number in range(51)] == [200] * 50 + [429]


def test_a_mailbox_cannot_be_flooded(client, settings):
    settings.MAIL_IS_SET_UP = True
    make_organiser()
    Account.objects.update(email="anna@example.org")
    for _ in range(8):
        client.post(reverse("forgotten-password"), {"email": "anna@example.org"})
    assert len(mail.outbox) == 5


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        (0, "192.0.2.1", "192.0.2.2", 429),
        (1, "192.0.2.1", "192.0.2.2", 404),
        (1, "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", 429),
        (1, "2001:db8::1", "2001:db8::2", 429),
        (2, "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", 404),
    ],
)
def test_only_the_address_that_a_proxy_saw_tells_visitors_apart(settings, proxies, first, second, status):
    settings.PROXIES = proxies
    guess(30, "/by-secret/WRONG{}/", HTTP_X_FORWARDED_FOR=first)
    assert guess(1, "/by-secret/OTHER/", HTTP_X_FORWARDED_FOR=second) == [status]


def test_old_failures_are_forgotten():
    guess(3, "/by-secret/WRONG{}/")
    let_minutes_pass(1)
    guess(1, "/by-secret/WRONG{}/")
    assert Failure.objects.count() == 1
