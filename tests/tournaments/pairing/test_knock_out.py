from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.pairing.stage import Stage, by_hand, codes, who_meets
from tournaments.pairing import FORMATS, annotate, bracket, crossed_seeds, follow, placings
from tournaments.text import Invalid

KNOCK_OUT = FORMATS["knock-out"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(2, 40), st.integers(2, 8), st.booleans(), st.integers(0, 999), st.data())
def test_exactly_those_who_went_on_are_drawn_until_one_has_won(entries, sides, third_place, seed, data):
    stage = Stage("knock-out", entries, sides=sides, third_place=third_place, seed=seed)
    withdrawn = set()
    for _ in range(KNOCK_OUT.rounds_needed(entries, sides)):
        still_in = set(placings(stage.request())[0]) - withdrawn
        withdrawn |= data.draw(st.sets(st.sampled_from(sorted(still_in)), max_size=min(2, len(still_in) - 1)))
        drawn = stage.play(absent=withdrawn)
        assert len(set(drawn.entries)) == len(drawn.entries)
        assert still_in - withdrawn <= set(drawn.entries) <= set(range(1, entries + 1)) - withdrawn
        assert len(set(drawn.entries) - still_in) <= 2 * third_place
        assert all(2 <= len(table.sides) <= sides and "off-bracket" not in codes(table.notes) for table in drawn.tables)
        assert all(codes(drawn.bye_notes[number]) in (["seeded-bye"], ["walk-over"]) for number in drawn.byes)
        pictured = bracket(stage.request())[len(stage.history) - 1]
        assert sorted(berth.entry for slot in pictured.slots for berth in slot.sides) == sorted(drawn.entries)
        if seed % 4 == 0:
            stage.field.append(replace(stage.field[0], number=100 + len(stage.field)))
            if not stage.history[0].tables:
                stage.field.pop()
    final_order = placings(stage.request())
    assert len(final_order[0]) == 1
    assert final_order[0][0] in still_in - withdrawn
    assert sorted(sum(final_order, ())) == [entrant.number for entrant in stage.field]
    with pytest.raises(Invalid, match="no further round"):
        stage.draw()


def test_the_top_seeds_get_the_byes_and_meet_last():
    stage = Stage("knock-out", 6, third_place=True)
    first, semis, last = stage.play_rounds(3, upsets=False)
    assert (who_meets(first), first.byes) == ([(3, 6), (4, 5)], (1, 2))
    assert who_meets(semis) == [(1, 4), (2, 3)]
    titled = [(str(KNOCK_OUT.label_title(table.label)), table.number, sorted(table.entries)) for table in last.tables]
    assert titled == [("Final", 1, [1, 2]), ("Third place", 2, [3, 4])]
    assert [set(level) for level in placings(stage.request())] == [{1}, {2}, {3}, {4}, {5, 6}]


def test_the_best_two_of_a_table_of_four_go_on_to_different_tables():
    first, second, final = Stage("knock-out", 16, sides=4).play_rounds(3, upsets=False)
    assert who_meets(first) == [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]
    assert sorted(second.entries) == list(range(1, 9))
    assert all(len(set(now) & set(before)) == 1 for now in who_meets(second) for before in who_meets(first))
    assert len(final.tables[0].sides) == 4


def test_the_opponent_of_an_entry_that_withdrew_has_a_walk_over():
    stage = Stage("knock-out", 4)
    stage.play(upsets=False)
    final = stage.play(absent={1, 3, 4})
    assert (final.tables, codes(final.bye_notes[2])) == ((), ["walk-over"])
    assert placings(stage.request()) == ((2,), (1,), (3, 4))


def test_the_next_round_is_refused_while_a_table_has_no_winner():
    stage = Stage("knock-out", 4)
    stage.play(upsets=False)
    stage.decide((2, 3))
    with pytest.raises(Invalid, match="Table 2 of the previous round has no winner yet"):
        stage.draw()
    assert placings(stage.request()) == ((1, 2, 3), (4,))
    assert stage.draw(absent={2, 3}).byes == (1,)


def test_a_round_paired_by_hand_feeds_the_next():
    stage = Stage("knock-out", 6)
    request = stage.request()
    drawn = by_hand((1, 6), (4, 5), byes=(2, 3))
    explained = annotate("knock-out", request, drawn)
    assert [codes(table.notes) for table in explained.tables] == [["off-bracket"], []]
    assert codes(explained.bye_notes[3]) == ["off-bracket-bye"]
    stage.play(drawn, upsets=False)
    assert who_meets(stage.draw()) == [(1, 2), (3, 4)]


def test_a_round_by_hand_that_leaves_too_many_in_is_named():
    stage = Stage("knock-out", 4)
    stage.play(by_hand((1, 4), byes=(2, 3)))
    with pytest.raises(Invalid, match=r"no place for these numbers.*: 3\. Pair this round by hand"):
        stage.draw()


def test_the_bracket_shows_known_and_future_sides_in_the_order_of_the_tree():
    stage = Stage("knock-out", 7, third_place=True)
    stage.history.append(stage.draw())
    stage.decide((4, 5), 5, 4)
    rounds = bracket(stage.request())
    assert [str(each.title) for each in rounds] == ["Quarter-finals", "Semi-finals", "Final"]
    assert [[[berth.entry or str(berth.origin) for berth in slot.sides] for slot in each.slots] for each in rounds] == [
        [[1], [4, 5], [2, 7], [3, 6]],
        [[1, 5], ["Winner of Quarter-final 3", "Winner of Quarter-final 4"]],
        [["Winner of Semi-final 1", "Winner of Semi-final 2"], ["Loser of Semi-final 1", "Loser of Semi-final 2"]],
    ]
    assert [(slot.is_bye, slot.table, slot.order) for slot in rounds[0].slots[:2]] == [
        (True, None, (1,)),
        (False, 3, (5, 4)),
    ]


def test_a_corrected_winner_takes_the_seat_in_the_final_and_gives_up_the_one_for_third_place():
    stage = Stage("knock-out", 4, third_place=True)
    stage.play(upsets=False)
    last = stage.draw()
    stage.history.append(last)
    assert follow(stage.request()) == last
    stage.decide((1, 4), 4, 1)
    exchanged = {1: 4, 4: 1, 2: 2, 3: 3}
    assert [(table.number, table.label, table.entries) for table in follow(stage.request()).tables] == [
        (table.number, table.label, tuple(exchanged[number] for number in table.entries)) for table in last.tables
    ]


@pytest.mark.parametrize(("withdrawn", "tables", "byes"), [({1}, [(2, 4)], ()), ({4}, [], (2,))])
def test_a_correction_that_involves_a_withdrawn_entry_makes_or_ends_a_walk_over(withdrawn, tables, byes):
    stage = Stage("knock-out", 4)
    stage.play(upsets=False)
    stage.history.append(stage.draw(withdrawn))
    stage.decide((1, 4), 4, 1)
    followed = follow(stage.request(withdrawn))
    assert (who_meets(followed), followed.byes) == (tables, byes)


def test_semi_finals_cross():
    assert crossed_seeds([[11, 12, 13], [21, 22, 23]], 4) == (11, 21, 12, 22)


@pytest.mark.parametrize(
    ("groups", "each"), [(2, 2), (2, 4), (3, 2), (4, 2), (4, 4), (5, 2), (6, 2), (7, 2), (8, 2), (8, 4)]
)
def test_group_mates_are_spread_over_the_halves_or_quarters_of_the_bracket(groups, each):
    seeding = crossed_seeds(
        [[10 * group + place for place in range(5)] for group in range(1, groups + 1)], groups * each
    )
    assert [number % 10 for number in seeding] == sorted(list(range(each)) * groups)
    stage = Stage("knock-out", 1)
    stage.field = [replace(stage.field[0], number=number) for number in seeding]
    slots = bracket(stage.request())[0].slots
    section = {berth.entry: index * each // len(slots) for index, slot in enumerate(slots) for berth in slot.sides}
    assert not [(a, b) for a, b in combinations(seeding, 2) if a // 10 == b // 10 and section[a] == section[b]]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(9, 30), st.integers(2, 8), st.integers(0, 999))
def test_after_any_correction_the_followed_round_has_the_tables_of_a_new_draw(entries, sides, seed):
    stage = Stage("knock-out", entries, sides=sides, seed=seed)
    corrected = stage.rng.choice(stage.play().tables).entries
    second = stage.draw()
    stage.decide(corrected, *stage.rng.sample(corrected, len(corrected)))
    expected = stage.draw()
    stage.history.append(second)
    followed = follow(stage.request())
    assert who_meets(followed) == who_meets(expected)
    assert [(table.number, table.label) for table in followed.tables] == [
        (table.number, table.label) for table in second.tables
    ]
