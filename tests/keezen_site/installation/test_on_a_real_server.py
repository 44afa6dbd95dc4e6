"""Restores, copies and mail with real web processes, on both databases."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

import pytest

from tests.keezen_site.installation.test_restoring import old_database
from tests.keezen_site.server.test_hosted import counted_order, report, start_event
from tests.live import Stream
from tests.services import installation, postgres_url, redis_url, wait_for  # noqa: F401
from tests.tournaments.registration.test_smtp import smtp  # noqa: F401


def restore(server, token, content):
    head = b'--b0undary\r\nContent-Disposition: form-data; name="file"; filename="keezen.zip"\r\n\r\n'
    headers = {"Authorization": f"Token {token}", "Content-Type": "multipart/form-data; boundary=b0undary"}
    with server.fetch("/api/v1/installation/restore/", head + content + b"\r\n--b0undary--\r\n", headers) as answer:
        return answer.status, json.load(answer)


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_every_process_and_open_page_follows_a_restore_and_no_saved_change_is_lost(installation, request, vendor):
    if vendor == "postgresql":
        installation.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    server, token = installation.serve("--workers", "2"), installation.token()
    event = start_event(server, token)
    backup = server.fetch("/api/v1/installation/backup/", headers={"Authorization": f"Token {token}"}).read()
    report(server, token, event)
    assert [counted_order(server, event) for _each_process in range(8)] == [["Blue", "Red"]] * 8
    seen = {"If-None-Match": server.fetch("/e/cup/standings/").headers["ETag"]}
    stream, saved = Stream(server, "/e/cup/live/"), []

    def announce(number):
        status, _answer = server.api("POST", f"{event}/announcements/", token, {"text": f"Notice {number}."})
        assert status in (201, 409)
        if status == 201:
            saved.append(f"Notice {number}.")

    # The restore may win the race with every later one.
    announce(0)
    with ThreadPoolExecutor(1) as thread:
        restoring = thread.submit(restore, server, token, backup)
        for number in takewhile(lambda _number: not restoring.done(), count(1)):
            announce(number)
    status, restored = restoring.result()

    assert status == 200, restored
    assert stream.until(lambda message: "gone" in message["changed"])
    with zipfile.ZipFile(installation.data / "snapshots" / f"{restored['previous']}.zip") as previous:
        kept = previous.read("tournaments.announcement.jsonl").decode() + str(
            server.api("GET", f"{event}/announcements/")
        )
    assert saved
    assert [text for text in saved if text not in kept] == []
    server.api("PUT", f"{event}/rounds/1/tables/1/result/", token, {"ended": "won", "pawns": {"1": 8, "2": 6}})
    assert [counted_order(server, event) for _each_process in range(8)] == [["Red", "Blue"]] * 8
    assert server.fetch("/e/cup/standings/", headers=seen).status == 200

    assert restore(server, token, old_database())[0] == 200
    assert counted_order(server, "events/test-cup")
    assert server.api("POST", f"installation/snapshots/{restored['previous']}/", token, {})[0] == 200
    assert counted_order(server, event) == ["Blue", "Red"]
    assert server.api("POST", f"{event}/entries/", token, {"players": ["Els E", "Fem F"]})[0] == 201


def test_a_copy_that_is_owed_outlives_a_power_cut_and_a_snapshot_goes_back(installation, tmp_path):
    def copying():
        return server.api("GET", "installation/copies/", token)[1]

    server, token = installation.serve(), installation.token()
    event = start_event(server, token)
    (stick := tmp_path / "stick").mkdir()
    server.api("PUT", "installation/copies/", token, {"folder": str(stick)})
    first = wait_for(lambda: copying()["made_at"], "the first copy")
    away = stick.rename(tmp_path / "away")
    report(server, token, event)
    server.kill()
    away.rename(stick)

    server = installation.serve()
    wait_for(lambda: copying()["made_at"] != first, "the owed copy")

    [before_draw] = server.api("GET", "installation/snapshots/", token)[1]
    assert server.api("POST", f"installation/snapshots/{before_draw['id']}/", token, {})[0] == 200
    assert server.api("GET", f"{event}/rounds/", token)[1] == []
    with_result = sorted((stick / "Keezen-backups").glob("*.zip"))[1]
    assert restore(server, token, with_result.read_bytes())[0] == 200
    assert counted_order(server, event) == ["Blue", "Red"]


def test_a_running_worker_follows_the_mail_server(installation, postgres_url, redis_url, smtp):
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    server, token, worker = installation.serve(), installation.token(), installation.worker()
    event, (host, port) = start_event(server, token), smtp.server_address
    server.api("PATCH", f"{event}/entries/1/", token, {"email": "red@example.org"})
    for sender in ("first@example.org", "second@example.org"):
        values = {"host": host, "port": port, "security": "none", "sender": sender}
        assert server.api("PUT", "installation/mail/", token, values)[0] == 200
        assert server.api("POST", f"{event}/entries/1/card/mail/", token)[0] < 300
        wait_for(lambda sender=sender: f"From: {sender}" in "".join(smtp.messages), f"a mail from {sender}")
    worker.wait_until_it_says("tournaments.tasks.send_mail[")


def test_a_worker_sends_a_letter_and_a_restore_does_not_send_it_again(installation, postgres_url, redis_url, smtp):
    installation.env |= {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    server, token = installation.serve(), installation.token()
    event, (host, port) = start_event(server, token), smtp.server_address
    server.api("PATCH", f"{event}/entries/1/", token, {"email": "red@example.org"})
    values = {"host": host, "port": port, "security": "none", "sender": "club@example.org"}
    server.api("PUT", "installation/mail/", token, values)
    letter = {"group": "all", "subject": "News\r\nBcc: other@example.org", "text": "Doors open at seven."}
    assert server.api("POST", f"{event}/mailings/", token, letter)[0] == 202
    backup = server.fetch("/api/v1/installation/backup/", headers={"Authorization": f"Token {token}"}).read()

    installation.worker().wait_until_it_says("tournaments.tasks.send_letters[")
    wait_for(lambda: server.api("GET", f"{event}/mailings/", token)[1][0]["sent"], "the letter")
    assert restore(server, token, backup)[0] == 200

    assert server.api("GET", f"{event}/mailings/", token)[1][0]["sent"] == 1
    assert smtp.envelope == ["<club@example.org>", "<red@example.org>"]
    assert "\nBcc:" not in smtp.messages[0]
