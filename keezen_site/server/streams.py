"""Holds the open event streams of one web process, without a thread for any of them."""

import asyncio
import json
import logging
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from django.db import close_old_connections

from keezen_site.server.lanes import Lane
from tournaments.web.live import Listener, Message, Update, Urgency

logger = logging.getLogger(__name__)

# keezen/stream.js takes a stream for lost after twice this long without a sign.
KEEP_ALIVE_SECONDS = 20
SHORTEST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 15
# After an update, others as urgent rest this many times as long as it worked, but for at most so many seconds.
# What comes in meanwhile is done together, which takes far fewer queries.
RESTS = {Urgency.AT_ONCE: (0, 0), Urgency.SOON: (20, 0.3), Urgency.WHEN_QUIET: (20, 5)}

Write = Callable[[bytes], Awaitable[None]]


class Streams:
    def __init__(self, lane: Lane, processes: int = 1) -> None:
        """Each of the web `processes` is taken to hold as many streams as this one."""
        self.lane = lane
        self.processes = processes
        self.open: dict[Listener, asyncio.Event] = {}
        self.by_topic: dict[str, set[Listener]] = defaultdict(set)
        self.owed: dict[Update, dict[object, set[Listener]]] = {}
        self.has_work = asyncio.Event()

    async def hold(self, listener: Listener, write: Write, gone: asyncio.Future[None]) -> None:
        """Writes the listener's messages until its reader is `gone`, or the stream's time is up."""
        loop = asyncio.get_running_loop()
        # By chance, so that pages that were opened together do not come back together.
        ends_at = loop.time() + listener.minutes * 60 * random.uniform(0.5, 1)
        awake = self.open[listener] = asyncio.Event()
        gone.add_done_callback(lambda _: self.end(listener))
        for topic in listener.topics:
            self.by_topic[topic].add(listener)
        try:
            self._owe(listener, listener.open())
            while listener in self.open and loop.time() < ends_at and not self.stopped.done():
                awake.clear()
                is_over, has_news = listener.is_over, bool(listener.unsent)
                await write(_take_unsent(listener))
                if is_over:
                    break
                if has_news and listener.pause_for_each:
                    await asyncio.wait([gone, self.stopped], timeout=self._pause(listener))
                keep_alive = loop.call_at(_next_keep_alive(loop.time()), awake.set)
                await awake.wait()
                keep_alive.cancel()
        finally:
            self.end(listener)
            for topic in listener.topics:
                self.by_topic[topic].discard(listener)
                if not self.by_topic[topic]:
                    del self.by_topic[topic]

    def _pause(self, listener: Listener) -> float:
        crowd = listener.pause_for_each * len(self.by_topic[listener.topics[0]]) * self.processes
        return min(max(crowd, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS) * random.uniform(0.75, 1.25)

    def end(self, listener: Listener) -> None:
        if awake := self.open.pop(listener, None):
            awake.set()

    @cached_property
    def stopped(self) -> asyncio.Future[None]:
        return asyncio.get_running_loop().create_future()

    def stop(self) -> None:
        self.stopped.set_result(None)
        for listener in list(self.open):
            self.end(listener)

    def hear(self, news: dict[str, int]) -> None:
        for topic, number in news.items():
            name = topic.partition(":")[0]
            for listener in self.by_topic.get(topic, ()):
                self._owe(listener, listener.hear(name, number))

    def _owe(self, listener: Listener, updates: Iterable[Update]) -> None:
        for update in updates:
            self.owed.setdefault(update, defaultdict(set))[listener.group].add(listener)
            self.has_work.set()
        if listener.unsent and listener in self.open:
            self.open[listener].set()

    async def keep_updating(self) -> None:
        """Does the owed updates a few listeners at a time, the most urgent first and the others in turn."""
        loop = asyncio.get_running_loop()
        rests_until = dict.fromkeys(Urgency, 0.0)
        while True:
            self.has_work.clear()
            due = (update for update in self.owed if rests_until[update.urgency] <= loop.time())
            update = min(due, key=lambda each: each.urgency, default=None)
            if update is None:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(min((rests_until[each.urgency] for each in self.owed), default=None)):
                        await self.has_work.wait()
                continue
            listeners = self._take(update)
            is_last = not any(each.urgency == update.urgency for each in self.owed)
            seconds = await self._do(update, listeners) if listeners else 0
            if is_last or update.urgency == Urgency.WHEN_QUIET:
                factor, longest = RESTS[update.urgency]
                rests_until[update.urgency] = loop.time() + min(factor * seconds, longest)

    def _take(self, update: Update) -> list[Listener]:
        groups = self.owed.pop(update)
        taken = [groups.pop(group) for group in list(islice(groups, update.groups_at_a_time))]
        if groups:
            self.owed[update] = groups
        return [listener for group in taken for listener in group if listener in self.open]

    async def _do(self, update: Update, listeners: list[Listener]) -> float:
        """Gives the processor time that it took."""
        try:
            is_urgent = update.urgency == Urgency.AT_ONCE
            messages, seconds = await self.lane.run(partial(_make, update, listeners), is_urgent=is_urgent)
        except Exception:
            logger.exception("Open pages could not be updated; they ask for themselves instead")
            for listener in listeners:
                self.end(listener)
            return 0
        for listener, message in messages:
            listener.add(message)
            self._owe(listener, ())
        return seconds


def _take_unsent(listener: Listener) -> bytes:
    """Gives the listener's messages as events, or else a keep-alive."""
    messages, listener.unsent = listener.unsent.values(), {}
    return "".join(f"data: {json.dumps(each)}\n\n" for each in messages).encode() or b":\n\n"


def _next_keep_alive(now: float) -> float:
    """Many streams get the same moment, since waking up costs more than writing does."""
    step = KEEP_ALIVE_SECONDS / 10
    return (now + KEEP_ALIVE_SECONDS * random.uniform(0.85, 1)) // step * step


def _make(update: Update, listeners: list[Listener]) -> tuple[list[tuple[Listener, Message]], float]:
    started = time.thread_time()
    close_old_connections()
    return list(update.make(listeners)), time.thread_time() - started
