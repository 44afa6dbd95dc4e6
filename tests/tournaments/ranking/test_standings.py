import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from tournaments.ranking import (
    SCHEMES,
    TIE_BREAKS,
    Cut,
    Entry,
    Prize,
    Round,
    Slip,
    Table,
    cut,
    prizes,
    rank,
    rows_from_json,
    rows_to_json,
)
from tournaments.text import Invalid

NK, POINTS, TWO_ONE = SCHEMES["nk"], SCHEMES["points"], SCHEMES["2-1-0"]


def field(size):
    return [Entry(number) for number in range(1, size + 1)]


def game(first, second, home, conceded):
    ended = "won" if 8 in (home, conceded) else "time"
    return Table(first, [(first,), (second,)], Slip(ended, {first: home, second: conceded}))


def entered(first, second, own, other):
    return Table(first, [(first,), (second,)], Slip(points={first: own, second: other}))


def rounds(*tables_by_round):
    return [Round(number, tables) for number, tables in enumerate(tables_by_round, 1)]


def by_entry(rows):
    return {row.entry: row for row in rows}


def places(rows):
    return [(row.rank, row.entry) for row in rows]


def test_level_entries_share_a_rank():
    rows = rank(field(4), rounds([game(1, 2, 8, 3), game(3, 4, 8, 3)]), NK)
    assert places(rows) == [(1, 1), (1, 3), (3, 2), (3, 4)]
    assert all(row.shared for row in rows)


def test_a_row_says_which_tie_break_parted_it_from_its_neighbours():
    rows = rank(field(4), rounds([game(1, 2, 8, 5), game(3, 4, 8, 3)]), NK)
    assert [(row.entry, row.behind_on, row.ahead_on) for row in rows[:3]] == [
        (3, "", "pawn-difference"),
        (1, "pawn-difference", ""),
        (2, "", ""),
    ]
    assert rows[0].tie_breaks == {"wins": 1, "pawn-difference": 5, "opponents-points": 6}


@pytest.mark.parametrize(
    ("tie_break", "order"),
    [
        ("pawn-difference", [3, 1, 5]),
        ("pawns-home", [1, 3, 5]),
        ("fewest-conceded", [5, 3, 1]),
        ("play-off", [5, 1, 3]),
    ],
)
def test_each_tie_break_orders_three_winners_in_its_own_way(tie_break, order):
    entries = [Entry(1, play_off=2), Entry(2), Entry(3), Entry(4), Entry(5, play_off=1), Entry(6)]
    rows = rank(entries, rounds([game(1, 2, 8, 5), game(3, 4, 7, 2), game(5, 6, 2, 1)]), TWO_ONE, [tie_break])
    assert places(rows)[:3] == list(enumerate(order, 1))


def test_head_to_head_counts_all_meetings_of_the_level_entries_only():
    meetings = [entered(1, 2, 30, 0)], [entered(1, 2, 0, 10)], [entered(1, 2, 0, 10)]
    rows = rank(field(4), rounds(*meetings, [entered(1, 3, 5, 0), entered(2, 4, 15, 20)]), POINTS, ["head-to-head"])
    assert places(rows)[:2] == [(1, 2), (2, 1)]
    assert [score.head_to_head for score in rows[0].rounds] == [-1, 1, 1, None]


def test_an_unknown_tie_break_is_refused():
    with pytest.raises(Invalid, match="Tie-breaks are a list"):
        rank(field(2), [], NK, ["age"])


def test_every_way_of_not_playing_is_shown_as_itself():
    tables = [Table(1, [(1,), (2,)], Slip("no-show", absent=(2,))), Table(2, [(3,), (4,)])]
    rows = by_entry(rank([*field(6), Entry(7, withdrawn=True)], [Round(1, tables, byes=[5])], NK))
    assert [(rows[n].rounds[0].outcome, rows[n].rounds[0].points) for n in (1, 2, 3, 5, 6, 7)] == [
        ("no-show-win", 26),
        ("absent", 8),
        ("no-result", None),
        ("bye", 26),
        ("not-drawn", None),
        ("withdrawn", None),
    ]
    assert (rows[3].draws, rows[3].losses, rows[3].tie_breaks["opponents-points"]) == (0, 0, 0)
    assert not any(row.played for row in rows.values())


@pytest.mark.parametrize(("bye", "points", "wins"), [("no-show", 26, 1), ("average", 12, 0), ("fixed", 15, 0)])
def test_a_bye_is_worth_what_the_scheme_says(bye, points, wins):
    event = [Round(1, byes=[2]), Round(2, [game(1, 2, 8, 6)])]
    row = by_entry(rank(field(2), event, replace(NK, bye=bye, bye_points=15)))[2]
    assert (row.rounds[0].points, row.points, row.wins, row.losses) == (points, points + 12, wins, 1)


def test_under_points_a_bye_and_a_no_show_win_are_the_average_of_the_games_played():
    event = rounds([entered(1, 2, 1000, 0)], [Table(1, [(1,), (2,)], Slip("no-show", absent=(2,)))])
    event += [Round(3, byes=[1]), Round(4, [entered(1, 2, 501, 0)])]
    row = rank(field(2), event, POINTS)[0]
    assert [(s.points, s.averaged) for s in row.rounds] == [(1000, False), (750.5, True), (750.5, True), (501, False)]
    assert row.points == 3002
    assert isinstance(row.points, int)


def test_rounding_never_splits_a_tie():
    event = rounds([entered(1, 2, 0.1, 0.3)], [entered(1, 2, 0.2, 0)])
    assert [(row.rank, row.points) for row in rank(field(2), event, POINTS, [])] == [(1, 0.3), (1, 0.3)]


def test_the_best_four_of_five_rounds_of_a_swiss_jass_group():
    # The scores are from a 2025 Swiss Jass tournament, published in geniodellavittoria/jassturnier-app.
    # Who met whom is made up: it does not affect the totals.
    scores = {
        1: [994, 1038, 1005, 1019, 1070],
        2: [1002, 846, 1008, 990, 1141],
        3: [890, 1020, 876, 1000, 949],
        4: [882, 842, 897, 884, 814],
        5: [1065, 864, 987, 865, 743],
        6: [819, 1042, 879, 894, 935],
    }
    event = rounds(*([entered(n, n + 1, scores[n][i], scores[n + 1][i]) for n in (1, 3, 5)] for i in range(5)))
    rows = rank(field(6), event, POINTS, count_best=4)
    assert [(row.rank, row.entry, row.points) for row in rows[:2]] == [(1, 2, 4141), (2, 1, 4132)]
    assert [score.points for score in rows[0].rounds if score.dropped] == [846]


def test_a_missed_round_is_the_one_that_does_not_count():
    row = rank(field(2), rounds([game(1, 2, 8, 0)], [], [game(1, 2, 3, 0)]), NK, count_best=2)[0]
    assert row.points == 32
    assert not any(score.dropped for score in row.rounds)


def test_rotating_partners_each_get_their_sides_score():
    table = Table(1, [(1, 2), (3, 4)], Slip("won", {1: 8, 3: 5}))
    rows = by_entry(rank(field(4), rounds([table]), TWO_ONE))
    assert [(rows[n].points, rows[n].pawn_difference) for n in (1, 2, 3, 4)] == [(2, 3), (2, 3), (0, -3), (0, -3)]
    assert (rows[4].rounds[0].partner, rows[4].rounds[0].opponents, rows[4].rounds[0].opponents_points) == (
        3,
        (1, 2),
        2,
    )


def test_rulings_deduct_points_and_put_a_disqualified_entry_last():
    entries = [Entry(1, disqualified=True), Entry(2), Entry(3, adjustment=-20), Entry(4)]
    rows = rank(entries, rounds([game(1, 2, 8, 6), game(3, 4, 8, 1)]), NK)
    assert [(row.entry, row.points) for row in rows] == [(2, 12), (3, 6), (4, 2), (1, 26)]
    assert cut(rows, 4) == Cut((2, 3, 4))
    assert prizes(rows, 0, poedelprijs=True) == [Prize("poedelprijs", 2, (4,))]


def test_prizes_pass_over_entries_that_withdrew_or_never_came():
    entries = [Entry(1, withdrawn=True), Entry(2, withdrawn=True), *field(7)[2:]]
    rows = rank(entries, rounds([game(1, 2, 8, 0), game(3, 4, 8, 2), game(5, 6, 7, 5)]), NK)
    assert rows[0].entry == 1
    assert prizes(rows, 2, True, [10, 0, 99]) == [
        Prize("place", 1, (3,)),
        Prize("place", 2, (5,)),
        Prize("poedelprijs", 4, (4,)),
        Prize("exact-score", 10, (6,)),
    ]


def test_a_tie_at_the_cut_is_left_to_the_organiser():
    rows = rank(field(6), rounds([game(1, 2, 8, 0), game(3, 4, 8, 2), game(5, 6, 8, 2)]), NK)
    assert cut(rows, 2) == Cut(through=(1,), level=(3, 5), places_left=1)
    assert cut(rows, 3) == Cut(through=(1, 3, 5))
    assert prizes(rows, 3) == [Prize("place", 1, (1,)), Prize("place", 2, (3, 5))]


@pytest.mark.parametrize("seed", range(25))
def test_a_simulated_event_equals_an_independent_sum_and_survives_storage(seed):
    rng = random.Random(seed)
    numbers = list(range(1, rng.randint(3, 30)))
    points, wins, difference, met, event = Counter(), Counter(), Counter(), [], []
    for number in range(1, 6):
        rng.shuffle(numbers)
        byes = numbers[len(numbers) // 2 * 2 :]
        games = [
            (a, b, rng.randint(5, 8), rng.randint(5, 7)) for a, b in zip(numbers[::2], numbers[1::2], strict=False)
        ]
        event.append(Round(number, [game(*one) for one in games], byes))
        both_ways = [*games, *((b, a, y, x) for a, b, x, y in games), *((bye, None, 8, 4) for bye in byes)]
        for own, other, home, conceded in both_ways:
            points[own] += 2 * home + 10 * (home == 8)
            wins[own] += home > conceded
            difference[own] += home - conceded
            met.append((own, other))
    key = {n: (points[n], wins[n], difference[n], sum(points[b] for a, b in met if a == n)) for n in numbers}

    rows = rank(field(len(numbers)), event, NK)
    assert {row.entry: (row.points, *row.tie_breaks.values()) for row in rows} == key
    assert [row.rank for row in rows] == [1 + sum(other > key[row.entry] for other in key.values()) for row in rows]
    rows = rank(field(len(numbers)), event, replace(NK, bye="average"), list(TIE_BREAKS), count_best=3)
    assert rows_from_json(json.loads(json.dumps(rows_to_json(rows)))) == rows


def test_tables_with_the_same_pawns_keep_their_own_winner_and_absentee():
    slips = [
        Slip("time", {1: 5, 2: 5}, order=(1, 2)),
        Slip("time", {3: 5, 4: 5}, order=(4, 3)),
        Slip("time", {5: 5, 6: 5}),
        Slip("no-show", absent=(7,)),
        Slip("no-show", absent=(10,)),
    ]
    tables = [Table(n, [(2 * n - 1,), (2 * n,)], slip) for n, slip in enumerate(slips, 1)]
    rows = by_entry(rank(field(10), rounds(tables), TWO_ONE))
    assert [rows[n].points for n in range(1, 11)] == [2, 0, 0, 2, 1, 1, 0, 2, 2, 0]


def test_at_a_large_table_the_best_opponent_is_conceded_to_and_all_are_met():
    table = Table(1, [(1,), (2,), (3,)], Slip("won", {1: 1, 2: 4, 3: 2}))
    rows = by_entry(rank(field(3), rounds([table]), TWO_ONE, ["head-to-head", "opponents-points"]))
    assert (rows[1].rounds[0].opponents, rows[1].pawns_against, rows[2].pawns_against) == ((2, 3), 4, 2)
    assert (rows[3].rank, rows[3].tie_breaks) == (2, {"head-to-head": 1, "opponents-points": 1})
