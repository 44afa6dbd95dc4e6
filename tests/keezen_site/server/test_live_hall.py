"""A real server among phones that listen, stall and vanish."""

import select
import socket
from contextlib import ExitStack

from django.urls import reverse
from rest_framework.authtoken.models import Token

from tests.helpers import BY, FOUR_TABLES, start_round
from tests.keezen_site.server.test_hosted import report, start_event
from tests.live import Stream
from tests.services import installation, postgres_url, redis_url  # noqa: F401
from tournaments.domain.hall.announcements import announce


def begin(server, request):
    phone = socket.create_connection(("127.0.0.1", server.port))
    phone.sendall(request.encode())
    return phone


def posting(path, body, missing):
    kind = "Content-Type: application/x-www-form-urlencoded"
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{kind}\r\nContent-Length: {len(body) + missing}\r\n\r\n{body}"


def test_two_hundred_silent_or_slow_phones_delay_nobody(real_server, event, organiser):
    """They are all still waiting for their own answers when the others have had theirs."""
    start_round(event, FOUR_TABLES)
    code, token = event.entries.get(number=1).code, Token.objects.create(user=organiser).key
    paths = [reverse("team-dispute", args=[code, 1, 1]), "/login/", f"/manage/{event.slug}/desk/", "/api/v1/events/"]
    with ExitStack() as phones:
        silent = [phones.enter_context(begin(real_server, posting(path, "a=", 999))) for path in paths * 50]
        for request in ("GET /healthz HTTP/1.1\r\nHo", "GET /api/v1/schema/ HTTP/1.1\r\nHost: localhost\r\n\r\n"):
            phones.enter_context(begin(real_server, request))
        listening = Stream(real_server, reverse("team-live", args=[code]))
        for phone in silent[::3]:
            phone.sendall(b"x")

        report(real_server, token, f"events/{event.slug}")
        assert listening.until(lambda message: "The result counts" in message["html"])["table"] == 1
        assert [real_server.fetch(path).status for path in (f"/t/{code}/", "/healthz")] == [200, 200]
        for phone in silent:
            phone.setblocking(False)
        assert not select.select(silent, [], [], 0)[0]


def test_a_body_that_is_cut_off_is_not_saved(real_server, event):
    start_round(event, FOUR_TABLES)
    path = reverse("team-dispute", args=[event.entries.get(number=1).code, 1, 1])
    with begin(real_server, posting(path, "description=They+moved+a+pa", 20)) as phone:
        phone.shutdown(socket.SHUT_WR)
        phone.recv(1)
    assert real_server.fetch(path, b"description=They+moved+a+pawn").status == 200
    assert list(event.cases.values_list("description", flat=True)) == ["They moved a pawn"]


def test_a_stream_catches_up_hears_another_process_and_does_not_hold_up_a_stop(real_server, event):
    announce(event, BY, "Before")
    stream = Stream(real_server, reverse("team-live", args=[event.entries.get(number=3).code]))
    assert "Before" in stream.until(lambda message: message["part"] == "now")["html"]
    start_round(event, FOUR_TABLES)
    assert stream.until(lambda message: message.get("table"))["table"] == 2
    assert real_server.stop() == 0
    # Raises if the worker was killed, which leaves the stream without its proper end.
    stream.response.read()


def test_every_web_process_hears_what_another_did_and_what_the_worker_counted(installation, postgres_url, redis_url):
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    one, other, token = installation.serve("--workers=1"), installation.serve("--workers=1"), installation.token()
    installation.worker()
    event = start_event(one, token)
    link = one.api("GET", f"{event}/entries/1/card/", token)[1]["link"]
    streams = [Stream(server, f"{link[link.index('/t/') :]}live/") for server in (one, other)]
    for stream in streams:
        stream.until(lambda message: message["part"] == "results")
    report(one, token, event)
    for stream in streams:
        assert stream.until(lambda message: "Place 2" in message["html"])["part"] == "results"
