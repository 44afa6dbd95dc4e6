"""A restore gives back results, and no access that was taken away."""

import sqlite3
from contextlib import closing

import pytest

from tests.keezen_site.server.test_hosted import counted_order, report, start_event
from tests.services import installation  # noqa: F401

SET_PASSWORD = """
from tournaments.domain.accounts import accounts
accounts.set_password(accounts.find_account("Anna"), %r)
"""
SIGN_IN = "from django.test import Client; assert Client().login(username='Anna', password=%r)"


def sessions(installed):
    with closing(sqlite3.connect(installed.data / "keezen.sqlite3")) as database:
        return database.execute("SELECT COUNT(*) FROM django_session").fetchone()[0]


@pytest.mark.parametrize("kind", ["snapshot", "backup"])
def test_sessions_old_passwords_revoked_links_and_erased_names_do_not_come_back(installation, tmp_path, kind):
    installation.token()
    installation.run("shell", "-c", SET_PASSWORD % "old password" + SIGN_IN % "old password")
    server, old_token = installation.serve(), installation.token()
    event = start_event(server, old_token)
    volunteer = server.api("POST", f"{event}/staff/", old_token, {"name": "Vera", "role": "desk"})[1]
    report(server, old_token, event)
    leaked = server.api("POST", "players/3/link/", old_token)[1]["secret"]
    copy = tmp_path / "copy"
    if kind == "backup":
        installation.run("backup", copy)
    else:
        assert server.api("POST", f"{event}/rounds/", old_token, {"number": 2})[0] == 201
        copy.write_bytes(max((installation.data / "snapshots").iterdir()).read_bytes())
    server.api("DELETE", f"{event}/staff/{volunteer['id']}/", old_token)
    server.api("POST", "players/1/erase/", old_token)
    replaced = server.api("POST", "players/3/link/replace/", old_token)[1]["secret"]
    server.stop()
    installation.run("shell", "-c", SET_PASSWORD % "new password")

    said = installation.run("restore", copy).stdout

    assert all(text in said for text in ("stay removed: Anna.", "stay so: Vera.", "erased again: 1."))
    links = installation.run("shell", "-c", "print(*PlayerPage.objects.values_list('secret'))").stdout
    assert (leaked in links, replaced in links) == (False, True)
    assert sessions(installation) == 0
    installation.run("shell", "-c", SIGN_IN % "new password")
    server = installation.serve()
    assert [server.api("GET", f"{event}/entries/1/", key)[0] for key in (old_token, volunteer["secret"])] == [401, 401]
    assert server.api("GET", f"{event}/entries/")[1][0]["players"][0] == "Anonymous"
    assert counted_order(server, event) == ["Blue", "Red"]


def test_a_phone_gets_no_304_for_a_result_that_a_restore_took_away(installation, tmp_path):
    server, token = installation.serve(), installation.token()
    event = start_event(server, token)
    installation.run("backup", tmp_path / "backup.zip")
    report(server, token, event)
    counted_order(server, event)
    seen = {"If-None-Match": server.fetch("/e/cup/standings/").headers["ETag"]}
    assert server.fetch("/e/cup/standings/", headers=seen).status == 304
    server.stop()

    installation.run("restore", tmp_path / "backup.zip")
    server = installation.serve(port=server.port)
    server.api("PUT", f"{event}/rounds/1/tables/1/result/", token, {"ended": "won", "pawns": {"1": 8, "2": 6}})

    assert counted_order(server, event) == ["Red", "Blue"]
    assert server.fetch("/e/cup/standings/", headers=seen).status == 200
