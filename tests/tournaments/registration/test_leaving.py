"""Entries that signed up and leave again. All names are made up."""

from django.urls import reverse

from tests.helpers import BY
from tests.tournaments.people import sign_up, states, teams
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import delete_entry, update_entry
from tournaments.domain.registration.leaving import cancel_sign_up
from tournaments.domain.registration.sign_ups import bring_partner, pair_singles
from tournaments.tasks import catch_up_waiting_lists


def overview(client, event):
    return client.get(reverse("registration", args=[event.slug])).text


def paid_pair(event, *names):
    singles = [sign_up(event, name) for name in names]
    pair_singles(*singles, BY)
    update_entry(singles[0].entry, BY, paid=True)
    return singles


def test_a_deleted_team_is_told_and_listed_as_having_paid(open_event, signed_in, mail_server):
    signed = sign_up(open_event, "Jan", "Els", team_name="De Azen")
    update_entry(signed.entry, BY, paid=True)
    answer = signed_in.post(reverse("delete-entry", args=[open_event.slug, 1]), follow=True)
    assert "They had paid" in answer.text
    assert (mail_server[-1].to, mail_server[-1].subject) == (["jan@example.org"], "Cancelled: Test cup")
    assert "The organiser has taken you off the list.\n\nYou had paid, with" in mail_server[-1].body
    assert 'De Azen <span class="badge warning">Had paid' in overview(signed_in, open_event)
    assert "has been cancelled" in signed_in.get(reverse("sign-up", args=[signed.secret])).text


def test_a_deleted_pair_of_singles_is_owed_one_fee(open_event, signed_in, mail_server):
    jan, els = paid_pair(open_event, "Jan", "Els")
    delete_entry(jan.entry, BY)
    assert states(jan, els) == ["cancelled", "cancelled"]
    assert [mail.to[0] for mail in mail_server[-2:]] == ["jan@example.org", "els@example.org"]
    assert overview(signed_in, open_event).count("Had paid") == 1


def test_a_withdrawn_team_is_told_and_gets_its_card_again_when_it_returns(open_event, signed_in, mail_server):
    entry = sign_up(open_event, "Jan", "Els").entry
    update_entry(entry, BY, paid=True)
    set_withdrawn(entry, BY)
    assert "Had paid" in overview(signed_in, open_event)
    set_withdrawn(entry, BY, withdrawn=False)
    assert "Had paid" not in overview(signed_in, open_event)
    told = [(mail.subject, len(mail.attachments)) for mail in mail_server[1:]]
    assert told == [("Withdrawn: Test cup", 0), ("Your card: Test cup", 1)]


def test_the_fee_of_a_pair_stays_with_the_single_who_stays(open_event, signed_in):
    jan, els = paid_pair(open_event, "Jan", "Els")
    cancel_sign_up(jan, BY)
    assert "Had paid" not in overview(signed_in, open_event)
    bring_partner(els, "Piet")
    assert open_event.entries.get().paid
    cancel_sign_up(els, BY)
    assert overview(signed_in, open_event).count("Had paid") == 1


def test_two_singles_who_each_bring_a_fee_have_paid_twice(open_event, signed_in):
    (jan, els), (piet, ria) = paid_pair(open_event, "Jan", "Els"), paid_pair(open_event, "Piet", "Ria")
    for leaver in (jan, piet):
        cancel_sign_up(leaver, BY)
    pair_singles(els, ria, BY)
    assert "Paid twice" in overview(signed_in, open_event)
    cancel_sign_up(els, BY)
    assert list(open_event.sign_ups.filter(paid=True)) == [els, ria]


def give_the_first_place_away(event):
    first, *_others = teams(event, 3)
    set_withdrawn(first.entry, BY)
    catch_up_waiting_lists()


def test_the_page_asks_before_an_undone_withdrawal_overbooks(open_event, signed_in):
    give_the_first_place_away(open_event)
    address = reverse("withdraw-entry", args=[open_event.slug, 1])
    question = signed_in.post(address, {"undo": ""})
    assert "All 2 places are taken" in question.text
    assert f'href="{reverse("entry", args=[open_event.slug, 1])}">Leave them withdrawn' in question.text
    assert open_event.places_taken == 2
    signed_in.post(address, question.context["fields"])
    assert open_event.places_taken == 3
    assert "Overbooked" in overview(signed_in, open_event)


def test_the_api_says_that_an_undone_withdrawal_overbooks(open_event, api):
    give_the_first_place_away(open_event)
    answer = api.delete(f"/api/v1/events/{open_event.slug}/entries/1/withdraw/").json()
    assert (answer["withdrawn_at"], answer["overbooked_by"]) == (None, 1)


def test_taking_a_team_off_the_waiting_list_spares_it_if_it_has_just_moved_up(open_event, signed_in):
    give_the_first_place_away(open_event)
    moved_up = open_event.sign_ups.last()
    answer = signed_in.post(reverse("cancel-sign-up", args=[open_event.slug, moved_up.pk]), follow=True)
    assert ("has just got a place" in answer.text, states(moved_up)) == (True, ["entered"])
