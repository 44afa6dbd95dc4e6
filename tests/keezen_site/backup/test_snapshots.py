"""The snapshots before draws: how many are kept, when none is needed, and what an organiser hears of a failure."""

import errno
import sqlite3
from contextlib import closing

import pytest
from django.db import connection, transaction
from django.urls import reverse

from keezen_site.backup import snapshots
from keezen_site.receivers import snapshot_before_draw
from tests.helpers import BY, FOUR_TABLES, enter, make_event, start_round
from tournaments.domain.rounds.ahead import draw_ahead
from tournaments.signals import before_draw


@pytest.fixture
def folder(transactional_db, settings, tmp_path, monkeypatch):
    """Where they go. A run on PostgreSQL gets an SQLite file to copy."""
    settings.DATA_FOLDER = tmp_path
    if connection.vendor != "sqlite":
        with closing(sqlite3.connect(tmp_path / "laptop.sqlite3")) as laptop:
            laptop.executescript("PRAGMA journal_mode=WAL; CREATE TABLE tournaments_report (id)")
        monkeypatch.setattr(snapshots, "database_path", lambda: tmp_path / "laptop.sqlite3")
        monkeypatch.setattr(snapshots, "connection", type("Laptop", (), {"vendor": "sqlite"}))
    (tmp_path / "snapshots").mkdir()
    return tmp_path / "snapshots"


def next_draw(event):
    event.revision += 1
    snapshots.before_draw(event)


@pytest.mark.parametrize(("megabytes", "kept"), [(1, 30), (12, 9), (120, 3)])
def test_the_latest_are_kept_that_fit_in_the_budget(folder, event, megabytes, kept):
    older = [folder / f"2000-{number:02}-before-draw.sqlite3" for number in range(30)]
    others = [folder / "1999-before-upgrade.sqlite3", folder / "1999-before-restore.zip"]
    for path in older + others:
        with path.open("wb") as sparse:
            sparse.truncate(megabytes * 1_000_000)
    next_draw(event)
    *left, new = sorted(folder.iterdir())
    assert (left, new in older) == (sorted(others) + older[1 - kept :], False)


def test_drawing_again_takes_none_until_something_has_changed_or_time_has_passed(folder, event, monkeypatch):
    for _ in range(3):
        snapshots.before_draw(event)
    assert len(list(folder.iterdir())) == 1
    next_draw(event)
    assert len(list(folder.iterdir())) == 2
    monkeypatch.setattr(snapshots, "REDRAW_SECONDS", 0)
    snapshots.before_draw(event)
    assert len(list(folder.iterdir())) == 3


def test_an_evening_that_was_drawn_at_home_has_one_before_each_round(folder, organiser, signed_in, api, request):
    event = make_event(organiser, 4, "village")
    draw_ahead(event, BY)
    before_draw.connect(snapshot_before_draw)
    request.addfinalizer(lambda: before_draw.disconnect(snapshot_before_draw))

    api.post("/api/v1/events/test-cup/rounds/1/publish/")
    assert len(list(folder.iterdir())) == 1
    signed_in.post(reverse("publish", args=[event.slug, 2]))
    assert len(list(folder.iterdir())) == 2


def test_none_is_taken_while_the_database_is_locked_for_the_example(folder, event):
    with transaction.atomic():
        next_draw(event)
    assert not list(folder.iterdir())


def test_a_slip_is_saved_in_the_middle_of_a_snapshot_which_stays_as_it_began(folder, event, monkeypatch):
    table = start_round(event, FOUR_TABLES).tables.get(number=1)

    monkeypatch.setattr(snapshots, "PAGES_AT_A_TIME", 10)
    monkeypatch.setattr(snapshots.os, "fsync", lambda _file: table.reports.exists() or enter(table, 8, 6))
    next_draw(event)
    [snapshot] = folder.iterdir()
    assert table.reports.count() == 1
    with closing(sqlite3.connect(snapshot)) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT count(*) FROM tournaments_report").fetchall() == [(0,)]


def test_one_that_would_take_the_last_room_is_shown_as_failed_until_one_succeeds(
    folder, event, signed_in, api, monkeypatch
):
    pages = [reverse("start"), reverse("control", args=[event.slug])]
    with monkeypatch.context() as nearly_full:
        nearly_full.setattr(snapshots, "RESERVE_BYTES", 10**18)
        next_draw(event)
    assert not list(folder.iterdir())
    assert all("The disk is full, or nearly so." in signed_in.get(page).text for page in pages)
    assert api.get("/api/v1/snapshots/").json()["failure"]["code"] == "disk-full"

    snapshots.before_draw(event)
    assert not any("automatic copy" in signed_in.get(page).text for page in pages)
    assert api.get("/api/v1/snapshots/").json() == {"failure": None}


def test_another_cause_is_named_and_no_half_copy_stays(folder, event, signed_in, client, monkeypatch):
    def fail(source, target):
        target.write_bytes(b"half")
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(snapshots, "copy_database", fail)
    next_draw(event)
    assert not list(folder.iterdir())
    assert "Permission denied (EACCES)" in signed_in.get(reverse("start")).text
    assert "automatic copy" not in client.get(reverse("start")).text
