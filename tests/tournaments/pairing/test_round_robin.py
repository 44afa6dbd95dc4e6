from collections import Counter
from itertools import combinations

import pytest

from tests.tournaments.pairing.stage import Stage, by_hand, codes
from tournaments.pairing import FORMATS, Settings, annotate, assign_groups, group_name


def everyone_meets(numbers, times=1):
    return dict.fromkeys(combinations(numbers, 2), times)


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("entries", [*range(2, 14), 30])
def test_everyone_meets_everyone_in_the_rounds_needed_and_deals_first_half_of_the_time(entries, legs):
    stage = Stage("round-robin", entries, seed=entries, legs=legs)
    rounds = stage.play_rounds(FORMATS["round-robin"].rounds_needed(entries, 2, Settings(legs=legs)))
    assert stage.meetings() == everyone_meets(range(1, entries + 1), legs)
    assert not any(table.notes for drawn in rounds for table in drawn.tables)
    deals = Counter(table.entries[0] for drawn in rounds for table in drawn.tables)
    assert all(abs(deals[number] - legs * (entries - 1) / 2) <= 0.5 for number in range(1, entries + 1))


@pytest.mark.parametrize(("entries", "legs"), [(5, 1), (6, 1), (7, 1), (8, 1), (10, 1), (5, 2), (6, 2)])
def test_a_first_round_paired_by_hand_costs_no_extra_round(entries, legs):
    for seed in range(4):
        stage = Stage("round-robin", entries, seed=seed, legs=legs)
        stage.play(by_hand(*((n, n + 1) for n in range(1, entries, 2)), byes=[entries] * (entries % 2)))
        stage.play_rounds(FORMATS["round-robin"].rounds_needed(entries, 2, Settings(legs=legs)) - 1)
        assert stage.meetings() == everyone_meets(range(1, entries + 1), legs)


def test_after_a_withdrawal_the_others_still_all_meet():
    stage = Stage("round-robin", 6)
    stage.play()
    later = stage.play_rounds(4, absent={3})
    assert {pair: times for pair, times in stage.meetings().items() if 3 not in pair} == everyone_meets([1, 2, 4, 5, 6])
    assert [codes(drawn.bye_notes[drawn.byes[0]]) for drawn in later] == [["no-opponent"]] * 4


def test_a_skipped_game_is_made_up_in_an_extra_round():
    stage = Stage("round-robin", 6)
    stage.play(absent={3})
    stage.play_rounds(5)
    assert stage.meetings() == everyone_meets(range(1, 7))


@pytest.mark.parametrize(("entries", "more_rounds"), [(5, 5), (6, 7)])
def test_a_late_entry_meets_everyone_without_any_rematch(entries, more_rounds):
    stage = Stage("round-robin", entries)
    stage.play()
    stage.enter_late()
    for _ in range(more_rounds):
        if len(stage.meetings()) < entries * (entries + 1) // 2:
            stage.play()
    assert stage.meetings() == everyone_meets(range(1, entries + 2))


def test_a_round_after_everyone_has_met_is_drawn_and_called_a_rematch():
    *_, extra = Stage("round-robin", 4).play_rounds(4)
    assert [codes(table.notes) for table in extra.tables] == [["rematch"], ["rematch"]]


def test_seeds_snake_through_the_groups_and_no_group_has_one_entry():
    assert list(assign_groups(range(10, 18), 3).values()) == [1, 2, 3, 3, 2, 1, 1, 2]
    assert list(assign_groups(range(5), 4).values()) == [1, 2, 2, 1, 1]
    assert [group_name(group) for group in (1, 26, 27, 53)] == ["A", "Z", "AA", "BA"]


@pytest.mark.parametrize(("entries", "groups", "legs"), [(2, 2, 1), (8, 2, 1), (9, 2, 1), (11, 3, 2), (16, 4, 1)])
def test_each_group_plays_its_own_round_robin_at_tables_with_its_name(entries, groups, legs):
    stage = Stage("groups", entries, groups=groups, legs=legs)
    rounds = stage.play_rounds(FORMATS["groups"].rounds_needed(entries, 2, Settings(groups=groups, legs=legs)))
    group = assign_groups(range(1, entries + 1), groups)
    assert stage.meetings() == {(a, b): legs for a, b in combinations(group, 2) if group[a] == group[b]}
    for drawn in rounds:
        labels = [table.label for table in drawn.tables]
        assert labels == sorted(labels) == [group_name(group[table.entries[0]]) for table in drawn.tables]


def test_given_groups_are_kept_and_a_late_entry_joins_the_smallest():
    stage = Stage("groups", 7)
    for number in range(1, 8):
        stage.change(number, group=1 if number <= 4 else 2)
    stage.play()
    stage.enter_late()
    stage.play_rounds(3)
    assert stage.meetings() == everyone_meets(range(1, 5)) | everyone_meets(range(5, 9))


def test_a_late_entry_regroups_nobody():
    stage = Stage("groups", 5, groups=3)
    stage.play()
    stage.enter_late()
    stage.play_rounds(2)
    assert all({a, b} <= {1, 4, 5} or {a, b} <= {2, 3, 6} for a, b in stage.meetings())


def test_a_table_across_groups_says_so():
    drawn = annotate("groups", Stage("groups", 4).request(), by_hand((1, 2), (3, 4)))
    assert [(table.label, codes(table.notes)) for table in drawn.tables] == [("", ["across-groups"])] * 2
