"""Mending a draw that is on paper."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tournaments.pairing import Entrant, Request, draw
from tournaments.pairing.repairing import repair

SHAPES = [
    ("random", 2, 1),
    ("random", 3, 1),
    ("random", 4, 1),
    ("rotating", 2, 2),
    ("rotating", 3, 2),
    ("rotating", 4, 2),
]


def drawn_ahead(format_name, request, rounds):
    draws = []
    for _ in range(rounds):
        draws.append(draw(format_name, replace(request, history=tuple(draws), rounds=rounds)))
    return draws


def mend(format_name, request, draws, index):
    others = (*draws[:index], *draws[index + 1 :])
    late = {each.number for each in request.entrants} - {number for other in others for number in other.entries}
    return repair(format_name, replace(request, history=others, late=frozenset(late)), draws[index])


@pytest.mark.parametrize(("format_name", "sides", "partners"), SHAPES)
def test_everybody_has_one_place_and_complete_tables_stay(format_name, sides, partners):
    for seed in range(40):
        chance = Random(seed)
        size = chance.randint(4, 22)
        everybody = [Entrant(number, fixed_table=chance.choice([1, 2, 30, *[None] * 20])) for number in range(1, 27)]
        request = Request(tuple(everybody[:size]), seed=seed, sides_per_table=sides, entries_per_side=partners)
        draws = drawn_ahead(format_name, request, 2)
        staying = chance.sample(everybody[:size], max(2, size - chance.randint(0, 4)))
        new = everybody[size : size + chance.choice([0, 0, 1, 2, 4])]
        request = replace(request, entrants=(*staying, *new))
        present = {each.number for each in request.entrants}

        mended = mend(format_name, request, draws, 0)

        assert sorted(mended.entries) == sorted(present), seed
        now = {table.number: table for table in mended.tables}
        assert 0 < len(now) == len(mended.tables), seed
        for table in mended.tables:
            assert 2 <= len(table.sides) <= sides, seed
            assert {len(side) for side in table.sides} == {partners if len(present) > 3 else 1}, seed
        for table in draws[0].tables:
            if present.issuperset(table.entries):
                seats = zip(table.entries, now[table.number].entries, strict=True)
                assert all(was == has or (has > size and was in mended.byes) for was, has in seats), seed
        assert mend(format_name, request, [mended, draws[1]], 0).tables == mended.tables, seed


@pytest.mark.parametrize(("format_name", "sides", "partners"), SHAPES)
def test_a_newcomer_plays_at_once_and_nobody_sits_out_twice(format_name, sides, partners):
    size = 3 * sides * partners
    request = Request(tuple(map(Entrant, range(1, size + 1))), sides_per_table=sides, entries_per_side=partners)
    draws = drawn_ahead(format_name, request, 4)
    request = replace(request, entrants=(*request.entrants, Entrant(99)))
    for index in range(4):
        draws[index] = mend(format_name, request, draws, index)

    assert 99 not in draws[0].byes
    assert list(Counter(number for each in draws for number in each.byes).values()) == [1] * 4
