"""Open pages for tests: told within the test itself, or by a real server on the test's database."""

import http.client
import json
import os
import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import reverse

from keezen_site.server.bulletins import Reader
from tests.services import PATIENCE, Installation
from tournaments.web.live import LISTEN

INNER_PARTS = {name: re.compile(rf'<div id="{name}".*?</div>', re.DOTALL) for name in ("clock", "announcements")}


def plain(html):
    return " ".join(re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", html).split())


class Page:
    """Keeps the messages of its stream, and puts the parts in them in place as a browser does."""

    def __init__(self, path, client=None):
        self.client, self.messages, self.parts = client or Client(enforce_csrf_checks=True), [], {}
        listeners = []
        assert self.client.get(path, **{LISTEN: listeners.append})["Content-Type"] == "text/event-stream"
        [self.listener] = listeners

    def read(self):
        for message in self.listener.unsent.values():
            self.messages.append(message)
            if (part := message.get("part")) in INNER_PARTS:
                before, after = INNER_PARTS[part].split(self.parts["now"])
                self.parts["now"] = before + message["html"] + after
            elif part:
                self.parts[part] = message["html"]
        self.listener.unsent = {}

    @property
    def told(self):
        """The parts that it was sent, or the topics that it was told of."""
        return {name for each in self.messages for name in each.get("changed") or [each["part"]]}


class Hall:
    """Does at once, and without a network, what the server does for open pages."""

    def __init__(self):
        self.reader, self.pages, self.teams = Reader(), [], {}

    def open(self, path, client=None):
        page = Page(path, client)
        self.pages.append(page)
        self._update({update: [page.listener] for update in page.listener.open()})
        return page

    def open_teams(self, event):
        for entry in event.entries.all():
            self.teams[entry] = self.open(reverse("team-live", args=[entry.code]))
        return {entry.number: page for entry, page in self.teams.items()}

    def tell(self):
        """Passes on what has happened since the last time. Earlier messages are forgotten."""
        owed = defaultdict(list)
        for page in self.pages:
            page.messages.clear()
        for topic, number in self.reader.read().items():
            for listener in (page.listener for page in self.pages if topic in page.listener.topics):
                for update in listener.hear(topic.partition(":")[0], number):
                    owed[update].append(listener)
        self._update(owed)

    def _update(self, owed):
        for update in [None, *sorted(owed, key=lambda each: each.urgency)]:
            for listener, message in update.make(owed[update]) if update else ():
                listener.add(message)
            for page in self.pages:
                page.read()

    def assert_teams_are_up_to_date(self):
        for entry, page in self.teams.items():
            for part in ("now", "results"):
                fresh = page.client.get(reverse(f"team-{part}", args=[entry.code]))
                assert plain(page.parts[part]) == plain(fresh.text), (entry.number, part)


@pytest.fixture
def real_server(transactional_db, database, tmp_path):
    """`keezen serve` on the test's own database. What the test does there is news from another process."""
    installed = Installation(tmp_path / "installation")
    installed.env["KEEZEN_SECRET_KEY"] = settings.SECRET_KEY
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        installed.data.mkdir()
        (installed.data / "keezen.sqlite3").symlink_to(name)
    else:
        installed.env["DATABASE_URL"] = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    yield installed.serve()
    installed.close()


class Stream:
    """A real server's stream."""

    def __init__(self, server, path, headers=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        self.connection.request("GET", path, headers=headers or {})
        self.response = self.connection.getresponse()
        assert (self.response.status, self.response.headers["Content-Type"]) == (200, "text/event-stream")

    def __iter__(self):
        return (json.loads(line[5:]) for line in self.response if line.startswith(b"data:"))

    def until(self, condition):
        return next(filter(condition, self))
