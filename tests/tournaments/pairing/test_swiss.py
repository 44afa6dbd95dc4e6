from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.pairing.stage import Stage, by_hand, codes, who_meets
from tournaments.pairing import Entrant, Request, draw, matching


def cost(request, pairs, byes):
    """The order of weight, written out as a tuple."""
    entrants = {entrant.number: entrant for entrant in request.entrants}
    met = Counter(frozenset(table.entries) for played in request.history for table in played.tables)
    return (
        sum(played.byes.count(number) for number in byes for played in request.history),
        sum(met[frozenset(pair)] for pair in pairs),
        sum(entrants[a].keep_apart == entrants[b].keep_apart != "" for a, b in pairs),
        -sum(list(entrants).index(number) for number in byes),
        sum((entrants[a].points - entrants[b].points) ** 2 for a, b in pairs),
    )


def cost_of_draw(request):
    drawn = draw("swiss", request)
    assert sorted(drawn.entries) == sorted(entrant.number for entrant in request.entrants)
    return cost(request, who_meets(drawn), drawn.byes)


def every_draw(numbers):
    if len(numbers) % 2:
        for bye in numbers:
            yield from ((pairs, [bye]) for pairs, _ in every_draw([each for each in numbers if each != bye]))
    elif not numbers:
        yield [], []
    else:
        for other in numbers[1:]:
            for pairs, _ in every_draw([each for each in numbers[1:] if each != other]):
                yield [(numbers[0], other), *pairs], []


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(2, 9), st.integers(1, 9), st.sampled_from([0.25, 1, 3000.125]), st.integers(0, 9999))
def test_a_small_field_gets_the_best_of_all_possible_draws(entries, played, point, seed):
    rng = Random(seed)
    history = []
    for _ in range(played):
        order = rng.sample(range(1, entries + 1), entries)
        history.append(by_hand(*zip(order[::2], order[1::2], strict=False), byes=order[entries // 2 * 2 :]))
    entrants = [Entrant(n, point * rng.randrange(-2, 30), rng.choice(["", "a", "b"])) for n in range(1, entries + 1)]
    entrants.sort(key=lambda entrant: -entrant.points)
    request = Request(tuple(entrants), history=tuple(history), seed=seed)

    assert cost_of_draw(request) == min(cost(request, *each) for each in every_draw(list(range(1, entries + 1))))


@pytest.mark.parametrize(("entries", "clubs", "window"), [(101, 0, 300), (120, 2, 300), (131, 9, 300), (201, 30, 100)])
def test_weighing_only_neighbours_costs_no_more_than_weighing_every_pair(entries, clubs, window, monkeypatch):
    monkeypatch.setattr(matching, "WINDOW", window)
    monkeypatch.setattr(matching, "COMPLETE_UP_TO", 0)
    stage = Stage("swiss", entries, seed=entries)
    for number in range(1, entries + 1) if clubs else ():
        stage.change(number, keep_apart=f"club {number % clubs}")
    stage.play_rounds(5)
    among_neighbours = cost_of_draw(stage.request())
    monkeypatch.setattr(matching, "COMPLETE_UP_TO", entries)
    assert among_neighbours == cost_of_draw(stage.request())


@pytest.mark.parametrize(("entries", "leading_club", "unavoidable"), [(220, 110, 0), (700, 350, 0), (700, 400, 50)])
def test_a_club_that_fills_the_top_of_a_large_field_is_still_kept_apart(entries, leading_club, unavoidable):
    entrants = tuple(Entrant(n, entries - n, "club" if n <= leading_club else "") for n in range(1, entries + 1))
    assert cost_of_draw(Request(entrants))[2] == unavoidable


@pytest.mark.parametrize("scale", [1e-2, 1, 1e5, 1e15, 1e200])
def test_points_of_any_size_pair_neighbours(scale):
    entrants = tuple(Entrant(n, (92 - n) * scale) for n in range(1, 92))
    drawn = draw("swiss", Request(entrants, history=(by_hand(byes=[1]),) * 50))
    assert (who_meets(drawn), drawn.byes) == ([(n, n + 1) for n in range(1, 91, 2)], (91,))


def test_the_first_bye_is_drawn_by_lot():
    assert {Stage("swiss", 5, seed=seed).draw().byes[0] for seed in range(40)} == {1, 2, 3, 4, 5}


def test_a_club_is_the_same_club_however_it_was_typed():
    request = Request((Entrant(1, 9, "De  Pion"), Entrant(2, 9, " de pion"), Entrant(3), Entrant(4)))
    assert (1, 2) not in who_meets(draw("swiss", request))
    assert codes(draw("swiss", replace(request, entrants=request.entrants[:2])).tables[0].notes) == ["keep-apart"]


def test_larger_tables_seat_the_leaders_together_but_avoid_rematches_first():
    entrants = tuple(Entrant(n, 100 - n) for n in range(1, 10))
    request = Request(entrants, sides_per_table=3)
    first = draw("swiss", request)
    assert who_meets(first) == [(1, 2, 3), (4, 5, 6), (7, 8, 9)]
    assert who_meets(draw("swiss", replace(request, history=(first,)))) == [(1, 4, 7), (2, 5, 8), (3, 6, 9)]
