"""A simulated stage to draw rounds in."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

from tournaments.pairing import Draw, Entrant, Request, Seating, Settings, draw


class Stage:
    def __init__(self, format_name, entries, *, seed=0, sides=2, partners=1, rounds=5, **settings):
        self.format_name = format_name
        self.field = [Entrant(number) for number in range(1, entries + 1)]
        self.points = Counter()
        self.history = []
        self.rng = Random(seed)
        self.template = Request(
            (),
            plan_seed=seed,
            sides_per_table=sides,
            entries_per_side=partners,
            rounds=rounds,
            settings=Settings(**settings),
        )

    def change(self, number, **changes):
        self.field[number - 1] = replace(self.field[number - 1], **changes)

    def enter_late(self):
        self.field.append(Entrant(len(self.field) + 1))

    def request(self, absent=()):
        present = [replace(each, points=self.points[each.number]) for each in self.field if each.number not in absent]
        present.sort(key=lambda entrant: -entrant.points)
        return replace(self.template, entrants=tuple(present), field=tuple(self.field), history=tuple(self.history))

    def draw(self, absent=()):
        return draw(self.format_name, self.request(absent))

    def play(self, drawn=None, *, absent=(), upsets=True):
        """Plays the next round. Without upsets the lowest number wins."""
        drawn = drawn or self.draw(absent)
        tables = []
        for table in drawn.tables:
            sides = self.rng.sample(table.sides, len(table.sides)) if upsets else sorted(table.sides)
            for place, side in enumerate(sides):
                self.points.update(dict.fromkeys(side, 2 * self.rng.randrange(8) if place else 26))
            tables.append(replace(table, order=tuple(side[0] for side in sides)))
        self.points.update(dict.fromkeys(drawn.byes, 26))
        self.history.append(replace(drawn, tables=tuple(tables)))
        return drawn

    def play_rounds(self, rounds, **how):
        return [self.play(**how) for _ in range(rounds)]

    def decide(self, table_with, *order):
        """Sets or corrects the result of the first round in which these entries share a table."""
        for index, played in enumerate(self.history):
            for table in played.tables:
                if set(table.entries) == set(table_with):
                    tables = tuple(replace(each, order=order) if each is table else each for each in played.tables)
                    self.history[index] = replace(played, tables=tables)
                    return
        raise LookupError(table_with)

    def meetings(self):
        tables = (table for played in self.history for table in played.tables)
        return Counter(pair for table in tables for pair in combinations(sorted(table.entries), 2))

    def partnerships(self):
        return Counter(frozenset(side) for played in self.history for table in played.tables for side in table.sides)


def by_hand(*tables, byes=()):
    """Each table lists its sides: an entry number, or a tuple of partners."""
    seated = [tuple(side if isinstance(side, tuple) else (side,) for side in table) for table in tables]
    return Draw(tuple(Seating(number, sides) for number, sides in enumerate(seated, 1)), tuple(byes))


def who_meets(drawn):
    return sorted(tuple(sorted(table.entries)) for table in drawn.tables)


def codes(notes):
    return [note.code for note in notes]
