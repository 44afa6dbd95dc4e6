import datetime
import smtplib
from functools import partial

import pytest
from django.core.mail.backends import locmem
from django.urls import reverse
from django.utils import timezone, translation

from tests.helpers import BY
from tests.tournaments.people import SITE, at_once, sign_up, teams
from tournaments.codes import show_code
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.errors import BadInput
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.mail import MOST_ATTEMPTS, mail_card
from tournaments.domain.registration.sign_ups import pair_singles
from tournaments.models import Mail
from tournaments.tasks import catch_up_mail, send_mail


@pytest.fixture
def fail_with(monkeypatch, mail_server):
    working = locmem.EmailBackend.send_messages

    def set_fault(error):
        def refuse(backend, messages):
            raise error

        monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse if error else working)

    return set_fault


def let_time_pass():
    Mail.objects.update(due_at=timezone.now())


def test_the_mail_has_the_card_and_the_link_to_cancel(open_event, mail_server):
    signed = sign_up(open_event, "Jan", "Els")
    catch_up_mail()
    [mail] = mail_server
    assert (mail.to, mail.subject) == (["jan@example.org"], "Your card: Test cup")
    assert show_code(signed.entry.code) in mail.body
    assert SITE + reverse("team-page", args=[signed.entry.code]) in mail.body
    assert SITE + reverse("sign-up", args=[signed.secret]) in mail.body
    assert mail.attachments[0].content.startswith(b"\x89PNG")


def test_an_address_is_needed_where_mail_is_sent(open_event, mail_server):
    with pytest.raises(BadInput, match="e-mail"):
        sign_up(open_event, "Jan", "Els", email="")


def test_moving_up_is_mailed_in_the_language_of_the_sign_up(open_event, mail_server):
    first, _second = teams(open_event, 2)
    with translation.override("nl"):
        sign_up(open_event, "Jan", "Els")
    cancel_sign_up(first, BY)
    assert [(mail.to[0][:3], mail.subject) for mail in mail_server[2:]] == [
        ("jan", "Op de wachtlijst: Test cup"),
        ("a1@", "Cancelled: Test cup"),
        ("jan", "Je kaart: Test cup"),
    ]


def test_each_of_two_singles_gets_the_card_with_their_own_link(open_event, mail_server):
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    pair_singles(jan, els, BY)
    cards = [(mail.to[0], jan.secret in mail.body, els.secret in mail.body) for mail in mail_server if mail.attachments]
    assert cards == [("jan@example.org", True, False), ("els@example.org", False, True)]


@pytest.mark.parametrize(("utc", "local"), [("00:30", "02:30"), ("01:30", "02:30"), ("02:30", "03:30")])
def test_mail_shows_the_time_of_the_event_on_the_night_the_clocks_change(open_event, mail_server, settings, utc, local):
    settings.TIME_ZONE = "UTC"
    entry = sign_up(open_event, "Jan", "Els").entry
    entry.sign_ups.update(at=datetime.datetime.fromisoformat(f"2026-10-25T{utc}Z"))
    mail_card(entry, BY, SITE)
    assert f"25 October 2026, {local}" in mail_server[-1].body


def test_names_stay_text_in_headers_and_bodies(open_event, mail_server):
    update_event(open_event, BY, name="Cup\r\nBcc: other@example.org")
    sign_up(open_event, "Jan <b>&", "Els d'Hondt", team_name="{{ event }}\n%(x)s")
    [mail] = mail_server
    assert (mail.message()["Bcc"], mail.message().get_payload(0).get_content_type()) == (None, "text/plain")
    assert "{{ event }} %(x)s (Jan <b>& & Els d'Hondt)" in mail.body


@pytest.mark.django_db(transaction=True)
def test_mail_is_tried_again_after_longer_and_longer_pauses_and_sent_once(open_event, mail_server, fail_with):
    fail_with(ConnectionRefusedError())
    assert sign_up(open_event, "Jan", "Els").state == "entered"
    minutes = []
    for _attempt in range(3):
        catch_up_mail()
        minutes.append(round((Mail.objects.get().due_at - timezone.now()).total_seconds() / 60))
        let_time_pass()
    assert minutes == [2, 4, 8]
    fail_with(None)
    at_once(*[partial(send_mail, Mail.objects.get().pk)] * 4)
    let_time_pass()
    catch_up_mail()
    assert len(mail_server) == 1


def test_mail_that_never_goes_is_given_up_and_shown(open_event, signed_in, fail_with):
    fail_with(smtplib.SMTPServerDisconnected())
    sign_up(open_event, "Jan", "Els")
    for _attempt in range(MOST_ATTEMPTS + 2):
        let_time_pass()
        catch_up_mail()
    assert list(Mail.objects.values_list("state", "attempts")) == [("failed", MOST_ATTEMPTS)]
    assert "The mail server could not be reached" in signed_in.get(reverse("registration", args=[open_event.slug])).text


def test_a_refused_address_is_not_tried_again_until_it_is_corrected(open_event, signed_in, mail_server, fail_with):
    fail_with(smtplib.SMTPRecipientsRefused({"jan@example.org": (550, b"unknown")}))
    entry = sign_up(open_event, "Jan", "Els").entry
    assert Mail.objects.get().state == "failed"
    fail_with(None)
    update_entry(entry, BY, email="right@example.org")
    signed_in.post(reverse("mail-card", args=[open_event.slug, 1]))
    assert [mail.to for mail in mail_server] == [["right@example.org"]]
    assert Mail.objects.get().state == "sent"


def test_cards_are_mailed_to_imported_entries_once(event, api, mail_server):
    add_entry(event, BY, NewEntry(["Jan", "Els"], email="jan@example.org"))
    address = f"/api/v1/events/{event.slug}/mail-cards/"
    assert [api.post(address).json() for _twice in range(2)] == [{"mails": 1}, {"mails": 0}]
    assert [mail.to for mail in mail_server] == [["jan@example.org"]]
    assert api.post(f"/api/v1/events/{event.slug}/entries/1/card/mail/").json()["code"] == "no-address"


def test_a_slip_in_an_imported_address_fails_that_mail_only(event, signed_in, mail_server):
    for name, email in [("Jan", "jan at example"), ("Piet", "piet@example.org")]:
        add_entry(event, BY, NewEntry([name, "Els"], email=email))
    signed_in.post(reverse("mail-cards", args=[event.slug]))
    assert list(Mail.objects.values_list("state", flat=True)) == ["failed", "sent"]


def test_without_a_mail_server_the_organiser_is_told_to_print(open_event, signed_in, api):
    sign_up(open_event, "Jan", "Els")
    page = signed_in.get(reverse("registration", args=[open_event.slug])).text
    assert "No mail server is set up" in page
    assert reverse("print-cards", args=[open_event.slug]) in page
    assert api.post(f"/api/v1/events/{open_event.slug}/mail-cards/").json()["code"] == "no-mail"
    assert not Mail.objects.exists()
