"""The Windows download, under Wine. Building it fetches packages, so this is not part of `python run.py test`."""

import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import browser, visit  # noqa: F401
from tests.services import ROOT
from tests.whole_days import village_evening
from tests.wine import Windows

START, FORGOTTEN = "Start Keezen.bat", "Wachtwoord vergeten.bat"
RELEASED = ROOT / "tests" / "released" / "version-1"


def build(file):
    return subprocess.run([sys.executable, ROOT / "run.py", "bundle", file], capture_output=True, text=True)


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    file = tmp_path_factory.mktemp("bundle") / "keezen.zip"
    built = build(file)
    assert built.returncode == 0, built.stderr
    return file


@pytest.fixture
def windows(tmp_path):
    with closing(Windows(tmp_path / "windows")) as windows:
        yield windows
    shutil.rmtree(tmp_path / "windows")


@pytest.fixture
def folder(windows, download):
    return windows.unpack(download, "Keezen voor José")


@pytest.fixture
def site(windows, folder):
    return windows.serve(folder / START)


@pytest.fixture
def database():
    """The download has its own."""


def test_it_has_launchers_a_note_and_a_licence_for_every_package(download):
    with zipfile.ZipFile(download) as files:
        names = files.namelist()
        licences = {name.split("/")[1].split()[0].lower(): files.read(name) for name in names if "licenties/" in name}
        for name in (START, FORGOTTEN, "keezen.bat", "LEESMIJ.txt"):
            assert not re.search(rb"[^\r]\n", files.read(name)), f"{name} lacks the line ends of Windows"
        assert b"firewall" in files.read("LEESMIJ.txt")
    packages = {match[1].lower() for name in names if (match := re.search(r"/(\w+)-[^/]+\.dist-info/METADATA", name))}
    assert {"django", "keezen", "typst"} < packages
    assert packages | {"python", "openssl"} <= {name.replace("-", "_") for name in licences}
    assert [name for name, text in licences.items() if b"=====" not in text] == ["libsqlite"]
    assert b"SIL OPEN FONT LICENSE" in licences["keezen"]
    # Explorer unpacks no path over 260 characters, and the folder needs some of them.
    assert max(map(len, names)) < 150


def test_a_wrong_name_is_refused(tmp_path):
    refused = [build(tmp_path / name).stderr for name in ("keezen.exe", "nowhere/keezen.zip")]
    assert "must end in .zip" in refused[0]
    assert "keezen.zip was not made" in refused[1]
    assert list(tmp_path.iterdir()) == []


def test_a_village_evening_a_forgotten_password_and_a_newer_download(windows, download, folder, site, visit):
    village_evening.play(visit, site.opened, windows.home)
    assert (windows.home / "Keezen-data" / "keezen.sqlite3").exists()

    page = visit(windows.start(folder / FORGOTTEN).opened, language="nl")
    village_evening.choose_password(page, "een nieuw wachtwoord")
    expect(page.get_by_text(village_evening.EVENT)).to_be_visible()
    page.close()

    windows.close()
    shutil.rmtree(folder)
    newer = windows.unpack(download, "Keezen (2)")
    token = windows.start(newer / "keezen.bat", "token", "Ans").says("[0-9a-f]{40}")[0]
    site = windows.serve(newer / START)
    assert site.opened == f"{site.url}/"
    assert village_evening.EVENT in str(site.api("GET", "events/", token))


def test_it_opens_the_data_of_the_first_release_where_that_put_it_and_reviews_its_game(windows, folder):
    old = windows.home / "AppData" / "Local" / "Keezen"
    shutil.unpack_archive(RELEASED / "database.zip", old)
    site = windows.serve(folder / START)
    assert site.says("The data is kept in (.*)")[1].strip() == windows.path(old)
    assert site.api("GET", "events/")[1]

    shutil.copy(RELEASED / "game.kgn", windows.drive)
    review = windows.start(folder / "keezen.bat", "review", "game.kgn")
    assert review.says("game 1: estimated chance")
    assert review.process.wait() == 0
