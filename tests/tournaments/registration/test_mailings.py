import datetime
import io
import smtplib
from functools import partial

import pytest
from django.core.mail.backends import locmem
from django.urls import reverse
from django.utils import timezone

from keezen_site.backup.access import Access, after_restore
from tests.helpers import BY, make_event, make_organiser
from tests.tournaments.people import SITE, at_once, sign_up, teams
from tests.tournaments.transfer.files import file_of
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.check_in import replace_link
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.registration.contact_details import erase_contact_details
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.mail import entries_without_card
from tournaments.domain.registration.mailings import Letter, mailings_of, send_letter
from tournaments.domain.registration.payments import mark_paid
from tournaments.domain.registration.sign_ups import pair_singles
from tournaments.models import Event, Mail, Mailing
from tournaments.tasks import catch_up_mail, send_letters, send_mail
from tournaments.transfer.event_file import upload_event

API = "/api/v1/events/test-cup/mailings/"
TYPED = {"subject": "News", "text": "Doors open at <7>.\r\n\r\n{{ event }}", "reply_to": "club@example.org"}


@pytest.fixture
def field(open_event, mail_server):
    """A team that has paid, two paired singles who have not, a waiting team, a single, and one who cancelled."""
    update_event(open_event, BY, iban="NL91ABNA0417164300", account_holder="Club")
    mark_paid(open_event, BY, [teams(open_event, 1)[0].reference])
    pair_singles(sign_up(open_event, "Jan"), sign_up(open_event, "Els"), BY)
    sign_up(open_event, "Wim", "Wil")
    sign_up(open_event, "Piet")
    cancel_sign_up(sign_up(open_event, "Gea"), BY)
    mail_server.clear()
    return open_event


@pytest.fixture
def last_year(organiser):
    event = make_event(organiser, entries=0, name="Last year")
    update_event(event, BY, date=datetime.date(2020, 1, 1))
    for number, email in enumerate(["old@example.org", "OLD@example.org", "jan@example.org", "", "no address"]):
        add_entry(event, BY, NewEntry([f"Oud{number} Kok", f"Maat{number} Kok"], email=email))
    return event


@pytest.fixture
def server_is_down(monkeypatch):
    """Call it to have the mail server refuse with an error, and without one to bring it back."""
    working = locmem.EmailBackend.send_messages

    def fail_with(error=None):
        def refuse(backend, messages):
            raise error

        monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse if error else working)

    return fail_with


def send(event, group, **given):
    return send_letter(event, BY, Letter(group, **TYPED | given), SITE)


def mailboxes(outbox):
    return [address.partition("@")[0] for mail in outbox for address in mail.recipients()]


def writing(event, group):
    return reverse("new-mailing", args=[event.slug]) + f"?group={group}"


@pytest.mark.parametrize(
    ("group", "expected"),
    [("all", "a1 jan els wim piet"), ("entered", "a1 jan els"), ("unpaid", "jan els"), ("waiting", "wim")],
)
def test_the_preview_is_what_is_sent_and_each_gets_their_own(field, signed_in, mail_server, group, expected):
    preview = signed_in.post(writing(field, group), TYPED).context
    assert not mail_server
    outcome = signed_in.post(writing(field, group), TYPED | {"state": preview["plan"].state}, follow=True)
    assert mailboxes(mail_server) == expected.split()
    assert [mail.to for mail in mail_server] == [[each.address] for each in preview["plan"].recipients]
    assert (mail_server[0].body, mail_server[0].reply_to) == (preview["message"].body, ["club@example.org"])
    assert mail_server[0].body.startswith("Doors open at <7>.\n\n{{ event }}\n")
    assert f"{len(mail_server)} of {len(mail_server)} sent" in outcome.text


def test_a_reminder_has_each_ones_own_amount_and_reference(field, mail_server):
    other = add_entry(field, BY, NewEntry(["Kees", "Koos"], email="jan@example.org"))
    send(field, "unpaid")
    references = [*field.sign_ups.filter(entry__number=2).values_list("reference", flat=True), other.reference]
    assert mailboxes(mail_server) == ["jan", "els", "jan"]
    for mail, reference, amount in zip(mail_server, references, ("€6.00", "€6.00", "€12.00"), strict=True):
        assert f"To pay: {amount}" in mail.body
        assert [each for each in references if each in mail.body] == [reference]


def test_a_stale_preview_sends_nothing_and_shows_the_new_one(field, signed_in, mail_server):
    state = signed_in.post(writing(field, "unpaid"), TYPED).context["plan"].state
    mark_paid(field, BY, [field.sign_ups.get(email="els@example.org").reference])
    again = signed_in.post(writing(field, "unpaid"), TYPED | {"state": state})
    assert "nothing was sent" in again.text
    assert (len(again.context["plan"].recipients), mail_server) == (1, [])
    assert (
        "Doors open" in signed_in.post(writing(field, "unpaid"), TYPED | {"edit": ""}).context["form"]["text"].value()
    )


@pytest.mark.parametrize("group", ["entered", "unpaid"])
def test_the_same_letter_again_goes_only_to_newcomers_until_a_day_later(field, mail_server, group):
    mailing, _is_new = send(field, group)
    count = len(mail_server)
    assert send(field, group) == (mailing, False)
    for mail in mailing.mails.all():
        send_mail(mail.pk)
    add_entry(field, BY, NewEntry(["Kees", "Koos"], email="kees@example.org"))
    send(field, group)
    assert mailboxes(mail_server[count:]) == ["kees"]
    Mailing.objects.update(at=timezone.now() - datetime.timedelta(hours=25))
    assert send(field, group)[0].recipients == count + 1


@pytest.mark.django_db(transaction=True)
def test_two_organisers_at_once_send_one_mail_each(field, mail_server):
    at_once(*(partial(send, Event.objects.get(), "all") for _organiser in range(2)))
    assert (Mailing.objects.count(), Mail.objects.exclude(mailing=None).count()) == (1, 5)


def test_an_owed_letter_outlasts_moving_up_and_is_not_taken_for_a_card(field, mail_server, server_is_down):
    by_hand = add_entry(field, BY, NewEntry(["Kees", "Koos"], email="kees@example.org"))
    server_is_down(OSError())
    send(field, "all")
    assert mailings_of(field).get().owed == 6
    server_is_down()
    update_event(field, BY, capacity=3)
    cancel_sign_up(field.sign_ups.first(), BY)
    Mail.objects.update(due_at=timezone.now())
    catch_up_mail()
    assert mailboxes(mail for mail in mail_server if mail.subject == "News").count("wim") == 1
    assert field.sign_ups.filter(state="waiting").count() == 0
    assert list(entries_without_card(field)) == [by_hand]


def test_a_failed_mail_is_shown_and_goes_to_the_corrected_address(field, signed_in, mail_server, server_is_down):
    server_is_down(smtplib.SMTPRecipientsRefused({"a": (550, b"5.1.1 No such user")}))
    mailing, _is_new = send(field, "entered")
    assert "This address does not exist" in signed_in.get(reverse("mailing", args=[field.slug, mailing.pk])).text
    server_is_down()
    signed_in.post(
        reverse("send-mail-again", args=[field.slug, mailing.mails.last().pk]), {"email": "right@example.org"}
    )
    for _twice in range(2):
        signed_in.post(reverse("mailing-again", args=[field.slug, mailing.pk]))
    assert mailboxes(mail_server) == ["right", "a1", "jan"]


def test_last_years_field_is_invited_once_and_not_those_who_have_signed_up(field, last_year, api, mail_server):
    letter = TYPED | {"group": "earlier", "earlier": last_year.slug}
    preview = api.post(API + "preview/", letter, format="json").json()
    assert [len(preview[name]) for name in ("recipients", "signed_up_already", "without_address")] == [1, 1, 2]
    answers = [api.post(API, letter | {"state": preview["state"]}, format="json") for _twice in range(2)]
    assert [answer.status_code for answer in answers] == [202, 200]
    [mail] = mail_server
    assert (mail.to, mail.body) == (["old@example.org"], preview["body"])
    assert "/e/test-cup/register/" in mail.body
    assert "you took part in Last year" in mail.body
    [listed] = api.get(API).json()
    assert [each["state"] for each in api.get(f"{API}{listed['id']}/mails/").json()] == ["sent"]


def test_another_organisations_field_is_out_of_reach(field, last_year, api, signed_in):
    Event.objects.filter(pk=last_year.pk).update(organisation=make_organiser("Other").organisation)
    assert api.post(API + "preview/", TYPED | {"group": "earlier", "earlier": last_year.slug}).status_code == 400
    assert signed_in.get(writing(field, f"earlier&earlier={last_year.slug}")).status_code == 302


def test_erasing_the_earlier_events_contact_details_stops_what_is_owed(field, last_year, mail_server, server_is_down):
    server_is_down(OSError())
    send(field, "earlier", earlier=last_year)
    server_is_down()
    erase_contact_details(last_year, BY)
    Mail.objects.update(due_at=timezone.now())
    catch_up_mail()
    assert (mail_server, Mailing.objects.count()) == ([], 0)


def test_erasing_a_person_takes_their_mail_and_their_name_out_of_a_letter(field, server_is_down):
    server_is_down(OSError())
    mailing, _is_new = send(field, "entered", text="A1 Smit brings the cake.")
    erase_player(field.entries.first().players[0], BY)
    mailing.refresh_from_db()
    assert mailing.text == "… brings the cake."
    assert [mail.address for mail in mailing.mails.all()] == ["jan@example.org", "els@example.org"]


def test_letters_travel_in_the_event_file(field, organiser):
    send(field, "all")
    loaded = upload_event(organiser.organisation, BY, io.BytesIO(file_of(field)), replace=True)
    assert mailings_of(loaded).get().sent == 5


def test_without_a_mail_server_the_page_gives_the_addresses(field, signed_in, settings):
    settings.MAIL_IS_SET_UP = False
    assert ">jan@example.org; els@example.org</textarea>" in signed_in.get(writing(field, "unpaid")).text
    with pytest.raises(Conflict, match="Copy the addresses"):
        send(field, "all")


def test_a_simulated_event_sends_nothing(field):
    update_event(field, BY, simulated=True)
    with pytest.raises(Conflict, match="made up"):
        send(field, "all")


def test_letters_go_in_turns_and_a_confirmation_does_not_wait_for_them(field, mail_server, monkeypatch):
    monkeypatch.setattr("tournaments.domain.registration.mail.SECONDS_OF_A_TURN", 0)
    send(field, "all")
    sign_up(field, "Kees")
    for _turn in range(5):
        catch_up_mail()
    assert mailboxes(mail_server) == ["a1", "kees", "jan", "els", "wim", "piet"]


def test_a_slow_mail_server_ties_up_one_worker(field, monkeypatch):
    going, most = [], []

    def slowly(backend, messages):
        going.append(messages)
        most.append(len(going))
        send_letters()
        going.pop()

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", slowly)
    send(field, "all")
    assert most == [1] * 5


def test_whoever_pays_while_a_reminder_waits_is_not_reminded(field, mail_server, server_is_down):
    server_is_down(OSError())
    send(field, "unpaid")
    mark_paid(field, BY, [field.sign_ups.get(email="els@example.org").reference])
    server_is_down()
    Mail.objects.update(due_at=timezone.now())
    catch_up_mail()
    mailing = mailings_of(field).get()
    assert (mailboxes(mail_server), mailing.sent, mailing.recipients) == (["jan"], 1, 1)


def test_a_letter_is_not_shown_as_the_card_and_outlasts_a_new_link(field, signed_in, server_is_down):
    entry = add_entry(field, BY, NewEntry(["Kees", "Koos"], email="kees@example.org"))
    server_is_down(OSError())
    send(field, "entered")
    assert signed_in.get(reverse("entry-card", args=[field.slug, entry.number])).context["last_mail"] is None
    replace_link(entry, BY)
    assert mailings_of(field).get().owed == 4


@pytest.mark.parametrize("is_known", [True, False])
def test_a_restore_sends_no_letter_again(field, mail_server, monkeypatch, is_known):
    monkeypatch.setattr("tournaments.domain.registration.mail.SECONDS_OF_A_TURN", 0)
    mailing, _is_new = send(field, "entered")
    before = Access() if is_known else None
    # As a file has them that was made before the first one went.
    mailing.mails.update(state=Mail.State.OWED, attempts=0, due_at=timezone.now(), sent_at=None)
    notes = " ".join(after_restore(before))
    for _turn in range(3):
        catch_up_mail()
    assert mailboxes(mail_server) == (["a1", "jan", "els"] if is_known else ["a1"])
    assert ("not sent until you ask: 3." in notes, mailings_of(field).get().unsure) == (
        not is_known,
        0 if is_known else 3,
    )
