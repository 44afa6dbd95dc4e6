import datetime
import io
from decimal import Decimal
from random import Random

import pytest
import zxingcpp
from django.urls import reverse
from django.utils import timezone, translation
from PIL import Image

from tests.helpers import BY
from tests.tournaments.people import sign_up, teams, volunteer
from tests.tournaments.transfer.files import file_of
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration.fees import fee_of, fees_of, search, totals
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.payments import mark_paid, mark_paid_back, mark_unpaid
from tournaments.domain.registration.sign_ups import bring_partner, pair_singles
from tournaments.formatting import money
from tournaments.models import Event, SignUp
from tournaments.transfer.event_file import upload_event

IBAN = "NL91 ABNA 0417 1643 00"
LINK = "https://pay.example.org/cup?a=1&b=2"
API = "/api/v1/events/test-cup/"


@pytest.fixture
def cup(open_event):
    update_event(open_event, BY, entry_fee=Decimal(25), iban="nl91abna0417164300", account_holder="Keezclub Één")
    return open_event


def fee(signed):
    return fee_of(SignUp.objects.get(pk=signed.pk))


def page(client, signed):
    return client.get(reverse("sign-up", args=[signed.secret])).text


def pay(*sign_ups):
    return mark_paid(sign_ups[0].event, BY, [each.reference for each in sign_ups])


def pair(event):
    singles = sign_up(event, "Jan"), sign_up(event, "Els")
    pair_singles(*singles, BY)
    return singles


def scanned(mail):
    """The lines of its payment code. Among all formats, the reader now and then sees a bar code in the dots."""
    picture = Image.open(io.BytesIO(mail.attachments[1].content)).convert("L")
    return zxingcpp.read_barcode(picture, zxingcpp.BarcodeFormat.QRCode, is_pure=True).bytes.decode().split("\n")


def in_days(event, days):
    return timezone.localdate(timezone=event.zone) + datetime.timedelta(days=days)


@pytest.mark.parametrize(
    ("language", "currency", "written"),
    [("en", "EUR", "€1,025.00"), ("nl", "EUR", "€\xa01.025,00"), ("nl", "CHF", "CHF\xa01.025,00")],
)
def test_an_amount_carries_its_currency(language, currency, written):
    with translation.override(language):
        assert money(1025, currency) == written


def test_the_page_and_the_mail_say_how_to_pay_and_the_code_fills_in_the_transfer(cup, client, mail_server):
    update_event(cup, BY, payment_deadline=datetime.date(2099, 3, 1))
    signed = sign_up(cup, "Jan", "Els")
    [mail] = mail_server
    for text in (page(client, signed), mail.body, client.get(reverse("team-fee", args=[signed.entry.code])).text):
        for part in ("To pay: €25.00", "by 1 March 2099", IBAN, "Keezclub Één", signed.reference):
            assert part in text
    lines = ["BCD", "002", "1", "SCT", "", "Keezclub Één", "NL91ABNA0417164300", "EUR25", "", "", signed.reference]
    assert scanned(mail) == lines
    assert reverse("team-fee", args=[signed.entry.code]) in client.get(f"/t/{signed.entry.code}/").text

    pay(signed)
    assert "Your payment has been received." in page(client, signed)
    assert IBAN not in page(client, signed)


def test_another_currency_has_no_qr_code(cup, client, mail_server):
    update_event(cup, BY, currency="CHF")
    text = page(client, sign_up(cup, "Jan", "Els"))
    assert ("CHF\xa025.00" in text, IBAN in text, "€" in text, "scan this" in text) == (True, True, False, False)
    assert len(mail_server[0].attachments) == 1


def test_a_payment_link_takes_the_place_of_the_account(cup, client, mail_server):
    update_event(cup, BY, iban="", payment_link=LINK)
    assert f'href="{LINK.replace("&", "&amp;")}"' in page(client, sign_up(cup, "Jan", "Els"))
    assert LINK in mail_server[0].body


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"iban": "NL91 ABNA 0417 1643 01"}, "not a valid IBAN"),
        ({"iban": "417164300"}, "not a valid IBAN"),
        ({"account_holder": ""}, "holder's name too"),
        ({"account_holder": "Club\nNL00"}, "on one line"),
        ({"payment_link": LINK}, "not both"),
        ({"iban": "", "payment_link": "ftp://example.org/pay"}, "https://"),
    ],
)
def test_bad_payment_details_are_refused_and_what_was_typed_stays(cup, signed_in, fields, cause):
    typed = {"entry_fee": "31", "currency": "EUR", "iban": IBAN, "account_holder": "Club"} | fields
    form = signed_in.post(reverse("fee-settings", args=[cup.slug]), typed).context["form"]
    assert cause in " ".join(form.non_field_errors())
    assert form["entry_fee"].value() == "31"
    assert Event.objects.values_list("entry_fee", "iban").get() == (25, IBAN)


def test_the_number_of_a_bank_that_no_list_knows_is_accepted(cup):
    update_event(cup, BY, iban="BE58620007547079")
    assert Event.objects.get().iban == "BE58 6200 0754 7079"


def test_nobody_without_a_place_is_asked_to_pay(cup, client, mail_server):
    teams(cup, 2)
    for players in (["Jan", "Els"], ["Piet"]):
        signed = sign_up(cup, *players)
        for text in (page(client, signed), mail_server[-1].body):
            assert "Do not pay yet" in text
            assert IBAN not in text
        assert client.get(f"/api/v1/sign-ups/{signed.secret}/").json()["fee"]["pay_to"] is None
    assert totals(fees_of(cup)).owed == 50


@pytest.mark.parametrize(("deadline", "event_day", "pay_by"), [(-3, 30, 5), (-3, 2, 2), (1, 30, 5), (9, 30, 9)])
def test_a_late_place_gets_time_to_pay(cup, deadline, event_day, pay_by):
    update_event(cup, BY, payment_deadline=in_days(cup, deadline), date=in_days(cup, event_day))
    first, second, late = teams(cup, 3)
    cup.sign_ups.update(entered_at=timezone.now() - datetime.timedelta(days=20))
    cancel_sign_up(first, BY)
    assert (fee(late).pay_by, fee(late).is_overdue) == (in_days(cup, pay_by), False)
    assert fee(second).is_overdue == (deadline < 0)


def test_two_singles_each_pay_half_and_the_door_asks_for_the_rest(cup, signed_in, mail_server):
    update_event(cup, BY, entry_fee=Decimal("12.25"))
    jan, els = pair(cup)
    assert [(jan.reference in mail.body, "To pay: €6.13" in mail.body) for mail in mail_server[2:]] == [
        (True, True),
        (False, False),
    ]
    assert (pay(jan), pay(jan)) == (1, 0)
    assert (fee(jan).owed, fee(els).owed, fee(els).entry.paid) == (0, Decimal("6.12"), False)
    assert "Half is paid. To pay: €6.12" in signed_in.get(reverse("check-in", args=[cup.slug]) + "?show=unpaid").text
    pay(els)
    assert fee(els).entry.paid
    mark_unpaid(cup, BY, [jan.reference])
    assert (fee(jan).owed, fee(els).owed, fee(els).entry.paid) == (Decimal("6.13"), 0, False)


def test_a_single_whose_partner_cancels_keeps_their_own_half(cup):
    jan, els = pair(cup)
    pay(jan, els)
    cancel_sign_up(els, BY)
    assert (fee(els).surplus, totals(fees_of(cup)).in_advance) == (12.5, 12.5)
    bring_partner(jan, "Piet")
    assert (fee(jan).paid, fee(jan).owed, fee(jan).reference) == (12.5, 12.5, jan.reference)


def test_a_payment_that_arrives_after_cancelling_is_found_and_paid_back(cup, client, signed_in):
    signed = sign_up(cup, "Jan", "Els")
    cancel_sign_up(signed, BY)
    line = f"01-02 /NAME/J. Smit/REMI/keezen {signed.reference.lower().replace('-', ' ')}/EREF/ 25,00"
    [found] = signed_in.get(reverse("fees", args=[cup.slug]), {"q": line}).context["page"]
    signed_in.post(reverse("mark-fees", args=[cup.slug]), {"reference": found.reference, "mark": "paid"})
    assert f"You had paid, with reference {signed.reference}" in page(client, signed)
    assert (totals(fees_of(cup)).paid, totals(fees_of(cup)).surplus) == (0, 25)
    assert [mark_paid_back(cup, BY, [signed.reference]) for _twice in range(2)] == [1, 0]
    assert fee(signed).paid == 0


def test_a_reference_outlasts_a_new_number_and_an_event_file(cup, organiser):
    entry = add_entry(cup, BY, NewEntry(["Jan", "Els"]))
    update_entry(entry, BY, number=40)
    signed = sign_up(cup, "Piet", "Gea")
    loaded = upload_event(organiser.organisation, BY, io.BytesIO(file_of(cup)), replace=True)
    assert [each.reference for each in fees_of(loaded)] == [entry.reference, signed.reference]
    assert [each.name for each in search(fees_of(loaded), "gea")][-1] == "Piet & Gea"


def test_an_unknown_reference_changes_nothing(cup):
    signed = sign_up(cup, "Jan", "Els")
    with pytest.raises(BadInput, match="0000-0000"):
        mark_paid(cup, BY, [signed.reference, "0000-0000"])
    assert fee(signed).owed == 25


def test_a_template_keeps_the_account_but_not_the_deadline(cup):
    update_event(cup, BY, currency="CHF", payment_deadline=cup.date)
    later = create_event(cup.organisation, BY, "Next", in_days(cup, 400), as_preset(cup))
    assert (later.iban, later.currency, later.payment_deadline) == (IBAN, "CHF", None)


@pytest.mark.parametrize("seed", range(6))
def test_no_money_is_lost_or_counted_twice(cup, seed):
    chance, in_the_bank = Random(seed), 0
    for step in range(45):
        before = {each.reference: each for each in fees_of(cup)}
        owing = [each for each in before.values() if each.owed]
        singles, live = list(cup.sign_ups.filter(state="single")), list(cup.sign_ups.exclude(state="cancelled"))
        match chance.choice(["single", "pair", "pair", "bring", "pay", "pay", "door", "cancel", "withdraw", "back"]):
            case "pair" if len(singles) > 1:
                pair_singles(*chance.sample(singles, 2), BY)
            case "bring" if singles:
                bring_partner(chance.choice(singles), f"Partner {step}")
            case "pay" if owing:
                paying = chance.choice(owing)
                in_the_bank += paying.owed
                mark_paid(cup, BY, [paying.reference])
            case "door" if owing:
                entry = chance.choice(owing).entry
                in_the_bank += sum(each.owed for each in owing if each.entry == entry)
                update_entry(entry, BY, paid=True)
            case "cancel" if live:
                cancel_sign_up(chance.choice(live), BY)
            case "withdraw" if entry := cup.entries.first():
                set_withdrawn(entry, BY)
            case "back" if surplus := [each for each in before.values() if each.surplus]:
                in_the_bank -= (refunded := chance.choice(surplus)).surplus
                mark_paid_back(cup, BY, [refunded.reference])
            case _:
                sign_up(cup, f"Single{step}")
        now = totals(fees_of(cup))
        assert now.paid + now.surplus + now.in_advance == in_the_bank, step
        for entry in cup.entries.all():
            assert entry.sign_ups.filter(half="paid").count() == entry.half_paid


def test_the_api_sets_lists_and_ticks(open_event, api, client):
    details = {"iban": IBAN.lower(), "account_holder": "Club", "payment_deadline": "2099-01-01"}
    assert api.patch(API + "fees/settings/", details, format="json").json()["iban"] == IBAN
    first, second = teams(open_event, 2)
    listed = api.post(API + "fees/", {"mark": "paid", "references": [first.reference]}, format="json").json()
    assert (listed["currency"], listed["totals"]["paid"], listed["totals"]["owed"]) == ("EUR", 12, 12)
    assert f"{second.reference},2,A2 Smit & B2 Bos,0.0,12.0,0.0,2099-01-01" in api.get(API + "fees.csv").text
    [own] = client.get(f"/api/v1/teams/{second.entry.code}/fees/").json()
    assert own == client.get(f"/api/v1/sign-ups/{second.secret}/").json()["fee"]
    assert (own["pay_to"]["iban"], own["pay_to"]["qr_code"][:18]) == (IBAN, "data:image/svg+xml")
    assert IBAN not in client.get(API + "registration/").text


def test_registration_has_its_own_place_in_the_menu_of_those_who_may_open_it(cup, signed_in):
    address = reverse("registration", args=[cup.slug])
    assert f'<a href="{address}" aria-current="page">Registration' in signed_in.get(address + "fees/").text
    hall = reverse("hall", args=[cup.slug])
    links = {role: volunteer(cup, role)[0].get(hall).text.count(f'"{address}"') for role in ("desk", "referee")}
    assert links == {"desk": 1, "referee": 0}


def test_a_payer_is_never_told_a_later_fee_as_what_they_paid(cup, client, signed_in):
    jan, _els = pair(cup)
    pay(jan)
    assert "Some have paid already" in signed_in.get(reverse("fee-settings", args=[cup.slug])).text
    update_event(cup, BY, entry_fee=Decimal(30))
    assert ("has been received" in page(client, jan), "€15.00" in page(client, jan)) == (True, False)
    cancel_sign_up(jan, BY)
    assert ("You had paid" in page(client, jan), "€15.00" in page(client, jan)) == (True, False)


@pytest.mark.parametrize("holder", ["W" * 70, "é" * 70, "円" * 66, "A & B <c> 🎲"])
@pytest.mark.parametrize(("amount", "written"), [("0.01", "EUR0.01"), ("100", "EUR100"), ("99999.99", "EUR99999.99")])
def test_every_holder_and_amount_that_is_accepted_fits_the_code(cup, mail_server, holder, amount, written):
    update_event(cup, BY, iban="LC55HEMM000100010012001200023015", account_holder=holder, entry_fee=Decimal(amount))
    sign_up(cup, "Jan", "Els")
    assert scanned(mail_server[0])[5:8:2] == [holder, written]


@pytest.mark.parametrize("role", ["desk", "referee"])
def test_a_volunteer_cannot_change_the_account(cup, role):
    browser, api = volunteer(cup, role)
    other = {"entry_fee": "25", "currency": "EUR", "iban": "DE89370400440532013000", "account_holder": "Me"}
    assert browser.post(reverse("fee-settings", args=[cup.slug]), other).status_code == 403
    assert api.patch(API + "fees/settings/", other, format="json").status_code == 403
    assert Event.objects.get().iban == IBAN


@pytest.mark.parametrize("order", [1, -1])
def test_paying_one_of_a_withdrawn_pair_back_leaves_what_the_other_gets(cup, order):
    first, leaving = pair(cup)
    update_entry(fee(first).entry, BY, paid=True)
    cancel_sign_up(leaving, BY)
    second = sign_up(cup, "Gea")
    pay(second)
    pair_singles(first, second, BY)
    set_withdrawn(fee(first).entry, BY)
    left = Decimal("37.50")
    for each in (first, second)[::order]:
        assert totals(fees_of(cup)).surplus == left
        left -= fee(each).surplus
        mark_paid_back(cup, BY, [each.reference])
    assert (left, totals(fees_of(cup)).surplus) == (0, 0)
