from decimal import Decimal

import pytest

from referee.domain.cases.cases import take_up
from referee.domain.cases.decisions import decision
from referee.domain.cases.queue import waiting_for_referee
from referee.domain.cases.rulings import Order, give_ruling
from referee.domain.logs import logs
from tests.helpers import BY, enter, make_event, points, slip, standings, start_round
from tests.referee.cases.tables import MISCOUNT, dispute, fresh, lines, log_whole_game, rule, score, seen
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.results.phone_reports import submit_report
from tournaments.text import Invalid


def test_an_event_cannot_finish_with_a_case_open(event, case):
    with pytest.raises(Conflict, match=r"An open case \(Round 1, table 1\)"):
        finish_event(event, BY, anyway=True)
    rule(case, "stand")
    finish_event(event, BY, anyway=True)
    with pytest.raises(Conflict, match="finished"):
        rule(case, "warn", entry=1)


def test_adopting_the_log_changes_the_standings_and_verifies_the_table(event, table):
    logged = log_whole_game(table)
    enter(table, *reversed(logged))
    before = points(event)
    rule(take_up(table, BY), "adopt-log")
    assert score(table) == logged
    assert (points(event)[1], points(event)[2]) == (before[2], before[1])
    assert fresh(table).verification == "verified"


def test_an_overruled_result_keeps_the_log_and_leaves_the_queue(event, table):
    enter(table, *log_whole_game(table))
    text = logs.find_log(table).text
    ruling = rule(dispute(table), "set-result", slip=slip(table, 3, 2))
    assert (logs.find_log(table).text, fresh(table).verification) == (text, "mismatch")
    assert "The result: Team 1: 3, Team 2: 2 (time was called). Before: " in decision(ruling)
    assert waiting_for_referee(event) == []
    enter(table, 4, 2, reason="typo", replaces=2)
    assert [item.kind for item in waiting_for_referee(event)] == ["log"]


def test_letting_it_stand_sets_reports_aside_and_accepts_the_log(event, table):
    logs.upload_log(table, BY, MISCOUNT)
    enter(table, 8, 6)
    submit_report(table, "Team 2", slip(table, 6, 8), event.entries.get(number=2))
    case = take_up(table, BY)
    rule(case, "stand")
    assert (fresh(table).open_reports, fresh(table).verification, score(table)) == ([], "accepted", (8, 6))
    rule(case, "warn", entry=2, supersedes=1)
    assert fresh(table).verification == "faults"


def test_letting_it_stand_spares_a_report_that_waits_and_a_verified_log(event, table, case):
    logged = log_whole_game(table)
    submit_report(table, "Team 1", slip(table, *logged), event.entries.get(number=1))
    rule(case, "stand")
    assert [report.state for report in fresh(table).open_reports] == ["waiting"]
    enter(table, *logged)
    rule(case, "stand")
    assert fresh(table).verification == "verified"


def test_setting_the_result_that_already_counts_closes_the_conflict(event, table):
    enter(table, 8, 6)
    submit_report(table, "Team 2", slip(table, 6, 8), event.entries.get(number=2))
    case = take_up(table, BY)
    rule(case, "set-result", slip=slip(table, 8, 6))
    assert fresh(table).open_reports == []
    rule(case, "warn", entry=2, supersedes=1)
    assert score(table) == (8, 6)


@pytest.mark.parametrize(
    ("kind", "order", "expected"),
    [
        ("forfeit", {"entry": 1}, (8, 26)),
        ("deduct", {"entry": 1, "points": Decimal("2.5")}, (23.5, 12)),
        ("warn", {"entry": 1, "player": 2}, (26, 12)),
    ],
)
def test_a_ruling_flows_into_the_standings_and_superseding_undoes_it(event, table, case, kind, order, expected):
    enter(table, 8, 6)
    rule(case, kind, **order)
    assert (points(event)[1], points(event)[2]) == expected
    rule(case, "stand", supersedes=1)
    assert (points(event)[1], points(event)[2]) == (26, 12)
    assert list(case.rulings.values_list("kind", "superseded_by")) == [(kind, 2), ("stand", None)]


def test_the_disqualified_are_last_until_that_is_superseded(event, table, case):
    enter(table, 8, 6)
    rule(case, "disqualify", entry=1)
    assert standings(event)[-1].entry == 1
    rule(case, "warn", entry=1, supersedes=1)
    assert standings(event)[0].entry == 1


def test_a_ruling_may_come_on_top_of_another(event, table, case):
    rule(case, "forfeit", entry=1)
    rule(case, "deduct", entry=1, points=Decimal(3))
    assert points(event)[1] == 5
    assert [ruling.number for ruling in case.rulings_in_force] == [1, 2]


def test_superseding_the_last_of_several_results_brings_back_the_first(table, case):
    enter(table, 8, 6)
    rule(case, "forfeit", entry=1)
    rule(case, "forfeit", entry=2)
    assert fresh(table).result.as_slip.absent == (2,)
    rule(case, "stand", supersedes=2)
    assert score(table) == (8, 6)
    assert [ruling.number for ruling in case.rulings_in_force] == [3]


def test_superseding_the_only_result_leaves_the_table_out(table, case):
    rule(case, "set-result", slip=slip(table, 8, 1))
    rule(case, "warn", entry=1, supersedes=1)
    assert score(table) is None


def test_superseding_leaves_a_later_correction_alone(table, case):
    rule(case, "set-result", slip=slip(table, 8, 1))
    enter(table, 8, 2, reason="typo", replaces=1)
    rule(case, "warn", entry=1, supersedes=1)
    assert score(table) == (8, 2)


def test_at_a_table_of_four_sides_the_others_keep_their_scores_after_a_forfeit(organiser):
    table = start_round(make_event(organiser, 4, "singles"), [[[1], [2], [3], [4]]]).tables.get()
    case = dispute(table)
    with pytest.raises(Conflict, match="other sides need a score"):
        rule(case, "forfeit", entry=1)
    enter(table, 4, 3, 2, 1)
    rule(case, "forfeit", entry=1)
    result = fresh(table).result.as_slip
    assert (result.absent, result.pawns) == ((1,), {2: 3, 3: 2, 4: 1})


def test_a_log_is_corrected_by_replacing_striking_or_adding_a_move(table, case):
    logs.upload_log(table, BY, "A K start  # kept\nB A start\nD fold\nA 9 A0-A8\n")
    rule(case, "correct-log", move=4, lines="a 9 a0 - a9")
    rule(case, "correct-log", move=3, lines="C pas\nD pas")
    rule(case, "correct-log", move=6, lines="B 2 B0-B2\n")
    struck = rule(case, "correct-log", move=6, lines="")
    assert logs.find_log(table).text == "A K start  # kept\nB A start\nC fold\nD fold\nA 9 A0-A9\n"
    assert decision(struck) == "Move 6 of the log, “B 2 B0-B2”, is struck out."
    rule(case, "stand", supersedes=4)
    assert lines(table)[-1] == "B 2 B0-B2"


@pytest.mark.parametrize(
    ("kind", "order", "words"),
    [
        ("stand", {"reason": " "}, "needs a reason"),
        ("penalty", {}, "no such ruling"),
        ("warn", {"entry": 3}, "plays at this table"),
        ("warn", {"entry": 1, "player": 3}, "plays at this table"),
        ("warn", {"entry": 1, "supersedes": 1}, "no ruling 1 in force"),
        ("deduct", {"entry": 1, "points": Decimal(-2)}, "how many points"),
        ("set-result", {}, "Give the result"),
        ("adopt-log", {}, "end of the game"),
        ("correct-log", {"move": 10}, "no move 10"),
        ("correct-log", {"move": 1, "lines": "A K start"}, "says already"),
        ("correct-log", {"move": 1, "lines": "A 9 Z1-Z2"}, "Z1"),
    ],
)
def test_a_ruling_that_cannot_be_is_refused_and_the_case_stays_open(event, logged, case, kind, order, words):
    with pytest.raises((BadInput, Conflict), match=words):
        rule(case, kind, **order)
    assert (case.rulings.count(), event.holds.count()) == (0, 1)


def test_a_refused_ruling_supersedes_nothing(event, table, case):
    enter(table, 8, 6)
    rule(case, "deduct", entry=1, points=Decimal(6))
    with pytest.raises(Invalid):
        rule(case, "set-result", slip=slip(table, 8, 8), supersedes=1)
    assert (points(event)[1], len(case.rulings_in_force)) == (20, 1)


@pytest.mark.parametrize(
    ("meanwhile", "words"),
    [
        (lambda case: enter(case.table, 8, 0), "result has changed"),
        (lambda case: submit_report(case.table, BY, slip(case.table, 8, 0)), "new report"),
        (lambda case: logs.append_lines(case.table, BY, ["time"], expected=None), "log has changed"),
        (lambda case: rule(case, "warn", entry=2), "Another ruling"),
    ],
)
def test_a_ruling_from_an_outdated_page_is_not_applied(logged, case, meanwhile, words):
    looked = seen(logged)
    meanwhile(case)
    with pytest.raises(Conflict, match=words) as refusal:
        give_ruling(case, BY, Order("disqualify", "Cheating.", entry=1), looked)
    assert refusal.value.code == "stale"
    assert not case.rulings.filter(kind="disqualify").exists()
