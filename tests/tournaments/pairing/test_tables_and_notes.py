import subprocess
import sys
from collections import Counter

import pytest

from tests.services import ROOT
from tests.tournaments.pairing.stage import Stage, by_hand, codes
from tournaments.pairing import Entrant, Request, annotate, draw


def ranked(entries, fixed=None):
    return Request(tuple(Entrant(n, 100 - n, fixed_table=(fixed or {}).get(n)) for n in range(1, entries + 1)))


def table_of(drawn):
    return {table.number: sorted(table.entries) for table in drawn.tables}


def test_the_leaders_sit_at_the_low_numbers_around_the_fixed_tables():
    assert table_of(draw("swiss", ranked(6))) == {1: [1, 2], 2: [3, 4], 3: [5, 6]}
    assert table_of(draw("swiss", ranked(8, {6: 1, 3: 40}))) == {1: [5, 6], 2: [1, 2], 3: [7, 8], 40: [3, 4]}


def test_of_two_entries_that_need_one_table_the_leader_has_it_and_the_other_is_told():
    drawn = draw("swiss", ranked(8, {1: 4, 3: 4}))
    assert table_of(drawn)[4] == [1, 2]
    assert [str(note.sentence()) for table in drawn.tables for note in table.notes] == [
        "Number 3 needs table 4, but so does number 1.",
        "Number 1 always sits at this table.",
    ]


def test_opponents_who_need_different_tables_get_one_of_them():
    (table,) = draw("swiss", ranked(2, {1: 5, 2: 6})).tables
    assert (table.number, sorted(codes(table.notes))) == (5, ["fixed-table", "fixed-table-missed"])


@pytest.mark.parametrize("name", ["swiss", "random"])
def test_of_two_sides_the_one_that_has_dealt_first_less_deals_first(name):
    deals = Counter()
    for drawn in Stage(name, 30).play_rounds(6):
        assert all(deals[table.entries[0]] <= deals[table.entries[1]] for table in drawn.tables)
        deals.update(table.entries[0] for table in drawn.tables)
    assert {deals[number] for number in range(1, 31)} <= {2, 3, 4}


def test_a_draw_by_hand_is_explained_and_left_as_it_is():
    entrants = (Entrant(1, 52, "Smit"), Entrant(2, 40), Entrant(3, 38), Entrant(4, 30), Entrant(5, 10.5, "Smit"))
    request = Request(entrants, history=(by_hand((2, 3), (1, 5), byes=[4]),))
    made = by_hand((5, 1), (3, 2), byes=[4])
    explained = annotate("swiss", request, made)
    assert [table.sides for table in explained.tables] == [table.sides for table in made.tables]
    assert [[str(note.sentence()) for note in table.notes] for table in explained.tables] == [
        [
            "Numbers 1 and 5 have played each other before.",
            "Numbers 1 and 5 meet although both belong to Smit.",
            "Numbers 1 and 5 are far apart in points (a gap of 41.5).",
        ],
        ["Numbers 2 and 3 have played each other before."],
    ]
    assert codes(explained.bye_notes[4]) == ["second-bye"]


def test_notes_that_no_longer_hold_are_dropped():
    request = ranked(2, {1: 1})
    assert annotate("swiss", ranked(2), draw("swiss", request)).tables[0].notes == ()


def test_importing_the_draws_loads_neither_django_nor_the_matching_library():
    script = "import sys, tournaments.pairing; sys.exit('django' in sys.modules or 'rustworkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
