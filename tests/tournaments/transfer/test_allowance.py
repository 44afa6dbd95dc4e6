"""A small event file that unpacks into very much is refused before that is read."""

import json

import pytest

from tests.tournaments.transfer.files import contents, file_of, rewritten, upload, with_first_row
from tournaments.domain.errors import BadInput
from tournaments.models import AuditEntry
from tournaments.transfer import allowance

ENTRIES = "tournaments.entry"
# Reading as far as this would give the refusal without a cause.
UNREADABLE = "no JSON\n"


def claiming(data, rows, label=ENTRIES):
    def change(text):
        manifest = json.loads(text)
        manifest["tables"][label]["rows"] = rows
        return json.dumps(manifest)

    return rewritten(data, "keezen.json", change)


def test_too_many_rows_are_refused_by_their_number(organiser, event):
    data = claiming(claiming(file_of(event), 3_000_000), -2_000_000, "tournaments.member")
    with pytest.raises(BadInput, match="more than 2000000 rows"):
        upload(organiser, data, replace=True)


def test_reading_stops_at_the_first_repeated_row(organiser, event):
    data = rewritten(claiming(file_of(event), 1_000_000), f"{ENTRIES}.jsonl", lambda text: text * 2 + UNREADABLE)
    with pytest.raises(BadInput, match=f"Two rows of {ENTRIES} have the same key"):
        upload(organiser, data, replace=True)


@pytest.mark.parametrize("shape", ["text", "lists"])
def test_a_huge_row_is_refused_before_it_is_decoded(organiser, event, shape):
    row = '["' + "x" * allowance.MOST_ROW_BYTES if shape == "text" else "[" + "[]," * allowance.MOST_VALUES
    before = contents(event)
    with pytest.raises(BadInput, match="A row is far larger"):
        upload(organiser, rewritten(file_of(event), f"{ENTRIES}.jsonl", lambda _text: row), replace=True)
    assert contents(event) == before


def test_the_largest_rows_that_an_event_can_have_are_loaded(organiser, event):
    everybody, log = list(range(20_000)), "\x01" * 1_000_000
    upload(organiser, with_first_row(file_of(event), AuditEntry, after=everybody, reason=log), replace=True)
    assert event.audit.get(reason=log).after == everybody
