from importlib import import_module

import pytest
from django.apps import apps

from tests.helpers import BY, points
from tests.tournaments.transfer.files import file_of, upload, with_first_row
from tests.tournaments.two_tables import LOST, WON, event, table, team  # noqa: F401
from tournaments.domain.changes import changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.results.phone_reports import confirm_report, contest_report, submit_report, withdraw_reports_of
from tournaments.domain.results.results import record_result
from tournaments.models import Report, Table
from tournaments.ranking import Slip
from tournaments.transfer import upgrades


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


def test_one_sides_objection_to_a_logs_report_is_not_overridden_by_the_other(event, table):
    report = submit_report(table, "recorder", WON)
    contest_report(report, "#2", team(event, 2))
    assert confirm_report(report, "#1", team(event, 1)).state == "conflict"
    assert confirm_report(report, "#2", team(event, 2)).state == "counted"


def test_when_both_sides_object_to_a_logs_report_both_must_come_round(event, table):
    report = submit_report(table, "recorder", WON)
    for number in (2, 1, 1):
        contest_report(report, f"#{number}", team(event, number))
    assert confirm_report(report, "#2", team(event, 2)).state == "conflict"
    assert event.audit.filter(action="Report contested").count() == 2
    assert confirm_report(report, "#1", team(event, 1)).state == "counted"


def test_an_objection_holds_without_the_audit_trail_and_travels_with_the_event(organiser, event, table):
    contest_report(submit_report(table, "recorder", WON), "Whoever", team(event, 2))
    event.audit.all().delete()
    upload(organiser, file_of(event), replace=True)
    report = Report.objects.get()
    assert report.contested_by == [2]
    assert confirm_report(report, "#1", team(event, 1)).state == "conflict"


@pytest.fixture
def objection_in_the_audit_trail_only(event, table):
    """As the first release stored it. The second team objected to the first report, and not to the later two."""
    contest_report(submit_report(table, "#1", WON, team(event, 1)), "#2", team(event, 2))
    for slip in (LOST, WON):
        submit_report(table, "#1", slip, team(event, 1))
    Report.objects.update(contested_by=[])


def test_the_migration_finds_earlier_objections(objection_in_the_audit_trail_only):
    import_module("tournaments.migrations.0005_who_contested_a_report").copy_from_audit_trail(apps, None)
    assert [report.contested_by for report in Report.objects.all()] == [[2], [], []]


def test_an_older_file_keeps_its_objections(organiser, event, objection_in_the_audit_trail_only, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(upgrades, "VERSION", 1)
        older = file_of(event)
    upload(organiser, older, replace=True)
    assert [report.contested_by for report in Report.objects.all()] == [[2], [], []]


@pytest.mark.parametrize(
    ("model", "values"), [(Report, {"at": "yesterday"}), (Report, {"table_id": 0}), (Table, {"round_id": []})]
)
def test_an_older_file_with_a_value_that_does_not_fit_is_called_damaged(
    organiser, event, objection_in_the_audit_trail_only, monkeypatch, model, values
):
    with monkeypatch.context() as then:
        then.setattr(upgrades, "VERSION", 1)
        older = with_first_row(file_of(event), model, **values)
    with pytest.raises(BadInput, match="damaged"):
        upload(organiser, older, replace=True)


def test_an_objection_also_holds_against_the_same_score_from_a_later_report(event, table):
    first = submit_report(table, "#1", WON, team(event, 1))
    contest_report(first, "#2", team(event, 2))
    later = submit_report(table, "recorder", WON)
    with changing(event, BY) as change:
        withdraw_reports_of(change, team(event, 1))
    assert confirm_report(later, "#1", team(event, 1)).state == "conflict"
    assert confirm_report(later, "#2", team(event, 2)).state == "counted"
