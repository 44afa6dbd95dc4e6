"""A full disk is named, leaves nothing half done, and is over as soon as there is room."""

import errno
import io
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from keezen_site.backup import restore
from tests.browser import LAPTOP
from tests.helpers import BY, FOUR_TABLES, start_round
from tests.keezen_site.server.test_hosted import start_event
from tests.services import installation, postgres_url  # noqa: F401
from tests.tournaments.transfer.files import file_of
from tournaments.disk import is_disk_full
from tournaments.domain.changes import Change
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player, Report
from tournaments.transfer import event_file

NAMED = "The disk of the computer that runs Keezen is full"
WON = {"ended": "won", "pawns": {"1": 8, "2": 6}}
LARGEST_FILE = 20_000

needs_limits = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on the size of files")


def no_room(*_arguments, **_options):
    raise OSError(errno.ENOSPC, "No space left on device")


@contextmanager
def without_room(program):
    """The system refuses this program and its children any write beyond the first bytes of a file."""
    parent = psutil.Process(program.process.pid)
    processes = [parent, *parent.children(recursive=True)]
    soft, hard = parent.rlimit(psutil.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (LARGEST_FILE, hard))
    yield
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


def send_file(server, token, data):
    body = b'--B\r\nContent-Disposition: form-data; name="file"; filename="a.keezen"\r\n\r\n%s\r\n--B--\r\n' % data
    headers = {"Content-Type": "multipart/form-data; boundary=B", "Authorization": f"Token {token}"}
    with server.fetch("/api/v1/event-files/", body, headers) as response:
        return response.status, NAMED in response.read().decode()


@needs_limits
def test_a_server_names_it_goes_on_showing_pages_and_recovers(installation, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    installation.env["TMPDIR"] = str(temporary)
    server, token = installation.serve(), installation.token()
    result = f"{start_event(server, token)}/rounds/1/tables/1/result/"
    with without_room(server):
        status, answer = server.api("PUT", result, token, WON)
        assert (status, answer["code"], NAMED in answer["detail"]) == (507, "disk-full", True)
        assert send_file(server, token, bytes(30_000_000)) == (507, True)
        assert not list(temporary.glob("*upload*"))
        assert server.fetch("/e/cup/").status == 200
    assert server.api("PUT", result, token, WON)[0] == 200
    assert ("The disk is full" in server.output, "Traceback" in server.output) == (True, False)


@needs_limits
def test_commands_name_it_and_leave_no_half_file(installation, tmp_path):
    def limit():
        psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))

    token = installation.token()
    installation.run("backup", backup := tmp_path / "backup.zip")
    whole = backup.read_bytes()
    for arguments in (["token", "Bob"], ["restore", backup], ["backup", backup]):
        command = [*installation.keezen, *arguments]
        done = subprocess.run(command, env=installation.env, preexec_fn=limit, capture_output=True, text=True)
        assert (done.returncode, NAMED in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert (backup.read_bytes(), installation.token()) == (whole, token)
    assert not list(installation.data.glob("snapshots/*"))


@pytest.mark.parametrize("kind", ["snapshot", "backup"])
def test_a_restore_that_runs_out_of_room_at_its_end_changes_nothing(installation, tmp_path, kind):
    installation.token("Anna")
    file = tmp_path / kind
    if kind == "backup":
        installation.run("backup", file)
    else:
        restore.snapshots.copy_database(installation.data / "keezen.sqlite3", file)
    token = installation.token("Bob")
    script = f"""
from keezen_site.backup import restore
def no_room(access): raise OSError({errno.ENOSPC}, "No space left on device")
restore.after_restore = no_room
restore.restore(restore.Path({str(file)!r}))"""
    assert NAMED in installation.run("shell", "-c", script, check=False).stderr
    assert installation.token("Bob") == token


def test_sqlite_says_it_also_under_the_error_of_a_failed_rollback(tmp_path):
    with closing(sqlite3.connect(tmp_path / "small.sqlite3", isolation_level=None)) as small:
        small.executescript("CREATE TABLE t (x); PRAGMA max_page_count=3; BEGIN; SAVEPOINT s")
        with pytest.raises(sqlite3.OperationalError, match="savepoint") as failure:
            try:
                small.execute("INSERT INTO t VALUES (zeroblob(100000))")
            finally:
                small.execute("ROLLBACK TO s")
    assert is_disk_full(failure.value)


def test_postgresql_says_it(installation, postgres_url):
    installation.env["DATABASE_URL"] = postgres_url
    server, token = installation.serve(), installation.token()
    result = f"{start_event(server, token)}/rounds/1/tables/1/result/"
    with psycopg.connect(postgres_url, autocommit=True) as database:
        database.execute("""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$;
            CREATE TRIGGER no_room BEFORE INSERT ON tournaments_auditentry EXECUTE FUNCTION no_room()""")
        status, answer = server.api("PUT", result, token, WON)
        assert (status, answer["code"]) == (507, "disk-full")
        assert database.execute("SELECT count(*) FROM tournaments_report").fetchone() == (0,)


def test_other_errors_are_not_taken_for_it(tmp_path):
    with pytest.raises(sqlite3.OperationalError) as failure:
        sqlite3.connect(tmp_path / "missing" / "keezen.sqlite3")
    others = [failure.value, OSError(errno.EACCES, "Permission denied"), ValueError("disk is full"), None]
    assert [is_disk_full(error) for error in others] == [False] * 4


def test_a_sound_event_file_is_not_blamed(signed_in, event, monkeypatch):
    file = io.BytesIO(file_of(event))
    event.delete()
    monkeypatch.setattr(event_file, "update_standings", no_room)
    signed_in.raise_request_exception = False
    page = signed_in.post(reverse("event-upload"), {"file": file})
    assert (page.status_code, NAMED in page.text, "damaged" in page.text) == (507, True, False)
    assert not type(event).objects.exists()


def test_an_upload_that_cannot_be_spooled_leaves_no_file(signed_in, settings, tmp_path, monkeypatch):
    settings.FILE_UPLOAD_TEMP_DIR, settings.FILE_UPLOAD_MAX_MEMORY_SIZE = tmp_path, 10
    monkeypatch.setattr(TemporaryUploadedFile, "flush", no_room)
    signed_in.raise_request_exception = False
    page = signed_in.post(reverse("event-upload"), {"file": io.BytesIO(bytes(100))})
    assert (page.status_code, list(tmp_path.iterdir())) == (507, [])


def test_a_form_does_not_wait_for_a_first_sending_that_could_not_be_noted(signed_in, event, monkeypatch):
    monkeypatch.setattr(caches["sent_forms"], "add", lambda *_arguments: False)
    monkeypatch.setattr(Change, "log", no_room)
    signed_in.raise_request_exception = False
    page = signed_in.post(reverse("withdraw-entry", args=[event.slug, 1]), {"csrfmiddlewaretoken": "any"})
    assert (page.status_code, event.entries.get(number=1).withdrawn_at) == (507, None)


def test_nobody_is_erased_by_half(event, monkeypatch, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    with monkeypatch.context() as full, pytest.raises(OSError, match="No space"):
        full.setattr("os.fsync", no_room)
        erase_player(Player.objects.get(name="Player 1a"), BY)
    assert (Player.objects.filter(name="Player 1a").count(), list(tmp_path.glob("erasing/*"))) == (1, [])


def test_the_desk_keeps_its_slips_until_there_is_room(visit, organiser, event, monkeypatch):
    start_round(event, FOUR_TABLES)
    desk = visit(reverse("desk", args=[event.slug]), LAPTOP, organiser)
    with monkeypatch.context() as full:
        full.setattr(Change, "log", no_room)
        desk.keyboard.type("1\n8\n6\n2\n3\n8\n")
        expect(desk.get_by_text(NAMED)).to_be_visible()
        expect(desk.locator("#unsaved li")).to_have_count(2)
        assert not Report.objects.exists()
    expect(desk.get_by_text("Table 2 saved.")).to_be_visible()
    expect(desk.get_by_text(NAMED)).to_be_hidden()
    assert [report.slip["pawns"] for report in Report.objects.all()] == [{"1": 8, "2": 6}, {"3": 3, "4": 8}]
