"""Seeded random rules and positions, and shorthands for the engine's tests."""

from games import engine
from tests.games.engine.oracle import Oracle, Pawn


def random_rules(random, presets=tuple(engine.PRESETS)):
    name = random.choice(presets)
    preset = engine.PRESETS[name]
    seats = random.choice([4, *preset.seats])
    options = {option: random.choice(preset.values(option)) for option in engine.OPTIONS}
    options["teams"] = "yes" if seats in (4, 6, 8) and random.random() < 0.8 else "no"
    return engine.make_rules(name, seats, options)


def oracle_for(rules):
    return Oracle(rules.preset, rules.seats, rules.options)


def random_pawns(random, oracle):
    """A position that is not won, crowded where the rules bite: at starts, entrances and in the lanes."""
    while True:
        taken = {}
        for seat in oracle.seats:
            for square in _random_squares(random, oracle, seat):
                taken.setdefault(square, Pawn(seat, square, square == f"{seat}0" and random.random() < 0.6))
        pawns = frozenset(taken.values())
        if not oracle.won(pawns):
            return pawns


def _random_squares(random, oracle, seat):
    home = random.choice([0, 0, 1, 2, 3, 3, 4])
    squares = [f"{seat}H{depth}" for depth in random.sample([1, 2, 3, 4], home)]
    if home == 3 and random.random() < 0.6:
        squares = [f"{seat}H2", f"{seat}H3", f"{seat}H4"]
    for _ in range(random.randint(0, min(3, oracle.pawns_each - home))):
        start = oracle.track.index(random.choice([seat, seat, *oracle.seats]) + "0")
        squares.append(oracle.track[start + random.choice([0, 0, 0, *range(-8, 6)])])
    return squares


def as_position(rules, pawns):
    squares = {seat: [] for seat in rules.letters}
    for pawn in sorted(pawns):
        squares[pawn.seat].append(pawn.square if pawn.fresh else f"{pawn.square}*")
    return engine.make_position(rules, squares)


def as_pawns(position):
    return frozenset(Pawn(seat, square, square in position.fresh) for square, seat in position.pawns.items())


def game_of(log):
    """The one game of a log whose lines are separated by `|`."""
    (game,) = engine.read(log.replace(" | ", "\n"))
    return game


def verdict_of(log):
    return engine.replay(game_of(log))


def found(log):
    return [(finding.line, finding.code) for finding in verdict_of(log).findings]
