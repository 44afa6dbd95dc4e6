import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from tests.helpers import BY, draft_round, enter, make_event, play_round, points, standings, start_round
from tournaments.domain.entries import attendance
from tournaments.domain.entries.entries import delete_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import delete_event, finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.results.phone_reports import confirm_report, contest_report, submit_report
from tournaments.domain.results.results import record_result, remove_result
from tournaments.domain.standings import compute
from tournaments.domain.standings.adjustments import adjust, revoke_adjustment
from tournaments.domain.standings.read import event_prizes
from tournaments.models import Event, Player, Report
from tournaments.ranking import SCHEMES, Slip
from tournaments.tasks import catch_up_standings

WON = Slip("won", {1: 8, 2: 6})
LOST = Slip("won", {1: 6, 2: 8})


@pytest.fixture
def event(organiser):
    return make_event(organiser, entries=4)


@pytest.fixture
def table(event):
    return start_round(event, [[[1], [2]], [[3], [4]]]).tables.first()


def team(event, number):
    return event.entries.get(number=number)


def test_a_correction_is_audited_with_who_before_after_and_why(event, table):
    record_result(table, "Anna", WON)
    record_result(table, "Bram", LOST, reason="sides mixed up", replaces=1)
    entry = event.audit.first()
    assert (entry.who, entry.action, entry.reason) == ("Bram", "Result corrected", "sides mixed up")
    assert (entry.before, entry.after) == (WON.to_json(), LOST.to_json())
    assert points(event) == {1: 12, 2: 26, 3: 0, 4: 0}


def test_a_correction_of_an_older_version_is_refused(table):
    record_result(table, BY, WON)
    record_result(table, BY, LOST, reason="first desk", replaces=1)
    with pytest.raises(Conflict, match="version 2"):
        record_result(table, BY, Slip("time", {1: 5, 2: 5}), reason="second desk", replaces=1)


def test_the_database_itself_refuses_two_results(table):
    record_result(table, BY, WON)
    with pytest.raises(IntegrityError):
        Report.objects.create(table=table, slip=LOST.to_json(), state="counted", version=2)


def test_a_draft_takes_no_result(event):
    with pytest.raises(Conflict, match="not published"):
        enter(draft_round(event).tables.first(), 8, 0)


def test_a_removed_result_is_not_nil_nil_and_stays_on_record(event, table):
    record_result(table, BY, WON)
    remove_result(table, BY, reason="wrong table", replaces=1)
    assert {row.rounds[0].outcome for row in standings(event)} == {"no-result"}
    assert record_result(table, BY, LOST).version == 2


def test_two_agreeing_teams_need_no_desk_and_none_confirms_its_own_report(event, table):
    report = submit_report(table, "one", WON, team(event, 1))
    with pytest.raises(Conflict, match="other side"):
        confirm_report(report, "one", team(event, 1))
    assert submit_report(table, "one", WON, team(event, 1)).state == "waiting"
    assert submit_report(table, "two", Slip(pawns={2: 6, 1: 8}), team(event, 2)).state == "counted"
    assert points(event)[1] == 26


def test_a_team_from_another_table_cannot_report(event, table):
    with pytest.raises(BadInput):
        submit_report(table, "three", WON, team(event, 3))


def test_differing_reports_go_to_the_desk_and_keep_the_event_from_finishing(event, table):
    contest_report(submit_report(table, "one", WON, team(event, 1)), "two", team(event, 2))
    assert submit_report(table, "two", LOST, team(event, 2)).state == "conflict"
    with pytest.raises(Conflict, match="conflict"):
        finish_event(event, BY, anyway=True)
    record_result(table, BY, LOST)
    assert list(table.reports.values_list("state", flat=True)) == ["overruled", "agreed", "counted"]


def test_a_phone_that_differs_from_the_desk_sees_the_conflict_and_the_result_stays(event, table):
    record_result(table, BY, WON)
    assert submit_report(table, "two", LOST, team(event, 2)).state == "conflict"
    assert points(event)[1] == 26


def test_finishing_names_the_table_that_is_still_out(event, table):
    record_result(table, BY, WON)
    with pytest.raises(Conflict, match="round 1, table 2"):
        finish_event(event, BY)
    finish_event(event, BY, anyway=True)
    assert event.audit.filter(action="Finished while results were missing").exists()


def test_what_has_results_is_not_deleted(event, table):
    record_result(table, BY, WON)
    with pytest.raises(Conflict, match="Withdraw"):
        delete_entry(team(event, 1), BY)
    with pytest.raises(Conflict, match="Archive"):
        delete_event(event, BY)


def test_an_event_without_results_goes_with_its_players(event, table):
    delete_event(event, BY)
    assert not Event.objects.exists()
    assert not Player.objects.exists()


def test_who_withdrew_keeps_its_points_but_not_the_poedelprijs(event, table):
    update_event(event, BY, poedelprijs=True)
    enter(table, 8, 1)
    enter(table.round.tables.last(), 8, 5)
    attendance.set_withdrawn(team(event, 2), BY)
    assert points(event)[2] == 2
    assert [prize.entries for prize in event_prizes(event) if prize.kind == "poedelprijs"] == [(4,)]


def test_a_deduction_counts_from_its_round_and_can_be_revoked(event):
    play_round(event)
    play_round(event)
    before, after_one = points(event)[1], points(event, 1)[1]
    deduction = adjust(team(event, 1), BY, 2, "talking", points=-5)
    assert (points(event)[1], points(event, 1)[1]) == (before - 5, after_one)
    revoke_adjustment(deduction, BY, "on appeal")
    assert points(event)[1] == before


def test_another_scheme_rescores_the_slips_but_pawns_cannot_become_points(event, table):
    record_result(table, BY, WON)
    update_event(event, BY, scoring=SCHEMES["3-1-0"].to_json())
    assert points(event)[1] == 3
    with pytest.raises(Conflict, match="results already"):
        update_event(event, BY, scoring=SCHEMES["points"].to_json())


def test_lost_work_shows_in_the_database_and_is_caught_up(event, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.domain.changes.dispatch", lambda *arguments: None)
        record_result(table, BY, WON)
    assert not Event.objects.get().standings_are_current
    catch_up_standings()
    assert points(event)[1] == 26


def test_a_slow_task_never_overwrites_newer_standings(event, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.domain.changes.dispatch", lambda *arguments: None)
        record_result(table, BY, WON)
    real_rank, overtaking = compute.rank_stage, [LOST]

    def rank_slowly(*arguments):
        ranked = real_rank(*arguments)
        if overtaking:
            record_result(table, BY, overtaking.pop(), reason="meanwhile", replaces=1)
        return ranked

    monkeypatch.setattr(compute, "rank_stage", rank_slowly)
    compute.update_standings(Event.objects.get())
    assert points(event)[1] == 12


def test_saving_a_result_costs_as_many_queries_in_round_12_as_in_round_1(organiser):
    event = make_event(organiser, entries=14, adapt={"stages": [{"format": "swiss", "rounds": 12}]})
    counts = []
    for _ in range(12):
        first, *others = start_round(event).tables.all()
        with CaptureQueriesContext(connection) as queries:
            enter(first, 8, 2)
        counts.append(len(queries))
        for table in others:
            enter(table, 8, 3)
    assert counts[-1] == counts[0]
