"""What the public can learn while the standings are held."""

import io
import re
from collections import Counter
from itertools import product

import openpyxl
import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from games import engine
from referee.domain.logs.logs import upload_log
from referee.domain.logs.watching import feature_table
from tests.helpers import BY, FOUR_TABLES, draft_round, enter, make_event, play_round, standings, start_round
from tests.routes import PARAMETER, all_routes
from tests.tournaments.api import BASE, RESULT
from tests.tournaments.club import hold
from tests.tournaments.pages import url
from tournaments.domain.championships.championships import create_championship
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.results.phone_reports import confirm_report, submit_report
from tournaments.domain.standings.brackets import stage_bracket
from tournaments.ranking import Slip

PUBLIC = re.compile(r"(e/<slug>|c/<championship>|api/v1/(events/<slug>|championships/<championship>))/.*")
TOKENS = re.compile(r'"finished_at":"[^"]*"|name="csrfmiddlewaretoken" value="\w+"|\d{4}-\d\d-\d\dT[\d:.+Z]+')
EVENTS = {
    "pawns, best round only": {"entries": 5, "count_best": 1, "adapt": {"stages": [{"format": "swiss", "rounds": 2}]}},
    "points, with an average for a bye": {"entries": 5, "preset": "village-points"},
    "groups": {"entries": 6, "preset": "dog-groups"},
    "knock-out": {"entries": 8, "preset": "knock-out"},
}


def text_of(path, content):
    """Of a workbook only the cells, because it also holds the time of its making."""
    if path.endswith(".xlsx") and content.startswith(b"PK"):
        return repr(list(openpyxl.load_workbook(io.BytesIO(content)).active.values))
    return content.decode(errors="backslashreplace")


def everything_public(event):
    """The answer to a visitor on every route of the event and its season, for the first entries, rounds and tables."""
    cache.clear()
    answers, visitor = {}, Client()
    for route in all_routes():
        if not PUBLIC.fullmatch(route.pattern) or "get" not in route.methods:
            continue
        for round_number, kind in product((1, 2), ("csv", "xlsx", "html", "txt")):
            for number in range(1, 6):
                values = {"slug": event.slug, "championship": "season", "kind": kind}
                values |= {"round_number": round_number, "number": number}
                path = "/" + PARAMETER.sub(lambda match, values=values: str(values.get(match[1], 1)), route.pattern)
                if path not in answers:
                    response = visitor.get(path)
                    answers[path] = response.status_code, TOKENS.sub("", text_of(path, b"".join(response)))
    return answers


def play_in_secret(event, seed, scores):
    """Round 2 gets logs and these scores, and a table of round 1 is corrected to them."""
    for table in event.current_round.tables.with_details():
        upload_log(table, BY, engine.write(engine.simulate(event.rules, seed, max_lines=12)))
        feature_table(table, BY, True)
    before_the_results = everything_public(event)
    for table in event.current_round.tables.with_details():
        enter(table, *scores)
    enter(event.rounds.first().tables.first(), 8, seed, reason="Misread", replaces=1)
    finish_event(event, BY, anyway=True)
    return before_the_results, everything_public(event)


@pytest.mark.parametrize("kind", EVENTS)
def test_no_public_route_differs_by_what_was_played_after_the_hold(organiser, kind):
    event = make_event(organiser, public_replays=True, **EVENTS[kind])
    create_championship(organiser.organisation, [event], name="Season")
    for table in start_round(event).tables.with_details():
        enter(table, 8, 3)
    start_round(event)
    hold(event)

    def public_after(seed, scores):
        with transaction.atomic():
            answers = play_in_secret(event, seed, scores)
            transaction.set_rollback(True)
        event.refresh_from_db()
        return answers

    for one, other in zip(public_after(1, (8, 0)), public_after(2, (7, 8)), strict=True):
        assert [path for path in one if one[path] != other[path]] == []
        assert Counter(status for status, _text in one.values())[200] > 40


def test_earlier_results_stay_public_and_later_ones_reach_their_own_table_and_staff(event, client, api):
    early, late, corrected, _ = start_round(event, FOUR_TABLES).tables.with_details()
    enter(early, 8, 1)
    enter(corrected, 8, 3)
    third, fourth = event.entries.filter(number__in=[3, 4])
    report = submit_report(late, "#3", Slip(pawns={3: 8, 4: 2}), third)
    hold(event)
    confirm_report(report, "#4", fourth)
    enter(corrected, 8, 5, reason="Misread", replaces=1)

    def statuses(reader):
        return [reader.get(RESULT.replace("tables/1", f"tables/{table}")).status_code for table in (1, 2, 3)]

    assert (statuses(client), statuses(api)) == ([200, 404, 404], [200, 200, 200])
    assert client.get(url("public-tables", event)).text.count("(26 pts)") == 1
    assert "Still a secret" in client.get(url("public-entry", event, 3)).text
    assert client.get(f"/api/v1/teams/{third.code}/").json()["results"][0]["points"] == 26
    hold(event, False)
    assert statuses(client) == [200, 200, 200]
    hold(event)
    assert statuses(client) == [200, 200, 200]


def test_the_bracket_keeps_the_finalists_secret_until_their_table_is_published(organiser, signed_in):
    event = make_event(organiser, 4, "knock-out")
    hold(event)
    play_round(event)

    def finalists():
        return [line.entry for line in stage_bracket(event, event.stages.get())[1].games[0].sides]

    draft_round(event)
    assert finalists() == [None, None]
    assert "shows everybody who went through" in signed_in.get(url("round", event, 2)).text
    assert sorted(start_round(event).tables.first().side_numbers) == sorted((entry,) for entry in finalists())


def test_table_numbers_do_not_give_the_leader_away(organiser, client):
    event = make_event(organiser, 12)
    play_round(event)
    leader = standings(event)[0].entry

    def leaders_tables():
        drafts = (draft_round(event, seed=seed, replace_draft=True) for seed in range(8))
        return {draft.tables.get(placements__entry__number=leader).number for draft in drafts}

    assert leaders_tables() == {1}
    hold(event)
    assert len(leaders_tables()) > 2
    assert client.get(f"{BASE}rounds/2/").status_code == 404


def test_a_hold_and_its_release_reach_a_page_that_is_kept_in_memory(event, client):
    play_round(event)
    for held in (False, True, False):
        hold(event, held)
        assert ("Team 1" in client.get(url("standings", event)).text) != held
