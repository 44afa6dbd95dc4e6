"""What each released version stored must open whole. The samples are simulated, and are never made again."""

import json
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest

from games import engine
from keezen_site.backup.archive import stored_models
from tests.helpers import BY, points
from tests.services import installation  # noqa: F401
from tournaments.transfer import archive, upgrades
from tournaments.transfer.event_file import download_event, upload_event
from tournaments.transfer.rows import columns

VERSIONS = sorted(Path(__file__).parent.glob("version-*"))
POINTS = {4: 52, 3: 30, 1: 27.5, 6: 26, 7: 26, 5: 14, 8: 14, 2: 14}

each_version = pytest.mark.parametrize("samples", VERSIONS, ids=lambda folder: folder.name)


def tables_in(path):
    """The manifest, and the plain rows of each table."""
    with zipfile.ZipFile(path) as file:
        manifest = json.loads(file.read(archive.MANIFEST))
        return manifest, {
            label: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in file.read(f"{label}.jsonl").splitlines()
            ]
            for label, table in manifest["tables"].items()
        }


def columns_in(path):
    """The values of each column, by table and name, after the upgrade steps. A migration must give the same."""
    manifest, tables = tables_in(path)
    upgrades.upgrade(tables, manifest["version"])
    found = defaultdict(list)
    for label, rows in tables.items():
        for row in rows:
            for name, value in row.items():
                found[label, name].append(value)
    return found


@each_version
@pytest.mark.parametrize("stored", ["database", "backup"])
def test_an_installation_opens_with_every_value(installation, tmp_path, samples, stored):
    if stored == "database":
        with zipfile.ZipFile(samples / "database.zip") as file:
            file.extractall(installation.data)
    else:
        installation.run("restore", samples / "backup.zip")
    installation.run("backup", tmp_path / "now.zip")

    then, now = columns_in(samples / "backup.zip"), columns_in(tmp_path / "now.zip")
    assert {column: now[column] for column in then} == then
    _, standings = installation.serve().api("GET", "events/test-cup/standings/", installation.token())
    assert {row["entry"]: row["points"] for row in standings["rows"]} == POINTS


@each_version
def test_an_event_file_opens_with_every_row(organiser, tmp_path, samples):
    with (samples / "event.keezen").open("rb") as file:
        event = upload_event(organiser.organisation, BY, file)
    with (tmp_path / "now.keezen").open("wb") as file:
        download_event(event, file)

    then, now = columns_in(samples / "event.keezen"), columns_in(tmp_path / "now.keezen")
    added = {label: len(now[label, name]) - len(values) for (label, name), values in then.items()}
    assert {label: count for label, count in added.items() if count} == {"tournaments.auditentry": 1}
    assert points(event) == POINTS


@each_version
def test_a_log_still_verifies(samples):
    [game] = engine.read((samples / "game.kgn").read_bytes())
    verdict = engine.replay(game)
    assert (verdict.verdict, verdict.result) == ("ok", (8, 5))


def test_changed_models_come_with_a_new_version_and_its_samples():
    manifest, _tables = tables_in(Path(__file__).parent / f"version-{upgrades.VERSION}" / "backup.zip")
    sampled = [(label, name) for label, table in manifest["tables"].items() for name in table["columns"]]
    assert set(sampled) == {(model._meta.label_lower, name) for model in stored_models() for name in columns(model)}


def test_players_do_not_record_in_an_event_from_before_they_could(installation, organiser):
    first = Path(__file__).parent / "version-1"
    with (first / "event.keezen").open("rb") as file:
        assert not upload_event(organiser.organisation, BY, file).self_recording
    installation.run("restore", first / "backup.zip")
    _, event = installation.serve().api("GET", "events/test-cup/", installation.token())
    assert event["self_recording"] is False
