"""What the desk and a recorder may not change in a log, and what a change does to the log's report."""

import pytest
from rest_framework.test import APIClient

from referee.domain.logs import logs
from referee.domain.logs.results import report_outcome
from referee.domain.recording import recording
from referee.domain.recording.screen import screen
from tests.helpers import BY, enter, slip
from tests.referee.cases.tables import dispute, fresh, lines, penalise, rule
from tests.referee.logs.games import OPENING, addresses, status, upload, whole_game
from tournaments.domain.errors import Conflict
from tournaments.domain.results.phone_reports import confirm_report, contest_report, submit_report


def as_staff(event, role):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {event.staff.create(name=role, role=role).secret}")
    return client


def undo(table):
    revision = logs.find_log(table).revision
    return recording.undo(table, expected=revision, key=f"undo {revision}")


def record(table, line):
    revision = logs.find_log(table).revision
    return recording.record_line(table, line, expected=revision, key=f"line {revision}")


@pytest.fixture
def reported(table):
    upload(table, OPENING + "time\n")
    return report_outcome(table, BY, expected=None)


def test_the_desk_mends_an_upload_and_only_a_referee_replaces_or_swaps_a_penalty(event, table):
    desk, route = as_staff(event, "desk"), f"{addresses(table)[1]}log/"
    for text in ("A A start\n", OPENING):
        assert desk.put(route, text, content_type="text/plain").status_code == 200
    penalise(table, "A")
    assert desk.put(route, OPENING, content_type="text/plain").json()["code"] == "needs-referee"
    assert desk.post(f"{route}swap/").json()["code"] == "needs-referee"
    assert lines(table)[-1] == "talk A A9"
    assert as_staff(event, "referee").put(route, OPENING, content_type="text/plain").status_code == 200


@pytest.mark.parametrize("since", [lambda table: record(table, "C 2 C0-C2"), dispute], ids=["recorded", "in a case"])
def test_the_desk_can_only_add_to_a_log_that_is_evidence(event, table, since):
    desk, route = as_staff(event, "desk"), f"{addresses(table)[1]}log/"
    upload(table, OPENING)
    since(table)
    assert desk.put(route, "A K start\n", content_type="text/plain").json()["code"] == "needs-referee"
    assert desk.put(route, logs.find_log(table).text + "time\n", content_type="text/plain").status_code == 200


@pytest.mark.parametrize("swapped", [False, True])
def test_undo_stops_at_a_referees_correction(table, swapped):
    upload(table, OPENING)
    rule(dispute(table), "correct-log", move=4, lines="D K start")
    if swapped:
        logs.swap_sides(table, BY, expected=None)
    assert [bool(moment["final"]) for moment in screen(logs.find_log(table))["moments"]] == [*[False] * 4, True, False]
    undo(table)
    with pytest.raises(Conflict, match="referee has corrected this move"):
        undo(table)
    assert len(lines(table)) == 4


def test_undo_withdraws_the_report_so_that_no_team_can_make_it_count(event, table, reported):
    undo(table)
    with pytest.raises(Conflict, match="replaced"):
        confirm_report(reported, "Team 1", event.entries.get(number=1))
    assert (fresh(table).result, fresh(table).open_reports) == (None, [])
    record(table, "time")
    assert screen(logs.find_log(table))["result"]["status"] == "unreported"


def test_a_change_that_leaves_the_outcome_leaves_the_report(table, reported):
    logs.set_tags(table, BY, {"A": "Ans"}, expected=None)
    assert fresh(table).open_reports == [reported]


@pytest.mark.parametrize(("contested", "state"), [(False, "waiting"), (True, "conflict")])
def test_a_teams_report_is_no_longer_in_conflict_with_a_withdrawn_one(event, table, contested, state):
    upload(table, OPENING + "time\n")
    report = submit_report(table, "Team 1", slip(table, 8, 1), event.entries.get(number=1))
    if contested:
        contest_report(report, "Team 2", event.entries.get(number=2))
    report_outcome(table, BY, expected=None)
    undo(table)
    assert [each.state for each in fresh(table).open_reports] == [state]


def test_replacing_the_recorders_link_withdraws_its_report(table, reported):
    recording.give_link(table, BY)
    assert fresh(table).open_reports == [reported]
    recording.give_link(table, BY, replace=True)
    assert fresh(table).open_reports == []


def test_once_the_result_counts_a_recorder_cannot_spoil_the_verified_log(table):
    text, pawns = whole_game()
    log = upload(table, text)
    enter(table, *pawns)
    seating, _dealer = recording.present_seating(table, log)
    for change in (
        lambda: undo(table),
        lambda: record(table, "A fold"),
        lambda: recording.seat_players(table, seating, "B", expected=1),
    ):
        with pytest.raises(Conflict, match="only the referee") as refusal:
            change()
        assert refusal.value.code == "result-counts"
    assert status(table) == "verified"


def test_a_recorder_who_lags_behind_the_desk_can_finish_the_log(table):
    upload(table, OPENING)
    enter(table, 0, 0)
    record(table, "C 2 C0-C3")
    undo(table)
    with pytest.raises(Conflict, match="result counts"):
        undo(table)
    record(table, "time")
    assert status(table) == "verified"
