import pytest

from tests.helpers import BY, draft_round, enter, make_event, play_round, standings, start_round
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import as_preset, create_event, finish_event
from tournaments.domain.events.settings import set_stages
from tournaments.domain.rounds import knock_outs
from tournaments.domain.rounds.qualifying import TieAtCut, settle_tie
from tournaments.domain.rounds.storage import read_draw
from tournaments.domain.standings.read import stored_ranking
from tournaments.text import Invalid

ONE_ROUND = {"format": "swiss", "rounds": 1}
FOUR_TABLES = [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]


def lower_number_wins(round_):
    for table in round_.tables.all():
        first, second = (side.key for side in table.sides)
        enter(table, *((8, first % 8) if first < second else (second % 8, 8)))


def meetings(round_):
    return [set(table.entries) for table in read_draw(round_).tables]


@pytest.fixture
def cup(organiser):
    """Teams 1 and 2 have won the semi-finals, and the final is published."""
    event = make_event(organiser, entries=4, preset="knock-out")
    lower_number_wins(start_round(event))
    start_round(event)
    return event


def let_4_beat_1(event):
    table = event.rounds.get(number=1).tables.get(placements__entry__number=1)
    enter(table, *(8 if side.key == 4 else 0 for side in table.sides), reason="mixed up", replaces=1)


def test_a_final_leaves_the_qualifying_standings_alone_and_gives_one_ranking(organiser):
    event = make_event(organiser, adapt={"stages": [ONE_ROUND, {"format": "knock-out", "qualifiers": 4}]})
    lower_number_wins(start_round(event, FOUR_TABLES))
    qualifying = standings(event)
    assert [row.entry for row in qualifying[:4]] == [1, 3, 5, 7]

    semi_finals = start_round(event)
    assert meetings(semi_finals) == [{1, 7}, {3, 5}]
    lower_number_wins(semi_finals)
    for table in start_round(event).tables.all():
        enter(table, *(8 if side.key in (3, 7) else 0 for side in table.sides))

    assert [row.entry for row in standings(event)] == [3, 1, 7, 5, 8, 6, 4, 2]
    assert stored_ranking(event).stages[1].rows == qualifying


def test_a_tie_at_the_cut_is_put_to_the_organiser(organiser):
    event = make_event(organiser, adapt={"stages": [ONE_ROUND, {"format": "knock-out", "qualifiers": 2}]})
    for table, conceded in zip(start_round(event, FOUR_TABLES).tables.all(), (0, 3, 3, 5), strict=True):
        enter(table, 8, conceded)
    with pytest.raises(TieAtCut, match="3, 5"):
        draft_round(event)
    final = event.stages.last()
    with pytest.raises(BadInput):
        settle_tie(final, BY, [7])
    settle_tie(final, BY, [5])
    assert meetings(draft_round(event)) == [{1, 5}]


def test_groups_lead_to_crossed_semi_finals(organiser):
    event = make_event(organiser, preset="dog-groups")
    for _ in range(3):
        lower_number_wins(start_round(event))
    standings(event)
    groups = {name: [row.entry for row in rows] for name, rows in stored_ranking(event).stages[1].groups.items()}
    assert groups == {"A": [1, 4, 5, 8], "B": [2, 3, 6, 7]}
    assert sorted(map(sorted, meetings(draft_round(event)))) == [[1, 3], [2, 4]]


def test_a_late_entry_joins_the_smallest_group(organiser):
    event = make_event(organiser, entries=7, preset="dog-groups")
    play_round(event)
    add_entry(event, BY, NewEntry(["Late", "Comer"]))
    play_round(event)
    standings(event)
    assert [len(rows) for rows in stored_ranking(event).stages[1].groups.values()] == [4, 4]


def test_the_next_table_follows_a_corrected_winner_if_it_has_not_begun(cup):
    let_4_beat_1(cup)
    assert meetings(cup.rounds.last()) == [{2, 4}, {1, 3}]
    assert not cup.holds.exists()


def test_the_organiser_decides_if_the_next_table_has_begun(cup):
    lower_number_wins(cup.rounds.last())
    let_4_beat_1(cup)
    assert meetings(cup.rounds.last()) == [{1, 2}, {3, 4}]
    with pytest.raises(Conflict, match="corrected winner"):
        finish_event(cup, BY)
    [hold] = knock_outs.open_decisions(cup)
    with pytest.raises(Conflict, match="First remove the results"):
        knock_outs.decide(hold, BY, reseat=True)
    knock_outs.decide(hold, BY, reseat=False)
    finish_event(cup, BY)
    assert standings(cup)[0].entry == 1


def test_a_level_knock_out_game_needs_a_winner_unless_the_seed_decides(organiser):
    event = make_event(organiser, entries=2, preset="knock-out")
    table = start_round(event).tables.get()
    with pytest.raises(Invalid, match="needs a winner"):
        enter(table, 5, 5)
    set_stages(event, BY, [{"format": "knock-out", "level_rule": "seed"}])
    assert enter(event.rounds.get().tables.get(), 5, 5).slip["order"] == [1, 2]


def test_a_stage_that_has_begun_keeps_its_format_but_can_get_a_round_more(event):
    play_round(event)
    with pytest.raises(Conflict, match="has begun"):
        set_stages(event, BY, [{"format": "random", "rounds": 5}])
    set_stages(event, BY, [{"format": "swiss", "rounds": 6}])
    assert event.stages.get().rounds == 6


def test_last_years_event_is_a_template(organiser):
    last_year = make_event(organiser, preset="dog-groups", round_minutes=33, name="Dog day")
    event = create_event(organiser.organisation, BY, "Dog day", last_year.date, as_preset(last_year))
    assert as_preset(event) == as_preset(last_year)
    assert (event.slug, event.round_minutes, event.entries.count()) == ("dog-day-2027", 33, 0)


@pytest.mark.parametrize(
    ("seats", "teams", "size"), [(2, "no", 1), (3, "no", 1), (6, "yes", 2), (8, "yes", 1), (8, "no", 1)]
)
def test_tables_of_two_to_eight_are_ranked_by_finish_and_pawns(organiser, seats, teams, size):
    stage = {"format": "swiss" if size == 2 or teams == "no" else "rotating", "rounds": 2}
    adapt = {"seats": seats, "options": {"teams": teams}, "players_per_entry": size, "stages": [stage]}
    event = make_event(organiser, entries=17, adapt=adapt)
    round_ = play_round(event)
    by_entry = {row.entry: row for row in standings(event)}
    for table in round_.tables.all():
        pawns = table.result.as_slip.pawns
        for side in table.sides:
            home = pawns[side.key]
            assert {by_entry[number].points for number in side.numbers} == {
                2 * home + 10 * (home == event.pawns_to_win)
            }
    assert len(read_draw(play_round(event)).entries) == 17
