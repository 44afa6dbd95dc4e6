"""A move does little work, and what it leaves is what a look at the whole log and its history would give."""

from contextlib import suppress
from random import Random
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games import engine, running
from referee.domain.cases.calls import answer_call, call_referee, open_call
from referee.domain.logs import logs, protection
from referee.domain.logs.verification import judge
from referee.domain.recording import recording
from referee.domain.recording.screen import screen, stamp
from tests.helpers import BY, enter
from tests.referee.recording.tables import add, address, logged, recorded_table
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.phone_reports import submit_report
from tournaments.models import Table
from tournaments.ranking import Slip

CLUB = engine.make_rules("keezen-club")


def test_a_move_takes_a_few_queries_and_neither_a_task_nor_a_reading_of_the_log(organiser, monkeypatch):
    game = engine.simulate(CLUB, 1)
    table = recorded_table(organiser, CLUB, dealer=game.dealer)
    for line in game.lines[:40]:
        add(table, line)
    client, url = APIClient(), address(table, "api-recording")
    client.get(url)
    monkeypatch.setattr(running, "read_under", None)
    monkeypatch.setattr("tournaments.background.dispatch.run_job", None)

    def queries(ask):
        with CaptureQueriesContext(connection) as captured:
            answer = ask()
        return answer, [query["sql"].split()[0] for query in captured]

    moved, asked = queries(
        lambda: client.post(url + "lines/", {"line": str(game.lines[40]), "revision": 41, "key": "k"})
    )
    assert (moved.json()["moves"], asked.count("UPDATE")) == (41, 1)
    # PostgreSQL takes one more to tell the other processes.
    assert asked.count("SELECT") <= 4 + (connection.vendor == "postgresql")
    polled, asked = queries(lambda: client.get(url, {"known": moved.json()["stamp"]}))
    assert (polled.status_code, asked) == (204, ["SELECT"] * 2)


@pytest.mark.parametrize("revision", [1, 2], ids=["stale", "present"])
@pytest.mark.parametrize("again", ["lines/", "undo/"])
def test_a_key_that_was_used_writes_nothing_at_any_revision(organiser, revision, again):
    table = recorded_table(organiser)
    url = address(table, "api-recording")
    APIClient().post(url + "lines/", {"line": "A K start", "revision": 1, "key": "k"})
    answer = APIClient().post(url + again, {"line": "B fold", "revision": revision, "key": "k"})
    assert (answer.status_code, answer.json()["revision"], logged(table)) == (200, 2, ["A K start"])


def test_a_move_settles_a_status_that_was_still_owed(organiser):
    table = recorded_table(organiser)
    with mock.patch("tournaments.background.dispatch.run_job"):
        logs.upload_log(table, BY, "A 9 A0-A9")
        assert Table.objects.get().verification == "pending"
        add(table, "B fold")
    assert (Table.objects.get().verification, logs.find_log(table).last_status) == ("faults", "faults")


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_the_status_the_stamp_and_the_origins_are_those_of_the_whole_log(organiser, seed):
    random, game = Random(seed), engine.simulate(CLUB, seed)
    table = recorded_table(organiser, CLUB, dealer=game.dealer)
    code = recording.find_link(table).code
    others = [
        lambda log: logs.insert_lines(
            table, BY, ["gap"], after_move=len(logged(table)) // 2, expected=None, reason="x"
        ),
        lambda log: add(table, "talk A", kind=logs.Kind.PENALTY),
        lambda log: add(table, "time"),
        lambda log: logs.upload_log(table, BY, "\n".join(log.text.splitlines()[:-2])),
        lambda log: logs.swap_sides(table, BY, expected=None),
        lambda log: logs.set_tags(table, BY, {"A": random.choice([None, "Anna"])}, expected=None),
        lambda log: logs.accept(table, BY, expected=None),
        lambda log: call_referee(table, BY),
        lambda log: (call := open_call(table)) and answer_call(call, BY),
        lambda log: submit_report(table, BY, Slip(ended="won", pawns={1: 8, 2: random.randrange(3)})),
        lambda log: log.revision > 40 and enter(table, 8, 2),
    ]
    for _change in range(70):
        log, brief, chance = logs.find_log(table), recording.link_for_code(code, brief=True).table, random.random()
        move = {"expected": log.revision, "key": str(log.revision)}
        written = None
        with suppress(BadInput, Conflict):
            if chance < 0.6:
                written = recording.record_line(brief, str(game.lines[len(logged(table))]), **move)
            elif chance < 0.75:
                written = recording.undo(brief, **move)
            else:
                random.choice(others)(log)

        log = logs.find_log(recording.link_for_code(code).table)
        assert log.table.verification == log.last_status == judge(log).status
        assert screen(log)["stamp"] == stamp(table)
        assert written is None or screen(written.log) == screen(log)
        numbers, whole = log.game().numbers[-running.MOMENTS :], protection.origins(log)
        latest = protection.latest_revisions(log)
        for count in (1, 5, len(latest)):
            assert protection.origins_of(log, numbers, latest[-count:]) == [whole[number - 1] for number in numbers]
