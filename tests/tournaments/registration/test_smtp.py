"""Mail over real SMTP, to a small server that the test starts on this computer."""

import base64
import socketserver
import ssl
import threading
from contextlib import suppress

import pytest
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone

from keezen_site.settings import EMAIL_BACKEND
from tests.certificates import self_signed
from tests.tournaments.people import sign_up, teams, volunteer
from tournaments.domain.registration.smtp import deliver
from tournaments.models import Mail
from tournaments.tasks import catch_up_mail


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        server = self.server
        self.say("220 Ready")
        for line in self.rfile:
            command = line[:4].decode(errors="replace").upper()
            if command == "AUTH":
                server.passwords.append(base64.b64decode(line.split()[-1]).decode().split("\0")[-1])
            if command in ("MAIL", "RCPT"):
                server.envelope.append(line.decode().partition(":")[2].strip())
            if command == "DATA":
                self.say("354 Go on")
                server.messages.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            if reply := server.replies.get(command, "250 OK"):
                self.say(reply)

    def say(self, reply):
        self.wfile.write(f"{reply}\r\n".encode())


@pytest.fixture
def smtp(settings):
    """`replies` has its answer to each command; an empty one is silence."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.daemon_threads = True
        server.messages, server.passwords, server.envelope = [], [], []
        server.replies = {"EHLO": "250-Hello\r\n250 AUTH PLAIN", "AUTH": "235 Welcome", "QUIT": "221 Bye"}
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_BACKEND, settings.EMAIL_USE_TLS, settings.MAIL_IS_SET_UP = EMAIL_BACKEND, False, True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def try_again():
    Mail.objects.update(due_at=timezone.now())
    catch_up_mail()


def outcome():
    return Mail.objects.values_list("state", "fault").last()


@pytest.mark.parametrize(
    "reply",
    [
        "554 Relay access denied",
        "554 5.7.1 <jan@example.org>: Relay access denied",
        "550 relay not permitted",
        "530 5.7.0 Authentication required",
        "550 5.1.0 <keezen@example.org>: Sender address rejected",
        "450 4.2.0 Greylisted",
    ],
)
def test_a_refusal_that_is_not_about_the_address_is_tried_again(open_event, signed_in, smtp, reply):
    smtp.replies["RCPT"] = reply
    sign_up(open_event, "Jan", "Els")
    assert outcome() == ("owed", "refused")
    assert "The address is not at fault" in signed_in.get(reverse("registration", args=[open_event.slug])).text
    del smtp.replies["RCPT"]
    try_again()
    assert (outcome(), len(smtp.messages)) == (("sent", ""), 1)


@pytest.mark.parametrize("reply", ["550 5.1.1 <blocker@example.org>: User unknown", "550 No such user here"])
def test_an_unknown_address_is_given_up_at_once(open_event, smtp, reply):
    smtp.replies["RCPT"] = reply
    sign_up(open_event, "Jan", "Els")
    assert outcome() == ("failed", "address")


def test_a_password_with_accents_is_sent_and_a_wrong_one_is_not_blamed_on_the_address(open_event, smtp, settings):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "keezen", "géén-€"
    smtp.replies["AUTH"] = "535 5.7.8 No"
    sign_up(open_event, "Jan", "Els")
    assert outcome() == ("owed", "settings")
    smtp.replies["AUTH"] = "235 Welcome"
    try_again()
    assert (outcome(), smtp.passwords) == (("sent", ""), ["géén-€", "géén-€"])


@pytest.mark.parametrize(
    "wrong", [{"EMAIL_HOST_USER": "keezen", "EMAIL_HOST_PASSWORD": "géén"}, {"DEFAULT_FROM_EMAIL": "a@b@c <"}]
)
def test_the_reset_form_gives_no_account_away_when_mail_fails(client, organiser, smtp, settings, wrong):
    for name, value in wrong.items():
        setattr(settings, name, value)
    smtp.replies["AUTH"] = "535 5.7.8 No"
    organiser.email = "anna@example.org"
    organiser.save()
    page = reverse("forgotten-password")
    answers = [client.post(page, {"email": address}) for address in ("anna@example.org", "nobody@example.org")]
    assert ([answer.status_code for answer in answers], smtp.messages) == ([302, 302], [])


def test_a_server_that_is_too_slow_to_confirm_gets_one_copy(open_event, signed_in, smtp, settings):
    settings.EMAIL_TIMEOUT = 2
    smtp.replies["DATA"] = ""
    sign_up(open_event, "Jan", "Els")
    try_again()
    signed_in.post(reverse("mail-cards", args=[open_event.slug]))
    assert (outcome(), len(smtp.messages)) == (("unsure", "unconfirmed"), 1)
    assert "never confirmed it" in signed_in.get(reverse("registration", args=[open_event.slug])).text


@pytest.mark.parametrize("teams_before", [0, 2])
def test_the_desk_corrects_a_failed_address_with_a_place_or_without(open_event, smtp, teams_before):
    teams(open_event, teams_before)
    smtp.replies["RCPT"] = "550 5.1.1 User unknown"
    sign_up(open_event, "Jan", "Els")
    del smtp.replies["RCPT"]
    desk, _api = volunteer(open_event, "desk")
    address = reverse("send-mail-again", args=[open_event.slug, Mail.objects.last().pk])
    assert address in desk.get(reverse("registration", args=[open_event.slug])).text
    for typed in ("no address", "right@example.org", "right@example.org"):
        desk.post(address, {"email": typed})
    assert ["To: right@example.org" in message for message in smtp.messages[teams_before:]] == [True]
    assert Mail.objects.last().address == "right@example.org"


def test_the_api_lists_mail_and_sends_it_again(open_event, api, smtp):
    smtp.replies["RCPT"] = "550 5.1.1 User unknown"
    sign_up(open_event, "Jan")
    del smtp.replies["RCPT"]
    mails = f"/api/v1/events/{open_event.slug}/mails/"
    [failed] = api.get(mails).json()
    assert (failed["email"], failed["state"], failed["fault"]) == ("jan@example.org", "failed", "address")
    again = f"{mails}{failed['id']}/again/"
    assert api.post(again, {"email": "right@example.org"}).json()["email"] == "right@example.org"
    assert (api.post(again).json()["code"], len(smtp.messages)) == ("not-failed", 1)


def test_the_envelope_has_bare_addresses_with_their_domains_in_ascii(smtp):
    message = EmailMessage("Hoi", "Één\ntwee", "Café De Pion <pion@example.org>", ["jan@café.example"])
    assert deliver(message) is None
    assert smtp.envelope == ["<pion@example.org>", "<jan@xn--caf-dma.example>"]
    assert "Één\r\ntwee" in smtp.messages[0]


def test_a_server_that_cannot_start_tls_gets_no_password_and_no_mail(smtp, settings):
    settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = True, "anna", "secret"
    assert deliver(EmailMessage("Hoi", "Hoi", to=["jan@example.org"])) == Mail.Fault.SETTINGS
    assert (smtp.passwords, smtp.messages) == ([], [])


class SecureConversation(Conversation):
    def handle(self):
        if self.server.starts_plain:
            self.say("220 Ready")
            self.rfile.readline()
            self.say("250-Hello\r\n250 STARTTLS")
            self.rfile.readline()
            self.say("220 Go on")
        with suppress(OSError), self.server.tls.wrap_socket(self.request, server_side=True) as self.request:
            self.setup()
            super().handle()

    def say(self, reply):
        is_second_greeting = reply == "220 Ready" and self.server.starts_plain and hasattr(self.request, "cipher")
        if not is_second_greeting:
            super().say(reply)


@pytest.mark.parametrize("is_trusted", [True, False])
@pytest.mark.parametrize("starts_plain", [True, False])
def test_over_tls_only_a_trusted_server_gets_the_password_and_the_mail(
    smtp, settings, tmp_path, monkeypatch, starts_plain, is_trusted
):
    key, certificate = self_signed(tmp_path)
    smtp.RequestHandlerClass, smtp.starts_plain = SecureConversation, starts_plain
    smtp.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    smtp.tls.load_cert_chain(certificate, key)
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starts_plain, not starts_plain
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "keezen", "secret"
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    fault = deliver(EmailMessage("Hello", "Text", "keezen@example.org", ["jan@example.org"]))
    assert (fault is None, len(smtp.messages)) == (is_trusted, int(is_trusted))
    assert smtp.passwords == (["secret"] if is_trusted else [])
