"""What holds for every format."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.pairing.stage import Stage
from tournaments.pairing import FORMATS, Entrant, Note, Request, Settings, annotate, draw
from tournaments.text import Invalid

OPEN_FORMATS = [name for name in FORMATS if name != "knock-out"]


def shapes(name):
    return [(sides, partners) for sides in range(2, 9) for partners in (1, 2) if FORMATS[name].fits(sides, partners)]


@pytest.mark.parametrize("name", OPEN_FORMATS)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(data=st.data(), entries=st.integers(2, 19), seed=st.integers(0, 999))
def test_everyone_present_is_seated_once_whoever_comes_and_goes(name, data, entries, seed):
    sides, partners = data.draw(st.sampled_from(shapes(name)))
    options = {"legs": 1 + seed % 2, "groups": 1 + seed % 4, "by_standing": seed % 3 == 0}
    stage = Stage(name, entries, seed=seed, sides=sides, partners=partners, rounds=4, **options)
    for number in data.draw(st.sets(st.integers(1, entries), max_size=3)):
        stage.change(number, keep_apart="Jansen", fixed_table=data.draw(st.none() | st.integers(1, 12)))
    withdrawn = set()
    for _ in range(4):
        if data.draw(st.integers(0, 3)) == 3:
            stage.enter_late()
        away = data.draw(st.sets(st.integers(1, entries), max_size=2))
        absent = withdrawn | away if len(stage.field) - len(withdrawn | away) >= 2 else withdrawn
        withdrawn = withdrawn | {number for number in absent if number % 2}
        request = stage.request(absent)
        drawn = stage.play(absent=absent)

        assert sorted(drawn.entries) == sorted(entrant.number for entrant in request.entrants)
        assert drawn.tables
        assert len({table.number for table in drawn.tables}) == len(drawn.tables)
        assert annotate(name, request, drawn) == drawn
        for table in drawn.tables:
            assert 2 <= len(table.sides) <= sides
            assert {len(side) for side in table.sides} == {partners if len(request.entrants) >= 4 else 1}
            for note in table.notes:
                assert Note.from_json(json.loads(json.dumps(note.as_json()))) == note
                assert "%(" not in str(note.sentence())
        if FORMATS[name].rounds_needed(entries) is None:
            assert len(drawn.byes) < (2 * partners if sides == 2 or len(request.entrants) < 4 else partners) + (
                len(request.entrants) == 3
            )
            had = Counter(number for played in request.history for number in played.byes)
            fewest_seated = min(had[number] for table in drawn.tables for number in table.entries)
            assert all(had[number] <= fewest_seated for number in drawn.byes)


@pytest.mark.parametrize(
    ("name", "sides", "partners"), [(name, *shape) for name in FORMATS for shape in shapes(name)[:3]]
)
def test_the_same_seed_gives_the_same_draw_and_other_seeds_do_not(name, sides, partners):
    def first_rounds(seed):
        return tuple(Stage(name, 17, seed=seed, sides=sides, partners=partners).play_rounds(2))

    assert first_rounds(1) == first_rounds(1)
    assert len({first_rounds(seed) for seed in range(3)}) > 1


@pytest.mark.parametrize("name", ["swiss", "random", "round-robin"])
@pytest.mark.parametrize("seed", range(5))
def test_five_different_teams_sit_out_when_seven_play_five_rounds(name, seed):
    rounds = Stage(name, 7, seed=seed).play_rounds(5)
    assert len({number for drawn in rounds for number in drawn.byes}) == 5


@pytest.mark.parametrize(
    ("entries", "sides", "sizes"), [(5, 4, [2, 3]), (13, 4, [3, 3, 3, 4]), (4, 3, [2, 2]), (2, 8, [2]), (12, 6, [6, 6])]
)
def test_a_field_that_does_not_fill_its_tables_gets_smaller_tables_and_no_byes(entries, sides, sizes):
    drawn = Stage("swiss", entries, sides=sides).draw()
    assert sorted(len(table.sides) for table in drawn.tables) == sizes
    for table in drawn.tables:
        assert (Note("smaller-table", {"sides": len(table.sides), "full": sides}) in table.notes) == (
            len(table.sides) < sides
        )


TWO = (Entrant(1), Entrant(2))


@pytest.mark.parametrize(
    ("name", "asked", "cause"),
    [
        ("ladder", Request(TWO), "no format called “ladder”"),
        *((name, Request(TWO[:1]), "at least two entries") for name in FORMATS),
        ("round-robin", Request(TWO, sides_per_table=3), "“Round robin” cannot be played with 3 sides of 1"),
        ("rotating", Request(TWO, sides_per_table=5, entries_per_side=2), "5 sides of 2"),
        ("swiss", Request(TWO, sides_per_table=1), "1 sides of 1"),
        ("swiss", Request((*TWO, Entrant(2))), "Number 2 is in the draw twice"),
        ("swiss", Request((*TWO, Entrant(3, float("nan")))), "points of number 3"),
        ("round-robin", Request(TWO, settings=Settings(legs=0)), "once or twice"),
        ("groups", Request(TWO, settings=Settings(groups=0)), "at least one group"),
    ],
)
def test_a_request_that_cannot_be_drawn_is_refused_with_its_cause(name, asked, cause):
    with pytest.raises(Invalid, match=cause):
        draw(name, asked)


@pytest.mark.parametrize("name", ["swiss", "random", "rotating"])
def test_drawing_a_round_again_with_a_new_seed_gives_other_tables(name):
    request = Stage(name, 12).request()
    assert draw(name, request) != draw(name, replace(request, seed=1))
