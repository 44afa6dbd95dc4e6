import subprocess
import sys
from math import exp, sqrt
from random import Random
from statistics import correlation, fmean

import pytest

from tournaments.ranking.ratings import AVERAGE, LUCK, SPREAD, PlayedSide, likely_range, rate, wins_in_a_hundred


def simulated_club(fixed_partners, players=200, rounds=60):
    chance = Random(1)
    strengths, games = [chance.gauss(AVERAGE, SPREAD) for _ in range(players)], []
    for _ in range(rounds):
        pairs = chance.sample(range(0, players, 2), players // 2)
        order = [one + each for one in pairs for each in (0, 1)]
        if not fixed_partners:
            chance.shuffle(order)
        for a, b, c, d in zip(*[iter(order)] * 4, strict=True):
            lead = strengths[a] + strengths[b] - strengths[c] - strengths[d]
            won = chance.random() < 1 / (1 + exp(-lead / (sqrt(2) * LUCK)))
            games.append([PlayedSide((a, b), 2 - won), PlayedSide((c, d), 1 + won)])
    return strengths, rate(games)


@pytest.mark.parametrize(("fixed_partners", "least_correlation"), [(False, 0.6), (True, 0.45)])
def test_ratings_follow_strength_and_the_range_holds_about_nine_in_ten(fixed_partners, least_correlation):
    strengths, rated = simulated_club(fixed_partners)
    assert correlation(strengths, [rated[player].value for player in range(len(strengths))]) > least_correlation
    ranges = [likely_range(*rated[player][:2]) for player in range(len(strengths))]
    assert 0.85 < fmean(low <= real <= high for real, (low, high) in zip(strengths, ranges, strict=True)) < 0.96


def test_those_who_only_play_together_stay_in_doubt():
    _strengths, rated = simulated_club(True, players=8, rounds=400)
    assert min(each.deviation for each in rated.values()) > SPREAD / sqrt(2)


def test_a_draw_moves_equals_nowhere_and_ends_a_run():
    won, drawn = ([PlayedSide((1,), 1), PlayedSide((2,), place)] for place in (2, 1))
    assert rate([drawn])[1].value == pytest.approx(AVERAGE)
    assert rate([won, won, drawn, won])[1][2:] == (4, 3, 2)


def test_an_average_player_wins_half():
    assert [wins_in_a_hundred(AVERAGE + lead) for lead in (-100, 0, 100)] == [37, 50, 63]


def test_a_server_starts_without_openskill():
    script = "import django, sys; django.setup(); import keezen_site.urls; sys.exit('openskill' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
