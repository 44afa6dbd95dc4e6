"""Runs Celery tasks after the transaction commits, without ever making a request wait or fail for them.

A task that is lost is no harm: what is owed shows in the database, and the tasks marked `catches_up` find it.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from celery import Task as CeleryTask
from django.conf import settings
from django.db import close_old_connections, transaction

from tournaments.background.broker import Broker

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 5
QUIET_SECONDS = 300
# Nothing is added to a broker's queue of this length. Catching up waits until the workers have nearly emptied it.
LONGEST_QUEUE = 2_000
LONGEST_QUEUE_TO_CATCH_UP = 10
# Results that arrive while a lane rests are counted together, which leaves the processor to the requests.
REST_FACTOR = 12
LONGEST_REST_SECONDS = 5
# How long a worker takes is not known here, so this rest doubles for as long as the same job keeps coming.
FIRST_REST_BETWEEN_MESSAGES = 0.7
# A task that gives way starts after a second in which this process used less than this share of a processor.
QUIET_SHARE = 0.25
MOST_SECONDS_GIVEN_WAY = 20

Task = Callable[..., None]
T = TypeVar("T", bound=Task)
Job = tuple[Task, tuple[int, ...]]

_broker = Broker()
_catching_up: list[Task] = []
_running_here: list[Task] = []
_giving_way: list[Task] = []


def catches_up(task: T) -> T:
    """Marks a task that looks for owed work. A serving process runs it at its start and then every few seconds."""
    _catching_up.append(task)
    return task


def runs_here(task: T) -> T:
    """Marks a function that never goes to a worker, because it needs this process's data folder."""
    _running_here.append(task)
    return task


def gives_way(task: T) -> T:
    """Marks a slow task that nobody is waiting for. It waits for a quiet moment, or for a nearly empty queue."""
    _giving_way.append(task)
    return task


def wait_until_quiet() -> None:
    """Returns once this process has little else to do, or has been busy for long."""
    for _second in range(MOST_SECONDS_GIVEN_WAY):
        used = time.process_time()
        time.sleep(1)
        if time.process_time() - used < QUIET_SHARE:
            return


def run_job(job: Job) -> None:
    """Hands the task to the broker or, without one, runs it here."""
    task, ids = job
    if settings.TASK_RUNNER == "broker" and task not in _running_here:
        can_wait = task in _catching_up or task in _giving_way
        longest_queue = LONGEST_QUEUE_TO_CATCH_UP if can_wait else LONGEST_QUEUE
        _broker.publish(cast("CeleryTask[..., None]", task), ids, longest_queue)
    else:
        task(*ids)


class Lane(threading.Thread):
    """Runs the jobs of one task in turn. A job that is already waiting is not queued twice."""

    def __init__(self, name: str) -> None:
        super().__init__(name=name, daemon=True)
        self.waiting: dict[Job, None] = {}
        self.changed = threading.Condition()
        self.quiet_until = 0.0
        self.rest_between_messages = FIRST_REST_BETWEEN_MESSAGES

    def add(self, job: Job) -> None:
        with self.changed:
            self.waiting[job] = None
            self.changed.notify()

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.waiting)
                job = next(iter(self.waiting))
            if job[0] in _giving_way:
                wait_until_quiet()
            with self.changed:
                del self.waiting[job]
            # By the clock, so that a busy server, on which the job takes longer, gets a longer rest.
            started = time.monotonic()
            try:
                run_job(job)
            except Exception:
                if time.monotonic() >= self.quiet_until:
                    self.quiet_until = time.monotonic() + QUIET_SECONDS
                    logger.exception("%s failed; it is tried again while its work is owed", self.name)
            finally:
                close_old_connections()
            self.rest_after(job, time.monotonic() - started)

    def rest_after(self, job: Job, seconds_of_work: float) -> None:
        """Keeps one job from running without a break. Any other job ends the rest."""
        rest = min(REST_FACTOR * seconds_of_work, LONGEST_REST_SECONDS)
        if settings.TASK_RUNNER == "broker":
            rest = self.rest_between_messages
        with self.changed:
            self.changed.wait_for(lambda: any(other != job for other in self.waiting), rest)
            longer = min(2 * rest, LONGEST_REST_SECONDS)
            self.rest_between_messages = longer if job in self.waiting else FIRST_REST_BETWEEN_MESSAGES


class Background:
    """A lane for each task, so that a slow mail server does not hold up the standings."""

    def __init__(self) -> None:
        self.started = False
        self.lanes: dict[Task, Lane] = {}
        self.lock = threading.Lock()

    def add(self, job: Job) -> None:
        task = job[0]
        with self.lock:
            if task not in self.lanes:
                self.lanes[task] = Lane(task.__name__)
                self.lanes[task].start()
        self.lanes[task].add(job)

    def keep_catching_up(self) -> None:
        while True:
            for task in _catching_up:
                self.add((task, ()))
            time.sleep(CATCH_UP_SECONDS)


_background = Background()


def start_background_work() -> None:
    """Starts the threads of a serving process. Commands and workers have none, and run their jobs directly."""
    if settings.TASK_RUNNER != "inline" and not _background.started:
        _background.started = True
        threading.Thread(target=_background.keep_catching_up, name="catch-up", daemon=True).start()


def dispatch(task: Task, *ids: int) -> None:
    """Has the task run with these ids once the current transaction has committed."""
    run = _background.add if _background.started else run_job
    transaction.on_commit(partial(run, (task, ids)))
