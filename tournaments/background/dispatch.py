"""Runs Celery tasks after the transaction commits, without ever making a request wait or fail for them.

A task that is lost is no harm: what is owed shows in the database, and the tasks in `TASKS_THAT_CATCH_UP` find it.
"""

import logging
import threading
import time
from functools import partial

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils.module_loading import import_string

from tournaments.background.broker import Broker

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 5
QUIET_SECONDS = 300
# Nothing is added to a broker's queue of this length. Catching up waits until the workers have nearly emptied it.
LONGEST_QUEUE = 2_000
LONGEST_QUEUE_TO_CATCH_UP = 10
# Results that arrive while a lane rests are counted together, which leaves the processor to the requests.
REST_FACTOR = 7
LONGEST_REST_SECONDS = 0.45
REST_BETWEEN_MESSAGES = 0.7

Job = tuple[str, tuple[int, ...]]

_broker = Broker()


def run_job(job: Job) -> None:
    name, ids = job
    task = import_string(name)
    if settings.TASK_RUNNER == "broker":
        catches_up = name in settings.TASKS_THAT_CATCH_UP
        _broker.publish(task, ids, LONGEST_QUEUE_TO_CATCH_UP if catches_up else LONGEST_QUEUE)
    else:
        task(*ids)


class Lane(threading.Thread):
    """Runs the jobs of one task in turn. A job that is already waiting is not queued twice."""

    def __init__(self, name: str) -> None:
        super().__init__(name=name, daemon=True)
        self.waiting: dict[Job, None] = {}
        self.changed = threading.Condition()
        self.quiet_until = 0.0

    def add(self, job: Job) -> None:
        with self.changed:
            self.waiting[job] = None
            self.changed.notify()

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.waiting)
                job = next(iter(self.waiting))
                del self.waiting[job]
            started = time.thread_time()
            try:
                run_job(job)
            except Exception:
                if time.monotonic() >= self.quiet_until:
                    self.quiet_until = time.monotonic() + QUIET_SECONDS
                    logger.exception("%s failed; it is tried again while its work is owed", job[0])
            finally:
                close_old_connections()
            self.rest_after(job, time.thread_time() - started)

    def rest_after(self, job: Job, seconds_of_work: float) -> None:
        """Keeps one job from running without a break. Any other job ends the rest."""
        rest = min(REST_FACTOR * seconds_of_work, LONGEST_REST_SECONDS)
        if settings.TASK_RUNNER == "broker":
            rest = REST_BETWEEN_MESSAGES
        with self.changed:
            self.changed.wait_for(lambda: any(other != job for other in self.waiting), rest)


class Background:
    """A lane for each task, so that a slow mail server does not hold up the standings."""

    def __init__(self) -> None:
        self.started = False
        self.lanes: dict[str, Lane] = {}
        self.lock = threading.Lock()

    def add(self, job: Job) -> None:
        name = job[0]
        with self.lock:
            if name not in self.lanes:
                self.lanes[name] = Lane(name)
                self.lanes[name].start()
        self.lanes[name].add(job)

    def keep_catching_up(self) -> None:
        while True:
            for name in settings.TASKS_THAT_CATCH_UP:
                self.add((name, ()))
            time.sleep(CATCH_UP_SECONDS)


_background = Background()


def start_background_work() -> None:
    """Called once by a serving process. Commands and workers have no such threads, and run their jobs directly."""
    if settings.TASK_RUNNER != "inline" and not _background.started:
        _background.started = True
        threading.Thread(target=_background.keep_catching_up, name="catch-up", daemon=True).start()


def dispatch(task: str, *ids: int) -> None:
    """Has the task with this dotted name run once the current transaction has committed."""
    run = _background.add if _background.started else run_job
    transaction.on_commit(partial(run, (task, ids)))
