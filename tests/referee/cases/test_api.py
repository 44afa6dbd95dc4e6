from dataclasses import asdict

import pytest
from rest_framework.test import APIClient

from referee.domain.logs import logs
from tests.helpers import BY, points
from tests.referee.cases.tables import MISCOUNT, lines, seen

TABLE = "rounds/1/tables/1"


def root(event):
    return f"/api/v1/events/{event.slug}"


def test_a_teams_dispute_goes_through_a_ruling_to_the_standings(api, event, table):
    phone, code = APIClient(), event.entries.get(number=1).code
    opened = phone.post(f"/api/v1/teams/{code}/{TABLE}/cases/", {"description": "We won."}).json()
    assert [item["case"] for item in api.get(f"{root(event)}/queue/").json()] == [opened["id"]]

    case = f"{root(event)}/cases/{opened['id']}/"
    ruling = {"kind": "set-result", "reason": "Signed.", "result": {"ended": "won", "pawns": {"1": 8, "2": 6}}}
    ruling["seen"] = api.get(case).json()["seen"]
    assert api.post(f"{case}rulings/", ruling).status_code == 201
    again = api.post(f"{case}rulings/", ruling)
    assert (again.status_code, again.json()["code"]) == (409, "stale")

    deduction = {"kind": "deduct", "reason": "Rude.", "entry": 1, "points": 2, "seen": api.get(case).json()["seen"]}
    assert api.post(f"{case}rulings/", deduction).json()["points"] == -2
    assert points(event)[1] == 24
    [shown] = phone.get(f"/api/v1/teams/{event.entries.get(number=2).code}/cases/").json()
    assert (shown["open"], [each["reason"] for each in shown["rulings"]]) == (False, ["Signed.", "Rude."])
    assert api.get(f"{root(event)}/cases/").json() == [shown]


def test_a_call_is_made_answered_and_closed(api, event, table):
    code = event.entries.get(number=1).code
    call = APIClient().post(f"/api/v1/teams/{code}/{TABLE}/call/", {"note": "Misdeal"}).json()
    assert api.post(f"{root(event)}/{TABLE}/call/").json()["id"] == call["id"]
    assert api.post(f"{root(event)}/calls/{call['id']}/answer/").json()["answered_by"] == "Anna"
    assert api.post(f"{root(event)}/calls/{call['id']}/close/").json()["closed_at"]
    assert api.get(f"{root(event)}/queue/").json() == []


def test_a_faulty_log_becomes_a_case_with_its_findings_and_positions(api, event, table):
    logs.upload_log(table, BY, MISCOUNT)
    case = f"{root(event)}/cases/{api.post(f'{root(event)}/{TABLE}/take-up/').json()['id']}/"
    assert api.post(f"{case}positions/", {"position": "A: A3", "question": "Q?", "answer": "A."}).status_code == 201
    file = api.get(case).json()
    assert [(finding["move"], finding["code"]) for finding in file["findings"]] == [(6, "illegal-move")]
    assert (file["log_status"], file["positions"][0]["position"]) == ("faults", "A: A3")


def test_a_penalty_is_previewed_refused_for_an_earlier_moment_and_applied_now(api, event, logged):
    penalty = f"{root(event)}/{TABLE}/penalty/"
    preview = api.get(penalty, {"seat": "B", "after": 4}).json()
    assert (preview["square"], preview["can_be_upheld"]) == ("B0", False)
    assert [later["line"] for later in preview["impossible"]] == ["B 5 B0-B5", "B 2 B5-B7"]
    assert api.post(penalty, {"seat": "B", "after": 4, "seen": preview["seen"]}).json()["code"] == "impossible-moves"
    assert api.post(penalty, {"seat": "B", "seen": preview["seen"]}).json()["rulings"][0]["square"] == "B7"
    assert lines(logged)[-1] == "talk B B7"
    assert [player["penalties"] for player in api.get(penalty, {"seat": "B"}).json()["players"]] == [0, 1, 0, 0]


def test_the_desk_may_open_a_case_but_not_rule(event, table):
    desk = APIClient()
    desk.credentials(HTTP_AUTHORIZATION=f"Token {event.staff.create(name='Wim', role='desk').secret}")
    case = desk.post(f"{root(event)}/{TABLE}/cases/", {"description": "Unsigned."}).json()
    assert desk.post(f"{root(event)}/cases/{case['id']}/rulings/", {}).status_code == 403
    assert APIClient().get(f"{root(event)}/queue/").status_code == 401


@pytest.mark.parametrize(
    "wrong",
    [
        {"kind": "deduct", "entry": 1, "points": "NaN"},
        {"kind": "deduct", "entry": 1, "points": 10**12},
        {"kind": "warn", "entry": 10**30},
        {"kind": "set-result", "result": {"ended": "won", "pawns": {"1": 9, "2": 0}}},
        {"kind": "correct-log", "move": 0, "lines": "time"},
        {"kind": "correct-log", "move": 1, "lines": '[Rules "dog"]'},
        {"kind": "stand", "reason": "x" * 2001},
        {"kind": "stand", "seen": None},
    ],
)
def test_a_ruling_with_bad_input_is_a_400_that_changes_nothing(api, event, logged, case, wrong):
    ruling = {"reason": "Seen.", "seen": asdict(seen(logged)), **wrong}
    assert api.post(f"{root(event)}/cases/{case.pk}/rulings/", ruling).status_code == 400
    assert not case.rulings.exists()
