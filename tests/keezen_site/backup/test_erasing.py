"""Erasing reaches every copy in the data folder, and leaves the results in them."""

import json
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import reverse

from keezen_site.backup import archive, erasing
from tests.helpers import BY, play_round, points
from tests.services import installation, wait_for  # noqa: F401
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.players.erasing import erase_name, erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.registration.contact_details import erase_contact_details
from tournaments.models import Entry, Player, Report

RELEASED = Path(__file__).parents[2] / "released" / "version-1"


def files_with(folder, text):
    """The names of the files whose bytes hold the text, unpacked if they are archives."""

    def content(path):
        if not zipfile.is_zipfile(path):
            return path.read_bytes()
        with zipfile.ZipFile(path) as file:
            return b"".join(map(file.read, file.namelist()))

    return {path.name for path in folder.rglob("*") if path.is_file() and text.encode() in content(path)}


def kept_in(snapshot):
    with closing(sqlite3.connect(snapshot)) as database:
        queries = ("SELECT id, slip, state FROM tournaments_report", "SELECT app, name FROM django_migrations")
        return [database.execute(query).fetchall() for query in queries]


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "snapshots").mkdir()
    return tmp_path


def test_no_byte_of_the_data_folder_keeps_an_erased_person_or_contact_details(installation):
    with zipfile.ZipFile(RELEASED / "database.zip") as file:
        file.extractall(installation.data)
    server, token = installation.serve(), installation.token()
    (installation.data / "replaced").mkdir()
    (installation.data / "replaced" / "old.keezen").write_bytes((RELEASED / "event.keezen").read_bytes())
    (installation.data / "snapshots" / "old-before-restore.zip").write_bytes((RELEASED / "backup.zip").read_bytes())
    night = "events/club-night/"
    server.api("POST", f"{night}reopen/", token)
    diet = server.api("POST", f"{night}questions/", token, {"label": "Diet", "kind": "text"})[1]["key"]
    private = {"email": "night@example.org", "answers": {diet: "No peanuts"}}
    assert server.api("PATCH", f"{night}entries/1/", token, private)[0] == 200
    assert server.api("PATCH", "players/1/", token, {"name": "Zoe Quackernaat"})[0] == 200
    assert server.api("POST", f"{night}rounds/", token, {"number": 2})[0] == 201
    snapshots = list((installation.data / "snapshots").glob("*.sqlite3"))
    before = list(map(kept_in, snapshots))
    traces = ["Player 1a", "Quackernaat", "0612345678", "night@example.org", "No peanuts"]
    assert (len(snapshots), [len(files_with(installation.data, trace)) > 1 for trace in traces]) == (2, [True] * 5)

    assert server.api("POST", "players/1/erase/", token)[0] == 200
    assert server.api("POST", f"{night}finish/", token)[0] == 200
    assert server.api("DELETE", f"{night}contact-details/", token)[0] == 204

    wait_for(lambda: not any((installation.data / "erasing").iterdir()), "the erasing")
    assert [files_with(installation.data, trace) for trace in traces] == [set()] * 5
    assert list(map(kept_in, snapshots)) == before
    assert len(files_with(installation.data, "Player 1b")) >= 5
    assert (server.stop(), "Traceback" in server.output) == (0, False)
    installation.run("restore", min(snapshots))


def test_replaced_events_and_kept_backups_lose_the_details_and_still_load(folder, organiser, event):
    update_entry(event.entries.get(number=2), BY, email="two@example.org")
    play_round(event)
    finish_event(event, BY)
    archive.write_backup(backup := folder / "snapshots" / "then-before-restore.zip")
    event, played = upload(organiser, file_of(event), replace=True), points(event)
    kept = Player.objects.create(organisation=organiser.organisation, name="Zoe Quackernaat")
    merge_players(kept, Player.objects.get(name="Player 1a"), BY)

    erase_player(kept, BY)
    erase_contact_details(event, BY)

    [replaced] = (folder / "replaced").iterdir()
    for copies in (backup.parent, replaced.parent):
        assert files_with(copies, "Player 1a") == files_with(copies, "two@example.org") == set()
    assert [len(archive.read_backup(backup)[model]) for model in (Entry, Report)] == [8, 4]
    assert points(upload(organiser, replaced.read_bytes(), replace=True)) == played


def test_a_copy_that_cannot_be_written_now_is_erased_from_later(folder, event):
    archive.write_backup(backup := folder / "snapshots" / "then-before-restore.zip")
    (in_the_way := backup.with_name(f"{backup.name}.partial")).mkdir()
    erase_player(Player.objects.get(name="Player 1a"), BY)
    assert files_with(backup.parent, "Player 1a") == {backup.name}
    in_the_way.rmdir()
    erasing.finish_erasing()
    assert files_with(backup.parent, "Player 1a") == set()


def test_the_page_names_the_damaged_copies_that_it_cannot_reach(folder, event, signed_in):
    for name in ("a.sqlite3", "b.zip"):
        (folder / "snapshots" / name).write_bytes(b"struck by lightning" * 100)
    erase_player(Player.objects.get(name="Player 1a"), BY)
    page = signed_in.get(reverse("erase-player", args=[Player.objects.get(name="Player 1b").pk])).text
    assert all(text in page for text in ("a.sqlite3.damaged", "b.zip.damaged", "cannot reach backups"))


def test_an_archive_that_can_never_be_read_does_not_keep_the_order_with_the_name(folder, event):
    with zipfile.ZipFile(folder / "snapshots" / "photos.zip", "w") as file:
        file.writestr("photo.txt", "no manifest")
    erase_player(Player.objects.get(name="Player 1a"), BY)
    assert [path.name for path in (folder / "snapshots").iterdir()] == ["photos.zip.damaged"]
    assert [json.loads(path.read_bytes())["left"] for path in (folder / "erasing").iterdir()] in ([], [[]])


def test_a_name_that_is_also_a_formats_code_leaves_the_format(organiser, event):
    formats = list(event.stages.values_list("format", flat=True))
    Player.objects.filter(name="Player 1a").update(name=formats[0])
    erase_player(Player.objects.get(name=formats[0]), BY)
    assert list(event.stages.values_list("format", flat=True)) == formats


def test_erasing_by_name_reaches_a_copy_that_an_earlier_erasure_missed(folder, organiser, event):
    archive.write_backup(elsewhere := folder / "on-a-stick.zip")
    erase_player(Player.objects.get(name="Player 1a"), BY)
    backup = elsewhere.rename(folder / "snapshots" / "then-before-restore.zip")
    erase_name(organiser.organisation, BY, "Player 1a")
    assert (files_with(backup.parent, "Player 1a"), files_with(backup.parent, "Player 1b")) == (set(), {backup.name})


def test_the_order_of_an_erasure_that_was_rolled_back_goes_with_the_next(folder, event):
    with suppress(RuntimeError), transaction.atomic():
        erase_player(Player.objects.get(name="Player 1a"), BY)
        raise RuntimeError
    [draft] = (folder / "erasing").iterdir()
    erasing.finish_erasing()
    assert Player.objects.filter(name="Player 1a").exists()
    erase_player(Player.objects.get(name="Player 1a"), BY)
    assert not draft.exists()
