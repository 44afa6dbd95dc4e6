"""Simulated phones that do what the team's page and its reader do, over HTTP."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress

import aiohttp

POLL = re.compile(r'hx-trigger="every (\d+)s')
FIELD = r'name="{}" value="([^"]*)"'
TYPING_SECONDS = 3
RESULTS_FOLLOW_SECONDS = 2


class Tally:
    def __init__(self):
        self.seconds = defaultdict(list)
        self.errors = Counter()


class Phone:
    """Keeps one connection, its cookies and its ETags, as a browser does."""

    def __init__(self, address, entry, code, tally):
        self.entry, self.page, self.tally = entry, f"/t/{code}/", tally
        self.session = aiohttp.ClientSession(
            address,
            connector=aiohttp.TCPConnector(keepalive_timeout=120),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Accept-Language": "nl"},
        )
        self.tags, self.texts = {}, {}
        self.news = asyncio.Event()

    async def ask(self, kind, path, form=None):
        """The answer's text, or None if it is unchanged."""
        headers = {"If-None-Match": self.tags[path]} if path in self.tags else {}
        start = time.perf_counter()
        try:
            send = (
                self.session.post(path, data=form, allow_redirects=False)
                if form
                else self.session.get(path, headers=headers)
            )
            async with send as response:
                text = await response.text()
        except (aiohttp.ClientError, TimeoutError) as error:
            self.tally.errors[f"{kind}: {type(error).__name__}"] += 1
            return None
        self.tally.seconds[kind].append(time.perf_counter() - start)
        if response.status not in ((302,) if form else (200, 304)):
            self.tally.errors[f"{kind}: {response.status}"] += 1
        if "ETag" in response.headers:
            self.tags[path] = response.headers["ETag"]
        if response.status != 200:
            return None
        self.texts[path] = text
        return text

    async def open(self):
        for path in (self.page, f"{self.page}now/", f"{self.page}results/"):
            await self.ask("opening", path)

    def interval(self, path):
        """What the page itself asks for."""
        return int(POLL.search(self.texts[path])[1])

    async def poll_table(self, offset):
        path = f"{self.page}now/"
        await asyncio.sleep(offset * self.interval(path))
        while True:
            if await self.ask("poll: our table", path):
                self.news.set()
            await asyncio.sleep(self.interval(path))

    async def poll_place(self, offset):
        path = f"{self.page}results/"
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.news.wait(), offset * self.interval(path))
                self.news.clear()
                await asyncio.sleep(RESULTS_FOLLOW_SECONDS)
            await self.ask("poll: our place", path)
            offset = 1

    async def poll_standings(self, path, offset):
        await asyncio.sleep(offset * 10)
        while True:
            await self.ask("poll: standings", path)
            await asyncio.sleep(10)

    async def send(self, kind, page, path, copied, **typed):
        fields = {name: re.search(FIELD.format(name), page)[1] for name in ("csrfmiddlewaretoken", *copied)}
        await self.ask(kind, path, fields | typed)
        await self.ask("whole page", self.page)


async def report_and_confirm(winner, loser, round_number, delay):
    await asyncio.sleep(delay)
    path = f"{winner.page}report/{round_number}/"
    form = await winner.ask("whole page", path)
    await asyncio.sleep(TYPING_SECONDS)
    await winner.send("report", form, path, ["pairing"], **{f"score_{winner.entry}": "8", f"score_{loser.entry}": "5"})
    # The other team picks up its phone, which makes the page ask at once.
    await loser.ask("poll: our table", f"{loser.page}now/")
    await loser.send("confirm", loser.texts[f"{loser.page}now/"], f"{loser.page}answer/", ["report"], confirm="1")
