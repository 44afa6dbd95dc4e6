import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from referee.domain.cases import calls, cases
from referee.domain.cases.queue import waiting_for_referee
from referee.domain.logs import logs
from tests.helpers import BY, slip
from tests.referee.cases.tables import MISCOUNT, OPENING, dispute, penalise, rule
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.phone_reports import submit_report


def queue(event):
    return [(item.kind, item.table.number) for item in waiting_for_referee(event)]


def disagree(table):
    for side, scores in zip(table.sides, [(8, 6), (6, 8)], strict=True):
        submit_report(table, side.name, slip(table, *scores), side.entries[0])


def test_the_queue_has_calls_then_cases_then_reports_then_logs(event, table):
    one, two, three, four = table.round.tables.with_details()
    logs.upload_log(one, BY, MISCOUNT)
    disagree(two)
    dispute(three)
    calls.call_referee(four, BY)
    logs.upload_log(four, BY, OPENING)
    assert queue(event) == [("call", 4), ("case", 3), ("reports", 2), ("log", 1)]


def test_a_repaired_log_needs_review(event, table):
    logs.upload_log(table, BY, OPENING + "gap\ntime\n")
    assert [item.log_status for item in waiting_for_referee(event)] == ["needs-review"]


def test_a_faulty_log_stays_in_the_queue_while_its_next_move_is_checked(event, table):
    logs.upload_log(table, BY, MISCOUNT)
    table.round.tables.update(verification="pending")
    assert queue(event) == [("log", 1)]


def test_two_referees_who_take_up_a_table_get_one_case(event, table):
    with pytest.raises(Conflict, match="settled in the meantime"):
        cases.take_up(table, BY)
    disagree(table)
    assert cases.take_up(table, "Ria") == cases.take_up(table, "Wim")
    assert queue(event) == [("case", 1)]


def test_calling_twice_is_one_call_that_one_referee_answers(event, table):
    call = calls.call_referee(table, "Team 1")
    assert calls.call_referee(table, "Team 2", "A misdeal").note == "A misdeal"
    calls.answer_call(call, "Ria")
    with pytest.raises(Conflict, match="Ria is already on the way"):
        calls.answer_call(call, "Wim")
    assert queue(event) == [("call", 1)]
    calls.close_call(call, "Ria")
    assert queue(event) == []


def test_a_ruling_closes_only_the_call_that_its_referee_answered(table, case):
    call = calls.call_referee(table, "Team 1")
    rule(case, "stand")
    assert calls.open_call(table) == call
    calls.answer_call(call, BY)
    penalise(table, "A", effect="own")
    assert calls.open_call(table) is None


def test_a_table_cannot_call_without_end(table, monkeypatch):
    monkeypatch.setattr(calls, "MOST_CALLS_A_TABLE", 1)
    calls.close_call(calls.call_referee(table, BY), BY)
    with pytest.raises(Conflict, match="too often"):
        calls.call_referee(table, BY)


def test_a_team_can_open_only_so_many_disputes(event, table, monkeypatch):
    monkeypatch.setattr(cases, "MOST_A_TEAM", 3)
    team = event.entries.get(number=1)
    first, second = dispute(table, "One", entry=team), dispute(table, "Two", entry=team)
    assert dispute(table, "Two", entry=team) == second
    with pytest.raises(Conflict, match="2 disputes open"):
        dispute(table, "Three", entry=team)
    rule(first, "stand")
    rule(dispute(table, "Three", entry=team), "stand")
    with pytest.raises(Conflict, match="3 disputes in this event"):
        dispute(table, "Four", entry=team)
    with pytest.raises(BadInput, match="do not play at this table"):
        dispute(table, entry=event.entries.get(number=3))


def test_a_position_is_attached_once_and_must_fit_the_board(case):
    for _again in range(2):
        cases.attach_position(case, BY, "a: a3", "Can A play a 2?", "Yes.")
    assert [attached.position for attached in case.positions.all()] == ["A: A3"]
    with pytest.raises(BadInput, match="F3"):
        cases.attach_position(case, BY, "A: F3", "Can A play a 2?", "Yes.")


def test_the_queue_costs_as_many_queries_for_many_tables_as_for_few(event, table, signed_in):
    def trouble_at(logged, reported):
        logs.upload_log(logged, BY, MISCOUNT)
        disagree(reported)
        calls.call_referee(logged, BY)
        rule(dispute(logged), "warn", entry=logged.sides[0].key, player=1)
        dispute(logged, "Again.", entry=logged.sides[0].entries[0])
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.get(reverse("referee-queue", args=[event.slug])).status_code == 200
        return len(queries)

    one, two, three, four = table.round.tables.with_details()
    assert trouble_at(one, two) == trouble_at(three, four)
