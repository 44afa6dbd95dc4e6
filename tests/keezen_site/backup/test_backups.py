"""The backup and restore commands, as an operator runs them."""

import json
import zipfile

from tests.keezen_site.server.test_hosted import counted_order, report, start_event
from tests.services import Installation, installation, postgres_url  # noqa: F401


def tables_in(backup):
    with zipfile.ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name.endswith(".jsonl")]
        return {name: [json.loads(line) for line in archive.read(name).splitlines()] for name in names}


def backed_up(installed, path):
    installed.run("backup", path)
    return tables_in(path)


def test_everything_goes_from_sqlite_to_postgresql_and_back(installation, postgres_url, tmp_path):
    token = installation.token()
    installation.run("demo")
    original = backed_up(installation, tmp_path / "laptop.zip")
    assert all(original[f"{name}.jsonl"] for name in ("referee.logrevision", "authtoken.token", "tournaments.report"))
    assert original["tournaments.faceimage.jsonl"]

    installation.env["DATABASE_URL"] = postgres_url
    installation.run("restore", tmp_path / "laptop.zip")
    assert backed_up(installation, tmp_path / "server.zip") == original
    server = installation.serve()
    assert start_event(server, token) == "events/cup"

    laptop = Installation(tmp_path / "another laptop")
    laptop.run("restore", tmp_path / "server.zip")
    assert backed_up(laptop, tmp_path / "again.zip") == original


def test_a_backup_while_serving_a_refused_restore_and_the_copy_of_what_is_replaced(installation, tmp_path):
    server, token = installation.serve(), installation.token()
    event = start_event(server, token)
    backup = tmp_path / "backup.zip"
    installation.run("backup", backup)
    report(server, token, event)
    counted_order(server, event)
    assert "Stop it first" in installation.run("restore", backup, check=False).stderr
    server.stop()

    latest = backed_up(installation, tmp_path / "latest.zip")
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    for bad, cause in ((tmp_path / "cut.zip", "damaged"), (tmp_path / "missing.zip", "missing.zip")):
        refusal = installation.run("restore", bad, check=False)
        assert (refusal.returncode, cause in refusal.stderr, "Traceback" in refusal.stderr) == (1, True, False)

    installation.run("restore", backup)
    [copy] = (installation.data / "snapshots").glob("*-before-restore.zip")
    assert tables_in(copy) == latest
    assert backed_up(installation, tmp_path / "restored.zip") == tables_in(backup)


def test_the_snapshot_before_a_draw_rescues_a_broken_database(installation, tmp_path):
    server, token = installation.serve(), installation.token()
    start_event(server, token)
    server.stop()
    [snapshot] = (installation.data / "snapshots").glob("*-before-draw.sqlite3")
    (installation.data / "keezen.sqlite3").write_bytes(b"struck by lightning" * 1000)

    assert "as the file has them for: Anna" in installation.run("restore", snapshot).stdout

    restored = backed_up(installation, tmp_path / "restored.zip")
    assert (len(restored["tournaments.entry.jsonl"]), restored["tournaments.round.jsonl"]) == (2, [])
    [copy] = (installation.data / "snapshots").glob("*-before-restore.sqlite3")
    assert copy.stat().st_size > 0


def test_an_upgrade_takes_a_snapshot_first(installation):
    installation.token()
    installation.run("migrate", "sessions", "zero")
    installation.token()
    assert len(list((installation.data / "snapshots").glob("*-before-upgrade.sqlite3"))) == 1
