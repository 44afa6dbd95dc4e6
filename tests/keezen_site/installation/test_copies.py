"""The copy in a folder after each round."""

import errno
import itertools
import shutil
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from keezen_site.backup import archive, copies, copy_state, places
from keezen_site.backup.copies import make_owed_copy
from tests.helpers import BY, enter, play_round, start_round
from tests.test_every_route import client_for
from tournaments.domain.events.lifecycle import finish_event
from tournaments.models import Report

API = "/api/v1/installation/copies/"


@pytest.fixture
def laptop(database, monkeypatch):
    if connection.vendor != "sqlite":
        monkeypatch.setattr(copy_state, "connection", SimpleNamespace(vendor="sqlite"))
    seconds = itertools.count(100)
    monkeypatch.setattr(archive, "file_stem", lambda: f"keezen-{next(seconds)}")


@pytest.fixture
def stick(laptop, api, event, tmp_path):
    """The folder with the copies, which has the first one."""
    (root := tmp_path / "Stick van Zoë").mkdir()
    assert api.put(API, {"folder": f'"{root}"'}).json()["made_at"]
    return root / "Keezen-backups"


def results_in(stick):
    """For each copy, oldest first, once the owed one is made."""
    make_owed_copy()
    return [
        sum(each.state == "counted" for each in archive.read_backup(path)[Report]) for path in sorted(stick.iterdir())
    ]


def test_a_copy_follows_each_round_a_correction_and_the_finish_and_nothing_else(stick, event):
    *others, last = start_round(event).tables.with_details()
    for table in others:
        enter(table, 8, 2)
    assert results_in(stick) == [0]
    enter(last, 8, 2)
    assert results_in(stick) == results_in(stick) == [0, 4]
    enter(last, 2, 8, reason="Misread", replaces=1)
    assert results_in(stick) == [0, 4, 4]
    enter(start_round(event).tables.with_details()[0], 8, 2)
    assert results_in(stick) == [0, 4, 4]
    start_round(event, anyway=True)
    assert results_in(stick) == [0, 4, 4, 5]
    finish_event(event, BY, anyway=True)
    assert results_in(stick) == [0, 4, 4, 5, 5]


def test_an_absent_stick_shows_where_she_works_and_gets_its_copy_when_it_is_back(stick, event, signed_in, api):
    desk = f"/manage/{event.slug}/desk/"
    news = f"/installation/copies/status/?shown={copy_state.copy_state().summary}"
    assert signed_in.get(news).status_code == 204
    away = stick.rename(stick.with_name("away"))
    play_round(event)
    make_owed_copy()

    assert (api.get(API).json()["failure"]["code"], stick.exists()) == ("absent", False)
    for page in ("/", desk, news, "/installation/"):
        assert "Plug the stick in again" in signed_in.get(page).text
    assert "stick" not in client_for(staff=event.staff.create(name="Vera", role="desk"))[0].get(desk).text

    away.rename(stick)
    assert results_in(stick) == [0, 4]
    assert "Plug the stick in again" not in signed_in.get(desk).text


def test_a_copy_that_breaks_off_leaves_the_good_one_and_is_tried_again(stick, event, api, monkeypatch):
    def break_off(source, target):
        target.write(source.read(100))
        raise OSError(errno.EIO, "Input/output error")

    play_round(event)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfileobj", break_off)
        assert results_in(stick) == [0]
    assert (api.get(API).json()["failure"]["code"], results_in(stick)) == ("EIO", [0])
    monkeypatch.setattr(copies, "RETRY", copies.RETRY * 0)
    assert (results_in(stick), api.get(API).json()["failure"]) == ([0, 4], None)


def test_a_copy_that_hangs_is_told_and_one_that_a_crash_cut_off_is_made_again(stick, api):
    with copy_state.changing_state() as state:
        state.under_way_since = timezone.now() - 2 * copy_state.SLOW
    (stick / f"keezen-1-{state.mark}.zip.partial").write_bytes(b"half")
    assert api.get(API).json()["failure"]["code"] == "slow"
    assert (results_in(stick), api.get(API).json()["failure"]) == ([0, 0], None)


def test_only_the_latest_stay_and_nobody_elses_files_go(stick, api, monkeypatch):
    foreign = {stick / "keezen-001-aaaaaaa.zip", stick / "notes.txt"}
    for path in foreign:
        path.touch()
    for _time in range(copies.MOST_KEPT + 1):
        last = stick / api.post(API).json()["file"]
    assert (len(set(stick.iterdir()) - foreign), last.exists()) == (copies.MOST_KEPT, True)

    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=0))
    assert api.post(API).json()["failure"]["code"] == "full"
    assert set(stick.iterdir()) == {*foreign, last}


def test_a_stick_is_chosen_without_typing(laptop, signed_in, tmp_path, monkeypatch):
    for name in ("Club & co", ".hidden"):
        (tmp_path / "STICK" / name).mkdir(parents=True)
    monkeypatch.setattr(places, "MOUNTED_BELOW", (str(tmp_path),))
    mounts = [SimpleNamespace(mountpoint=each) for each in ("/", str(tmp_path / "STICK"))]
    monkeypatch.setattr(places.psutil, "disk_partitions", lambda all: mounts)

    [drive] = signed_in.get("/installation/copies/").context["drives"]
    [inside] = signed_in.get("/installation/copies/", {"folder": drive.path}).context["inside"]
    assert (
        "The last copy went well" in signed_in.post("/installation/copies/", {"folder": inside.path}, follow=True).text
    )
    assert len(list((tmp_path / "STICK/Club & co/Keezen-backups").iterdir())) == 1


def test_windows_lists_sticks_first_and_no_empty_reader(monkeypatch):
    disks = [
        ("C:\\", "NTFS", "rw,fixed"),
        ("D:\\", "UDF", "ro,cdrom"),
        ("E:\\", "FAT32", "rw,removable"),
        ("F:\\", "", "removable"),
    ]
    found = [SimpleNamespace(mountpoint=at, fstype=kind, opts=options) for at, kind, options in disks]
    monkeypatch.setattr(places.psutil, "disk_partitions", lambda all: found)
    monkeypatch.setattr(places, "sys", SimpleNamespace(platform="win32"))
    assert places.drives() == [("USB stick (E:)", "E:\\"), ("Drive (C:)", "C:\\")]


def test_a_bad_folder_is_refused_and_the_chosen_one_stays(stick, api, settings):
    for folder in ("relative", stick / "absent", next(stick.iterdir()), settings.DATA_FOLDER, "/" + "x" * 3_000):
        assert api.put(API, {"folder": str(folder)}).status_code == 400
    assert api.get(API).json()["folder"] == str(stick)
    assert (api.delete(API).status_code, api.post(API).json()["code"]) == (204, "no-folder")


def test_a_hosted_server_shows_no_folders(api, signed_in, settings, tmp_path):
    settings.KEEZEN_URL = "http://testserver"
    assert api.put(API, {"folder": str(tmp_path)}).json()["code"] == "hosted"
    assert api.get("/api/v1/installation/folders/").json()["code"] == "hosted"
    assert signed_in.get("/installation/copies/").url == "/installation/"
    assert "stick" not in signed_in.get("/installation/").text
