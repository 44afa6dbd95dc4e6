import pytest

from tests.tournaments.pairing.stage import Stage, by_hand


@pytest.mark.parametrize("planned", [3, 5])
def test_six_teams_never_dead_end_in_five_rounds_even_if_fewer_were_planned(planned):
    for seed in range(60):
        stage = Stage("random", 6, seed=seed, rounds=planned)
        stage.play_rounds(5)
        assert len(stage.meetings()) == 15


@pytest.mark.parametrize("entries", [3, 4, 5, 7, 8, 9, 10, 13, 16])
def test_a_field_can_play_on_until_everyone_has_met(entries):
    rounds = entries - 1 + entries % 2
    for seed in range(4):
        stage = Stage("random", entries, seed=seed, rounds=rounds)
        stage.play_rounds(rounds)
        assert len(stage.meetings()) == entries * (entries - 1) // 2


def test_rounds_paired_by_hand_lead_to_no_dead_end():
    for seed in range(20):
        stage = Stage("random", 6, seed=seed)
        stage.play(by_hand((1, 2), (3, 4), (5, 6)))
        stage.play(by_hand((2, 3), (4, 5), (6, 1)))
        stage.play_rounds(3)
        assert len(stage.meetings()) == 15


@pytest.mark.parametrize(("rounds", "family_games"), [(3, 0), (5, 3)])
def test_a_family_is_kept_apart_unless_that_would_force_a_rematch_later(rounds, family_games):
    stage = Stage("random", 6, rounds=rounds)
    for number in (1, 2, 3):
        stage.change(number, keep_apart="Bakker")
    stage.play_rounds(rounds)
    assert max(stage.meetings().values()) == 1
    assert sum(second <= 3 for _, second in stage.meetings()) == family_games


def test_points_play_no_part():
    stage = Stage("random", 20)
    level = {frozenset(table.entries) for table in stage.draw().tables}
    stage.points.update({number: 100 - number for number in range(1, 21)})
    assert {frozenset(table.entries) for table in stage.draw().tables} == level
