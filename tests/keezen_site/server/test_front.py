"""The front without a network, before an application whose requests wait until the test lets them go."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from keezen_site.server import bodies, front, lanes, streams
from keezen_site.server.granian import IDLE_SECONDS
from keezen_site.wsgi import application
from tests.services import PATIENCE, ROOT
from tournaments.web.live import LISTEN, Listener, Update, Urgency

STAFF = {"cookie": "sessionid=abc"}


def run(test):
    """In a thread of its own, since Playwright may have left an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(test(), PATIENCE)).result()


class Visit:
    def __init__(self, server, path, headers=None, method="GET", pieces=()):
        self.incoming, self.sent = asyncio.Queue(), asyncio.Queue()
        for piece in pieces:
            self.incoming.put_nowait(piece)
        scope = {"type": "http", "method": method, "path": path, "query_string": b"", "http_version": "1.1"}
        scope |= {"scheme": "http", "server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1)}
        scope["headers"] = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
        self.done = asyncio.create_task(server(scope, self.incoming.get, self.sent.put))

    async def status(self):
        start = await self.sent.get()
        self.headers = {name.decode(): value.decode() for name, value in start["headers"]}
        return start["status"]

    async def piece(self):
        return (await self.sent.get())["body"]


class Site:
    def __init__(self, listener=None):
        self.go, self.seen, self.listener = threading.Event(), [], listener

    def __call__(self, environ, start):
        self.seen.append(environ)
        if "slow" in environ["PATH_INFO"]:
            self.go.wait(PATIENCE)
        if self.listener:
            environ[LISTEN](self.listener())
        start("200 OK", [])
        return (bytes(600_000) for _ in range(5)) if "large" in environ["PATH_INFO"] else [b"ok"]


def serving(site, most_streams=10):
    return front.Front(site, most_streams, threading.Event().wait)


def test_staff_get_through_while_phones_hold_every_thread_and_the_rest_is_asked_to_come_back(monkeypatch):
    monkeypatch.setattr(front, "PATIENCE_SECONDS", 0.2)

    async def test():
        server = serving(site := Site())
        stuck = [Visit(server, path) for path in ("/t/slow/", "/e/slow/") for _ in range(2)]
        form = Visit(server, "/t/CODE/answer/", method="POST")
        page, move = Visit(server, "/t/CODE/", STAFF), Visit(server, "/api/v1/recording/CODE/lines/", method="POST")
        assert [await page.status(), await move.status()] == [503, 503]
        assert page.headers["Retry-After"] == page.headers["Refresh"]
        assert "tries again by itself" in (await page.piece()).decode()
        for path, headers in (
            ("/manage/cup/", STAFF),
            ("/api/v1/", {"authorization": "Token x"}),
            ("/login/", {}),
        ):
            assert await Visit(server, path, headers).status() == 200
        site.go.set()
        assert [await each.status() for each in (*stuck, form)] == [200] * 5
        assert "/t/CODE/" not in [environ["PATH_INFO"] for environ in site.seen]

    run(test)


def test_requests_for_documents_hold_up_no_page_and_the_publics_do_not_keep_staff_from_theirs(monkeypatch):
    monkeypatch.setattr(front, "PATIENCE_SECONDS", 0.3)

    async def test():
        server = serving(site := Site())
        public = ("/e/slow/standings.png", "/e/slow/preview.png", "/shared/slow/standings.pdf")
        waiting = [Visit(server, path) for path in public * 3]
        assert await Visit(server, "/manage/cup/paper/slips/1.pdf", STAFF).status() == 200
        waiting += [Visit(server, "/manage/slow/paper/cards.pdf", STAFF) for _ in range(6)]
        await asyncio.sleep(2 * front.PATIENCE_SECONDS)
        for path in ("/e/cup/", "/e/cup/images/logo.png", "/static/keezen/icon.png"):
            assert [await Visit(server, path, headers).status() for headers in ({}, STAFF)] == [200, 200]
        site.go.set()
        assert [await each.status() for each in waiting] == [200] * 15

    run(test)


def test_only_an_urgent_update_goes_before_a_player(monkeypatch):
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 10 * PATIENCE)

    async def test():
        threads, go, done = lanes.Lanes(), threading.Event(), []
        player = asyncio.create_task(threads.players.run(lambda: (go.wait(PATIENCE), done.append("player"))))
        await asyncio.sleep(0)
        await threads.updates.run(lambda: done.append("urgent"), is_urgent=True)
        asyncio.get_running_loop().call_later(2 * lanes.TURN_SECONDS, go.set)
        await threads.updates.run(lambda: done.append("other"))
        await player
        assert done == ["urgent", "player", "other"]

    run(test)


@pytest.mark.parametrize(("then", "status"), [([], 408), ([{"type": "http.disconnect"}], 400), ([{"body": b""}], 400)])
def test_a_body_that_stops_short_reaches_no_view(monkeypatch, then, status):
    monkeypatch.setattr(bodies, "SILENT_SECONDS", 0.05)

    async def test():
        headers = {"host": "localhost", "content-length": "20", "content-type": "application/json"}
        pieces = [{"body": b"{}", "more_body": True}, *then]
        visit = Visit(serving(application), "/api/v1/events/", headers, "POST", pieces)
        assert await visit.status() == status
        assert b"Nothing was saved" in await visit.piece()

    run(test)


def test_a_body_that_trickles_for_ever_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SILENT_SECONDS", 0.2)

    async def drip():
        await asyncio.sleep(0.02)
        return {"body": b"x", "more_body": True}

    async def test():
        with pytest.raises(TimeoutError):
            await bodies.read_body(drip, 1_000_000, SimpleNamespace(write=len))

    run(test)


def test_a_large_answer_arrives_whole_and_headers_cannot_pass_for_others():
    async def test():
        server = serving(site := Site())
        visit = Visit(server, "/large/é", {"x_forwarded_for": "192.0.2.1"})
        await visit.done
        assert await visit.status() == 200
        assert sum([len(await visit.piece()) for _ in range(visit.sent.qsize())]) == 3_000_000
        assert "HTTP_X_FORWARDED_FOR" not in site.seen[0]
        assert site.seen[0]["PATH_INFO"].encode("latin-1").decode() == "/large/é"

    run(test)


def listener():
    return Listener(SimpleNamespace(pk=1), "public:1")


def test_a_stream_tells_its_own_topics_keeps_alive_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.05)

    async def test():
        server = serving(Site(listener), most_streams=1)
        visit = Visit(server, "/e/cup/live/")
        assert await visit.status() == 200
        assert await visit.piece() == b'data: {"changed": {"page": 0}}\n\n'
        assert await Visit(server, "/e/cup/live/").status() == 503
        server.streams.hear({"public:2": 1})
        assert await visit.piece() == b":\n\n"
        server.streams.hear({"public:1": 3})
        server.streams.hear({"public:1": 4})
        assert await visit.piece() == b'data: {"changed": {"public": 4}}\n\n'
        visit.incoming.put_nowait({"type": "http.disconnect"})
        await visit.done
        assert not server.streams.open
        assert not server.streams.by_topic

    run(test)


def test_an_update_that_fails_ends_its_streams_so_that_their_pages_ask(caplog):
    class Broken(Listener):
        def open(self):
            return [Update(lambda listeners: 1 / 0, Urgency.SOON, 1)]

    async def test():
        server = serving(Site(lambda: Broken(SimpleNamespace(pk=1))))
        updating = asyncio.create_task(server.streams.keep_updating())
        await Visit(server, "/t/CODE/live/").done
        assert not updating.done()

    run(test)
    assert "ZeroDivisionError" in caplog.text


def test_the_proxy_gives_up_an_idle_connection_before_the_server_does():
    assert "./Caddyfile" in (ROOT / "compose.yaml").read_text()
    assert 0 < int(re.search(r"keepalive (\d+)s", (ROOT / "Caddyfile").read_text())[1]) < IDLE_SECONDS


def test_a_score_gets_through_while_photos_are_being_shrunk():
    async def test():
        server = serving(site := Site())
        photos = [Visit(server, "/t/slow/photos/", method="POST") for _ in range(3)]
        assert await Visit(server, "/t/CODE/").status() == 200
        site.go.set()
        assert [await each.status() for each in photos] == [200] * 3

    run(test)


@pytest.mark.parametrize("page", ["/t/CODE/games/1/2/", "/api/v1/teams/CODE/rounds/1/tables/2/"])
def test_a_teams_review_and_replay_stay_out_of_the_lane_for_taps(page):
    threads = lanes.Lanes()
    for ending, lane in (("review/", threads.public), ("replay/", threads.public), ("call/", threads.players)):
        assert threads.choose({"PATH_INFO": page + ending}) is lane
