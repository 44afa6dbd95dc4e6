"""Setting up mail in the pages, against a small server that the test starts on this computer."""

import socket

import pytest

from tests.tournaments.registration.test_smtp import smtp  # noqa: F401
from tournaments.domain.registration import smtp as sending
from tournaments.models import MailServer

API = "/api/v1/installation/mail/"
SECRET = "mailbox-géheim"


@pytest.fixture
def values(smtp, settings):
    settings.MAIL_IS_SET_UP, settings.EMAIL_HOST = False, ""
    host, port = smtp.server_address
    return {
        "host": host,
        "port": port,
        "security": "none",
        "user": "anna",
        "password": SECRET,
        "sender": "club@example.org",
    }


def trial(api):
    return api.post(f"{API}test/", {"address": "anna@example.org"})


def test_a_test_message_that_fails_keeps_the_typed_address(smtp, values, signed_in):
    signed_in.post("/installation/mail/", values)
    smtp.replies["AUTH"] = "535 Wrong password"
    page = signed_in.post("/installation/mail/test/", {"address": "other@example.org"}).text
    assert ("did not accept the user name" in page, 'value="other@example.org"' in page) == (True, True)


def test_mail_goes_through_what_was_set_up_and_the_password_is_never_shown(smtp, values, signed_in, api, event):
    assert trial(api).json()["code"] == "no-mail"
    saved = signed_in.post("/installation/mail/", values, follow=True)
    tried = signed_in.post("/installation/mail/test/", {"address": "anna@example.org"}, follow=True)
    assert "took the message for anna@example.org" in tried.text
    event.entries.filter(number=1).update(email="team@example.org")
    signed_in.post(f"/manage/{event.slug}/entries/1/card/mail/")

    assert smtp.envelope == ["<club@example.org>", "<anna@example.org>", "<club@example.org>", "<team@example.org>"]
    assert (smtp.passwords, "From: club@example.org" in smtp.messages[1]) == ([SECRET, SECRET], True)
    mistyped = signed_in.post("/installation/mail/", values | {"host": "smtp.example.org:587"})
    assert "without a port" in mistyped.text
    assert not any("mailbox-" in each.text for each in (saved, tried, mistyped, api.get(API)))


def test_a_stored_password_goes_to_no_other_server(values, api):
    api.put(API, values)
    assert api.put(API, values | {"password": "", "sender": "new@example.org"}).status_code == 200
    for change in ({"host": "other.example.org"}, {"port": 25}, {"user": "bram"}, {"security": "tls"}):
        assert "Type the password" in api.put(API, values | {"password": ""} | change).json()["detail"]
    assert list(MailServer.objects.values_list("sender", "password")) == [("new@example.org", SECRET)]
    assert (api.delete(API).status_code, api.get(API).json()["server"]) == (204, None)


@pytest.mark.parametrize(
    ("replies", "change", "code", "details"),
    [
        ({"AUTH": f"535 5.7.8 Not {SECRET}"}, {}, "password", "535 5.7.8 Not …"),
        ({"EHLO": "250 Hello"}, {"password": "plain"}, "security", "AUTH"),
        ({}, {"security": "starttls"}, "security", "STARTTLS"),
        ({}, {"security": "tls"}, "security", "SSL"),
        ({"MAIL": "530 5.7.0 Authentication required"}, {}, "sign-in", "530 5.7.0"),
        ({"MAIL": "553 Not 100% yours"}, {}, "sender", "553 Not 100% yours"),
        ({"RCPT": "550 5.1.1 User unknown"}, {}, "address", "User unknown"),
        ({"RCPT": "554 Relay access denied"}, {}, "refused", "Relay access denied"),
        ({"DATA": "554 Spam"}, {}, "refused", "554 Spam"),
        ({"DATA": ""}, {}, "unconfirmed", ""),
        ({"EHLO": ""}, {}, "no-greeting", "timed out"),
    ],
)
def test_the_test_message_tells_what_the_server_held_against_it(
    smtp, values, api, settings, replies, change, code, details
):
    if "" in replies.values():
        settings.EMAIL_TIMEOUT = 0.5
    smtp.replies |= replies
    api.put(API, values | change)
    refusal = trial(api).json()
    assert (refusal["code"], details in refusal["detail"]) == (code, True), refusal


@pytest.mark.parametrize(
    ("error", "code"),
    [(socket.gaierror(), "host"), (ConnectionRefusedError(), "port"), (TimeoutError(), "unreachable")],
)
def test_the_test_message_tells_why_no_server_was_reached(values, api, monkeypatch, error, code):
    def fail(*_address, **_options):
        raise error

    monkeypatch.setattr(sending, "_Session", fail)
    api.put(API, values)
    assert trial(api).json()["code"] == code


def test_the_environment_wins_and_the_page_says_so(smtp, values, api, signed_in, settings):
    api.put(API, values)
    settings.MAIL_IS_SET_UP, settings.EMAIL_HOST, settings.DEFAULT_FROM_EMAIL = True, values["host"], "env@example.org"
    assert (trial(api).status_code, smtp.envelope[0], smtp.passwords) == (204, "<env@example.org>", [])
    assert api.put(API, values).json()["code"] == api.delete(API).json()["code"] == "environment"
    page = signed_in.get("/installation/mail/").text
    assert ("set in the environment" in page, 'type="password"' in page) == (True, False)
