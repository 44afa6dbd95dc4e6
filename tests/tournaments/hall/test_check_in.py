import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.helpers import BY, draft_round, make_event, make_organiser
from tests.tournaments.people import sign_up, volunteer
from tournaments.codes import show_code
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.hall.check_in import set_checked_in
from tournaments.domain.rounds.staleness import is_stale


@pytest.fixture
def desk(event):
    return volunteer(event, "desk")[0]


def present(event):
    return list(event.entries.exclude(checked_in_at=None).values_list("number", flat=True))


def type_in(desk, event, text):
    return desk.post(reverse("check-in", args=[event.slug]), {"q": text}, follow=True)


def test_a_number_a_code_or_a_scanned_link_checks_in_at_once(event, desk):
    codes = dict(event.entries.values_list("number", "code"))
    link = "http://192.0.2.1:8000" + reverse("team-page", args=[codes[3]])
    garbled = "httpÖ--192.0.2.1Ö8000-t-" + codes[4] + "-"
    for text in (" 1 ", show_code(codes[2]).lower(), link, garbled):
        answer = type_in(desk, event, text)
    assert present(event) == [1, 2, 3, 4]
    assert "4 of 8 are in" in answer.text


def test_part_of_a_name_lists_who_it_could_be(event, desk):
    update_entry(event.entries.get(number=5), BY, players=["Zoë Müller", "Kees"])
    assert [entry.number for entry in type_in(desk, event, "mull").context["found"]] == [5]
    assert present(event) == []


@pytest.mark.parametrize("text", ["", "99", "9" * 40, "²", "<b>"])
def test_what_names_nobody_checks_nobody_in(event, desk, text):
    assert type_in(desk, event, text).status_code == 200
    assert present(event) == []


def test_a_card_of_another_event_is_unknown_here(event, desk):
    other = make_event(make_organiser("Bert"))
    code = other.entries.first().code
    assert "Nobody in this event matches" in type_in(desk, event, code).text
    assert desk.post(reverse("check-in-code", args=[code])).status_code == 404
    assert present(event) == present(other) == []


def test_a_second_scan_is_noticed_and_a_withdrawn_team_refused(event, desk):
    type_in(desk, event, "1")
    assert "was checked in already" in type_in(desk, event, "1").text
    set_withdrawn(event.entries.get(number=2), BY)
    assert "has withdrawn" in type_in(desk, event, "2").text
    assert present(event) == [1]


def test_the_desk_undoes_a_check_in_and_ticks_off_the_fee(event, desk):
    type_in(desk, event, "1")
    for tick in ({"present": "no"}, {"paid": "yes"}):
        desk.post(reverse("check-in-mark", args=[event.slug, 1]), tick)
    assert (present(event), event.entries.get(paid=True).number) == ([], 1)


def test_the_link_on_the_card_offers_check_in_to_the_desk_only(event, desk, client):
    code = event.entries.first().code
    page, action = reverse("team-page", args=[code]), reverse("check-in-code", args=[code])
    referee = volunteer(event, "referee")[0]
    assert [action in reader.get(page).text for reader in (desk, referee, client)] == [True, False, False]
    assert [referee.post(action).status_code, client.post(action).status_code] == [403, 404]
    desk.get(action)
    assert present(event) == []
    desk.post(action)
    assert present(event) == [1]


def test_a_late_arrival_makes_the_draft_stale(organiser):
    event = make_event(organiser, check_in=True)
    for entry in event.entries.all():
        set_checked_in(entry, BY)
    draft = draft_round(event)
    assert not is_stale(draft)
    set_checked_in(event.entries.last(), BY, present=False)
    draft.event.refresh_from_db()
    assert is_stale(draft)


def test_the_door_costs_as_many_queries_for_many_as_for_few(organiser, signed_in):
    def queries(entries):
        address = reverse("check-in", args=[make_event(organiser, entries).slug])
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(address, {"q": "team"})
        return len(captured)

    assert queries(2) == queries(120)


def test_a_replaced_link_shuts_the_old_one_out_everywhere(open_event, signed_in, client):
    signed = sign_up(open_event, "Jan", "Els")
    code = signed.entry.code
    old = [reverse(name, args=[code]) for name in ("team-page", "team-now", "team-results")]
    old += [f"/api/v1/teams/{code}/", reverse("sign-up", args=[signed.secret])]
    assert {client.get(address).status_code for address in old} == {200}
    page = signed_in.post(reverse("replace-card", args=[open_event.slug, 1]), follow=True)
    assert {client.get(address).status_code for address in old} == {404}
    assert show_code(open_event.entries.get().code) in page.text


def test_the_api_checks_in_and_replaces_cards(event):
    base, api = f"/api/v1/events/{event.slug}/", volunteer(event, "desk")[1]
    card = api.get(base + "entries/2/card/").json()
    assert api.post(base + "check-in/", {"scanned": card["link"]}).json()["present"]
    assert api.patch(base + "entries/3/check-in/", {"present": True, "paid": True}).json()["paid"]
    count = api.get(base + "check-in/").json()
    assert (count["present"], count["missing"], count["unpaid"], len(count["entries"])) == (2, 6, 7, 8)
    assert api.post(base + "entries/2/card/replace/").json()["code"] != card["code"]
    assert api.post(base + "check-in/", {"scanned": card["code"]}).status_code == 404
