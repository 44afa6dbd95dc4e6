import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from tests.helpers import BY, draft_round, enter, make_event, points, standings, start_round
from tests.tournaments.two_tables import LOST, WON, event, table  # noqa: F401
from tournaments.domain.errors import Conflict
from tournaments.domain.results.results import record_result, remove_result
from tournaments.models import Report
from tournaments.ranking import Slip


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


def test_saving_a_result_costs_as_many_queries_in_round_12_as_in_round_1(organiser):
    event = make_event(organiser, entries=14, adapt={"stages": [{"format": "swiss", "rounds": 12}]})
    counts = []
    for _ in range(12):
        first, *others = start_round(event).tables.all()
        with CaptureQueriesContext(connection) as queries:
            enter(first, 8, 2)
        counts.append(len(queries))
        for other in others:
            enter(other, 8, 3)
    assert counts[-1] == counts[0]
