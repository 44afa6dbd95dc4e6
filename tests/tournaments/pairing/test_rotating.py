from collections import Counter

import pytest

from tests.tournaments.pairing.stage import Stage, codes


@pytest.mark.parametrize("by_standing", [False, True])
@pytest.mark.parametrize(
    ("players", "seeds"), [(24, 15), (25, 4), (26, 4), (27, 4), (28, 4), (33, 2), (50, 1), (130, 1)]
)
def test_twenty_four_or_more_players_never_share_a_table_twice_in_four_rounds(players, seeds, by_standing):
    for seed in range(seeds):
        stage = Stage("rotating", players, seed=seed, partners=2, rounds=4, by_standing=by_standing)
        stage.play_rounds(4)
        assert max(stage.meetings().values()) == 1


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (5, 5), (6, 7), (7, 10), (8, 7), (9, 9), (10, 10), (12, 11)])
def test_nobody_has_a_partner_twice_while_that_is_possible(players, rounds):
    for seed in range(2):
        stage = Stage("rotating", players, seed=seed, partners=2, rounds=rounds)
        stage.play_rounds(rounds)
        assert max(stage.partnerships().values()) == 1


def test_a_partner_that_cannot_be_avoided_is_explained():
    rounds = Stage("rotating", 4, partners=2, rounds=4).play_rounds(4)
    assert [codes(drawn.tables[0].notes).count("repeated-partner") for drawn in rounds] == [0, 0, 0, 2]


def test_eight_players_meet_no_opponent_twice_in_three_rounds():
    for seed in range(5):
        rounds = Stage("rotating", 8, seed=seed, partners=2, rounds=3).play_rounds(3)
        assert not {"rematch", "repeated-partner"} & {
            note.code for each in rounds for table in each.tables for note in table.notes
        }


def test_leftover_players_sit_out_in_turn():
    rounds = Stage("rotating", 15, partners=2, rounds=5).play_rounds(5)
    assert Counter(number for drawn in rounds for number in drawn.byes) == dict.fromkeys(range(1, 16), 1)


def test_by_standing_the_first_and_fourth_play_the_second_and_third():
    stage = Stage("rotating", 12, partners=2, by_standing=True)
    stage.points.update({number: 20 - number for number in range(1, 13)})
    tables = [sorted(map(sorted, table.sides)) for table in stage.draw().tables]
    assert tables == [[[1, 4], [2, 3]], [[5, 8], [6, 7]], [[9, 12], [10, 11]]]


def test_a_couple_is_kept_off_one_table():
    stage = Stage("rotating", 24, partners=2, rounds=3)
    for number in range(1, 25):
        stage.change(number, keep_apart=f"couple {number % 12}")
    stage.play_rounds(3)
    assert not [pair for pair in stage.meetings() if pair[1] - pair[0] == 12]


def test_too_few_players_for_two_pairs_play_alone_and_are_told_so():
    drawn = Stage("rotating", 3, partners=2).draw()
    assert codes(drawn.tables[0].notes) == ["no-partner", "no-partner"]
    assert len(drawn.byes) == 1


@pytest.mark.parametrize("seed", range(3))
def test_sixteen_players_drawn_at_random_all_meet_once_in_five_rounds(seed):
    stage = Stage("rotating", 16, seed=seed, partners=2, rounds=5)
    stage.play_rounds(5)
    assert len(stage.meetings()) == 16 * 15 // 2
