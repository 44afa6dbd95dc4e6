from datetime import UTC, datetime, timedelta

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import timezone

from tests.helpers import BY, draft_round, play_round, start_round
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.hall import clock
from tournaments.models import Round


class Time:
    now = datetime(2027, 3, 13, 19, 0, tzinfo=UTC)

    def passes(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


@pytest.fixture
def round_(event, time):
    return start_round(event)


def minutes_left(round_, table=None):
    """Read afresh from the database, as after a restart."""
    stored = Round.objects.get(pk=round_.pk)
    return clock.read_clock(stored, table and stored.tables.get(number=table)).seconds_left(timezone.now()) / 60


def face(round_, table=None):
    return Template("{% load clock %}{% round_clock round table %}").render(Context({"round": round_, "table": table}))


def test_a_pause_stops_the_clock_and_resuming_loses_no_time(round_, time):
    clock.start_clock(round_, BY)
    time.passes(minutes=10)
    clock.pause_clock(round_, BY)
    time.passes(minutes=30)
    assert minutes_left(round_) == 40
    clock.start_clock(round_, BY)
    time.passes(minutes=1)
    assert minutes_left(round_) == 39
    assert [entry.action for entry in round_.event.audit.all()[:3]] == [
        "Clock resumed",
        "Clock paused",
        "Clock started",
    ]


def test_a_second_desk_that_also_presses_start_does_not_set_the_clock_back(round_, time):
    at_the_other_desk = Round.objects.get(pk=round_.pk)
    clock.start_clock(round_, BY)
    time.passes(minutes=2)
    clock.start_clock(at_the_other_desk, BY)
    assert minutes_left(round_) == 48


def test_extra_time_for_one_table_leaves_the_others_alone_and_waits_during_a_pause(round_, time):
    clock.start_clock(round_, BY)
    clock.extend_table(round_.tables.get(number=2), BY, 5)
    time.passes(minutes=52)
    clock.pause_clock(round_, BY)
    time.passes(minutes=20)
    assert (minutes_left(round_, 1), minutes_left(round_, 2)) == (-2, 3)


def test_minutes_given_after_time_is_up_count_from_now(round_, time):
    clock.start_clock(round_, BY)
    time.passes(minutes=53)
    clock.extend_table(round_.tables.get(number=2), BY, 5)
    assert minutes_left(round_, 2) == 5
    clock.extend_round(round_, BY, 2)
    assert (minutes_left(round_, 1), minutes_left(round_, 2)) == (2, 7)


def test_time_can_be_taken_off_but_a_table_never_gets_less_than_the_round(round_):
    clock.start_clock(round_, BY)
    clock.extend_round(round_, BY, -10)
    table = round_.tables.get(number=1)
    clock.extend_table(table, BY, 3)
    clock.extend_table(table, BY, -8)
    assert (minutes_left(round_), minutes_left(round_, 1)) == (40, 40)


def test_a_reset_forgets_the_start_and_all_extra_time(round_, time):
    clock.start_clock(round_, BY)
    clock.extend_table(round_.tables.get(number=1), BY, 3)
    clock.reset_clock(round_, BY)
    time.passes(minutes=5)
    assert minutes_left(round_, 1) == 50


def test_the_clock_refuses_what_makes_no_sense(event):
    with pytest.raises(Conflict, match="not published"):
        clock.start_clock(draft_round(event), BY)
    round_ = play_round(event)
    with pytest.raises(Conflict, match="not been started"):
        clock.extend_round(round_, BY, 5)
    clock.start_clock(round_, BY)
    for minutes in (0, 601, -601):
        with pytest.raises(BadInput, match="from 1 to 600"):
            clock.extend_round(round_, BY, minutes)
    clock.extend_round(round_, BY, 600)
    clock.extend_round(round_, BY, 600)
    with pytest.raises(BadInput, match="more than a day"):
        clock.extend_round(round_, BY, 600)
    finish_event(event, BY)
    with pytest.raises(Conflict, match="finished"):
        clock.pause_clock(round_, BY)


def test_the_clock_in_a_page_does_not_depend_on_when_the_page_was_made(round_, time):
    clock.start_clock(round_, BY)
    first = face(round_)
    time.passes(hours=1)
    assert face(round_) == first


@pytest.mark.parametrize(
    ("start", "shown"),
    [
        (datetime(2027, 7, 1, 18, 0, tzinfo=UTC), "20:50"),
        (datetime(2027, 3, 28, 0, 30, tzinfo=UTC), "03:20"),
        (datetime(2027, 10, 31, 0, 30, tzinfo=UTC), "02:20"),
    ],
    ids=["summer", "the clocks go forward", "the clocks go back"],
)
def test_on_a_utc_server_a_round_lasts_50_minutes_and_ends_in_the_events_own_time(round_, time, settings, start, shown):
    settings.TIME_ZONE = "UTC"
    time.now = start
    clock.start_clock(round_, BY)
    assert minutes_left(round_) == 50
    assert f"until {shown}" in face(round_)


def test_the_servers_time_costs_no_query_and_is_never_cached(database, time, django_assert_num_queries):
    with django_assert_num_queries(0):
        answer = Client().get("/time/")
    assert answer.json() == {"now": time.now.timestamp() * 1000}
    assert "no-store" in answer["Cache-Control"]


def test_the_buttons_run_the_clock_and_a_mistake_is_named(round_, signed_in):
    def press(number=1, **data):
        return signed_in.post(f"/manage/test-cup/rounds/{number}/clock/", data, follow=True).text

    assert "Pause" in press(action="start")
    press(minutes=5)
    assert "Table 3" in press(table=3, minutes=2)
    assert "Round 1 has no table 9." in press(table=9, minutes=2)
    assert "Table: This field is required." in press(table="", minutes=2)
    assert "Minutes: Enter a whole number." in press(minutes="five")
    assert "Round 2 is not being played now" in press(2, action="reset")
    assert (minutes_left(round_), minutes_left(round_, 3)) == (55, 57)
