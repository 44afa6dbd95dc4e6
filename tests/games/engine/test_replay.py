"""Turns, card counts, penalties, repairs and what the replay does after a slip."""

import pytest

from games import engine
from games.engine.search import Search
from tests.games.engine.chance import found, game_of, verdict_of

ALL_FOLD = "A fold | B fold | C fold | D fold"


def leaders(rules, deals):
    """Who leads each deal when everybody passes, and who dealt it."""
    game, led = engine.Game(rules, [], dealer="A"), []
    while True:
        state = engine.step_through(game).end
        if state.deal_count > deals:
            return " ".join(led)
        if state.deal_count > len(led):
            led.append(f"{state.dealer}{state.turn}{state.cards_left[state.turn]}")
        game.lines.append(engine.Line(state.when_stuck, state.turn))


@pytest.mark.parametrize(
    ("preset", "seats", "options", "expected"),
    [
        ("keezen", 4, {}, "AB5 AB4 AB4 BC5"),
        ("keezen-club", 4, {}, "AB5 BC4 CD4 DA5"),
        ("keezen", 2, {}, "AC5 AC4 AC4 CA5"),
        ("keezen-club", 4, {"turns": "anticlockwise"}, "AD5 DC4 CB4 BA5"),
        ("keezen", 3, {"deals": "draw"}, "AB5 BC5"),
        ("braendi", 4, {}, "AB6 BC5 CD4 DA3 AB2 BC6"),
        ("dog", 4, {"deals": "6-5-4-3-2-1"}, "AB6 BC5 CD4 DA3 AB2 BC1 CD6"),
        ("dog", 2, {}, "AC6 CA5"),
    ],
)
def test_the_deal_passes_on_and_the_hands_shrink_as_the_rules_say(preset, seats, options, expected):
    assert leaders(engine.make_rules(preset, seats, options), len(expected.split())) == expected


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("A K start | B fold | C fold | D fold | A 2 A0-A2 | A 3 A2-A5", []),
        ("A K start | C fold | A 2 A0-A2 | A 3 A2-A5", [(2, "out-of-turn")]),
        ("A K start | C 9 A0-A3", [(2, "out-of-turn")]),
        ("A K start | gap | C fold | deal A 3 | C fold", [(5, "out-of-turn")]),
        ("A fold 2 K", [(1, "must-play")]),
        ("A fold K K K K K K", [(1, "must-play")]),
        ("A fold ? ? ? ? ? ?", [(1, "card-count")]),
        ("A fold 2 2 2 | B fold 2 2", [(2, "card-count")]),
        (f"A fold 2 2 2 2 | B fold | C fold | D fold | {ALL_FOLD} | {ALL_FOLD} | B fold 2", [(1, "false-fold")]),
        ("A fold 2 2 2 | gap | B fold 2 2", []),
        ("A fold | gap | deal D 2 | A fold 2 2 2 | B fold 2 2", []),
        (f"A fold | gap | deal D 3 | {ALL_FOLD} | B fold 2 2 2 | C fold 2 2", [(9, "card-count")]),
        ("A fold 2 2 | deal D | A fold 2 2 2 | B fold 2 2", [(4, "card-count")]),
        ("position B: B3 | A fold 2 2 2 2 | B 2 B3-B6", [(3, "illegal-move")]),
        ("A fold | time | B fold | C fold", [(3, "after-end")]),
        ("position A: A3 B3 | talk A A3", [(2, "wrong-penalty")]),
        ('[Result "1-0"] | A 2 start', [(1, "result-mismatch"), (2, "illegal-move")]),
        ('[Options "deals=draw"] | A discard 9 | B discard | C fold', [(4, "out-of-turn")]),
        ('[Options "deals=draw"] | A discard K', [(2, "must-play")]),
        ("gap | A redraw | A fold", [(2, "out-of-turn")]),
        ("A redraw | A discard", [(1, "out-of-turn"), (2, "out-of-turn")]),
    ],
)
def test_each_finding_stands_on_its_line(log, expected):
    assert found(log) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("A redraw 9 | A K start | C redraw | C discard 9 | A 2 A0-A2", []),
        ("A discard 9", [(4, "out-of-turn")]),
        ("A fold", [(4, "out-of-turn")]),
        ("A redraw | A redraw", [(5, "out-of-turn")]),
        ("A redraw | C redraw", [(5, "out-of-turn")]),
        ("A redraw X", [(4, "must-play")]),
        ("gap | A discard", []),
    ],
)
def test_in_dog_alone_a_redraw_comes_before_a_discard(lines, expected):
    assert found(f'[Rules "dog"] | [Seats "2"] | position | {lines}') == expected


def test_dog_cards_are_counted_only_until_the_pile_runs_out():
    def with_twos_in(deal):
        order = "ABCD" * 3
        folds = [f"{seat} fold" + " 2 2 2" * (n == deal) for n in range(deal + 1) for seat in order[n : n + 4]]
        return [code for _, code in found(" | ".join(['[Rules "dog"]', *folds])) if code == "card-count"]

    assert with_twos_in(5) == ["card-count"] * 2  # 104 cards dealt
    assert with_twos_in(6) == []


def test_a_card_shown_many_times_is_searched_once(monkeypatch):
    searched = []
    monkeypatch.setattr(Search, "first_move", lambda _, card: searched.append(card))
    assert found("A fold" + " 7" * 900) == [(1, "card-count")]
    assert searched == ["7"]


def test_a_miscount_stands_and_play_goes_on():
    verdict = verdict_of("position A: A3; B: A13 | A 9 A3-A13 | B fold 2 | C fold | D fold | A 2 A13-A15")
    assert [finding.line for finding in verdict.findings] == [2]
    assert (str(verdict.position), verdict.stopped) == ("A: A15", None)


def test_a_miscounted_burning_seven_still_burns():
    assert str(verdict_of('[Rules "dog"] | position A: A1; B: A4 | A 7 A1-A9').position) == "A: A9"


def test_a_miscount_can_win_the_game():
    verdict = verdict_of("position A: D15 AH2 AH3 AH4; C: CH1 CH2 CH3 CH4 | A 2 D15-AH1")
    assert (verdict.verdict, verdict.ended, verdict.winner, verdict.result) == ("faults", "won", ("A", "C"), (8, 0))


@pytest.mark.parametrize("slip", ["A 2 A5-A7", "A 2 A15-BH2", "A J A15<>B9", "talk A B9"])
def test_nothing_is_judged_where_the_replay_cannot_carry_on(slip):
    answer = verdict_of(f'[Result "8-0"] | position A: A15 | {slip} | D fold K | talk B B3').as_json()
    assert (answer["stopped"], answer["position"], answer["home"]) == (3, None, None)
    assert [finding["line"] for finding in answer["findings"]] == [3]


def test_a_position_line_lets_judging_go_on_with_the_turns_kept():
    verdict = verdict_of("A 2 A5-A7 | B fold K | position A: A7 | D fold")
    assert [(finding.line, finding.code) for finding in verdict.findings] == [(1, "illegal-move"), (4, "out-of-turn")]
    assert (verdict.stopped, verdict.repaired) == (None, True)


def test_a_pawn_that_moved_on_a_missed_line_stops_the_replay_without_a_second_finding():
    verdict = verdict_of("A K start | C fold | D fold | A 2 A0-A2 | B 3 B0-B3")
    assert ([finding.code for finding in verdict.findings], verdict.stopped) == (["out-of-turn"], 5)


def test_steps_tell_what_each_line_did():
    timeline = engine.step_through(
        game_of('[Rules "dog"] | position A: A1; B: A3 A8; D: C1 | A 7 A1-A8 | talk B | B fold K | gap')
    )
    _, seven, talk, fold, gap = timeline.steps
    assert (seven.number, seven.beaten) == (3, (("B", "A3"), ("B", "A8")))
    assert (seven.after.turn, seven.after.dealer, seven.after.cards_left["A"]) == ("B", "D", 5)
    assert (talk.beaten, talk.after.turn) == ((("D", "C1"),), "B")
    assert [finding.code for finding in fold.findings] == ["must-play"]
    assert (gap.after.turn, gap.after.cards_left) == (None, None)


@pytest.mark.parametrize(
    ("seats", "position", "case", "words"),
    [
        (4, "A: A0 AH1; C: B9", "own", "A's pawn on A0"),
        (4, "A: AH1; C: B9", "partner", "partner C's pawn"),
        (4, "A: AH1; B: B9", "none", "Neither A nor partner C"),
        (3, "C: B9", "none", "A has no pawn"),
    ],
)
def test_a_penalty_says_which_pawn_goes_and_why(seats, position, case, words):
    rules = engine.make_rules("keezen", seats)
    penalty = engine.discussion_penalty(rules, engine.parse_position(rules, position), "A")
    assert penalty.case == case
    assert words in penalty.message("en")
