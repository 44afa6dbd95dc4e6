"""The round clock. It is stored as a moment, not counted down, so it is the same everywhere and after a restart."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.models import Round, Table

MOST_MINUTES = 600
MOST_SECONDS_LEFT = 24 * 3600


@dataclass(frozen=True)
class Clock:
    """`state` is `waiting`, `running` or `paused`. A running clock has `ends_at`; the others stand at `seconds`."""

    state: str
    ends_at: datetime | None = None
    seconds: int = 0

    def seconds_left(self, now: datetime) -> int:
        """Negative once time is up."""
        return round((self.ends_at - now).total_seconds()) if self.ends_at else self.seconds


def read_clock(round_: Round, table: Table | None = None) -> Clock:
    extra = table.extra_seconds if table else 0
    if round_.clock_ends_at:
        return Clock("running", ends_at=round_.clock_ends_at + timedelta(seconds=extra))
    if round_.clock_paused_with is not None:
        return Clock("paused", seconds=round_.clock_paused_with + extra)
    return Clock("waiting", seconds=round_.event.round_minutes * 60 + extra)


def start_clock(round_: Round, by: str) -> None:
    """Starts or resumes it. A clock that runs is left alone, so a double tap does no harm."""
    with _changing_clock(round_, by) as change:
        clock = read_clock(round_)
        if clock.state == "running":
            return
        _set(round_, ends_at=timezone.now() + timedelta(seconds=clock.seconds))
        action = gettext_noop("Clock resumed") if clock.state == "paused" else gettext_noop("Clock started")
        change.log(action, round_, topic=Topic.CLOCK)


def pause_clock(round_: Round, by: str) -> None:
    with _changing_clock(round_, by) as change:
        clock = _started_clock(round_)
        if clock.state == "running":
            _set(round_, paused_with=clock.seconds_left(timezone.now()))
            change.log(gettext_noop("Clock paused"), round_, topic=Topic.CLOCK)


def reset_clock(round_: Round, by: str) -> None:
    """Back to before the start, without any table's extra time."""
    with _changing_clock(round_, by) as change:
        had_extra_time = round_.tables.exclude(extra_seconds=0).update(extra_seconds=0)
        if had_extra_time or read_clock(round_).state != "waiting":
            _set(round_)
            change.log(gettext_noop("Clock reset"), round_, topic=Topic.CLOCK)


def extend_round(round_: Round, by: str, minutes: int) -> None:
    """Negative minutes take time off. Once time is up, the new minutes count from now."""
    _check_minutes(minutes)
    with _changing_clock(round_, by) as change:
        clock, now = _started_clock(round_), timezone.now()
        left = clock.seconds_left(now)
        if left <= 0 and minutes < 0:
            return
        if left < 0:
            # The tables with extra time have used some of it already.
            round_.tables.update(extra_seconds=Greatest(F("extra_seconds") + left, 0))
        seconds = _within_a_day(max(max(left, 0) + minutes * 60, 0))
        if clock.ends_at:
            _set(round_, ends_at=clock.ends_at + timedelta(seconds=seconds - left))
        else:
            _set(round_, paused_with=seconds)
        change.log(gettext_noop("Time of the round changed"), round_, after={"minutes": minutes}, topic=Topic.CLOCK)


def extend_table(table: Table, by: str, minutes: int) -> None:
    """As `extend_round`, for one table. It never gets less time than the round."""
    _check_minutes(minutes)
    with _changing_clock(table.round, by) as change:
        reload(table)
        overdue = max(-read_clock(table.round, table).seconds_left(timezone.now()), 0) if minutes > 0 else 0
        extra = max(table.extra_seconds + overdue + minutes * 60, 0)
        if extra != table.extra_seconds:
            assign(table, {"extra_seconds": _within_a_day(extra)})
            change.log(gettext_noop("Time of the table changed"), table, after={"minutes": minutes})


@contextmanager
def _changing_clock(round_: Round, by: str) -> Iterator[Change]:
    with changing(round_.event, by) as change:
        reload(round_)
        change.refuse_if_finished()
        if not round_.is_published:
            raise Conflict(_("%(round)s is not published yet.") % {"round": round_}, "draft")
        yield change


def _started_clock(round_: Round) -> Clock:
    clock = read_clock(round_)
    if clock.state == "waiting":
        raise Conflict(_("The clock has not been started yet."), "not-started")
    return clock


def _set(round_: Round, *, ends_at: datetime | None = None, paused_with: int | None = None) -> None:
    assign(round_, {"clock_ends_at": ends_at, "clock_paused_with": paused_with})


def _check_minutes(minutes: int) -> None:
    if not 1 <= abs(minutes) <= MOST_MINUTES:
        raise BadInput(_("Give a number of minutes from 1 to %(most)s.") % {"most": MOST_MINUTES})


def _within_a_day(seconds: int) -> int:
    if seconds > MOST_SECONDS_LEFT:
        raise BadInput(_("The clock cannot run for more than a day."))
    return seconds
