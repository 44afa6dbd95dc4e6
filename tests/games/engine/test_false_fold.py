"""The proof by elimination, by example and against Hall's theorem."""

from collections import Counter
from itertools import combinations
from random import Random

from games import engine
from games.engine.shuffle import HiddenFold, Shuffle
from games.engine.simulation import SimulatedTable
from tests.games.engine.chance import as_position, found, oracle_for, random_pawns, random_rules, verdict_of

# Two players, two of each card. A's pawn on the track can play anything but a jack.
FREE_PAWN = '[Seats "2"] | position A: A1'


def test_a_fold_that_no_cards_can_explain_is_false_before_the_shuffle_is_over():
    (finding,) = verdict_of(f"{FREE_PAWN} | A fold").findings
    assert (finding.line, finding.code, finding.seat) == (3, "false-fold", "A")


def test_a_shuffle_with_another_finding_or_a_gap_proves_nothing():
    assert found(f"{FREE_PAWN} | A fold | C 2 start") == [(4, "illegal-move")]
    assert found(f"{FREE_PAWN} | A fold | gap") == []


def test_with_two_folds_that_could_have_held_the_card_nobody_is_accused():
    deals = "A K start | C fold 2 2 3 3 | A A A0-A1 | A 4 A1-D13 | A 4 D13-D9 | A A D9-D10 | position"
    verdict = verdict_of(f'[Seats "2"] | {deals} | A fold 5 5 6 6 | C fold 7 7 8 8 | A fold 9 9 10 10 | C fold J J Q')
    (finding,) = verdict.findings
    assert (finding.line, finding.seat, finding.suspects) == (3, None, ((3, "C"), (12, "C")))
    assert "(one of: K): C on line 3, C on line 12" in finding.message()


def shortage(folds, unseen):
    """By Hall's theorem: the most that any group of folds needs above what it can hold."""
    groups = (group for size in range(len(folds) + 1) for group in combinations(folds, size))
    return max(
        sum(size for size, _ in group) - sum(unseen[card] for card in set().union(*(held for _, held in group)))
        for group in groups
    )


def test_the_folds_named_are_those_whose_one_playable_card_would_help_explain_the_rest():
    outcomes = Counter()
    for seed in range(300):
        random = Random(seed)
        rules = random_rules(random, ["keezen"])
        oracle, shuffle, folds = oracle_for(rules), Shuffle(rules), []
        for line in range(random.randint(1, 5)):
            pawns, seat, size = random_pawns(random, oracle), random.choice(rules.letters), random.randint(1, 2)
            pawns = frozenset(pawn for pawn in sorted(pawns) if "H" in pawn.square[1:] or random.random() < 0.2)
            position = as_position(rules, pawns)
            shuffle.folds.append(HiddenFold(line, seat, size, position))
            folds.append((size, {card for card in rules.cards if not engine.can_play(rules, position, seat, card)}))
        drawn = random.choices(rules.cards, k=sum(size for size, _ in folds) + random.choice([0, 0, 3]))
        shuffle.unseen = unseen = Counter(drawn)
        short = shortage(folds, unseen)
        helps = [
            index
            for index, (size, held) in enumerate(folds)
            if shortage([*folds[:index], (size - 1, held), *folds[index + 1 :]], unseen) < short
        ]
        finding = shuffle.false_fold()
        assert ([line for line, _ in finding.suspects] if finding else []) == helps, seed
        outcomes[min(len(helps), 2)] += 1
    assert min(outcomes[0], outcomes[1], outcomes[2]) > 20


def test_a_player_who_secretly_folds_a_playable_hand_is_named_when_the_shuffle_is_over():
    for seed in range(30):
        random = Random(seed)
        table = SimulatedTable(engine.make_rules("keezen-club"), random)
        dealer, lines, cheat = table.turns.dealer, [], None
        while table.turns.cycle == 1:
            seat = table.turns.turn
            can_play = engine.legal_moves(table.rules, table.position, seat, table.hands[seat])
            if can_play and not cheat:
                lines.append(engine.Line("fold", seat))
                cheat = (len(lines), "false-fold", seat)
                table.hands[seat].clear()
                if table.turns.take(seat, "fold"):
                    table.deal()
            else:
                lines.append(table.take_turn())
        findings = engine.replay(engine.Game(table.rules, lines, dealer)).findings
        assert [(finding.line, finding.code, finding.seat) for finding in findings] == [cheat]
