"""Short lines, and Dutch names for cards and colours."""

from dataclasses import replace

import pytest

from games import engine

TWO_PAWNS = '[Dealer "D"]\nposition A: A3 B5; B: B9; C: C2\n'


def expanded(text):
    return engine.expand(next(engine.read(text, short=True)))


def lines(game):
    assert not game.errors, game.errors[0].message()
    return [str(line) for line in game.lines]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("C aas op", "C A start"),
        ("a Heer op", "A K start"),
        ("A vrouw A0-A12", "A Q A0-A12"),
        ("A boer A5<>C3", "A J A5<>C3"),
        ("B pas twee tien vrouw", "B fold 2 10 Q"),
        ("geel negen geel2-geel11", "C 9 C2-C11"),
        ("Red 5 green12-redH2", "A 5 D12-AH2"),
        ("overleg blauw", "talk B"),
        ('[Colours "A=zwart B=rood"]\nrood aas op', "B A start"),
    ],
)
def test_names_of_cards_and_colours_are_read_in_any_log(typed, meant):
    assert lines(next(engine.read(typed))) == [meant]


def test_a_colour_means_what_its_own_game_says():
    text = 'rood K op\n[Colours "B=red"]\nrood K op\n[Table "3"]\npaars K op'
    first, second, third = engine.read(text)
    assert (lines(first), lines(second), len(third.errors)) == (["A K start"], ["B K start"], 1)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("A 9 A3", "A 9 A3-A12"),
        ("9 b5", "A 9 B5-B14"),
        ("rood negen blauw5", "A 9 B5-B14"),
        ("A K", "A K start"),
        ("A op", "A A start"),
        ("A A3", "A A A3-A4"),
        ("7 A3", "A 7 A3-A10"),
        ("7 B5 3 A3", "A 7 B5-B8 A3-A7"),
        ("B A3 C2", "A J A3<>C2"),
        ("J B5 geel", "A J B5<>C2"),
        ("J B5", None),
        ("9 A3-A13", "A 9 A3-A13"),
        ("pas 2 V", "A fold 2 Q"),
    ],
)
def test_a_short_line_is_written_out_if_one_move_fits(short, full):
    game = expanded(TWO_PAWNS + short)
    assert (None if game.errors else lines(game)[-1]) == full


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TWO_PAWNS + "A 9\nB 2", 3, "write one of: A 9 A3-A12, A 9 B5-B14"),
        (TWO_PAWNS + "A 9 C2", 3, 'no move with a 9 that fits "C2"'),
        ("A 9", 1, "A has no move with a 9 here"),
        ("K", 1, "Begin this line with the seat"),
        ("A K\ntime\nB K", 3, "already ended"),
        ("A 9 A3-A12\nB K", 2, "not known where the pawns stand"),
    ],
)
def test_a_line_that_fits_no_move_or_several_is_named(text, line, words):
    (error,) = expanded(text).errors
    assert error.line == line
    assert words in error.message()


@pytest.mark.parametrize("preset", engine.PRESETS)
def test_a_game_comes_back_from_its_cards_wherever_they_had_one_move(preset):
    game = engine.simulate(engine.make_rules(preset), 1, 120)
    timeline = engine.step_through(game)
    positions = [timeline.start.position, *(step.after.position for step in timeline.steps)]

    def shortened(line, position):
        if line.kind != "play" or line.card in "7X":
            return str(line)
        return line.card if len(engine.card_moves(game.rules, position, line.seat, line.card)) == 1 else str(line)

    short = list(map(shortened, game.lines, positions))
    assert sum(len(text) < 3 for text in short) > 20
    assert lines(expanded(engine.write(replace(game, lines=())) + "\n".join(short))) == lines(game)
