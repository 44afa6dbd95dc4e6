import pytest
from django.urls import reverse

from referee.domain.cases.decisions import decision
from referee.domain.logs import logs
from referee.domain.logs.results import report_outcome
from referee.domain.logs.setting_aside import set_aside
from referee.domain.recording.recording import find_link, give_link
from tests.helpers import BY
from tests.referee.cases.tables import fresh, lines, penalise, rule
from tests.referee.logs.games import OPENING, addresses, status, upload, whole_game
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.rounds.publishing import discard_draft, take_back_round
from tournaments.permissions import Actor

REFEREE, DESK = Actor("Ria", "referee"), Actor("Wim", "desk")


def test_a_log_that_is_set_aside_blocks_no_redraw_and_outlives_it(signed_in, event, table):
    upload(table, OPENING)
    logs.undo_line(table, BY, expected=None)
    with pytest.raises(Conflict, match="cannot be taken back"):
        take_back_round(table.round, BY)
    pages, _api, _public = addresses(table)
    signed_in.post(f"{pages}log/set-aside/", {"aside-expected": 2, "aside-reason": "Of table 4."})
    take_back_round(table.round, BY)
    discard_draft(table.round, BY)

    kept = reverse("set-aside-log", args=[event.slug, event.set_aside_logs.get().pk])
    assert kept in signed_in.get(reverse("event-logs", args=[event.slug])).text
    assert "A 9 A0-A9" in signed_in.get(kept).text
    assert signed_in.get(f"{kept}?download").text == OPENING.removesuffix("A 9 A0-A9\n")


def test_it_ends_the_link_and_withdraws_the_logs_report(api, event, table):
    give_link(table, BY)
    text, _pawns = whole_game()
    upload(table, text)
    report_outcome(table, BY, expected=None)
    _pages, route, _public = addresses(table)
    assert api.post(f"{route}log/set-aside/", {"reason": "Of table 4.", "replaces": 7}).json()["code"] == "stale"
    kept = api.post(f"{route}log/set-aside/", {"reason": "Of table 4.", "replaces": 1}).json()
    assert (kept["text"], [each["kind"] for each in kept["revisions"]]) == (text, ["upload"])
    assert api.get(f"/api/v1/events/{event.slug}/logs/set-aside/").json() == [kept]
    assert (status(table), find_link(table), fresh(table).open_reports) == ("", None, [])
    assert api.post(f"{route}log/set-aside/", {"reason": "Of table 4."}).json()["code"] == "no-log"


def test_the_desk_sets_aside_only_a_log_without_moves(table):
    logs.start_log(table, BY)
    with pytest.raises(BadInput, match="reason"):
        set_aside(table, DESK, " ", expected=1)
    set_aside(table, DESK, "Nobody records.", expected=1)
    upload(table, OPENING)
    with pytest.raises(Conflict, match="only a referee"):
        set_aside(table, DESK, "Untidy.", expected=1)


def test_taking_back_a_penalty_of_the_old_log_leaves_the_new_one_alone(table):
    upload(table, OPENING)
    case = penalise(table, "A").case
    set_aside(table, REFEREE, "Of table 4.", expected=None)
    upload(table, "A K start\n")
    logs.append_lines(table, BY, ["B fold"], expected=None)
    assert "The referee says at the table" in decision(rule(case, "take-back", supersedes=1))
    assert lines(table) == ["A K start", "B fold"]


def test_erasing_reaches_a_log_that_was_set_aside_at_another_table(event, table):
    upload(table, '[A "Player 7a"]\n[B "Player 8a"]\nA K start  # Player 7a hesitates\n')
    set_aside(table, REFEREE, "Player 7a sits elsewhere.", expected=None)
    erase_player(event.entries.get(number=7).players[0], BY)
    kept = event.set_aside_logs.get()
    assert "Player 7a" not in kept.text + kept.reason + kept.revisions.get().added
    assert "Player 8a" in kept.text
