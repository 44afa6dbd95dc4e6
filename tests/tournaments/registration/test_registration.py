import datetime
from functools import partial

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone, translation
from rest_framework.test import APIClient

from tests.helpers import BY, make_event, make_organiser, start_round
from tests.tournaments.people import at_once, sign_up, states, teams, volunteer
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import delete_event, finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.registration import checks
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.sign_ups import bring_partner, pair_singles
from tournaments.domain.registration.waiting_list import admit, turn_of
from tournaments.models import Player, SignUp
from tournaments.tasks import catch_up_waiting_lists

FORM = {"player": "Jan de Vries", "partner": "Els Bakker", "team_name": "De Pionnen", "email": "jan@example.org"}
HOUR = datetime.timedelta(hours=1)


def send(event, **changes):
    return Client().post(reverse("register", args=[event.slug]), FORM | changes, follow=True)


def test_the_form_makes_an_entry_and_shows_its_card(open_event):
    answer = send(open_event)
    entry = open_event.entries.get()
    assert (entry.name, entry.email) == ("De Pionnen", "jan@example.org")
    assert [player.name for player in entry.players] == ["Jan de Vries", "Els Bakker"]
    assert reverse("team-page", args=[entry.code]) in answer.text
    assert "no-store" in answer["Cache-Control"]


@pytest.mark.parametrize("changes", [{"partner": ""}, {"single": "on"}, {"email": "no"}, {"remarks": "cheap pills"}])
def test_a_faulty_form_saves_nothing_and_keeps_what_was_typed(open_event, changes):
    assert "Jan de Vries" in send(open_event, **changes).text
    assert not SignUp.objects.exists()


def test_registration_keeps_to_its_dates(open_event):
    now = timezone.now()
    update_event(open_event, BY, registration_closes=now)
    assert "Registration is not open" in send(open_event).text
    update_event(open_event, BY, registration_opens=now + HOUR, registration_closes=None)
    assert send(open_event).status_code == 404
    assert not SignUp.objects.exists()


def test_dates_are_typed_in_the_time_zone_of_the_event(open_event, signed_in):
    update_event(open_event, BY, time_zone="America/Toronto")
    address = reverse("registration-settings", args=[open_event.slug])
    signed_in.post(address, {"registration_opens": "2026-07-01T20:00", "capacity": 5})
    open_event.refresh_from_db()
    assert open_event.registration_opens == datetime.datetime(2026, 7, 2, tzinfo=datetime.UTC)
    assert 'value="2026-07-01T20:00"' in signed_in.get(address).text


def test_the_organiser_opens_and_closes_with_one_button(event, signed_in):
    for form, is_open in [({}, True), ({"close": ""}, False), ({}, True)]:
        signed_in.post(reverse("registration-open", args=[event.slug]), form)
        event.refresh_from_db()
        assert event.takes_registrations == is_open


@pytest.mark.django_db(transaction=True)
def test_the_capacity_holds_under_simultaneous_sign_ups(open_event):
    jobs = [partial(send, open_event, player=f"A {number}", team_name="") for number in range(8)]
    assert [answer.status_code for answer in at_once(*jobs)] == [200] * 8
    assert open_event.entries.count() == 2
    assert sorted(turn_of(each) for each in open_event.sign_ups.filter(state="waiting")) == [1, 2, 3, 4, 5, 6]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_gives_one_entry_and_the_same_page_twice(open_event):
    tap = partial(send, open_event, form_key="k" * 24)
    first, second = at_once(tap, tap)
    assert first.redirect_chain == second.redirect_chain != []
    assert open_event.entries.count() == 1


@pytest.mark.django_db(transaction=True)
def test_simultaneous_cancellations_of_one_place_move_one_team_up(open_event):
    first, *others = teams(open_event, 4)
    cancel = partial(Client().post, reverse("sign-up-cancel", args=[first.secret]))
    assert [answer.status_code for answer in at_once(cancel, cancel)] == [302, 302]
    assert states(first, *others) == ["cancelled", "entered", "entered", "waiting"]


@pytest.mark.parametrize(
    "again",
    [
        {"player": "els  BAKKER", "partner": "Ján de Vries", "team_name": ""},
        {"player": "Els Bakker", "partner": "", "single": "on"},
        {"player": "Piet", "partner": "Klaas", "team_name": "de pionnen"},
    ],
)
def test_a_duplicate_is_refused_without_showing_the_card(open_event, again):
    send(open_event, form_key="k" * 24)
    answer = send(open_event, form_key="x" * 24, **again)
    assert "already" in answer.text
    assert (answer.redirect_chain, SignUp.objects.count()) == ([], 1)


def test_a_single_cannot_also_sign_up_in_a_team_but_two_teams_may_share_a_name(open_event):
    sign_up(open_event, "Jan")
    with pytest.raises(Conflict, match=r"^Jan: already signed up"):
        sign_up(open_event, "Els", "Jan")
    assert states(sign_up(open_event, "Els", "Piet"), sign_up(open_event, "Els", "Kees")) == ["entered", "entered"]


def test_a_hall_can_sign_up_over_one_network_but_a_flood_cannot(open_event, monkeypatch):
    teams(open_event, 60)
    monkeypatch.setattr(checks, "FROM_ONE_NETWORK_IN_TEN_MINUTES", 60)
    with pytest.raises(Conflict, match="your network"):
        sign_up(open_event, "One", "More")
    sign_up(open_event, "From", "Elsewhere", network="192.0.2.2")
    SignUp.objects.update(at=timezone.now() - HOUR)
    assert sign_up(open_event, "One", "More").state == "waiting"


def test_one_mailbox_cannot_be_flooded_by_signing_up_and_cancelling(open_event, monkeypatch):
    monkeypatch.setattr(checks, "FOR_ONE_MAILBOX_IN_A_DAY", 2)
    for network in ("192.0.2.1", "192.0.2.2"):
        cancel_sign_up(sign_up(open_event, "Jan", "Els", network=network), BY)
    with pytest.raises(Conflict, match="too often"):
        sign_up(open_event, "Jan", "Els", email="JAN@example.org", network="192.0.2.3")


def test_cancelling_by_link_moves_the_first_in_line_up(open_event, client, signed_in):
    first, *others = teams(open_event, 4)
    update_entry(first.entry, BY, paid=True)
    address = reverse("sign-up-cancel", args=[first.secret])
    assert client.get(address).status_code == 405
    assert "has been cancelled" in client.post(address, follow=True).text
    assert states(first, *others) == ["cancelled", "entered", "entered", "waiting"]
    assert (str(first), first.email, first.paid) == ("A1 Smit & B1 Bos", "a1@example.org", True)
    assert "Had paid" in signed_in.get(reverse("registration", args=[open_event.slug])).text


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda entry: set_withdrawn(entry, BY),
        lambda entry: delete_entry(entry, BY),
        lambda entry: update_event(entry.event, BY, capacity=3),
    ],
)
def test_the_waiting_list_moves_up_when_staff_free_a_place(open_event, free_a_place):
    first, _second, *waiting = teams(open_event, 4)
    catch_up_waiting_lists()
    assert states(*waiting) == ["waiting", "waiting"]
    free_a_place(first.entry)
    catch_up_waiting_lists()
    assert states(*waiting) == ["entered", "waiting"]


def test_a_newcomer_does_not_overtake_the_waiting_list(open_event):
    first, _second, third = teams(open_event, 3)
    set_withdrawn(first.entry, BY)
    assert states(sign_up(open_event, "New", "Comer"), third) == ["waiting", "entered"]


def test_once_play_has_begun_only_the_desk_gives_and_takes_places(open_event):
    first, _second, third = teams(open_event, 3)
    start_round(open_event)
    with pytest.raises(Conflict, match="tell the desk"):
        cancel_sign_up(first, BY)
    set_withdrawn(first.entry, BY)
    catch_up_waiting_lists()
    assert states(first, third) == ["entered", "waiting"]
    assert admit(third, BY).number == 3
    with pytest.raises(Conflict):
        admit(third, BY)


def test_two_singles_become_a_team_and_part_when_one_cancels(open_event, signed_in):
    jan, els = sign_up(open_event, "Jan"), sign_up(open_event, "Els")
    assert not open_event.entries.exists()
    signed_in.post(reverse("pair-singles", args=[open_event.slug]), {"single": [els.pk, jan.pk]})
    assert open_event.entries.get().name == "Jan & Els"
    cancel_sign_up(jan, BY)
    assert states(jan, els) == ["cancelled", "single"]
    assert [(each.players, each.email) for each in (jan, els)] == [
        (["Jan"], "jan@example.org"),
        (["Els"], "els@example.org"),
    ]
    bring_partner(els, "Piet")
    assert open_event.entries.get().name == "Els & Piet"


def test_paired_singles_wait_in_the_turn_of_the_earlier_one(open_event):
    jan = sign_up(open_event, "Jan")
    *_entered, waiting = teams(open_event, 3)
    els = sign_up(open_event, "Els")
    pair_singles(els, jan, BY)
    assert [turn_of(each) for each in (jan, els, waiting)] == [1, 1, 2]
    with pytest.raises(Conflict):
        pair_singles(jan, sign_up(open_event, "Piet"), BY)


def test_individuals_sign_up_alone(organiser):
    event = make_event(organiser, 0, "club-evening", registration_opens=timezone.now())
    send(event)
    assert event.entries.get().name == "Jan de Vries"
    with pytest.raises(BadInput):
        sign_up(event, "Two", "Names")


def test_a_known_name_is_suggested_and_never_merged(open_event, organiser, signed_in):
    known = add_entry(make_event(organiser, 0), BY, NewEntry(["Jan de Vries", "Kees"])).players[0]
    foreign = add_entry(make_event(make_organiser("Bert"), 0), BY, NewEntry(["Els Bakker", "Kees"])).players[0]
    send(open_event, player="J. de Vries")
    assert known not in open_event.entries.get().players
    page = signed_in.get(reverse("registration", args=[open_event.slug])).text
    assert reverse("player", args=[known.pk]) in page
    assert reverse("player", args=[foreign.pk]) not in page


def test_the_staff_page_costs_as_many_queries_for_many_as_for_few(open_event, signed_in):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(reverse("registration", args=[open_event.slug]))
        return len(captured)

    teams(open_event, 3)
    few = queries()
    update_event(open_event, BY, capacity=8)
    teams(open_event, 12, start=4)
    assert queries() == few


def test_contact_details_are_for_the_organiser_and_the_desk_only(open_event, client):
    first, *_others = teams(open_event, 3)
    slug, code = open_event.slug, first.entry.code
    referee, referee_api = volunteer(open_event, "referee")
    pages = [reverse(name, args=[slug]) for name in ("event", "register", "registration", "check-in", "public-entries")]
    pages += [reverse("entry-card", args=[slug, 1]), reverse("team-page", args=[code])]
    routes = [f"/api/v1/events/{slug}/{end}" for end in ("registration/", "sign-ups/", "check-in/", "entries/1/card/")]
    answers = [reader.get(page) for reader in (client, referee) for page in pages]
    answers += [reader.get(route) for reader in (client, referee_api) for route in [*routes, f"/api/v1/teams/{code}/"]]
    assert [answer.request["PATH_INFO"] for answer in answers if "@example.org" in answer.text] == []
    assert "a3@example.org" in volunteer(open_event, "desk")[0].get(reverse("registration", args=[slug])).text


def test_contact_details_can_be_erased_after_the_event(open_event, api):
    update_event(open_event, BY, date=timezone.localdate() + datetime.timedelta(days=1))
    teams(open_event, 3)
    address = f"/api/v1/events/{open_event.slug}/contact-details/"
    assert api.delete(address).status_code == 409
    start_round(open_event)
    finish_event(open_event, BY, anyway=True)
    assert api.delete(address).status_code == 204
    assert list(open_event.entries.values_list("name", "email")) == [("A1 Smit & B1 Bos", ""), ("A2 Smit & B2 Bos", "")]
    assert not SignUp.objects.exists()
    assert "example.org" not in str(list(open_event.audit.values()))


def test_erasing_a_person_leaves_nothing_in_sign_ups(open_event):
    cancel_sign_up(sign_up(open_event, "Els Bakker"), BY)
    pair_singles(sign_up(open_event, "Jan"), sign_up(open_event, "Els Bakker", phone="0612345678"), BY)
    bystander = sign_up(open_event, "Piet")
    erase_player(Player.objects.get(name="Els Bakker"), BY)
    kept = str(list(SignUp.objects.values("players", "team_name", "email", "phone")))
    assert not any(trace in kept for trace in ("Els", "els@", "0612345678"))
    assert states(bystander) == ["single"]


def test_deleting_an_event_takes_its_sign_ups_along(open_event, mail_server):
    teams(open_event, 3)
    delete_event(open_event, BY)
    assert not SignUp.objects.exists()


def test_the_api_signs_up_pairs_admits_and_cancels(open_event, api):
    base, public = f"/api/v1/events/{open_event.slug}/", APIClient()
    assert api.patch(base + "registration/", {"capacity": 1}).json()["places_left"] == 1
    assert public.patch(base + "registration/", {"capacity": 9}).status_code == 401
    team, jan, els, _piet = (
        public.post(base + "register/", {"players": players}).json()
        for players in (["A", "B"], ["Jan"], ["Els"], ["Piet"])
    )
    assert (team["state"], team["entry"], team["code"]) == ("entered", 1, open_event.entries.get().code)
    assert public.post(base + "register/", {"players": ["b", "a"]}).json()["code"] == "duplicate"
    assert public.post(f"/api/v1/sign-ups/{jan['secret']}/partner/", {"name": "Kees"}).json()["turn"] == 1
    ids = [row["id"] for row in api.get(base + "sign-ups/").json()]
    assert api.post(f"{base}sign-ups/{ids[2]}/pair/", {"partner": ids[3]}).json()["state"] == "waiting"
    assert public.get(base + "registration/").json()["waiting"] == 2
    assert public.post(f"/api/v1/sign-ups/{team['secret']}/cancel/").json()["state"] == "cancelled"
    assert api.post(f"{base}sign-ups/{ids[2]}/admit/").json()["state"] == "entered"
    assert public.get(f"/api/v1/sign-ups/{els['secret']}/").json()["code"] == open_event.entries.last().code
    assert api.post(f"{base}sign-ups/{ids[1]}/cancel/").json()["players"] == ["Jan", "Kees"]
    assert public.get("/api/v1/sign-ups/unknown/").status_code == 404


@pytest.mark.parametrize(
    "body", [[], {}, {"players": []}, {"players": ["\u200b"]}, {"players": ["a\0"]}, {"players": 1}]
)
def test_the_api_refuses_a_faulty_sign_up(open_event, body):
    assert APIClient().post(f"/api/v1/events/{open_event.slug}/register/", body).status_code == 400


@pytest.mark.parametrize("partner", ["Teun Hagedoorn", "teun  HAGEDOORN"])
def test_nobody_signs_up_as_their_own_partner(open_event, partner):
    answer = APIClient().post(f"/api/v1/events/{open_event.slug}/register/", {"players": ["Teun Hagedoorn", partner]})
    assert answer.status_code == 400
    assert "named as both players" in send(open_event, player="Teun Hagedoorn", partner=partner).text
    assert (SignUp.objects.count(), open_event.places_left) == (0, 2)
    with pytest.raises(BadInput, match="both players"):
        bring_partner(sign_up(open_event, "Teun Hagedoorn"), partner)


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", 409),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 201),
        ("192.0.2.1", "::ffff:192.0.2.1", 409),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 201),
    ],
)
def test_the_flood_limit_counts_one_connection_as_one_sender(open_event, monkeypatch, first, second, status):
    monkeypatch.setattr(checks, "FROM_ONE_NETWORK_IN_TEN_MINUTES", 1)
    address = f"/api/v1/events/{open_event.slug}/register/"
    APIClient(REMOTE_ADDR=first).post(address, {"players": ["Jan", "Els"]})
    assert APIClient(REMOTE_ADDR=second).post(address, {"players": ["Piet", "Ria"]}).status_code == status


def test_the_flood_limit_counts_the_aliases_of_a_mailbox_together(open_event, monkeypatch):
    monkeypatch.setattr(checks, "FOR_ONE_MAILBOX_IN_A_DAY", 1)
    sign_up(open_event, "Jan", "Els", email="jansmit@example.org")
    with pytest.raises(Conflict, match="too often"):
        sign_up(open_event, "Piet", "Ria", email="jan.smit+2@example.org")


@pytest.mark.parametrize(("language", "amount"), [("en", "€12.00"), ("nl", "€\u00a012,00")])
def test_a_fee_is_shown_as_an_amount_in_euros(open_event, signed_in, mail_server, language, amount):
    with translation.override(language):
        signed = sign_up(open_event, "Jan", "Els")
    pages = [reverse(name, args=[open_event.slug]) for name in ("register", "registration", "check-in")]
    pages += [reverse("sign-up", args=[signed.secret]), reverse("team-page", args=[signed.entry.code])]
    assert [page for page in pages if amount not in signed_in.get(page, HTTP_ACCEPT_LANGUAGE=language).text] == []
    assert amount in mail_server[0].body
