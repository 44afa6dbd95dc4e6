"""How long a task rests between two runs."""

from types import SimpleNamespace

import pytest

from tournaments.background import dispatch
from tournaments.background.dispatch import Lane

JOB = (print, (1,))


@pytest.fixture
def lane(monkeypatch):
    """One that notes its rests, and does not take them."""
    lane = Lane("test")
    lane.rests = []
    monkeypatch.setattr(lane.changed, "wait_for", lambda _condition, seconds: lane.rests.append(seconds))
    return lane


def test_without_a_broker_the_rest_follows_the_work(lane, settings):
    settings.TASK_RUNNER = "thread"
    for seconds in (0.01, 0.25, 2):
        lane.rest_after(JOB, seconds)
    assert lane.rests == pytest.approx([0.12, 3, 5])


def test_with_a_broker_the_rest_grows_while_the_job_keeps_coming(lane, settings):
    settings.TASK_RUNNER = "broker"
    lane.add(JOB)
    for _ in range(4):
        lane.rest_after(JOB, 0)
    lane.waiting.clear()
    for _ in range(2):
        lane.rest_after(JOB, 0)
    assert lane.rests == pytest.approx([0.7, 1.4, 2.8, 5, 5, 0.7])


@pytest.mark.parametrize(("busy_seconds", "waited"), [(0, 1), (3, 4), (1_000, dispatch.MOST_SECONDS_GIVEN_WAY)])
def test_a_task_that_gives_way_waits_for_a_quiet_second_but_not_for_ever(monkeypatch, busy_seconds, waited):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, process_time=lambda: min(sum(slept), busy_seconds))
    monkeypatch.setattr(dispatch, "time", clock)
    dispatch.wait_until_quiet()
    assert sum(slept) == waited
