import json
from dataclasses import replace
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.ranking import SCHEMES, Scheme, Slip, check_slip, finish_order, outlier_warning, score
from tournaments.text import Invalid

NK = SCHEMES["nk"]
TWO = [(12,), (7,)]
FOUR = [(1,), (2,), (3,), (4,)]


def checked(body, sides=TWO, scheme=NK, **rules):
    return check_slip(Slip.from_json(body), sides, scheme, **rules)


def pawns(ended, first, second, **more):
    return {"ended": ended, "pawns": {"12": first, "7": second}, **more}


def four(ended, *home, **more):
    return {"ended": ended, "pawns": dict(zip("1234", home, strict=True)), **more}


@pytest.mark.parametrize(
    ("scheme", "body", "points", "outcomes"),
    [
        ("nk", pawns("won", 8, 6), [26, 12], ["won", "lost"]),
        ("nk", pawns("time", 7, 5), [14, 10], ["won", "lost"]),
        ("nk", pawns("time", 0, 0), [0, 0], ["drawn", "drawn"]),
        ("nk", {"ended": "no-show", "absent": [7]}, [26, 8], ["no-show-win", "absent"]),
        ("nk", {"ended": "no-show", "absent": [7, 12]}, [0, 0], ["absent", "absent"]),
        ("2-1-0", pawns("won", 5, 8), [0, 2], ["lost", "won"]),
        ("2-1-0", pawns("time", 6, 5), [2, 0], ["won", "lost"]),
        ("2-1-0", pawns("time", 5, 5), [1, 1], ["drawn", "drawn"]),
        ("2-1-0", pawns("time", 5, 5, order=[7, 12]), [0, 2], ["lost", "won"]),
        ("3-1-0", pawns("time", 7, 2), [1, 1], ["drawn", "drawn"]),
        ("3-1-0", pawns("won", 8, 2), [3, 0], ["won", "lost"]),
        ("points", {"points": {"12": 1040, "7": 590}}, [1040, 590], ["won", "lost"]),
        ("points", {"points": {"12": 0, "7": 0}}, [0, 0], ["drawn", "drawn"]),
        ("points", {"ended": "no-show", "absent": [12]}, [0, None], ["absent", "no-show-win"]),
    ],
)
def test_each_scheme_scores_its_examples(scheme, body, points, outcomes):
    scores = score(checked(body, scheme=SCHEMES[scheme]), TWO, SCHEMES[scheme])
    assert [side.points for side in scores] == points
    assert [side.outcome for side in scores] == outcomes


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (pawns("won", 8, 8), "Not every side can have finished"),
        (pawns("won", 9, 3), "cannot have 9 pawns"),
        (pawns("won", 7, 6), "nobody won"),
        (pawns("time", 8, 6), "did not end on time"),
        (pawns("won", 8, 6, order=[7, 12]), "contradicts"),
        (pawns("won", 8, 6, order=[7]), "contradicts"),
        (pawns("time", 5, 6, order=[12]), "contradicts"),
        (pawns("time", 5, 5, order=[12, 12]), "named twice"),
        (pawns("time", 5, 5, order=[3]), "No. 3 does not play"),
        (pawns("won", 8, 4, absent=[7]), "No game is played"),
        (pawns("won", 8, -1), "whole number"),
        (pawns("won", 8, True), "whole number"),
        (pawns("won", 8, 2.5), "whole number"),
        (pawns("won", 8, float("nan")), "whole number"),
        (pawns("won", 8, 10**400), "whole number"),
        (pawns("lost", 8, 1), "must be one of"),
        (pawns("won", 8, 1, winner=12), "no field 'winner'"),
        ({"\ud800": 1}, r"no field '\\ud800'"),
        ({"ended": "won", "pawns": {"12": 8}}, "score of no. 7 is missing"),
        ({"ended": "won", "pawns": {"12": 8, "5": 1}}, "No. 5 is not a side"),
        ({"ended": "won", "pawns": [8, 6]}, "one number for each side"),
        ({"ended": "no-show"}, "which side did not show up"),
        ({"points": {"12": 26, "7": 12}}, "not in points"),
        ({"points": {"12": float("inf"), "7": 12}}, "must be a number"),
        ([], "JSON object"),
    ],
)
def test_an_impossible_slip_is_refused_with_its_reason(body, reason):
    with pytest.raises(Invalid, match=reason):
        checked(body)


def test_pawns_are_refused_where_points_are_entered():
    with pytest.raises(Invalid, match="not in pawns"):
        checked(pawns("won", 8, 1), scheme=SCHEMES["points"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (pawns("won", 8, 6), pawns("won", 8.0, 6, order=[12, 7], reason="typo", replaces=1)),
        (pawns("time", 4, 6), pawns("time", 4, 6, order=[7], absent=None)),
        (pawns("time", 5, 5, order=[7]), pawns("time", 5, 5, order=[7, 12])),
        ({"ended": "no-show", "absent": [7, 12]}, {"ended": "no-show", "absent": [12, 7]}),
    ],
)
def test_two_reports_of_one_game_are_equal(one, other):
    assert checked(one) == checked(other)


def test_the_desk_need_not_say_how_the_game_ended():
    assert check_slip(Slip(pawns={12: 8, 7: 6}), TWO, NK).to_json() == pawns("won", 8, 6)
    assert check_slip(Slip(pawns={12: 7, 7: 6}), TWO, NK).to_json() == pawns("time", 7, 6)
    with pytest.raises(Invalid, match="whether the game was won"):
        check_slip(Slip(pawns={12: 5, 7: 3}), TWO, NK, win_first=True)


def test_where_one_finished_player_wins_the_side_with_fewer_pawns_may_win():
    slip = checked(pawns("won", 4, 6, order=[12]), win_first=True)
    assert [side.points for side in score(slip, TWO, NK)] == [18, 12]
    assert checked(pawns("won", 5, 3, order=[12, 7]), win_first=True).order == ()
    assert checked(pawns("won", 6, 7), win_first=True).order == ()


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (pawns("won", 4, 6), "which side finished first"),
        (pawns("won", 3, 3), "nobody won"),
        (pawns("won", 7, 7, order=[7]), "Not every side"),
        (pawns("won", 7, 5, order=[7]), "contradicts"),
        (pawns("time", 7, 2), "did not end on time"),
    ],
)
def test_seven_pawns_home_mean_that_one_player_of_a_pair_finished(body, reason):
    with pytest.raises(Invalid, match=reason):
        checked(body, win_first=True)


def test_a_knock_out_game_needs_a_winner_even_where_it_scores_as_a_draw():
    rules = {"scheme": SCHEMES["3-1-0"], "needs_winner": True}
    with pytest.raises(Invalid, match="needs a winner"):
        checked(pawns("time", 5, 5), **rules)
    assert finish_order(checked(pawns("time", 5, 5, order=[7]), **rules), TWO) == [[(7,)], [(12,)]]
    assert checked(pawns("time", 5, 5, order=[7]), scheme=SCHEMES["3-1-0"]).order == ()


def test_either_partner_stands_for_an_absent_side():
    assert checked({"ended": "no-show", "absent": [4]}, [(1, 2), (3, 4)]).absent == (3,)


def test_level_sides_at_a_large_table_share_the_points_of_their_places():
    scheme = Scheme(by_place=(5, 3, 2))
    slip = checked(four("won", 2, 4, 2, 0), FOUR, scheme, pawns_to_win=4)
    assert [(side.place, side.points) for side in score(slip, FOUR, scheme)] == [(2, 2.5), (1, 5), (2, 2.5), (4, 0)]


def test_a_table_that_played_on_says_who_finished_first():
    with pytest.raises(Invalid, match="finished first"):
        checked(four("won", 4, 4, 1, 3), FOUR, pawns_to_win=4)
    slip = checked(four("won", 4, 4, 1, 3, order=[2, 1]), FOUR, pawns_to_win=4)
    assert finish_order(slip, FOUR) == [[(2,)], [(1,)], [(4,)], [(3,)]]


def test_the_rest_of_a_large_table_plays_without_an_absent_side():
    with pytest.raises(Invalid, match="can play"):
        checked({"ended": "no-show", "absent": [2]}, FOUR, pawns_to_win=4)
    slip = checked({"ended": "won", "pawns": {"1": 1, "3": 4, "4": 2}, "absent": [2]}, FOUR, pawns_to_win=4)
    scores = [(side.outcome, side.points) for side in score(slip, FOUR, NK)]
    assert scores == [("lost", 2), ("absent", 0), ("won", 18), ("lost", 4)]


def test_a_no_show_is_scaled_to_sides_of_four_pawns():
    scores = score(Slip("no-show", absent=(7,)), TWO, NK.for_pawns(4))
    assert [(side.pawns_for, side.points) for side in scores] == [(4, 18), (2, 4)]


@pytest.mark.parametrize(("to_win", "win_first", "counts"), [(4, False, (0, 2, 4)), (8, True, (3, 4, 6, 7))])
def test_every_finish_of_three_sides_has_one_checked_slip_that_keeps_the_given_order(to_win, win_first, counts):
    sides = FOUR[:3]
    orders = [order for length in range(4) for order in permutations((1, 2, 3), length)]
    slips = {}
    for ended, home, order in product(("won", "time"), product(counts, repeat=3), orders):
        try:
            slip = check_slip(Slip(ended, dict(enumerate(home, 1)), order=order), sides, NK, to_win, win_first)
        except Invalid:
            continue
        finish = finish_order(slip, sides)
        place = {side[0]: index for index, level in enumerate(finish) for side in level}
        assert [place[entry] for entry in order] == sorted({place[entry] for entry in order})
        assert slips.setdefault((ended, home, str(finish)), slip) == slip
        assert checked(slip.to_json(), sides, pawns_to_win=to_win, win_first=win_first) == slip
    assert len(slips) > 50


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["won", "time", "no-show", "7", 7])
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.sampled_from(["12", "7", "²", ""]), SCALARS)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(st.sampled_from(["ended", "pawns", "absent", "points", "order"]), VALUES))
def test_any_json_is_refused_with_a_sentence_or_survives_storage(body):
    for scheme in SCHEMES.values():
        try:
            slip = checked(body, scheme=scheme)
        except Invalid as refusal:
            assert str(refusal).endswith(".")
        else:
            assert Slip.from_json(json.loads(json.dumps(slip.to_json(), allow_nan=False))) == slip


@pytest.mark.parametrize(
    ("points", "earlier", "warns"),
    [
        ((10400, 590), [], True),
        ((1070, 210), [], False),
        ((1070, 0), [], False),
        ((10400, 590), [210, 1070, 640, 800], True),
        ((1040, 10), [210, 1070, 640, 800], True),
        ((1070, 210), [900, 1000, 640, 800], False),
    ],
)
def test_an_outlier_draws_a_warning(points, earlier, warns):
    assert bool(outlier_warning(Slip(points=dict(enumerate(points))), earlier)) == warns


def test_a_scheme_survives_storage():
    for scheme in [*SCHEMES.values(), replace(NK, by_place=(3, 1.5), bye="fixed", bye_points=20)]:
        assert Scheme.from_json(json.loads(json.dumps(scheme.to_json()))) == scheme


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"win": True}, "“win” must be a number"),
        ({"draw": float("nan")}, "“draw” must be a number"),
        ({"bye": {}}, "A bye is scored"),
        ({"no_show_pawns": [4, 8]}, "winner's first"),
        ({"by_place": [1, "2"]}, "Points by place"),
        ({"entered_points": 1}, "true or false"),
        ({"bonus": 1}, "no setting 'bonus'"),
        ("nk", "JSON object"),
    ],
)
def test_an_unusable_scheme_is_refused(data, reason):
    with pytest.raises(Invalid, match=reason):
        Scheme.from_json(data)
