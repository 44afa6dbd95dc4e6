"""The engine's moves against the oracle's, over random options and positions."""

from random import Random

import pytest

from games import engine
from tests.games.engine.chance import as_pawns, as_position, oracle_for, random_pawns, random_rules


def situations(first_seed, count):
    for seed in range(first_seed, first_seed + count):
        random = Random(seed)
        rules = random_rules(random)
        oracle = oracle_for(rules)
        pawns = random_pawns(random, oracle)
        yield random, rules, oracle, pawns, as_position(rules, pawns), random.choice(rules.letters)


def outcome(rules, position, seat, card, text):
    try:
        return as_pawns(engine.apply(rules, position, seat, card, engine.parse_move(rules, text)))
    except engine.IllegalMoveError as error:
        refusal = error
    assert refusal.message("nl") != refusal.message("en")
    return None


def test_the_moves_listed_are_exactly_the_legal_ones(first_seed=0, count=600):
    for _, rules, oracle, pawns, position, seat in situations(first_seed, count):
        for card in rules.cards:
            legal = oracle.plain_moves(pawns, seat, card)
            listed = [str(move) for move in engine.card_moves(rules, position, seat, card, sevens=False)]
            canonical = {str(engine.parse_move(rules, text)) for text in legal}
            assert sorted(listed) == sorted(canonical), (rules, position, seat, card)
            for text, after in legal.items():
                assert outcome(rules, position, seat, card, text) == after, (rules, position, seat, card, text)
            if card not in ("7", "X"):
                assert engine.can_play(rules, position, seat, card) == bool(legal), (rules, position, seat, card)


def test_a_seven_is_listed_once_for_each_position_it_can_end_in(first_seed=0, count=150):
    for _, rules, oracle, pawns, position, seat in situations(first_seed, count):
        if len([pawn for pawn in pawns if oracle.plays(pawns, seat, pawn.seat) and "H" not in pawn.square[1:]]) > 3:
            continue  # too slow for the oracle
        ends = oracle.seven_ends(pawns, seat)
        moves = engine.card_moves(rules, position, seat, "7")
        reached = [oracle.play(pawns, seat, "7", str(move)) for move in moves]
        assert (set(reached), len(reached)) == (ends, len(ends)), (rules, position, seat)
        assert engine.can_play(rules, position, seat, "7") == bool(ends), (rules, position, seat)
        if "X" in rules.cards:
            assert engine.can_play(rules, position, seat, "X") == bool(ends or oracle.plain_moves(pawns, seat, "X"))


def test_a_seven_entered_part_by_part_offers_all_but_the_dead_ends(first_seed=0, count=80):
    for random, rules, oracle, pawns, position, seat in situations(first_seed, count):
        parts, state = [], (pawns, 7, ())
        while True:
            so_far = engine.seven_so_far(rules, position, seat, parts)
            assert (as_pawns(so_far.position), so_far.steps_left) == state[:2]
            following = oracle.seven_parts(state[0], seat, *state[1:])
            alive = {text for text, after in following.items() if oracle.seven_ends(after[0], seat, *after[1:])}
            assert {"-".join(part) for part in so_far.next_parts} == alive, (rules, position, seat, parts)
            if not alive:
                break
            parts.append(random.choice(so_far.next_parts))
            state = following["-".join(parts[-1])]


def near_misses(random, rules, oracle, pawns, seat):
    """Moves that are legal under other options, and moves between random squares."""
    squares = sorted(rules.board.squares)
    occupied = sorted(pawn.square for pawn in pawns) or squares
    loose = oracle_for(rules)
    loose.option = rules.options | {"overshoot": "lap", "back_from_home": "yes", "four": "both", "ten": "back"}
    for pawn in sorted(pawns):
        for steps in (-4, -1, *random.sample(range(1, 14), 3)):
            yield from loose.walks(frozenset(), pawn._replace(fresh=False), steps)
        yield f"{pawn.square}-{random.choice(squares)}"
        yield f"{pawn.square}<>{random.choice(occupied)}"
        yield f"{random.choice([seat, *rules.letters])}-{pawn.square}"
    yield from (f"{letter}-{letter}0" for letter in rules.letters)
    yield f"{random.choice(squares)}-{random.choice(squares)}"


def test_every_other_move_is_refused(first_seed=0, count=100):
    for random, rules, oracle, pawns, position, seat in situations(first_seed, count):
        texts = list(near_misses(random, rules, oracle, pawns, seat))
        for card in set(rules.cards) - {"7"}:
            legal = oracle.plain_moves(pawns, seat, card)
            for text in texts:
                expected = legal.get(text) or (card == "X" and oracle.play(pawns, seat, "7", text)) or None
                assert outcome(rules, position, seat, card, text) == expected, (rules, position, seat, card, text)


def random_seven(random, oracle, pawns, seat):
    """Parts that ignore other pawns, mostly with the player's own, and mostly seven steps in all."""
    movers = sorted(pawn for pawn in pawns if pawn.seat in (seat, oracle.partner(seat)) or random.random() < 0.05)
    left, parts = random.choice([7, 7, 7, 7, 7, 6, 8]), []
    while left and movers:
        index, steps = random.randrange(len(movers)), random.choice([left, random.randint(1, left)])
        left -= steps
        if ways := oracle.walks(frozenset(), movers[index], steps):
            parts.append(random.choice(sorted(ways)))
            (movers[index],) = ways[parts[-1]]
    return " ".join(parts)


def test_any_split_of_a_seven_is_judged_as_the_oracle_does(first_seed=0, count=800):
    legal = illegal = 0
    for random, rules, oracle, pawns, position, seat in situations(first_seed, count):
        for text in filter(None, (random_seven(random, oracle, pawns, seat) for _ in range(10))):
            card = random.choice(["7", "7", "6", rules.cards[-1]])
            expected = oracle.play(pawns, seat, card, text)
            assert outcome(rules, position, seat, card, text) == expected, (rules, position, seat, card, text)
            legal += expected is not None
            illegal += expected is None
    assert min(legal, illegal) > count / 2


def test_the_penalty_takes_the_pawn_that_the_oracle_takes(first_seed=0, count=1000):
    for _, rules, oracle, pawns, position, seat in situations(first_seed, count):
        penalty = engine.discussion_penalty(rules, position, seat)
        assert penalty.square == oracle.penalty(pawns, seat), (rules, position, seat)
        assert as_pawns(penalty.after) == {pawn for pawn in pawns if pawn.square != penalty.square}


def test_a_burning_seven_with_eight_free_pawns_has_one_move_for_each_way_to_share_the_steps():
    rules = engine.make_rules("tock", 4, {"help": "always"})
    position = engine.parse_position(rules, "A: A1 A9 B1 B9; C: C1 C9 D1 D8")
    assert len(engine.card_moves(rules, position, "A", "7")) == 3432  # 7 steps over 8 pawns
    assert len(engine.seven_so_far(rules, position, "A").next_parts) == 8 * 7


def test_the_fifth_pawn_cannot_take_the_rest_of_a_winning_seven():
    rules = engine.make_rules("dog", 3)
    position = engine.parse_position(rules, "A: D15 B3 AH2 AH3 AH4")
    assert "never move again" in engine.why_not(rules, position, "A", "7", engine.parse_move(rules, "D15-AH1 B3-B8"))
    after = engine.apply(rules, position, "A", "7", engine.parse_move(rules, "B3-B8 D15-AH1"))
    assert engine.winner(rules, after) == ("A",)
    assert engine.legal_moves(rules, after, "B", ["K"]) == []
    assert engine.why_not(rules, after, "B", "K", engine.parse_move(rules, "start")) == "The game is already won."


@pytest.mark.parametrize(
    ("position", "line", "english", "dutch"),
    [
        ("B: B14; C: C0", "B 5 B14-C3", "B cannot pass C0: C's pawn guards its start.", "B kan niet langs C0"),
        ("A: A0", "A K start", "A cannot land on A0", "staat veilig"),
        ("A: A3", "A 8 A3-A12", "A3-A12 is 9 forward, but an 8 moves 8 forward.", "met een 8 ga je 8 vooruit"),
        ("A: A3", "A 4 A3-A7", "a 4 moves 4 back", "4 achteruit"),
        ("A: A3", "A 4 A3-AH1", "never ends in the home lane", "eindigt nooit"),
        ("A: D15", "A 3 D15-A2", "turns in after D15", "na D15"),
        ("A: D15 AH1", "A 2 D15-AH2", "pawn at home on AH1", "de pion op AH1"),
        ("A: A15", "A 2 A15-BH2", "another player's home", "van een ander"),
        ("C: A3", "A 2 A3-A5", "until all of A's own are home", "maat C"),
        ("B: A3", "A 2 A3-A5", "it is an opponent's", "tegenstander"),
        ("A: A1 A5 A9", "A 7 A9-A11 A5-A7 A1-A4", "the pawn on A1 would be a third", "de derde"),
        ("A: A1", "A 7 A1-A3 A3-A8", "already moved", "al gelopen"),
        ("A: A1", "A 7 A1-A7", "A's move has 6", "telt er 6"),
        ("A: A1; B: B0", "A J A1<>B0", "cannot swap the pawn on B0", "op B0 niet ruilen"),
        ("A: A1 A2 A3 A4", "A A start", "no pawn left in the box", "geen pion meer"),
        ("", "A Q start", "cannot start a pawn with a queen", "met een vrouw"),
    ],
)
def test_a_refusal_names_the_rule_and_the_pawn(position, line, english, dutch):
    rules = engine.make_rules()
    play = engine.parse_line(rules, line)
    question = (rules, engine.parse_position(rules, position), play.seat, play.card, play.move)
    assert english in engine.why_not(*question, "en")
    assert dutch in engine.why_not(*question, "nl")


@pytest.mark.parametrize(
    ("seat", "card", "move"),
    [
        ("E", "K", engine.Move(())),
        ("A", "X", engine.Move(())),
        ("A", "2", engine.Move((("A0", "A99"),))),
        ("A", "J", engine.Move((), swap=True)),
    ],
)
def test_a_seat_card_or_square_from_another_game_is_an_error_not_a_crash(seat, card, move):
    rules = engine.make_rules()
    with pytest.raises(engine.NotationError):
        engine.apply(rules, engine.opening_position(rules), seat, card, move)


def test_progress_runs_from_the_box_to_home():
    rules = engine.make_rules("dog")
    way = ["", "A: A0", "A: B5", "A: D15", "A: A0*", "A: AH1"]
    figures = [engine.progress(rules, engine.parse_position(rules, text))[0] for text in way]
    assert figures == sorted(set(figures))
    assert (figures[0], figures[-1]) == (0, 12.5)
