"""Restoring from the pages and the API, while Keezen serves."""

import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from keezen_site.backup import archive, reading, snapshots
from keezen_site.backup.access import after_restore
from keezen_site.backup.files import open_sqlite
from keezen_site.web.request_limits import body_limit
from tests.helpers import BY, PASSWORD, enter, make_event, make_organiser, play_round, standings, start_round
from tests.tournaments.transfer.files import file_of
from tournaments.domain.accounts import accounts, staff
from tournaments.domain.accounts.operators import appoint, dismiss, operators
from tournaments.domain.changes import changing
from tournaments.domain.errors import Conflict
from tournaments.domain.registration.mail_server import set_server
from tournaments.models import Account, Event, MailServer, Report

API = "/api/v1/installation/"
FIRST_RELEASE = Path(__file__).parents[2] / "released" / "version-1"


def backup():
    with archive.temporary_backup() as file:
        return file.read()


def sent(content, **fields):
    return {"file": SimpleUploadedFile("keezen.zip", content), **fields}


def restore(api, content, **fields):
    return api.post(f"{API}restore/", sent(content, **fields), format="multipart")


def upload(client, content, path="/installation/restore/"):
    return client.post(path, sent(content), follow=True)


def address_of(page):
    return page.wsgi_request.get_full_path()


def say_yes(client, question):
    fields = dict(re.findall(r'name="(state)" value="(\w*)"', question.text))
    return client.post(address_of(question), fields, follow=True)


def results():
    return Report.objects.filter(state="counted").count()


def old_database():
    with zipfile.ZipFile(FIRST_RELEASE / "database.zip") as packed:
        return packed.read("keezen.sqlite3")


def test_the_page_asks_first_and_what_was_there_can_be_brought_back(event, signed_in, settings):
    play_round(event)
    download = signed_in.get("/installation/backup/")
    content = b"".join(download.streaming_content)
    assert re.fullmatch(r"keezen-[\d-]{17}\.zip", download.filename)
    play_round(event)
    make_event(event.organisation.accounts.get(), name="<b>Later</b>")

    question = upload(signed_in, content)
    for text in ("Later work in 2 events", "8 results", "4 results", "&lt;b&gt;Later", "Disappears"):
        assert text in question.text
    assert results() == 8

    page = say_yes(signed_in, question)
    assert (results(), Event.objects.count(), page.request["PATH_INFO"]) == (4, 1, "/installation/")
    assert list((settings.DATA_FOLDER / "uploads").iterdir()) == []

    [previous] = re.findall(r'href="(/installation/snapshots/[^"]+)"', page.text)
    say_yes(signed_in, signed_in.get(previous))
    assert (results(), Event.objects.count()) == (8, 2)


def test_the_question_can_be_loaded_again_and_says_afterwards_that_it_is_done(event, signed_in):
    question = upload(signed_in, backup())
    assert "Restore this backup?" in signed_in.get(address_of(question)).text
    say_yes(signed_in, question)
    assert "has been restored already" in signed_in.get(address_of(question), follow=True).text


def test_the_operators_other_tabs_keep_their_session_and_their_forms(event, signed_in, settings):
    def cookies():
        return [signed_in.cookies[name].value for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]

    # The file's account of this number is another one.
    Account.objects.update(username="Zoë")
    question = upload(signed_in, (FIRST_RELEASE / "backup.zip").read_bytes())
    before = cookies()
    page = say_yes(signed_in, question)
    assert (cookies(), page.wsgi_request.user.username, page.request["PATH_INFO"]) == (before, "Zoë", "/installation/")


def test_a_volunteer_goes_on_unless_the_link_was_withdrawn_or_is_not_in_the_file(event, organiser, api):
    def at_the_desk(name):
        volunteer, browser = staff.invite(event, BY, name, "desk"), Client()
        browser.force_login(make_organiser(name))
        browser.post(f"/staff/{volunteer.secret}/")
        assert browser.get(desk).status_code == 200
        return browser

    desk = f"/manage/{event.slug}/desk/"
    browsers = [at_the_desk("Stays"), at_the_desk("Withdrawn")]
    content = backup()
    staff.revoke(event.staff.get(name="Withdrawn"), BY)
    browsers.append(at_the_desk("Later"))

    restore(api, content)

    assert [browser.get(desk).status_code for browser in browsers] == [200, 302, 302]
    assert browsers[0].get("/account/").status_code == 302


def test_a_result_that_came_in_after_the_question_is_shown_before_it_is_lost(event, signed_in, api):
    table, content = start_round(event).tables.with_details()[0], backup()
    question = upload(signed_in, content)
    state = api.post(f"{API}compare/", sent(content), format="multipart").json()["state"]
    enter(table, 8, 2)

    again = say_yes(signed_in, question)
    assert ("nothing was restored" in again.text, "1 result" in again.text, results()) == (True, True, 1)
    assert restore(api, content, state=state).json()["code"] == "changed"
    assert api.get(f"{API}snapshots/").json() == []


def test_no_tag_or_cache_from_before_a_restore_passes_for_current(event, api, client):
    table, content = start_round(event).tables.with_details()[0], backup()
    winners, tags = [], set()
    for score in ((8, 2), (2, 8)):
        event = Event.objects.get()
        enter(event.current_round.tables.with_details().get(number=table.number), *score)
        winners.append(standings(event)[0].entry)
        tags |= {client.get(f"/e/{event.slug}/{page}")["ETag"] for page in ("", "standings/")}
        assert restore(api, content).status_code == 200
    assert (winners, len(tags)) == ([side.key for side in table.sides], 4)


def test_an_action_that_began_before_a_restore_is_refused(event, api):
    restore(api, backup())
    with pytest.raises(Conflict, match="just been restored"), changing(event, BY):
        pass


def test_sessions_passwords_roles_invitations_and_the_mail_server_do_not_go_back(organiser, api):
    appoint(bram := make_organiser("Bram"))
    accounts.api_token(bram)
    invitation = accounts.invite(None)
    set_server(host="old.example.org", sender="a@example.org", user="anna", password="mailbox-secret")
    content = backup()
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        assert not any(b"mailbox-secret" in file.read(name) for name in file.namelist())
    dismiss(bram)
    accounts.set_password(bram, "another password")
    invitation.delete()
    set_server(host="new.example.org", sender="a@example.org")
    (brams := Client()).force_login(bram)

    notes = restore(api, content).json()["notes"]

    assert "stay removed: Bram." in " ".join(notes)
    assert brams.get("/account/").status_code == 302
    assert [brams.login(username="Bram", password=each) for each in (PASSWORD, "another password")] == [False, True]
    assert (list(operators()), accounts.find_invitation(invitation.secret)) == ([organiser], None)
    assert MailServer.objects.get().host == "new.example.org"


@pytest.mark.parametrize("kind", ["backup", "snapshot"])
def test_the_operator_keeps_the_way_in_after_an_old_file_from_elsewhere(event, api, kind):
    Account.objects.update(username="Zoë")
    content = old_database() if kind == "snapshot" else (FIRST_RELEASE / "backup.zip").read_bytes()
    restored = restore(api, content).json()

    assert "You stay an operator, as Zoë and with your present password." in restored["notes"]
    assert Client().login(username="Zoë", password=PASSWORD)
    assert not Event.objects.filter(uuid=event.uuid).exists()
    assert Event.objects.get(slug="test-cup").organisation == Account.objects.get(username="Zoë").organisation
    assert api.post(f"{API}snapshots/{restored['previous']}/").status_code == 200
    assert Event.objects.get().uuid == event.uuid


def test_an_account_of_the_operators_name_gets_the_present_password(organiser, api):
    content = backup()
    Account.objects.update(date_joined="2030-01-01T00:00Z")
    accounts.set_password(organiser, "on the new laptop")
    api.credentials(HTTP_AUTHORIZATION=f"Token {accounts.api_token(organiser)}")
    assert restore(api, content).status_code == 200
    assert (Account.objects.count(), Client().login(username="Anna", password="on the new laptop")) == (1, True)


def test_the_first_start_takes_a_backup_and_no_other_invitation_does(event, organiser, client):
    content = backup()
    assert client.post(f"/join/{accounts.invite(None).secret}/restore/", sent(content)).status_code == 404
    archive.replace_everything({model: [] for model in archive.stored_models()})
    link = f"/join/{accounts.first_invitation().secret}/"
    assert f"{link}restore/" in client.get(link).text

    page = say_yes(client, upload(client, content, f"{link}restore/"))

    assert "Sign in with your name and password from the other computer" in page.text
    assert client.login(username="Anna", password=PASSWORD)
    assert (Event.objects.get().uuid, client.get("/installation/").status_code) == (event.uuid, 200)
    assert Client().get(f"{link}restore/").status_code == 404


@pytest.mark.parametrize("kind", ["backup", "snapshot"])
def test_the_first_start_takes_a_file_of_the_first_release(database, client, kind):
    content = old_database() if kind == "snapshot" else (FIRST_RELEASE / "backup.zip").read_bytes()
    question = upload(client, content, f"/join/{accounts.first_invitation().secret}/restore/")
    # Its only account has a token and no password.
    assert "you sign in with" not in question.text
    assert "so make yours now" in say_yes(client, question).text
    anna = accounts.accept_invitation(accounts.first_invitation(), "Anna", "", PASSWORD)
    assert (list(operators()), anna.organisation.events.count()) == ([anna], 2)


# The first account is in organisation 1, and has no password. The others have one.
@pytest.mark.parametrize("way", ["upgrade", "restore"])
@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([("Bram", 2), ("Cis", 2)], ["Bram"]),
        ([("Guest", 2), ("Fellow", 1)], ["Fellow"]),
        ([("Guest", 2), ("Other guest", 3)], []),
    ],
)
def test_no_guest_of_a_shared_server_becomes_its_operator(database, tmp_path, way, others, expected):
    path = tmp_path / "other.sqlite3"
    path.write_bytes(old_database())
    with closing(sqlite3.connect(path)) as old, old:
        old.row_factory = sqlite3.Row

        def add(table, **values):
            row = dict(old.execute(f"SELECT * FROM {table} WHERE id = 1").fetchone()) | values
            old.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", [*row.values()])

        for name, organisation in others:
            add("tournaments_organisation", id=organisation)
            add("tournaments_account", id=None, username=name, organisation_id=organisation, password="a hash")
    with reading.opened(path) as upgraded:
        archive.replace_everything(upgraded.rows)
    if way == "restore":
        Account.objects.update(is_operator=False)
        after_restore(None)
    assert (Account.objects.count(), [each.username for each in operators()]) == (3, expected)


def test_a_backup_that_was_unpacked_and_packed_again_is_restored(event, api):
    play_round(event)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup())) as source, zipfile.ZipFile(packed, "w") as target:
        target.mkdir("keezen 2")
        for name in source.namelist():
            target.writestr(f"keezen 2/{name}", source.read(name))
            target.writestr(f"__MACOSX/keezen 2/._{name}", b"attributes")
    play_round(event)
    assert (restore(api, packed.getvalue()).status_code, results()) == (200, 4)


def edited(content, **changes):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            member = source.read(name)
            target.writestr(name, json.dumps(json.loads(member) | changes) if name == "keezen.json" else member)
    return result.getvalue()


def database_after(statement, folder):
    (path := folder / "other.sqlite3").write_bytes(old_database())
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)
    return path.read_bytes()


def test_a_file_that_cannot_be_restored_says_why_and_changes_nothing(event, signed_in, settings, tmp_path, monkeypatch):
    content = backup()
    newer = "INSERT INTO django_migrations (app, name, applied) VALUES ('tournaments', '9999_later', '2030-01-01')"
    cases = [
        (b"", "is empty"),
        (b"Team;Speler\n", "damaged, or was not made by Keezen"),
        (content[: len(content) // 2], "damaged"),
        (old_database()[:20_000], "damaged"),
        (database_after("DROP TABLE django_migrations", tmp_path), "not made by Keezen"),
        (database_after(newer, tmp_path), "newer release"),
        (edited(content, version=99), "newer release"),
        (file_of(event), "holds one event"),
    ]
    for bad, why in cases:
        assert why in upload(signed_in, bad).text, why
    monkeypatch.setattr(reading, "MOST_BYTES", 1_000)
    assert "too large to restore" in upload(signed_in, content).text
    assert (Event.objects.get().restored_at, list(settings.DATA_FOLDER.glob("*/*"))) == (None, [])


def test_a_failure_half_way_leaves_everything(event, api, monkeypatch):
    content = backup()
    play_round(event)
    monkeypatch.setattr(archive, "restore_pictures", lambda *_: 1 / 0)
    assert "Nothing was changed" in restore(api, content).json()["detail"]
    assert (results(), api.get(f"{API}snapshots/").json()) == (4, [])


def test_only_an_operators_ticket_lets_a_large_body_in(api):
    def limit(query):
        return body_limit({"PATH_INFO": f"{API}restore/", "QUERY_STRING": query}) // 1_000_000

    assert [limit(each) for each in ("", "ticket=backup:1:a", f"ticket={api.get(API).json()['ticket']}")] == [
        200,
        200,
        2000,
    ]
    refusal = api.generic("POST", f"{API}restore/", b"x", CONTENT_LENGTH=str(300_000_000))
    assert (refusal.status_code, refusal.json()["detail"]) == (413, "This is too large: the limit is 200 MB.")


def test_a_snapshot_of_an_older_release_is_listed_and_stays_as_it_is(signed_in, api):
    (path := snapshots.new_path("before-upgrade", ".sqlite3")).write_bytes(old_database())
    assert re.search(
        r"Before an update of Keezen\s+<span[^>]*>[^<]+, after \d round", signed_in.get("/installation/").text
    )
    [listed] = api.get(f"{API}snapshots/").json()
    events = api.get(f"{API}snapshots/{listed['id']}/").json()["events"]
    assert any(each["here"] is None and each["file"]["results"] for each in events)
    assert (path.read_bytes(), Event.objects.count()) == (old_database(), 0)


@pytest.mark.parametrize("name", [r"\\nas\club\één #1?%20.sqlite3", r"E:\keezen.sqlite3"])
def test_sqlite_gets_a_windows_path_as_it_is(name, tmp_path, monkeypatch):
    """Here such a path is the name of a file. With a host in its address, SQLite would refuse it."""
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(old_database())
    with open_sqlite(PureWindowsPath(name)) as database:
        assert database.execute("SELECT count(*) FROM tournaments_event").fetchone()[0]
