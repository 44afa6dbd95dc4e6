"""Whether ratings find simulated players' strength, and how a rebuild grows: `python -m benchmarks.ratings [PART]`.

The parts are `luck`, `order` and `rebuild`. The first two play whole games of Keezen with the engine.
"""

import argparse
import time
from itertools import combinations
from math import exp, sqrt
from random import Random
from statistics import correlation, fmean

from benchmarks.field import fill_in_results, scratch_site
from games import engine
from games.engine.players import Player
from games.engine.simulation import SimulatedTable
from tournaments.ranking import ratings
from tournaments.ranking.ratings import PlayedSide

RULES = engine.make_rules("keezen-club", 4, {})
# A player's care is the share of moves that are thought through. The others are made at random.
LEAST_CARE = 0.5
GAMES_TO_FIT = 3_000
CLUBS, MEMBERS = 6, 24
AFTER_GAMES = (10, 30, 60, 120)
EVENINGS, PLAYERS_AN_EVENING, ROUNDS = 30, 40, 3
REPEATS = 5


class Careless(Player):
    """Plays every seat, each with its own care."""

    def __init__(self, random, care):
        super().__init__(RULES, random)
        self.care = care

    def choose(self, position, turns, seat, hand):
        if self.random.random() < self.care[seat]:
            return super().choose(position, turns, seat, hand)
        choices = list(self.choices(position, seat, hand))
        return self.random.choice(choices) if choices else None


def first_side_wins(cares, chance):
    """`cares` has those of the first side's players, and then the second's."""
    seats = [seat for side in RULES.sides for seat in side]
    player = Careless(Random(chance.random()), dict(zip(seats, cares, strict=True)))
    first, second = SimulatedTable(RULES, Random(chance.random()), [player, player]).play(0, None).result
    return first > second


def fit_luck():
    """Fits the chance to win to the difference in care, by Newton's method, and gives the luck that goes with it."""
    chance = Random("luck")
    tables = [[chance.uniform(LEAST_CARE, 1) for _ in range(4)] for _ in range(GAMES_TO_FIT)]
    games = [(sum(cares[:2]) - sum(cares[2:]), first_side_wins(cares, chance)) for cares in tables]
    slope = 0.0
    for _ in range(10):
        expected = [(lead, won, 1 / (1 + exp(-slope * lead))) for lead, won in games]
        information = sum(lead**2 * p * (1 - p) for lead, _won, p in expected)
        slope += sum(lead * (won - p) for lead, won, p in expected) / information
    luck = points_for_care() / slope / sqrt(2)
    print(f"Luck, fitted to {GAMES_TO_FIT} games: {luck:.0f} ± {luck / slope / sqrt(information):.0f}")
    print(
        f"Keezen uses {ratings.LUCK}. The more careful side won {fmean((lead > 0) == won for lead, won in games):.0%}"
    )


def points_for_care():
    """Rating points for a whole unit of care, so that the simulated players have the model's spread."""
    return ratings.SPREAD / ((1 - LEAST_CARE) / sqrt(12))


def club(chance, least_care, fixed_partners):
    """Its members' care, and their games. In each round everybody plays once."""
    cares, games = [chance.uniform(least_care, 1) for _ in range(MEMBERS)], []
    for _ in range(max(AFTER_GAMES)):
        if fixed_partners:
            order = [2 * pair + each for pair in chance.sample(range(MEMBERS // 2), MEMBERS // 2) for each in (0, 1)]
        else:
            order = chance.sample(range(MEMBERS), MEMBERS)
        for start in range(0, MEMBERS, 4):
            table = tuple(order[start : start + 4])
            won = first_side_wins([cares[player] for player in table], chance)
            games.append([PlayedSide(table[:2], 2 - won), PlayedSide(table[2:], 1 + won)])
    return cares, games


def in_order(figures, cares):
    """The share of all pairs that the figures order as their care does. A level pair counts as half."""
    pairs = combinations(zip(figures, cares, strict=True), 2)
    return fmean(0.5 if one == other else (one > other) == (care > theirs) for (one, care), (other, theirs) in pairs)


def judged(cares, games):
    """The correlation, the order by rating and by games won, the range's width, and the share that it holds."""
    rated = ratings.rate(games)
    values = [rated[player].value for player in range(MEMBERS)]
    truths = [ratings.AVERAGE + points_for_care() * (care - fmean(cares)) for care in cares]
    ranges = [ratings.likely_range(*rated[player][:2]) for player in range(MEMBERS)]
    orders = in_order(values, cares), in_order([rated[player].wins for player in range(MEMBERS)], cares)
    held = (low <= truth <= high for truth, (low, high) in zip(truths, ranges, strict=True))
    return correlation(values, cares), *orders, fmean(high - low for low, high in ranges) / 2, fmean(held)


def recover_order():
    print(f"{CLUBS} clubs of {MEMBERS:<14}  games  correlation  in order  by wins  range  in range")
    for title, least_care, fixed in (
        ("Changing partners", LEAST_CARE, False),
        ("Fixed partners", LEAST_CARE, True),
        ("Half the differences", (1 + LEAST_CARE) / 2, False),
    ):
        clubs = [club(Random(f"{title} {number}"), least_care, fixed) for number in range(CLUBS)]
        for count in AFTER_GAMES:
            figures = (judged(cares, games[: count * MEMBERS // 4]) for cares, games in clubs)
            alike, order, by_wins, width, held = map(fmean, zip(*figures, strict=True))
            shares = f"{order:>10.0%}{by_wins:>9.0%}{f'±{width:.0f}':>7}{held:>10.0%}"
            print(f"{title:<25}{count:>7}{alike:>13.2f}{shares}", flush=True)


def organisation_with(evenings):
    """Ten times the evenings have ten times the players too, as a history of many years has."""
    from tests.helpers import BY, make_event, make_organiser, start_round
    from tournaments.domain.changes import changing
    from tournaments.domain.entries.entries import NewEntry, create_entries
    from tournaments.models import Player as Member

    organiser, chance = make_organiser(f"{evenings} evenings"), Random(evenings)
    organisation = organiser.organisation
    members = Member.objects.bulk_create(Member(organisation=organisation, name=str(n)) for n in range(2 * evenings))
    for number in range(evenings):
        stages = [{"format": "random", "rounds": ROUNDS}]
        event = make_event(organiser, 0, name=f"Evening {evenings} {number}", adapt={"stages": stages})
        came = chance.sample(members, PLAYERS_AN_EVENING)
        with changing(event, BY) as change:
            create_entries(change, [NewEntry(pair) for pair in zip(came[::2], came[1::2], strict=True)])
        for _ in range(ROUNDS):
            fill_in_results(start_round(event))
    organisation.events.update(finished_at="2027-03-13T22:00Z")
    return organisation


def rebuild_seconds(organisation):
    from tournaments.models import Organisation
    from tournaments.tasks import rebuild_ratings

    Organisation.objects.filter(pk=organisation.pk).update(rated_state="")
    start = time.process_time()
    rebuild_ratings(organisation.pk)
    return time.process_time() - start


def ten_times_the_history():
    with scratch_site():
        from tournaments.models import Rating

        sizes = {evenings: organisation_with(evenings) for evenings in (EVENINGS, 10 * EVENINGS)}
        # In turn, so that a busy moment hits both.
        runs = [[rebuild_seconds(organisation) for organisation in sizes.values()] for _ in range(REPEATS)]
        small, large = map(min, zip(*runs, strict=True))
        for (evenings, organisation), seconds in zip(sizes.items(), (small, large), strict=True):
            played = list(Rating.objects.filter(player__organisation=organisation).values_list("games", flat=True))
            print(f"{evenings} evenings, {len(played)} players, {sum(played) // 4} games: {seconds:.2f} s")
    print(f"Ten times the history takes {large / small:.1f} times as long")


PARTS = {"luck": fit_luck, "order": recover_order, "rebuild": ten_times_the_history}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all")
    chosen = parser.parse_args().part
    for part in [chosen] if chosen else PARTS:
        PARTS[part]()
