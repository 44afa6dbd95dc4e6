import ast
from pathlib import Path

import pytest

import referee
import tournaments
from games.engine import make_rules
from tests.helpers import BY, FOUR_TABLES, draft_round, enter, start_round
from tests.tournaments.pages import url
from tournaments.api.events.serializers import OWN_FIELDS
from tournaments.domain.accounts.staff import invite
from tournaments.domain.events.settings import STAGE_FIELDS, set_rules, update_event
from tournaments.views.events.audit_wording import title


def latest_in_dutch(client, event):
    return client.get(url("audit", event), headers={"Accept-Language": "nl"}).context["rows"][0][1:]


def test_a_teams_number_finds_its_results(signed_in, api, event):
    for table in start_round(event, FOUR_TABLES).tables.with_details():
        enter(table, 8, 3)
    rows = signed_in.get(url("audit", event), {"entry_number": 4}).context["rows"]
    expected = [("Result entered", 2)]
    assert [(entry.action, entry.table_number) for entry, *_words in rows] == expected
    listed = api.get("/api/v1/events/test-cup/audit/", {"entry_number": 4}).json()
    assert [(each["action"], each["table_number"]) for each in listed] == expected


def test_a_change_of_scoring_shows_only_what_changed(signed_in, event):
    update_event(event, BY, scoring=event.scoring | {"win": 12.5})
    before, after = latest_in_dutch(signed_in, event)
    assert (before.count(":"), before[-4:], after[-6:]) == (2, ": 10", ": 12,5")
    assert "win:" not in after


@pytest.mark.parametrize(
    ("act", "english"),
    [
        (lambda event: update_event(event, BY, tie_breaks=["pawn-difference"]), "pawn"),
        (lambda event: invite(event, BY, "Gea", "referee"), "referee"),
        (lambda event: set_rules(event, BY, make_rules("dog")), "_"),
    ],
)
def test_values_are_in_the_readers_language(signed_in, event, act, english):
    act(event)
    _before, after = latest_in_dutch(signed_in, event)
    assert after
    assert english not in after


def test_tables_without_a_result_are_named(signed_in, event):
    for table in start_round(event, FOUR_TABLES).tables.with_details()[:2]:
        enter(table, 8, 3)
    draft_round(event, anyway=True)
    assert latest_in_dutch(signed_in, event) == ("", "ronde 1, tafel 3; ronde 1, tafel 4")


def written_keys():
    """The keys of every dictionary that is written out in a call of `change.log`."""
    for path in (path for app in (tournaments, referee) for path in Path(app.__file__).parent.rglob("domain/**/*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "log":
                dictionaries = (node for node in ast.walk(call) if isinstance(node, ast.Dict))
                yield from (key.value for node in dictionaries for key in node.keys if isinstance(key, ast.Constant))


def test_every_key_has_a_title(event):
    keys = {*written_keys(), *OWN_FIELDS, *STAGE_FIELDS, *event.scoring, *event.rules_options}
    assert len(keys) > 50
    assert sorted(key for key in keys if not title(key, event)) == []
