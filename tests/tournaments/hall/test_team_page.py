from functools import partial

import pytest
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from referee.domain.cases.calls import call_referee
from tests.helpers import BY, draft_round, enter, make_event, play_round, slip, start_round
from tests.tournaments.people import at_once
from tournaments.codes import show_code
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.check_in import set_checked_in
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.results.phone_reports import confirm_report, submit_report
from tournaments.domain.results.results import dismiss_reports
from tournaments.domain.rounds.publishing import discard_draft, take_back_round
from tournaments.models import Event, Report

TABLES = [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]


class Phone:
    def __init__(self, event, number):
        self.entry = event.entries.get(number=number)
        self.client = Client()

    def address(self, name, *more):
        return reverse(name, args=[self.entry.code, *more])

    @property
    def page(self):
        return self.client.get(self.address("team-page")).text

    def report(self, table, *scores, **more):
        form = {f"score_{side.key}": score for side, score in zip(table.sides, scores, strict=True)}
        address = self.address("team-report", table.round.number)
        return self.client.post(address, {"pairing": table.code, **form, **more}, follow=True)

    def answer(self, report, button):
        return self.client.post(self.address("team-answer"), {"report": report.pk, button: ""}, follow=True)

    def poll(self, tag=""):
        return self.client.get(self.address("team-now"), headers={"If-None-Match": tag})


@pytest.fixture
def table(event):
    return start_round(event, TABLES).tables.first()


def result(table):
    return table.reports.filter(state="counted").values_list("slip__pawns", flat=True).first()


def test_a_typed_code_opens_the_page(event, client):
    def typed(code):
        return client.get(reverse("enter-code"), {"code": code}, follow=True)

    assert "Team 1" in typed(show_code(event.entries.first().code).lower()).text
    assert (typed("ABCDE-FGHJK").status_code, typed("--/").status_code) == (404, 200)


def test_the_page_says_where_against_whom_and_who_deals(event, table):
    page = Phone(event, 4).page
    assert all(text in page for text in ("Table 2", "First to deal: Team 3", "<round-clock", "Call the referee"))
    assert "Team 1" not in page
    assert "Your team deals first" in Phone(event, 3).page


def test_a_draft_stays_closed(event, client):
    draft = draft_round(event, TABLES)
    phone = Phone(event, 1)
    assert "Team 2" not in phone.page + phone.poll().text
    assert client.get(f"/api/v1/teams/{phone.entry.code}/").json()["table"] is None
    assert "no table in round 1" in phone.report(draft.tables.first(), 8, 3).text


def test_a_bye_and_an_absence_are_told_apart(event):
    set_withdrawn(event.entries.get(number=8), BY)
    start_round(event, TABLES[:3])
    assert "You have a bye" in Phone(event, 7).page
    assert "You have withdrawn" in Phone(event, 8).page


def test_a_report_counts_once_the_other_team_confirms(event, table):
    first, second = Phone(event, 1), Phone(event, 2)
    assert "Your score has been sent" in second.report(table, 8, 5).text
    assert "The other side has to answer" in second.answer(table.reports.get(), "confirm").text
    assert result(table) is None
    assert "Is this score right?" in first.page
    page = first.answer(table.reports.get(), "confirm").text
    assert result(table) == {"1": 8, "2": 5}
    assert "The result counts" in page
    assert "Place 1" in page


def test_a_contested_report_counts_nowhere_until_they_agree(event, table):
    first, second = Phone(event, 1), Phone(event, 2)
    first.report(table, 8, 5)
    second.answer(table.reports.get(), "contest")
    assert "You do not agree yet" in first.page
    second.report(table, 8, 6)
    assert result(table) is None
    first.answer(table.reports.last(), "confirm")
    assert result(table) == {"1": 8, "2": 6}


def test_a_report_that_was_changed_meanwhile_cannot_be_confirmed(event, table):
    first = Phone(event, 1)
    first.report(table, 8, 5)
    seen = table.reports.get()
    first.report(table, 8, 0)
    assert "has been replaced" in Phone(event, 2).answer(seen, "confirm").text
    assert result(table) is None


@pytest.mark.django_db(transaction=True)
def test_phone_and_desk_at_once_give_one_result_and_the_phone_is_told(event, table):
    phone = Phone(event, 1)
    at_once(partial(phone.report, table, 8, 5), partial(enter, event.rounds.get().tables.first(), 3, 8))
    assert result(table) == {"1": 3, "2": 8}
    assert "You reported something else" in phone.page or "Your report was overruled" in phone.page


@pytest.mark.django_db(transaction=True)
def test_two_teams_that_report_the_same_at_once_get_one_result(event, table):
    at_once(*(partial(Phone(event, number).report, table, 8, 5) for number in (1, 2)))
    assert list(table.reports.values_list("state", flat=True)) == ["counted"]


def test_an_overruled_and_a_dismissed_report_are_shown_as_such(event, table):
    phone = Phone(event, 1)
    phone.report(table, 8, 5)
    dismiss_reports(table, BY, "wrong table")
    assert "set your report aside" in phone.page
    enter(table, 3, 8)
    assert "Your report was overruled" in phone.page


def test_an_impossible_score_is_refused_and_kept_in_the_form(event, table):
    page = Phone(event, 1).report(table, 8, 8).text
    assert page.count('value="8"') == 2
    assert not Report.objects.exists()


def test_another_table_stays_closed(event, table):
    Phone(event, 1).report(table, 8, 5)
    stranger = Phone(event, 3)
    assert stranger.answer(table.reports.get(), "confirm").status_code == 404
    stranger.report(table, 8, 5)
    assert list(Report.objects.values_list("state", flat=True)) == ["waiting"]


def test_a_form_from_before_a_redraw_is_refused(event, table):
    assert len(table.sides) == 2
    take_back_round(table.round, BY)
    discard_draft(table.round, BY)
    start_round(event, TABLES[::-1])
    assert "drawn again" in Phone(event, 1).report(table, 8, 5).text
    assert not Report.objects.exists()


def test_the_organiser_can_switch_phone_reporting_off(event, table):
    update_event(event, BY, phone_reporting=False)
    phone = Phone(event, 1)
    assert phone.address("team-report", 1) not in phone.page
    assert "not reported by phone" in phone.report(table, 8, 5).text
    assert not Report.objects.exists()


def test_held_standings_show_no_place_and_no_total(event, client):
    play_round(event)
    phone = Phone(event, 1)
    Event.objects.update(standings_held=True)
    assert "Place " not in phone.page + client.get(phone.address("team-results")).text
    news = client.get(f"/api/v1/teams/{phone.entry.code}/").json()
    assert (news["rank"], news["points"], len(news["results"])) == (None, None, 1)


def test_a_team_has_no_place_before_its_first_result(event, table):
    enter(table, 8, 5)
    assert ["Place " in Phone(event, number).page for number in (2, 3)] == [True, False]


def test_the_page_says_when_the_standings_are_behind(event, table):
    assert "still being counted" not in Phone(event, 1).page
    Event.objects.update(revision=event.revision + 1)
    assert "still being counted" in Phone(event, 1).page


def test_a_poll_gets_nothing_new_whatever_happens_at_other_tables(event, table):
    phone = Phone(event, 8)
    first = phone.poll()
    Phone(event, 1).report(table, 8, 5)
    enter(table, 8, 5)
    set_checked_in(event.entries.first(), BY)
    again = phone.poll(first["ETag"])
    assert again.status_code == 304
    assert first["Cache-Control"] == again["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize(
    "change",
    [
        lambda event, table: Phone(event, 2).report(table, 8, 5),
        lambda event, table: enter(table, 8, 5),
        lambda event, table: start_clock(table.round, BY),
        lambda event, table: event.announcements.create(text="Soup is served"),
        lambda event, table: update_entry(event.entries.get(number=2), BY, name="Renamed"),
        lambda event, table: update_event(event, BY, phone_reporting=False),
        lambda event, table: take_back_round(table.round, BY),
        lambda event, table: call_referee(table, BY),
    ],
)
def test_a_poll_notices_what_concerns_the_team(event, table, change):
    phone = Phone(event, 1)
    tag = phone.poll()["ETag"]
    change(event, table)
    assert phone.poll(tag).status_code == 200


def test_an_individual_cannot_confirm_the_report_of_a_partner(organiser):
    event = make_event(organiser, 4, "club-evening")
    table = start_round(event, [[[1, 2], [3, 4]]]).tables.get()
    Phone(event, 2).report(table, 8, 5)
    assert "Your score has been sent" in Phone(event, 1).answer(table.reports.get(), "confirm").text
    Phone(event, 4).answer(table.reports.get(), "confirm")
    assert result(table) == {"1": 8, "3": 5}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_score_is_reported_and_confirmed_in_every_kind_of_event(organiser, preset):
    event = make_event(organiser, 12, preset)
    table = start_round(event).tables.first()
    first, last = Phone(event, table.sides[0].key), Phone(event, table.sides[-1].key)
    first.report(table, event.pawns_to_win, *[1] * (len(table.sides) - 1))
    assert "Is this score right?" in last.page
    last.answer(table.reports.get(), "confirm")
    assert "The result counts" in first.page


def test_an_outlier_in_points_is_asked_about_first(organiser):
    event = make_event(organiser, 12, "village-points")
    first, *others = start_round(event).tables.all()
    for other in others:
        enter(other, 1040, 590)
    phone = Phone(event, first.sides[0].key)
    asked = phone.report(first, 10400, 590)
    assert not first.reports.exists()
    phone.report(first, 10400, 590, checked=asked.context["checked"])
    assert first.reports.get().state == "waiting"


def test_the_api_reports_contests_and_confirms(event, table):
    api = APIClient()
    first, second, third = (f"/api/v1/teams/{entry.code}/" for entry in event.entries.all()[:3])
    slip = {"ended": "won", "pawns": {"1": 8, "2": 5}}
    assert api.post(first + "rounds/1/report/", slip | {"pairing": "OLD"}).status_code == 409
    assert api.post(first + "rounds/1/report/", [1]).status_code == 400
    sent = api.post(first + "rounds/1/report/", slip | {"pairing": table.code}).json()
    assert api.get(second).json()["table"]["reports"] == [sent]
    assert api.post(f"{third}reports/{sent['id']}/confirm/").status_code == 404
    assert api.post(f"{first}reports/{sent['id']}/confirm/").json()["code"] == "own-report"
    assert api.post(f"{second}reports/{sent['id']}/contest/", {"reason": "It was 6"}).json()["state"] == "conflict"
    assert api.post(f"{second}reports/{sent['id']}/confirm/").json()["state"] == "counted"
    news = api.get(first).json()
    assert (news["rank"], news["points"], news["table"]["sides"]) == (1, 26, [[1], [2]])


def test_a_report_that_waits_leaves_the_public_pages_as_they_are(event, client):
    table = start_round(event).tables.first()
    first, second = (side.entries[0] for side in table.sides)
    pages = [f"/e/{event.slug}/{page}" for page in ("", "tables/", "standings/")]

    def tags():
        return {client.get(page)["ETag"] for page in pages}

    before = tags()
    report = submit_report(table, BY, slip(table, 8, 3), first)
    assert tags() == before
    confirm_report(report, BY, second)
    assert not tags() & before
