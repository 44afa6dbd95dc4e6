"""Every page gives the same places, now and for earlier rounds."""

import pytest

from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, standings, start_round
from tests.pdfs import text_of
from tests.tournaments.api import BASE
from tests.tournaments.pages import as_shown, url
from tournaments.domain.entries.attendance import set_skipping, set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.standings.place_history import places_by_round


@pytest.fixture
def leader_withdrew(event):
    """Teams 1, 3, 5 and 7 won, in that order, and then team 1 left."""
    for conceded, table in enumerate(start_round(event, FOUR_TABLES).tables.with_details()):
        enter(table, 8, conceded)
    set_withdrawn(event.entries.get(number=1), BY)
    finish_event(event, BY)
    return event


def test_every_list_says_who_moves_up_for_the_prizes_when_the_leader_withdraws(leader_withdrew, signed_in):
    event = leader_withdrew
    runner_up = event.entries.get(number=3)
    for address in (
        *(
            url(name, event)
            for name in ("standings", "event", "staff-standings", "screen-standings", "print-standings-pdf")
        ),
        url("standings-export", event, "csv"),
        url("public-entry", event, 3),
        f"/t/{runner_up.code}/",
    ):
        assert "Place 1 for the prizes" in text_of(signed_in.get(address)), address
    for name in ("print-certificates-pdf", "prize-giving"):
        shown = text_of(signed_in.get(url(name, event)))
        assert "Place 2 in the standings, which also list those who withdrew" in shown


def test_medals_follow_the_prizes_while_the_ranks_stay(leader_withdrew, client):
    rows = client.get(f"{BASE}standings/").json()["rows"]
    assert [(row["entry"], row["rank"], row["prize_place"]) for row in rows[:3]] == [(1, 1, None), (3, 2, 1), (5, 3, 2)]
    assert '<span class="disc first">2</span>' in client.get(url("standings", leader_withdrew)).text
    assert 'place-1">2<' in client.get(url("screen-standings", leader_withdrew)).text
    winner = client.get(f"{BASE}prize-giving/").json()["prizes"][-1]["winners"][0]
    assert (winner["entry"], winner["rank"]) == (3, 2)


def test_an_earlier_round_knows_nothing_of_later_withdrawals_and_late_entries(event):
    play_round(event)
    as_it_was = standings(event)
    set_skipping(event.entries.get(number=1), BY, 2)
    play_round(event)
    add_entry(event, BY, NewEntry(["Late", "Later"]))
    play_round(event)
    set_withdrawn(event.entries.get(number=1), BY)
    assert standings(event, 1) == as_it_was
    [skipper] = [row for row in standings(event, 2) if row.entry == 1]
    assert (skipper.withdrawn, skipper.rounds[1].outcome) == (False, "not-drawn")
    assert [row.entry for row in standings(event, 3) if row.withdrawn] == [1]
    assert [(each.round, each.of) for each in places_by_round(event, 2)] == [(1, 8), (2, 8), (3, 9)]


def test_a_late_entry_in_a_knock_out_is_told_that_it_is_not_drawn_and_is_not_ranked(organiser, signed_in):
    event = make_event(organiser, 4, "knock-out")
    play_round(event)
    assert "a late entry is not drawn" in signed_in.get(url("add-entry", event)).text
    add_entry(event, BY, NewEntry(["Late", "Later"]))
    play_round(event)
    assert sorted(row.entry for row in standings(event)) == [1, 2, 3, 4]
    assert signed_in.get(url("public-entry", event, 5)).status_code == 200


def test_other_scoring_for_a_finished_event_is_shown_and_asked_first(organiser, signed_in):
    event = make_event(organiser, 4)
    for table, scores in zip(start_round(event, FOUR_TABLES[:2]).tables.all(), [(8, 6), (7, 0)], strict=True):
        enter(table, *scores)
    finish_event(event, BY)
    address = url("edit-scoring", event)
    changed = as_shown(signed_in.get(address).context["form"]) | {"win": 0, "win_on_time": 10}
    asked = signed_in.post(address, changed)
    assert [(name, before.rank, after.rank) for name, before, after in asked.context["effect"]] == [
        ("Team 3", 2, 1),
        ("Team 1", 1, 2),
    ]
    signed_in.post(address, changed | {"win_on_time": 20, "accepted": asked.context["effect_digest"]})
    assert standings(event)[0].entry == 1
    signed_in.post(address, changed | {"accepted": asked.context["effect_digest"]})
    assert standings(event)[0].entry == 3


def test_a_fixed_bye_score_needs_its_radio_button(event, signed_in):
    address = url("edit-scoring", event)
    typed = as_shown(signed_in.get(address).context["form"]) | {"bye_points": 15}
    assert "This only counts with" in signed_in.post(address, typed).text
    signed_in.post(address, typed | {"bye": "fixed"})
    event.refresh_from_db()
    assert (event.scheme.bye, event.scheme.bye_points, event.neutral_byes) == ("fixed", 15, True)


@pytest.mark.parametrize(("typed", "stored"), [("50,77", []), ("50, 77", [50, 77]), ("50.5 77", [50.5, 77])])
def test_prize_totals_with_a_bare_comma_are_asked_about(event, signed_in, typed, stored):
    address = url("edit-details", event)
    page = signed_in.post(address, as_shown(signed_in.get(address).context["form"]) | {"prize_scores": typed})
    event.refresh_from_db()
    assert (event.prize_scores, "can be two numbers or one" in page.text) == (stored, not stored)
