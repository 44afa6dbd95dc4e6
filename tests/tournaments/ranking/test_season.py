import pytest

from tournaments.ranking import Finish, rank_season
from tournaments.text import Invalid

EVENTS = [
    {"Ans": Finish(1, 60), "Bep": Finish(2, 50), "Cor": Finish(3, 10)},
    {"Bep": Finish(1, 40), "Ans": Finish(2, 20)},
    {"Dik": Finish(1, 70), "Cor": Finish(2, 65), "Bep": Finish(3, 30), "Ans": Finish(4, 25)},
]


def table(events=EVENTS, **options):
    return [(row.rank, row.competitor, row.total) for row in rank_season(events, **options)]


def test_points_are_added_over_the_events():
    assert table() == [(1, "Bep", 120), (2, "Ans", 105), (3, "Cor", 75), (4, "Dik", 70)]


def test_only_the_best_events_count_and_the_others_are_marked():
    rows = {row.competitor: row for row in rank_season(EVENTS, count_best=2)}
    assert (rows["Ans"].total, [score.dropped for score in rows["Ans"].scores]) == (85, [False, True, False])
    assert [(score.value, score.dropped) for score in rows["Cor"].scores] == [(10, False), (None, False), (65, False)]


def test_those_below_the_minimum_attendance_follow_unranked():
    assert table(by="average", min_attendance=2) == [
        (1, "Bep", 40),
        (2, "Cor", 37.5),
        (3, "Ans", 35),
        (None, "Dik", 70),
    ]


def test_by_place_a_missed_event_is_worse_than_any_place_but_one_still_to_come_is_not():
    assert table([*EVENTS, {}], by="place") == [(1, "Bep", 6), (2, "Ans", 7), (3, "Cor", 10), (4, "Dik", 11)]
    assert table(by="place", count_best=2)[:3] == [(1, "Ans", 3), (1, "Bep", 3), (3, "Cor", 5)]


def test_places_can_earn_points():
    assert table(by="place", place_points=[10, 6]) == [(1, "Ans", 16), (1, "Bep", 16), (3, "Dik", 10), (4, "Cor", 6)]


def test_pairs_with_equal_averages_are_level_whatever_floats_make_of_thirds():
    one, other = frozenset({1, 2}), frozenset({3, 4})
    events = [{one: Finish(2, 1 / 3), other: Finish(1, 0.1)}, {one: Finish(1, 1000 / 3), other: Finish(2, 10007 / 30)}]
    assert [(row.rank, row.shared) for row in rank_season(events, by="average")] == [(1, True), (1, True)]


def test_an_unknown_method_is_refused():
    with pytest.raises(Invalid, match="ranked by one of"):
        rank_season(EVENTS, by="age")
