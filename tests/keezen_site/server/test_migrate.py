import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from keezen_site.backup import snapshots
from keezen_site.server.instances import link_to, running_on, running_ports
from keezen_site.server.migrate import prepare_database
from keezen_site.signals import before_upgrade

tables_seen = []


def note_tables():
    tables_seen.append(connection.introspection.table_names())


@pytest.mark.django_db(transaction=True)
def test_hooks_run_before_an_upgrade_and_only_then(database, settings, capsys):
    settings.BEFORE_UPGRADE = [f"{__name__}.note_tables"]
    prepare_database()
    assert tables_seen == []

    call_command("migrate", "keezen_site", "zero", verbosity=0)
    prepare_database()

    assert ["keezen_site_failure" in tables for tables in tables_seen] == [False]
    assert "keezen_site_failure" in connection.introspection.table_names()
    assert capsys.readouterr().out == ""


def test_an_own_hook_runs_after_the_snapshot(settings, monkeypatch):
    calls = []
    monkeypatch.setattr(snapshots, "before_upgrade", lambda: calls.append("snapshot"))
    monkeypatch.setattr(f"{__name__}.note_tables", lambda: calls.append("hook"))
    settings.BEFORE_UPGRADE = [f"{__name__}.note_tables"]
    before_upgrade.send(None)
    assert calls == ["snapshot", "hook"]


def test_a_database_of_a_newer_release_is_refused(db):
    MigrationRecorder(connection).record_applied("tournaments", "9999_from_the_future")
    with pytest.raises(CommandError, match="newer release"):
        prepare_database()


def test_a_running_server_shows_for_as_long_as_it_runs():
    with running_on(8123, lan=False):
        assert running_ports() == [8123]
        assert link_to("/join/") == "http://127.0.0.1:8123/join/"
    assert running_ports() == []
