from decimal import Decimal

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from tests.helpers import BY, enter, make_event, play_round, standings, start_round
from tests.tournaments.club import hold
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.results.results import record_result
from tournaments.domain.rounds.knock_outs import decide, open_decisions
from tournaments.domain.standings.adjustments import adjust
from tournaments.domain.standings.brackets import stage_bracket
from tournaments.domain.standings.cross_tables import cross_tables
from tournaments.domain.standings.place_history import places_by_round
from tournaments.ranking import Slip

SWISS_THEN_FINAL = {"stages": [{"format": "swiss", "rounds": 2}, {"format": "knock-out", "qualifiers": 4}]}


def chart(entry):
    return Template("{% load charts %}{% place_chart entry %}").render(Context({"entry": entry})).strip()


def test_the_chart_has_each_rounds_place_among_all_also_during_the_final(organiser):
    event = make_event(organiser, adapt=SWISS_THEN_FINAL)
    for _ in range(4):
        play_round(event)
    for number in range(1, 9):
        expected = [next(row.rank for row in standings(event, after) if row.entry == number) for after in (1, 2, 3, 4)]
        assert [each.place for each in places_by_round(event, number)] == expected


def test_the_chart_says_its_places_in_words_and_skips_a_round_without_results(event):
    first = start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]])
    assert chart(event.entries.get(number=1)) == ""
    for lost_with, table in enumerate(first.tables.with_details()):
        enter(table, 8, lost_with)
    start_round(event)
    picture = chart(event.entries.get(number=2))
    assert 'aria-label="Round 1: place 8 of 8. "' in picture


def test_the_chart_follows_a_correction_and_then_costs_one_query(event):
    table = start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]).tables.first()
    enter(table, 8, 3)
    assert places_by_round(event, 2)[0].place == 2
    enter(table, 3, 8, reason="Swapped", replaces=1)
    assert places_by_round(event, 2)[0].place == 1
    with CaptureQueriesContext(connection) as queries:
        places_by_round(event, 1)
    assert len(queries) == 1


def test_held_standings_have_no_chart(event):
    play_round(event)
    assert "<svg" in chart(event.entries.first())
    hold(event)
    assert chart(event.entries.first()) == ""


def test_a_bracket_shows_seeds_before_its_stage_begins(organiser, client):
    event = make_event(organiser, adapt=SWISS_THEN_FINAL)
    play_round(event)
    semi_finals, final = stage_bracket(event, event.stages.last())
    assert [[line.name for line in game.sides] for game in semi_finals.games] == [
        ["Seed 1", "Seed 4"],
        ["Seed 2", "Seed 3"],
    ]
    assert [line.name for line in final.games[1].sides] == ["Loser of Semi-final 1", "Loser of Semi-final 2"]
    assert "Winner of Semi-final 2" in client.get(f"/e/{event.slug}/stages/2/bracket/").text
    assert client.get(f"/e/{event.slug}/stages/1/bracket/").status_code == 404


def test_held_standings_keep_the_finals_result_from_the_public(organiser):
    event = make_event(organiser, 4, "knock-out")
    play_round(event)
    play_round(event)
    winner = standings(event)[0].entry
    hold(event)
    semi_finals, final = stage_bracket(event, event.stages.get())
    assert all(any(line.through and line.score == 8 for line in game.sides) for game in semi_finals.games)
    assert {(line.score, line.through) for game in final.games for line in game.sides} == {(None, False)}
    final = stage_bracket(event, event.stages.get(), staff=True)[1]
    assert [line.entry for line in final.games[0].sides if line.through] == [winner]


@pytest.mark.parametrize(("entries", "preset"), [(2, "knock-out"), (19, "knock-out"), (11, "singles")])
def test_a_bracket_of_any_shape_ends_with_the_winner(organiser, client, entries, preset):
    event = make_event(organiser, entries, preset, adapt={"stages": [{"format": "knock-out"}]})
    for _ in stage_bracket(event, event.stages.get()):
        play_round(event)
        page = client.get(f"/e/{event.slug}/stages/1/bracket/").text
    assert 'aria-label="Won"' in page
    assert ('aria-label="Goes through"' in page) == (entries > 2)
    final = stage_bracket(event, event.stages.get())[-1].games[0]
    assert [line.entry for line in final.sides if line.through] == [standings(event)[0].entry]


def test_a_cross_table_shows_each_meeting_from_both_sides(organiser, client):
    event = make_event(organiser, 4, "round-robin")
    played, missed = start_round(event, [[[1], [2]], [[3], [4]]]).tables.with_details()
    enter(played, 5, 8)
    record_result(missed, BY, Slip(ended="no-show", absent=(4,)))
    event.refresh_from_db()
    [table] = cross_tables(event, event.stages.get())
    met = {row.entry: [(m.opponent, m.outcome, m.score, m.against) for m in row.meetings] for row in table.rows}
    assert met == {
        1: [(2, "lost", 5, 8)],
        2: [(1, "won", 8, 5)],
        3: [(4, "no-show-win", None, None)],
        4: [(3, "absent", None, None)],
    }
    assert "8–5" in client.get(f"/e/{event.slug}/stages/1/cross-table/").text


def test_each_group_has_a_cross_table_which_held_standings_put_in_number_order(organiser):
    event = make_event(organiser, 8, "dog-groups")
    for _ in range(3):
        play_round(event)
    hold(event)
    tables = cross_tables(event, event.stages.first())
    assert [table.group for table in tables] == ["A", "B"]
    for table in tables:
        assert [row.entry for row in table.rows] == sorted(row.entry for row in table.rows)
        assert {(row.rank, row.points, len(row.meetings)) for row in table.rows} == {(None, None, 3)}


@pytest.mark.parametrize(("entries", "preset"), [(26, "nk"), (8, "singles")])
def test_a_large_stage_or_one_with_more_sides_has_no_cross_table(organiser, client, entries, preset):
    event = make_event(organiser, entries, preset)
    start_round(event)
    assert client.get(f"/e/{event.slug}/stages/1/cross-table/").status_code == 404


def test_the_api_gives_the_pictures_and_keeps_held_places_for_staff(organiser, client, api):
    event = make_event(organiser, 4, adapt=SWISS_THEN_FINAL)
    for _ in range(4):
        play_round(event)
    winner = standings(event)[0].entry
    hold(event)

    def top_places(reader):
        def get(path):
            return reader.get(f"/api/v1/events/{event.slug}/{path}/").json()

        final = get("stages/2/bracket")[-1]["games"][0]
        return (
            [side["entry"] for side in final["sides"] if side["through"]],
            get("stages/1/cross-tables")[0]["rows"][0]["rank"],
            get(f"entries/{winner}/places")[-1:],
        )

    assert top_places(api) == ([winner], 1, [{"round": 4, "place": 1, "of": 4}])
    assert top_places(client) == ([], None, [])


def test_a_cross_table_shows_byes_and_deductions_so_that_its_rows_add_up(organiser, client):
    event = make_event(organiser, 3, "round-robin")
    enter(start_round(event, [[[1], [2]]]).tables.get(), 8, 3)
    adjust(event.entries.get(number=3), BY, 1, "Late", points=Decimal(-1))
    [table] = client.get(f"/api/v1/events/{event.slug}/stages/1/cross-tables/").json()
    [row] = [row for row in table["rows"] if row["entry"] == 3]
    assert (row["points"], row["byes"], row["adjustment"]) == (1, [{"round": 1, "points": 2}], -1)
    assert "R1: 2 pts" in client.get(f"/e/{event.slug}/stages/1/cross-table/").text


def semi_finals_won_by_1_and_2(organiser):
    event = make_event(organiser, 4, "knock-out")
    tables = list(start_round(event, [[[1], [4]], [[2], [3]]]).tables.with_details())
    enter(tables[0], 8, 3)
    record_result(tables[1], BY, Slip(pawns={2: 5, 3: 5}, ended="time", order=(2, 3)))
    return event, tables


def test_a_bracket_keeps_a_withdrawn_finalist_and_explains_a_level_game(organiser):
    event, _tables = semi_finals_won_by_1_and_2(organiser)
    set_withdrawn(event.entries.get(number=1), BY)
    start_round(event)
    semi_finals, final = stage_bracket(event, event.stages.get())
    assert [game.note for game in semi_finals.games] == ["", "A level game: the table played on or drew lots."]
    assert [(line.entry, line.through, line.withdrawn) for line in final.games[0].sides] == [
        (2, True, False),
        (1, False, True),
    ]


def test_a_bracket_explains_a_table_that_played_on_as_it_sat(organiser, client):
    event, tables = semi_finals_won_by_1_and_2(organiser)
    enter(start_round(event).tables.first(), 8, 0)
    enter(tables[0], 3, 8, reason="Swapped", replaces=1)
    decide(*open_decisions(event), BY, reseat=False)
    final = stage_bracket(event, event.stages.get())[1].games[0]
    assert final.note == "Team 1: seated here by the organiser's decision."
    assert "seated here" in client.get(f"/e/{event.slug}/stages/1/bracket/").text
