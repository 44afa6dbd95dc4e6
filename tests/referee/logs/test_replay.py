import random

import pytest

from games import engine
from games.picture import draw_board
from games.replay import Replay
from games.seating import Seating
from tests.referee.logs.games import CLUB, MISCOUNT, OPENING, addresses, upload, whole_game


def replay(text, rules=CLUB):
    return Replay(next(engine.read(text, rules)), Seating().completed(rules), "en")


def hands(text, move, rules=CLUB):
    return {seat: " ".join(cards) for seat, cards in replay(text, rules).moment(move).hands.items()}


def test_a_hand_shows_the_cards_that_were_played_or_folded_later():
    assert hands(OPENING, 0) == {"A": "K 9 ? ? ?", "B": "2 3 5 9 Q", "C": "A ? ? ? ?", "D": "? ? ? ? ?"}
    assert hands(OPENING, 2) == {"A": "9 ? ? ?", "B": "", "C": "A ? ? ? ?", "D": "? ? ? ? ?"}


def test_cards_of_the_next_deal_are_not_in_this_hand():
    text = "A fold 2\nB fold\nC fold\nD fold\nB fold 3\nC fold\nD fold\nA K start"
    assert hands(text, 0)["A"] == "2 ? ? ? ?"
    assert hands(text, 4)["A"] == "K ? ? ?"


def test_a_card_that_may_have_been_drawn_later_is_not_claimed_for_a_hand():
    drawing = engine.make_rules("keezen", 2, {"deals": "draw"})
    assert hands("A K start\nC discard\nA 9 A0-A9", 0, drawing)["A"] == "K ? ? ? ?"
    assert hands("A redraw J\nA 9 A0-A9", 0, engine.make_rules("dog", 3))["A"] == "J ? ? ? ? ?"


def test_after_a_gap_no_hands_are_shown():
    assert replay(OPENING + "gap\nC 2 C0-C2").moment(6).hands is None
    assert hands(OPENING + "gap\nC 2 C0-C2", 5)["C"] == "? ? ? ?"


def test_the_move_list_is_divided_into_deals():
    deals = replay("A fold\nB fold\nC fold\nD fold\nB fold\ndeal C 1\nD fold").deals
    assert [(deal.number, deal.dealer, len(deal.moments)) for deal in deals] == [(1, "D", 4), (2, "A", 1), (3, "C", 2)]


def test_a_beaten_pawn_and_a_penalty_are_told():
    told = [moment.told for moment in replay("position A: A3; B: A5 C1\nA 2 A3-A5\ntalk B").moments[2:]]
    assert told == [
        "A plays the 2 and captures the front blue pawn.",
        "B gets a discussion penalty: the blue pawn goes back to the box.",
    ]


def test_the_chart_ends_at_the_top_for_the_winner():
    text, home = whole_game()
    played = replay(text)
    assert played.courses[home.index(8)].path.startswith("M0 100.0L1 ")
    assert played.courses[home.index(8)].path.endswith(f"L{played.last_move} 0.0")


@pytest.mark.parametrize(("preset", "seats"), [("keezen", 2), ("keezen", 4), ("tock", 8), ("dog", 5)])
def test_a_log_with_any_faults_can_be_shown_at_every_move(preset, seats):
    rules, chance = engine.make_rules(preset, seats), random.Random(seats)
    squares = sorted(rules.board.squares)
    lines = []
    for line in engine.simulate(rules, 2, max_lines=60).lines:
        seat, (one, other) = chance.choice(rules.letters), chance.choices(squares, k=2)
        slips = [
            f"{seat} 5 {one}-{other}",
            f"{seat} J {one}<>{other}",
            f"{seat} K {seat}-{one}",
            f"{seat} 2 {one}-{one}",
        ]
        slips += [f"talk {seat}", "gap", f"deal {seat}", f"{seat} discard", "position A: A3", f"{seat} 3 start"]
        lines.append(chance.choice(slips) if chance.random() < 0.3 else str(line))
    played = replay("\n".join([*lines, "A K start"]), rules)
    assert played.timeline.verdict.verdict == "faults"
    assert sum(len(deal.moments) for deal in played.deals) == len(lines) + 1
    for moment in played.moments:
        assert draw_board(rules, moment.scene).count("data-seat") == seats * rules.pawns


@pytest.mark.parametrize(("asked", "move"), [("5", 5), ("99", 5), ("-1", 0), ("²", 0), ("", 0)])
def test_a_link_opens_the_replay_at_its_move(signed_in, table, asked, move):
    upload(table, MISCOUNT)
    moment = signed_in.get(addresses(table)[0] + "replay/", {"move": asked, "seat": asked}).context["moment"]
    assert (moment.move, bool(moment.findings)) == (move, move == 5)
