"""Simulated phones, which do what their pages and their readers do."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from benchmarks.hall.browser import PATIENCE, TOKEN, Browser, Failed
from benchmarks.hall.figures import Tally

REST_FACTOR = 10
MOST_REST = 5
NEWS_SECONDS = 3
OWN_PAGE = "tap to the own page's change"


class TeamPhone(Browser):
    """Shows a team's page. `first_seen` says when it first showed each thing, since somebody last cleared it."""

    def __init__(self, address: str, tally: Tally, number: int, code: str) -> None:
        super().__init__(address, tally)
        self.number, self.path = number, f"/t/{code}/"
        self.first_seen: dict[object, float] = {}
        self.now = ""
        self.has_news = asyncio.Event()

    async def open(self) -> None:
        await self.visit("team page", self.path)
        await self.ask("server's time", "/time/")

    def hear(self, event: dict[str, Any]) -> None:
        moment = time.perf_counter()
        if event["part"] == "now":
            seat = event.get("round"), event.get("table")
            self.first_seen.setdefault(("table", *seat), moment)
            if event.get("brief"):
                return
            self.first_seen.setdefault(("whole", *seat), moment)
            self.now = event["html"]
            self.has_news.set()
        self.first_seen.setdefault(event["part"], moment)

    async def report(
        self, round_number: int, scores: dict[str, str], typing_seconds: float, other: "TeamPhone"
    ) -> None:
        """Reports a score, which the other team confirms as soon as its page asks."""
        path = f"{self.path}report/{round_number}/"
        form = (await self.ask("report form", path, headers={"Keezen-Page": self.path})).body.decode()
        await asyncio.sleep(typing_seconds)
        sent = time.perf_counter()
        sending = self.send_in_place("report", path, {"pairing": self.field("pairing", form), **scores}, form)
        for outcome in filter(None, await asyncio.gather(sending, other.confirm(sent), return_exceptions=True)):
            raise outcome

    async def send_in_place(self, kind: str, path: str, fields: dict[str, str], part: str) -> None:
        """Sends a form as keezen/in-place.js does: the page is loaded again only if its stream does not follow."""
        began, shown = time.perf_counter(), self.now
        fields, headers = {TOKEN: self.field(TOKEN, part), **fields}, {"Keezen-Page": self.path}
        answer = await self.ask(kind, path, "POST", (204,), data=fields, headers=headers)
        if "Location" in answer.headers:
            raise self.failure(kind, "refused")
        try:
            await self.until(lambda: self.now != shown, NEWS_SECONDS)
        except TimeoutError:
            await self.open()
        self.tally.seconds[OWN_PAGE].append(time.perf_counter() - began)

    async def until(self, holds: Callable[[], bool], seconds: float) -> None:
        async with asyncio.timeout(seconds):
            while not holds():
                self.has_news.clear()
                await self.has_news.wait()

    async def confirm(self, reported_at: float) -> None:
        try:
            await self.until(lambda: 'name="report"' in self.now, PATIENCE)
        except TimeoutError:
            raise self.failure("confirm", "never asked") from None
        self.tally.seconds["report to the opponents' phone"].append(time.perf_counter() - reported_at)
        fields = {"report": self.field("report", self.now), "confirm": ""}
        await self.send_in_place("confirm", f"{self.path}answer/", fields, self.now)


class Follower(Browser):
    """Shows a page that fetches itself again when it is told of a change. `fetches` has when each began and ended."""

    def __init__(self, address: str, tally: Tally, kind: str, path: str) -> None:
        super().__init__(address, tally)
        self.kind, self.path = kind, path
        self.is_behind = asyncio.Event()
        self.fetches: list[tuple[float, float]] = []
        self.refreshing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        answer = await self.visit(self.kind, self.path)
        self.refreshing = asyncio.create_task(self._keep_refreshing(answer.headers.get("ETag")))

    def hear(self, event: dict[str, Any]) -> None:
        self.is_behind.set()

    async def _keep_refreshing(self, tag: str | None) -> None:
        while await self.is_behind.wait():
            self.is_behind.clear()
            began, rest = time.perf_counter(), MOST_REST
            headers = {"HX-Request": "true"} | ({"If-None-Match": tag} if tag else {})
            with suppress(Failed):
                answer = await self.ask(self.kind, self.path, expected=(200, 304), headers=headers)
                self.fetches.append((began, time.perf_counter()))
                tag, rest = answer.headers.get("ETag", tag), min(REST_FACTOR * answer.seconds, MOST_REST)
            await asyncio.sleep(rest)

    async def close(self) -> None:
        if self.refreshing:
            self.refreshing.cancel()
        await super().close()


class Recorder(Browser):
    """Records the rest of a game, a line at a time."""

    def __init__(self, address: str, tally: Tally, code: str, lines: list[str]) -> None:
        super().__init__(address, tally)
        self.path, self.api, self.lines = f"/record/{code}/", f"/api/v1/recording/{code}/", lines
        self.revision, self.stamp = 0, ""
        self.is_sending = False
        self.checking: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._show((await self.ask("recorder's screen", self.api)).body)
        await self.visit("recorder's page", self.path)
        self.stream = f"{self.path}live/"
        self.listen()

    def _show(self, body: bytes) -> None:
        screen = json.loads(body)
        if screen["findings"]:
            raise self.failure("move", screen["findings"][0]["code"])
        if screen["revision"] >= self.revision:
            self.revision, self.stamp = screen["revision"], screen["stamp"]

    def hear(self, event: dict[str, Any]) -> None:
        changed = event["changed"]
        is_behind = changed.keys() - {"log"} or (changed.get("log", 0) > self.revision and not self.is_sending)
        if is_behind and (self.checking is None or self.checking.done()):
            self.checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        with suppress(Failed):
            answer = await self.ask("recorder's screen", self.api, expected=(200, 204), params={"known": self.stamp})
            if answer.status == 200:
                self._show(answer.body)

    async def record(self, first_at: float, interval: float) -> None:
        """A slow answer does not slow the game down: the next line then follows at once."""
        for index, line in enumerate(self.lines):
            await asyncio.sleep(first_at + index * interval - time.perf_counter())
            self.is_sending = True
            body = {"line": line, "revision": self.revision, "key": f"line-{index}"}
            self._show((await self.ask("move", f"{self.api}lines/", "POST", json=body)).body)
            self.is_sending = False

    async def close(self) -> None:
        if self.checking:
            self.checking.cancel()
        await super().close()
