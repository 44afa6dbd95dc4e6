import pytest
from django.urls import reverse

from games import engine
from referee import tasks
from referee.domain.logs import logs, verification
from referee.domain.logs.results import report_outcome
from tests.helpers import BY, enter, make_event, start_round
from tests.live import Hall
from tests.referee.logs.games import CLUB, MISCOUNT, OPENING, addresses, status, upload, whole_game
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import set_rules
from tournaments.domain.results.results import record_result, remove_result
from tournaments.ranking import Slip

WON = "position A: AH1 AH2 AH3 AH4; C: B15 CH2 CH3 CH4; B: BH4\nC A B15-CH1\n"


@pytest.fixture
def tasks_are_lost(monkeypatch):
    monkeypatch.setattr("tournaments.background.dispatch.run_job", lambda job: None)
    return monkeypatch.undo


@pytest.mark.parametrize(
    ("text", "expected"),
    [(MISCOUNT, "faults"), (OPENING, "incomplete"), ("gap\n" + OPENING, "incomplete"), (WON, "needs-review")],
)
def test_the_first_status_that_applies_is_stored_whatever_the_result(table, text, expected):
    upload(table, text)
    assert status(table) == expected
    enter(table, 3, 8)
    assert status(table) == expected


def test_the_status_follows_the_result(table):
    text, home = whole_game()
    upload(table, text)
    assert status(table) == "clean"
    enter(table, *reversed(home))
    assert status(table) == "mismatch"
    enter(table, *home, reason="Turned round", replaces=1)
    assert status(table) == "verified"
    record_result(table, BY, Slip(ended="no-show", absent=(2,)), reason="Forfeit", replaces=2)
    assert status(table) == "clean"


def test_how_a_level_game_was_decided_is_no_mismatch(table):
    upload(table, OPENING + "time")
    record_result(table, BY, Slip(ended="time", pawns={1: 0, 2: 0}, order=(2, 1)))
    assert status(table) == "verified"


def test_where_the_first_player_home_wins_the_winner_is_compared_too(organiser):
    event = make_event(organiser, 2)
    rules = engine.make_rules("keezen-club", 4, {"win": "first"})
    set_rules(event, BY, rules)
    table = start_round(event, [[[1], [2]]]).tables.get()
    seed = next(
        seed for seed in range(99) if 4 <= min(whole_game(rules, seed)[1]) <= max(whole_game(rules, seed)[1]) < 7
    )
    logged = verification.judge(upload(table, whole_game(rules, seed)[0])).outcome
    record_result(table, BY, Slip(ended="won", pawns=logged.pawns, order=(3 - logged.order[0],)))
    assert status(table) == "mismatch"
    record_result(table, BY, logged, reason="As logged", replaces=1)
    assert status(table) == "verified"


@pytest.mark.parametrize(("preset", "seats"), [("dog", 3), ("tock", 6), ("keezen", 2)])
def test_the_outcome_of_any_table_verifies_as_its_result(organiser, preset, seats):
    stages = [{"format": "rotating", "rounds": 1}]
    event = make_event(
        organiser, seats, adapt={"players_per_entry": 1, "seats": seats, "rules": preset, "stages": stages}
    )
    rules = event.rules
    sides = [[rules.letters.index(seat) + 1 for seat in side] for side in rules.sides]
    table = start_round(event, [sides]).tables.get()
    text, home = whole_game(rules)
    logged = verification.judge(upload(table, text)).outcome
    assert [logged.pawns[side[0]] for side in sides] == list(home)
    record_result(table, BY, logged)
    assert status(table) == "verified"


def test_acceptance_ends_when_the_log_or_the_result_changes(table):
    upload(table, MISCOUNT)
    enter(table, 8, 3)
    for change in (
        lambda: logs.append_lines(table, BY, ["time"], expected=None),
        lambda: enter(table, 8, 4, reason="Misread", replaces=1),
        lambda: remove_result(table, BY, reason="Wrong table", replaces=2),
        lambda: logs.withdraw_acceptance(table, BY),
    ):
        logs.accept(table, BY, expected=None)
        assert status(table) == "accepted"
        change()
        assert status(table) == "faults"


def test_a_revision_that_the_referee_has_not_seen_is_not_accepted(table):
    upload(table, OPENING)
    upload(table, MISCOUNT)
    with pytest.raises(Conflict):
        logs.accept(table, BY, expected=1)
    assert status(table) == "faults"


def test_a_lost_task_leaves_the_table_pending_until_it_is_caught_up(api, table, tasks_are_lost):
    upload(table, MISCOUNT)
    assert api.get(addresses(table)[1] + "verification/").json()["status"] == "pending"
    tasks_are_lost()
    tasks.catch_up_verification()
    assert status(table) == "faults"


def test_staff_are_told_when_a_pending_log_gets_its_earlier_status_back(signed_in, event, table, monkeypatch):
    upload(table, MISCOUNT)
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.background.dispatch.run_job", lambda job: None)
        verification.verify_event(event, BY)
    hall = Hall()
    page = hall.open(reverse("staff-live", args=[event.slug]), signed_in)
    tasks.catch_up_verification()
    hall.tell()
    assert (status(table), page.told) == ("faults", {"staff"})


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: upload(table, MISCOUNT),
        lambda table: enter(table, 8, 3),
        lambda table: logs.accept(table, BY, expected=None),
        lambda table: set_rules(table.round.event, BY, engine.make_rules("tock"), "Wrong rules"),
    ],
)
def test_a_slow_task_never_stores_an_outdated_verdict(table, tasks_are_lost, monkeypatch, meanwhile):
    upload(table, OPENING + "time")
    judge = verification.judge

    def slow_judge(log):
        judgement = judge(log)
        meanwhile(table)
        return judgement

    monkeypatch.setattr(verification, "judge", slow_judge)
    tasks.verify_table(table.pk)
    assert status(table) == "pending"


def test_logs_are_verified_under_corrected_rules_on_their_own_lines(api, event, table):
    upload(table, '[Rules "keezen-club"]\n[Options "four=back"]\nA K start\nB fold\nC fold\nD fold\nA 4 A0-A4\n')
    assert status(table) == "faults"
    set_rules(event, BY, engine.make_rules("keezen-club", 4, {"four": "both"}), "The 4 goes both ways here")
    assert status(table) == "incomplete"
    set_rules(event, BY, engine.make_rules("keezen", 4), "It does not")
    assert [finding["line"] for finding in api.get(addresses(table)[1] + "verification/").json()["findings"]] == [7]


def test_a_log_that_corrected_rules_cannot_read_has_faults_and_its_pages_still_open(signed_in, event, table):
    set_rules(event, BY, engine.make_rules("dog"), "DOG")
    upload(table, '[Rules "dog"]\nA X start')
    set_rules(event, BY, CLUB, "Keezen after all")
    assert status(table) == "faults"
    for page in ("log/", "replay/"):
        assert "Line 2" in signed_in.get(addresses(table)[0] + page).text


def test_a_finished_log_is_offered_as_a_report(table):
    upload(table, OPENING)
    with pytest.raises(Conflict, match="has not ended"):
        report_outcome(table, BY, expected=1)
    text, home = whole_game()
    upload(table, text)
    report = report_outcome(table, BY, expected=2)
    assert (report.state, report.source, report.as_slip.pawns) == ("waiting", "log", {1: home[0], 2: home[1]})


def test_one_action_verifies_the_whole_event_and_shows_its_progress(api, signed_in, event, table, monkeypatch):
    upload(table, OPENING)
    upload(table.round.tables.get(number=2), MISCOUNT)
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.background.dispatch.run_job", lambda job: None)
        answer = api.post(f"/api/v1/events/{event.slug}/verification/")
    assert (answer.status_code, answer.json()) == (202, {"total": 2, "done": 0, "counts": {"pending": 2}})
    tasks.verify_table(table.pk)
    assert "Logs checked: 1 of 2" in signed_in.get(f"/manage/{event.slug}/logs/").text
    assert "Logs checked: 2 of 2" in signed_in.post(f"/manage/{event.slug}/logs/verify/", follow=True).text
