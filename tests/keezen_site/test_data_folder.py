"""Where Windows keeps the data, in a made-up home folder."""

import os
from pathlib import Path

import pytest

from keezen_site.data_folder import windows_folder

SAFE = "Keezen-data"
APP_DATA = "AppData/Local/Keezen"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/Keezen"


def put_data(home, *places):
    """The last one was used last."""
    for moment, place in enumerate(places, 1_700_000_000):
        database = home / place / "keezen.sqlite3"
        database.parent.mkdir(parents=True)
        database.write_text(place)
        os.utime(database, (moment, moment))


def test_new_data_goes_outside_app_data(tmp_path):
    (tmp_path / APP_DATA).mkdir(parents=True)
    assert windows_folder(tmp_path, tmp_path / APP_DATA) == tmp_path / SAFE


@pytest.mark.parametrize(
    ("places", "used", "folder"),
    [
        ([APP_DATA], APP_DATA, APP_DATA),
        ([SAFE, APP_DATA], SAFE, SAFE),
        ([STORE.format(12)], STORE.format(12), SAFE),
        ([APP_DATA, STORE.format(13), STORE.format(12)], STORE.format(12), SAFE),
        ([STORE.format(12), APP_DATA], APP_DATA, APP_DATA),
    ],
)
def test_existing_data_is_found_and_leaves_a_python_from_the_store(tmp_path, places, used, folder):
    put_data(tmp_path, *places)
    for _start in range(2):
        found = windows_folder(tmp_path, tmp_path / APP_DATA)
        assert (found, (found / "keezen.sqlite3").read_text()) == (tmp_path / folder, used)
    assert len(list(tmp_path.rglob("keezen.sqlite3"))) == len(places)


def test_data_that_cannot_be_moved_is_used_where_it_is(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError

    put_data(tmp_path, STORE.format(12))
    monkeypatch.setattr(Path, "rename", in_use)
    assert windows_folder(tmp_path, tmp_path / APP_DATA) == tmp_path / STORE.format(12)


def test_data_that_another_start_has_just_moved_is_followed(tmp_path, monkeypatch):
    def second(found, safe):
        found.replace(safe)
        raise FileNotFoundError

    put_data(tmp_path, STORE.format(12))
    monkeypatch.setattr(Path, "rename", second)
    assert windows_folder(tmp_path, tmp_path / APP_DATA) == tmp_path / SAFE


def test_a_server_on_postgresql_keeps_its_key(tmp_path):
    (tmp_path / APP_DATA).mkdir(parents=True)
    (tmp_path / APP_DATA / "secret-key").write_text("key")
    assert windows_folder(tmp_path, tmp_path / APP_DATA) == tmp_path / APP_DATA
