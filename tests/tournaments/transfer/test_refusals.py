"""A file that is not loaded says why, and is blamed only for its own faults."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from keezen_site.backup import archive as backups
from tests.helpers import enter, start_round
from tests.tournaments.transfer.files import contents, file_of, rewritten, upload, with_column, with_first_row
from tournaments.domain.errors import BadInput
from tournaments.models import Announcement, Entry, Event, Member, Report, Round, Stage, Standings, Table


@pytest.fixture
def data(event):
    enter(start_round(event).tables.first(), 8, 1)
    return file_of(event)


@pytest.mark.parametrize(
    ("model", "values", "cause"),
    [
        (
            Table,
            {"notes": [{"code": "full-moon", "values": {}}]},
            "table.notes, row 1. There is no note with the code 'full-moon'",
        ),
        (Round, {"bye_notes": [{"code": "second-bye", "values": {}}]}, "The note 'second-bye' lacks its value 'entry'"),
        (Table, {"notes": {"code": "rematch"}}, "table.notes, row 1. Expected `array`"),
        (Event, {"prize_scores": ["fifty"]}, "event.prize_scores, row 1"),
        (Event, {"tie_breaks": ["age"]}, "Tie-breaks are a list out of"),
        (Event, {"rules_options": {"five": "fly"}}, "no option 'five=fly'"),
        (Event, {"scoring": {"per_card": 1}}, "no setting 'per_card'"),
        (Event, {"time_zone": "Mars/Olympus"}, "not a known time zone"),
        (Event, {"date": 5}, "event.date, row 1"),
        (Event, {"name": None}, "event.name, row 1"),
        (Stage, {"chosen_at_cut": [[1]]}, "stage.chosen_at_cut, row 1"),
        (Stage, {"format": "ladder"}, "unknown format"),
        (Entry, {"number": 2**70}, "entry.number, row 1"),
        (Member, {"player_id": 10**9}, "member.player_id, row 1. It points at a row that the file does not have"),
        (Entry, {"code": "a b"}, "entry.code, row 1"),
        (Table, {"code": ""}, "table.code, row 1"),
        (Entry, {"name": ["a"]}, "entry.name, row 1"),
        (Event, {"players_per_entry": 0}, "rules are incomplete"),
        (Report, {"slip": {"ended": "no-show", "absent": [99]}}, "do not fit at: Round 1, table 1"),
        (Report, {"state": ""}, "report.state, row 1"),
        (Report, {"state": "lost"}, "report.state, row 1"),
        (Report, {"slip": {"ended": "sometime"}}, "report.slip, row 1"),
        (Report, {"slip": {"ended": "won", "pawns": {"98": 8, "99": 1}}}, "do not fit at: Round 1, table 1"),
    ],
)
def test_a_wrong_value_is_named_and_not_logged(organiser, event, data, caplog, model, values, cause):
    before = contents(event)
    with pytest.raises(BadInput) as refusal:
        upload(organiser, with_first_row(data, model, **values), replace=True)
    assert cause in str(refusal.value)
    assert (contents(event), caplog.records) == (before, [])


@pytest.mark.parametrize("model", [Event, Entry, Announcement])
def test_the_page_and_the_api_name_an_unknown_column(signed_in, api, data, model):
    def sent():
        return {"file": SimpleUploadedFile("cup.keezen", with_column(data, model, "shoe_size", 42)), "replace": "true"}

    cause = f"does not know: {model._meta.label_lower}.shoe_size"
    answer = api.post("/api/v1/event-files/", sent(), format="multipart")
    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)
    assert cause in signed_in.post(reverse("event-upload"), sent()).text


def test_an_unknown_table_is_named(organiser, data):
    renamed = rewritten(data, "keezen.json", lambda text: text.replace("tournaments.absence", "tournaments.raffle"))
    with pytest.raises(BadInput, match=r"does not know: tournaments\.raffle"):
        upload(organiser, renamed, replace=True)


def test_rows_that_break_a_rule_of_the_database_are_refused(organiser, event, data):
    with pytest.raises(BadInput, match="The database refused the rows"):
        upload(organiser, with_first_row(data, Entry, number=2), replace=True)
    assert event.entries.count() == 8


@pytest.mark.parametrize("broken", ["transfer.event_file.update_standings", "transfer.upgrades.upgrade"])
def test_our_own_error_is_logged_and_the_file_is_not_called_damaged(
    organiser, event, data, monkeypatch, caplog, broken
):
    def fail(*arguments):
        raise KeyError("our own")

    before = contents(event)
    monkeypatch.setattr(f"tournaments.{broken}", fail)
    with pytest.raises(BadInput, match="Keezen failed") as refusal:
        upload(organiser, data, replace=True)
    assert "damaged" not in str(refusal.value)
    assert ([record.exc_info[0] for record in caplog.records], contents(event)) == ([KeyError], before)


def test_a_backup_is_checked_in_the_same_way(data, tmp_path):
    path = tmp_path / "backup.zip"
    backups.write_backup(path)
    sound = path.read_bytes()
    assert len(backups.read_backup(path)[Entry]) == 8
    for spoiled, cause in (
        (with_column(sound, Entry, "shoe_size", 42), "entry.shoe_size"),
        (with_first_row(sound, Standings, rows=[[1, 2]]), "standings.rows, row 1"),
    ):
        path.write_bytes(spoiled)
        with pytest.raises(BadInput, match=cause):
            backups.read_backup(path)
