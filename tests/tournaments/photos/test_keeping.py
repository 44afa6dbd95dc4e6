"""Photos travel in event files and backups, stay out of snapshots, and are erased from all of them."""

import io
import json
import zipfile

import pytest

from keezen_site.backup import archive
from tests.helpers import BY, make_organiser
from tests.services import installation, wait_for  # noqa: F401
from tests.tournaments.photos.pictures import photograph
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import delete_event
from tournaments.domain.photos.photos import erase_all_photos, erase_photo
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Photo, Picture, Player
from tournaments.pictures import read_picture


def pictures_of(event):
    return [read_picture(photo) for photo in event.photos.all()]


def holders(folder, jpeg):
    """Where the picture is: in which folders, or in a row. Archives hold pictures unpacked."""
    paths = [path for path in folder.rglob("*") if path.is_file() and jpeg in path.read_bytes()]
    in_a_row = any(bytes(row.jpeg) == jpeg for row in Picture.objects.all())
    return {path.relative_to(folder).parts[0] for path in paths} | ({"photos"} if in_a_row else set())


@pytest.fixture
def two(table):
    """A photo at table 1 and one at table 2, as their JPEGs."""
    return [read_picture(photograph(each, 60 + each.number)) for each in table.round.tables.with_details()[:2]]


@pytest.fixture
def copied(folder, organiser, event, two):
    """The event, after its photos got into a kept backup and a replaced version."""
    (folder / "snapshots").mkdir()
    archive.write_backup(folder / "snapshots" / "then-before-restore.zip")
    event = upload(organiser, file_of(event), replace=True)
    assert holders(folder, two[0]) == {"photos", "snapshots", "replaced"}
    return event


def test_an_event_file_takes_its_photos_along_and_erasing_there_leaves_them_here(event, two):
    arrived = upload(make_organiser("Bram"), file_of(event))
    assert pictures_of(arrived) == two
    erase_all_photos(arrived, BY)
    assert (pictures_of(arrived), pictures_of(event)) == ([], two)


def test_a_file_with_something_else_for_a_picture_is_refused(event, two):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file_of(event))) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, b"<html>" if name.endswith(".jpg") else old.read(name))
    with pytest.raises(BadInput, match="is not a photo"):
        upload(make_organiser("Bram"), changed.getvalue())


def test_an_erased_photo_goes_from_every_copy_and_the_others_stay(folder, organiser, copied, two):
    erase_photo(copied.photos.first(), BY)
    assert [holders(folder, jpeg) for jpeg in two] == [set(), {"photos", "snapshots", "replaced"}]
    [replaced] = (folder / "replaced").iterdir()
    assert pictures_of(upload(organiser, replaced.read_bytes(), replace=True)) == two[1:]


def test_an_erased_person_takes_the_photos_of_their_tables_along(folder, copied, two):
    erase_player(Player.objects.get(name="Player 2b"), BY)
    assert (holders(folder, two[0]), pictures_of(copied)) == (set(), two[1:])


def test_a_deleted_event_leaves_no_photo(folder, copied, two):
    delete_event(copied, BY)
    assert [holders(folder, jpeg) for jpeg in two] == [set(), set()]


@pytest.mark.parametrize("all_of_them", [False, True])
def test_an_older_file_does_not_bring_an_erased_photo_back(folder, organiser, event, two, all_of_them):
    older = file_of(event)
    erase_all_photos(event, BY) if all_of_them else erase_photo(event.photos.first(), BY)
    assert pictures_of(upload(organiser, older, replace=True)) == ([] if all_of_them else two[1:])
    assert holders(folder, two[0]) == set()


def test_photos_survive_a_backup_and_a_snapshot_without_being_in_the_snapshot(installation, folder, event, two):
    archive.write_backup(backup := folder / "backup.zip")
    first = Photo.objects.first().pk
    installation.run("restore", backup)
    server, token = installation.serve(), installation.token()
    at = "events/test-cup/"
    assert server.api("POST", f"{at}rounds/", token, {"number": 2, "anyway": True})[0] == 201
    [snapshot] = (installation.data / "snapshots").glob("*-before-draw.sqlite3")
    assert [holders(installation.data, jpeg) - {"photos"} for jpeg in two] == [set(), set()]

    assert server.api("DELETE", f"{at}rounds/1/tables/1/photos/{first}/", token)[0] == 204
    wait_for(lambda: not any((installation.data / "erasing").iterdir()), "the erasing")
    assert (server.stop(), "Traceback" in server.output) == (0, False)
    for source in (snapshot, backup):
        installation.run("restore", source)
        installation.run("backup", again := folder / "again.zip")
        with zipfile.ZipFile(again) as file:
            assert [file.read(name) for name in file.namelist() if name.endswith(".jpg")] == two[1:]
            assert json.loads(file.read("keezen.json"))["tables"]["tournaments.photo"]["rows"] == 1
        assert [path.read_bytes() for path in installation.data.glob("photos/*/*")] == two[1:]
