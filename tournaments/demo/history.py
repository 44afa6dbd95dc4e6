"""The made-up season before the simulated one, with results only, as if it came from a spreadsheet."""

import datetime
from decimal import Decimal
from random import Random

from tournaments.domain.championships.championships import create_championship
from tournaments.domain.clubs.given_results import NewResult
from tournaments.domain.clubs.history import results_only_event
from tournaments.models import Championship, Player
from tournaments.score_sheets import Result

SEED = 11
EVENINGS = 4
PLAYERS_AN_EVENING = 12
# What three games can give under the NK's scoring.
POINTS = range(24, 79, 2)


def load_history(later: Championship, by: str) -> Championship:
    """With the members of the `later` season, a year before it."""
    chance, organisation = Random(SEED), later.organisation
    members = list(Player.objects.filter(memberships__entry__event__championships=later).distinct())
    first = later.events.earliest("date").date - datetime.timedelta(weeks=52)
    events = []
    for evening in range(EVENINGS):
        present = chance.sample(members, PLAYERS_AN_EVENING)
        results = [NewResult([player], Result(Decimal(chance.choice(POINTS)))) for player in present]
        name, date = f"Oude avond {evening + 1} (voorbeeld)", first + datetime.timedelta(weeks=4 * evening)
        events.append(results_only_event(organisation, by, name, date, results, simulated=True))
    return create_championship(organisation, events, name="Vorig seizoen (voorbeeld)", simulated=True, is_over=True)
