"""A club's evenings and history, in events that also have fees, questions, prizes and a programme."""

import datetime

import pytest
from django.urls import reverse

from tests.helpers import BY, make_event, make_organiser, play_round
from tests.tournaments.clubs.sheets import SHEET, imported
from tests.tournaments.transfer.files import contents, file_of, upload
from tournaments.domain.clubs.members import tick_members
from tournaments.domain.clubs.next_evening import make_next_evening, propose
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.events.lifecycle import as_preset, create_event, finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.prizes import add_jury_prize, award_jury_prize, name_prizes
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.registration.contact_details import erase_contact_details
from tournaments.domain.registration.fees import fees_of, totals
from tournaments.domain.registration.payments import mark_paid
from tournaments.domain.registration.questions import add_question
from tournaments.domain.rounds.ahead import draw_ahead
from tournaments.models import Event, Player

LUNCH = {"time": "12:00", "title": "Lunch"}
PROGRAMME = [*({"time": f"1{number}:30", "round": number} for number in (1, 2, 3)), LUNCH]
ACCOUNT = {"iban": "NL91 ABNA 0417 1643 00", "account_holder": "De Pion"}


@pytest.fixture
def full(organiser):
    """A finished evening of eight individuals that uses every setting."""
    event = make_event(organiser, preset="club-evening", entry_fee=5, capacity=4, seed_by_rating=True, **ACCOUNT)
    rooms = [{"name": "Foyer", "first": 1, "last": 2}]
    update_event(event, BY, rooms=rooms, programme=PROGRAMME, gong=True, payment_deadline=event.date)
    choices = [{"label": "Youth", "category": True}, {"label": "Other"}]
    age, diet = add_question(event, BY, "Age", "choice", True, choices), add_question(event, BY, "Diet", "text")
    for entry in event.entries.all():
        answers = {age["key"]: choices[entry.number % 2]["label"], diet["key"]: "No nuts"}
        update_entry(entry, BY, answers=answers, email=f"p{entry.number}@example.org", paid=True)
    name_prizes(event, BY, {"place-1": "The Golden Pawn"})
    prize = add_jury_prize(event, BY, "Best dressed")
    for _round in range(3):
        play_round(event)
    award_jury_prize(event, BY, prize["key"], [2], "Player 2 wore a hat")
    finish_event(event, BY)
    event.refresh_from_db()
    return event


@pytest.fixture
def following(full):
    return make_next_evening(propose(full), BY)


def players(*numbers):
    return [(Player.objects.get(name=f"Player {number}").pk,) for number in numbers]


def tick(client, event, now, before=()):
    keys = [[str(pk) for (pk,) in players(*numbers)] for numbers in (now, before)]
    data = {"plays": keys[0], "was": " ".join(keys[1]), "tonight": ""}
    return client.post(reverse("tonight", args=[event.slug]), data, follow=True).text


def test_the_next_evening_has_the_settings_and_nothing_of_the_day(full, following):
    same = ("entry_fee", "iban", "capacity", "questions", "prize_names", "rooms", "programme", "gong", "seed_by_rating")
    assert [getattr(following, name) for name in same] == [getattr(full, name) for name in same]
    assert following.payment_deadline is None
    assert [(each["name"], each["entries"], each["reason"]) for each in following.jury_prizes] == [
        ("Best dressed", [], "")
    ]


def test_a_shorter_evening_announces_no_round_that_it_does_not_have(signed_in, full):
    address = reverse("next-evening", args=[full.slug])
    form = signed_in.get(address).context["form"]
    signed_in.post(address, {field.name: field.value() for field in form} | {"rounds": 2})
    assert Event.objects.latest("pk").programme == [*PROGRAMME[:2], LUNCH]


def test_a_template_keeps_its_times_while_the_number_of_rounds_is_unknown(organiser):
    event = make_event(organiser, adapt={"stages": [{"format": "round-robin"}]}, programme=PROGRAMME)
    assert create_event(organiser.organisation, BY, "Again", event.date, as_preset(event)).programme == PROGRAMME


def test_the_examples_account_does_not_go_to_a_real_event(organiser):
    example = make_event(organiser, entries=0, simulated=True, entry_fee=25, **ACCOUNT)
    real = create_event(organiser.organisation, BY, "Real", example.date, as_preset(example))
    assert (real.simulated, real.entry_fee, real.iban, real.account_holder) == (False, 25, "", "")


def test_a_tick_asks_no_question_owes_the_fee_and_says_when_it_overbooks(signed_in, following):
    assert "Overbooked" not in tick(signed_in, following, [1, 2, 3, 4])
    assert "Overbooked: 5 entries, and room for 4." in tick(signed_in, following, [5])
    assert totals(fees_of(following)).owed == 25


def test_no_payment_is_lost_with_a_tick(signed_in, following):
    tick(signed_in, following, [1, 2])
    entry = following.entries.get(name="Player 1")
    mark_paid(following, BY, [entry.reference])
    assert "Paid already" in tick(signed_in, following, [3], before=[1, 2])
    assert sorted(following.entries.values_list("name", flat=True)) == ["Player 1", "Player 2"]

    assert "Withdrawn" not in tick(signed_in, following, [])
    set_withdrawn(entry, BY)
    assert "Withdrawn" in tick(signed_in, following, [])


def test_a_tick_that_is_taken_away_leaves_the_other_tables_drawn_at_home(following):
    tick_members(following, BY, players(*range(1, 9)))
    draw_ahead(following, BY)
    tick_members(following, BY, [], players(8))
    assert [round_.tables.count() for round_ in following.rounds.all()] == [1, 1, 1]


def test_everything_travels_and_can_then_be_erased_and_merged(full):
    other = make_organiser("Bert")
    moved = upload(other, file_of(full))
    same = ("iban", "payment_deadline", "questions", "prize_names", "jury_prizes", "rooms", "programme")
    assert [getattr(moved, name) for name in same] == [getattr(full, name) for name in same]
    assert [(each.reference, each.paid) for each in fees_of(moved)] == [
        (each.reference, each.paid) for each in fees_of(full)
    ]

    known = other.organisation.players
    erase_player(known.get(name="Player 2"), BY)
    erase_contact_details(moved, BY)
    later = make_next_evening(propose(Event.objects.get(pk=moved.pk)), BY)
    merge_players(add_entry(later, BY, NewEntry(["Speler Vier"])).players[0], known.get(name="Player 4"), BY)

    moved.refresh_from_db()
    stored = repr((contents(moved), moved.jury_prizes))
    assert [text for text in ("Player 2", "No nuts", "@example.org") if text in stored] == []
    assert moved.jury_prizes[0]["entries"] == [2]
    assert [entry.number for entry in moved.entries.all() if entry.answers] == [2, 4, 6, 8]
    assert (moved.entries.get(number=4).name, totals(fees_of(moved)).paid) == ("Speler Vier", 40)


def test_an_old_evening_offers_nothing_that_needs_rounds(signed_in, api, organiser):
    old = imported(organiser, SHEET).events.earliest("date")
    page = signed_in.get(reverse("entry", args=[old.slug, 1])).text
    assert [text for text in ("Skip a round", "Substitutes", "Going home", "Card and private") if text in page] == []
    assert reverse("given-results", args=[old.slug]) in page
    refusal = api.delete(f"/api/v1/events/{old.slug}/entries/1/")
    assert (refusal.status_code, refusal.json()["code"]) == (409, "results-only")

    address = reverse("edit-details", args=[old.slug])
    form = signed_in.get(address).context["form"]
    assert "round_minutes" not in form.fields
    signed_in.post(address, {field.name: field.value() or "" for field in form} | {"date": "2025-09-20"})
    old.refresh_from_db()
    assert (old.date, old.phone_reporting) == (datetime.date(2025, 9, 20), True)


def test_an_old_evening_is_a_field_to_mail_once_it_has_an_address(signed_in, organiser, event):
    old = imported(organiser, SHEET).events.earliest("date")
    address = reverse("mailings", args=[event.slug])
    assert old.name not in signed_in.get(address).text
    update_entry(old.entries.first(), BY, email="aaltje@example.org")
    assert old.name in signed_in.get(address).text
