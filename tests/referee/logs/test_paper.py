"""Logs that come from paper: short lines, keys and repairs, on the pages and in the API."""

import pytest

from referee.domain.logs import logs
from tests.helpers import BY, enter
from tests.referee.logs.games import addresses, status, upload
from tests.referee.logs.test_protection import as_staff
from tournaments.domain.errors import BadInput

PLAYED = "A K start\nB fold\nC fold\nD fold\nA 5 A0-A5  # smudged\nA 2 A5-A7\ntime\n"
MISCOPIED = PLAYED.replace("A0-A5", "A0-A6")
REPAIR = {"line": 5, "text": "A 5 A0-A5", "change": "replace"}


def text(table):
    return logs.find_log(table).text


def test_short_lines_are_stored_in_full_and_the_others_as_typed(table):
    upload(table, "# sheet 1\nC aas op\ngroen pas\npas\nB pas\n9  # quick\n")
    assert text(table) == "# sheet 1\nC aas op\nD fold\nA fold\nB pas\nC 9 C0-C9  # quick\n"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("position A: A3 B5\nA 9", "Line 2: This line is ambiguous"),
        (PLAYED.replace("A0-A5", "A0-A55"), "Did you mean A 5 A0-A5 on line 5"),
    ],
)
def test_a_line_that_cannot_be_stored_is_named_with_what_it_could_be(table, typed, words):
    with pytest.raises(BadInput, match=words):
        upload(table, typed)
    assert logs.find_log(table) is None


def test_keys_make_a_text_and_store_nothing(api, table):
    def press(typed, keys):
        body = {"text": typed["text"], "keys": typed["waiting"] + keys}
        return api.post(addresses(table)[1] + "log/keys/", body, format="json").json()

    asked = press({"text": "", "waiting": ""}, "ahp\np\np\n5a")
    assert (asked["ask"], asked["answers"], asked["waiting"], asked["moves"]) == ("pawn", ["START", "A5"], "a", 5)
    done = press(asked, "op")
    assert done["text"].endswith("A 5 A0-A5\nA A start\n")
    assert done["scene"]["pawns"] == {"A0": "A", "A5": "A"}
    assert press(done, "\b\b")["text"] == "A K start\nB fold\nC fold\nD fold\n"
    assert press(done, "z")["refusal"] == '"Z" is not the key of a card.'
    assert press({"text": "nonsense", "waiting": ""}, "k").keys() >= {"detail"}
    assert logs.find_log(table) is None


def test_a_repair_is_offered_and_only_made_when_it_is_chosen(api, table):
    address = addresses(table)[1]
    enter(table, 0, 0)
    upload(table, MISCOPIED)
    offered = api.get(address + "verification/").json()["repairs"]
    assert offered == [REPAIR | {"message": "Did you mean A 5 A0-A5 on line 5?"}]
    assert (text(table), status(table)) == (MISCOPIED, "faults")

    def repair(**changes):
        return api.post(address + "log/repair/", REPAIR | changes, format="json").status_code

    assert (repair(text="A 6 A0-A6"), repair(line=99), repair(replaces=7), text(table)) == (400, 400, 409, MISCOPIED)
    assert (repair(replaces=1), text(table), status(table)) == (200, PLAYED, "verified")
    assert logs.find_log(table).revisions.last().reason == "Suggested repair of line 5"
    assert (repair(), api.get(address + "verification/").json()["repairs"]) == (400, [])


def test_the_desk_repairs_an_upload_but_not_what_was_recorded(event, table):
    desk, address = as_staff(event, "desk"), addresses(table)[1] + "log/repair/"
    upload(table, MISCOPIED)
    assert desk.post(address, REPAIR, format="json").status_code == 200
    upload(table, MISCOPIED.removesuffix("time\n"))
    logs.append_lines(table, BY, ["time"], expected=None)
    assert (desk.post(address, REPAIR, format="json").status_code, text(table)) == (409, MISCOPIED)


@pytest.mark.parametrize(
    ("uploaded", "corrected"),
    [
        (PLAYED, PLAYED.replace("A 5 A0-A5  # smudged\n", "")),
        (PLAYED, MISCOPIED),
        (PLAYED, PLAYED.replace("A 5", "talk A\nA 5")),
        ('[Result "0-0"]\n' + PLAYED, '[Result "1-0"]\n' + PLAYED),
    ],
    ids=["dropped line", "changed line", "penalty", "tag"],
)
def test_the_desk_cannot_repair_a_referees_correction_away(event, table, uploaded, corrected):
    desk, address = as_staff(event, "desk"), addresses(table)[1]
    upload(table, uploaded)
    logs.correct_log(table, BY, corrected, expected=1, reason="Seen at the table")
    repair = desk.get(address + "verification/").json()["repairs"][0]
    del repair["message"]
    assert (desk.post(address + "log/repair/", repair, format="json").status_code, text(table)) == (409, corrected)


def test_a_typed_log_is_kept_on_the_page_when_somebody_else_was_first(signed_in, table):
    upload(table, "B K start\n")
    page = signed_in.post(addresses(table)[0] + "log/type/", {"expected": 0, "text": PLAYED})
    assert "Somebody else has just changed this log" in page.text
    assert ("A 2 A5-A7" in page.text, text(table)) == (True, "B K start\n")
