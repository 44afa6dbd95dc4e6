"""What a browser does for a page, without drawing it: cookies, forms and an event stream."""

import asyncio
import html
import json
import random
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp

from benchmarks.hall.figures import Tally

PATIENCE = 60
REOPEN_SECONDS = (0.5, 1)
STREAM = re.compile(r'data-stream="([^"]+)"')
TOKEN = "csrfmiddlewaretoken"


class Failed(Exception):
    """A step did not work, so what builds on it cannot follow. It has been tallied."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes
    # Of the last try alone. The tally also counts the waiting that the server asked for.
    seconds: float


class Browser:
    """One device, with connections and cookies of its own. A subclass says in `hear` what its page does with events."""

    def __init__(self, address: str, tally: Tally) -> None:
        self.tally = tally
        self.session = aiohttp.ClientSession(
            address,
            connector=aiohttp.TCPConnector(keepalive_timeout=120),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Accept-Language": "nl"},
            timeout=aiohttp.ClientTimeout(),
        )
        self.page = self.stream = ""
        self.listening: asyncio.Task[None] | None = None
        self.has_heard = asyncio.Event()

    def failure(self, kind: str, cause: object) -> Failed:
        self.tally.errors[f"{kind}: {cause}"] += 1
        return Failed(f"{kind}: {cause}")

    async def _request(self, kind: str, method: str, path: str, **options: Any) -> tuple[aiohttp.ClientResponse, float]:
        """The response and when it was asked for. After a 503 it comes back when Retry-After says."""
        while True:
            began = time.perf_counter()
            response = await self.session.request(method, path, allow_redirects=False, **options)
            if response.status != 503 or "Retry-After" not in response.headers:
                return response, began
            await response.read()
            self.tally.asked_to_wait[kind] += 1
            await asyncio.sleep(float(response.headers["Retry-After"]))

    async def ask(
        self, kind: str, path: str, method: str = "GET", expected: tuple[int, ...] = (200,), **options: Any
    ) -> Answer:
        began = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE):
                response, last_try = await self._request(kind, method, path, **options)
                body = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self.failure(kind, type(error).__name__) from error
        ended = time.perf_counter()
        self.tally.seconds[kind].append(ended - began)
        if response.status not in expected:
            raise self.failure(kind, response.status)
        return Answer(response.status, response.headers, body, ended - last_try)

    async def visit(self, kind: str, path: str) -> Answer:
        """Leaves the present page, loads another, and opens its stream if it has one."""
        self.hang_up()
        answer = await self.ask(kind, path)
        self.page = answer.body.decode()
        if stream := STREAM.search(self.page):
            self.stream = html.unescape(stream[1])
            self.listen()
        return answer

    def field(self, name: str, page: str | None = None) -> str:
        if found := re.search(f'name="{name}" value="([^"]*)"', self.page if page is None else page):
            return html.unescape(found[1])
        raise self.failure("form", f"no field {name}")

    async def submit(self, kind: str, path: str, fields: dict[str, str], page: str | None = None) -> str:
        """Sends a form of the page, and gives the address that it leads to."""
        fields = {TOKEN: self.field(TOKEN, page), **fields}
        self.hang_up()
        return (await self.ask(kind, path, "POST", (302,), data=fields)).headers["Location"]

    def listen(self) -> None:
        self.hang_up()
        self.listening = asyncio.create_task(self._keep_listening())

    async def until_listening(self) -> None:
        try:
            await asyncio.wait_for(self.has_heard.wait(), PATIENCE)
        except TimeoutError:
            raise self.failure("stream", "no first event") from None

    def hang_up(self) -> None:
        if self.listening:
            self.listening.cancel()
        self.has_heard.clear()

    async def _keep_listening(self) -> None:
        """The server ends every stream after some minutes. That is no error, and the page opens it again."""
        while True:
            try:
                await self._read_stream()
            except aiohttp.ClientError as error:
                self.failure("stream", type(error).__name__)
            self.has_heard.clear()
            await asyncio.sleep(random.uniform(*REOPEN_SECONDS))

    async def _read_stream(self) -> None:
        began, rest = time.perf_counter(), b""
        response, _last_try = await self._request("stream", "GET", self.stream, headers={"Accept": "text/event-stream"})
        async with response:
            if response.content_type != "text/event-stream":
                self.failure("stream", response.status)
                return
            async for chunk in response.content.iter_any():
                *lines, rest = (rest + chunk).split(b"\n")
                for line in lines:
                    if not line.startswith(b"data:"):
                        continue
                    if not self.has_heard.is_set():
                        self.tally.seconds["stream opened"].append(time.perf_counter() - began)
                        self.has_heard.set()
                    event = json.loads(line.removeprefix(b"data:"))
                    self.tally.heard[event.get("part", "changed")] += 1
                    self.hear(event)
        self.tally.heard["end of a stream"] += 1

    def hear(self, event: dict[str, Any]) -> None:
        pass

    async def close(self) -> None:
        self.hang_up()
        await self.session.close()
