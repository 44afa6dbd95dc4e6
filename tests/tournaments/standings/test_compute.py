import pytest

from tests.helpers import BY, enter, play_round, points
from tests.tournaments.two_tables import LOST, WON, event, table, team  # noqa: F401
from tournaments.domain.entries import attendance
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.results.results import record_result
from tournaments.domain.standings import compute
from tournaments.domain.standings.adjustments import adjust, revoke_adjustment
from tournaments.domain.standings.read import event_prizes
from tournaments.models import Event
from tournaments.ranking import SCHEMES
from tournaments.tasks import catch_up_standings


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
        patch.setattr("tournaments.receivers.dispatch", lambda *arguments: None)
        record_result(table, BY, WON)
    assert not Event.objects.get().standings_are_current
    catch_up_standings()
    assert points(event)[1] == 26


def test_a_slow_task_never_overwrites_newer_standings(event, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.receivers.dispatch", lambda *arguments: None)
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
    assert [standings.after_round for standings in event.standings.all()] == [1]


def test_new_standings_are_written_before_the_event_is_locked(event, table, monkeypatch):
    rounds_at_lock, real_lock = [], compute.lock

    def lock(event):
        rounds_at_lock.append(set(event.standings.values_list("after_round", flat=True)))
        real_lock(event)

    monkeypatch.setattr(compute, "lock", lock)
    record_result(table, BY, WON)
    record_result(table, BY, LOST, reason="miscounted", replaces=1)
    first, second = (rounds - {1} for rounds in rounds_at_lock)
    assert len(first) == len(second) == 1
    assert first != second
    assert [standings.after_round for standings in event.standings.all()] == [1]
