"""Made-up halls with awkwardly long names."""

import random

from tests.helpers import BY, make_event
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.limits import NAME_LENGTH

FIRST = ("Annemarie", "Jan", "Émile", "Wilhelmina", "Kees", "Geertruida", "Bo", "Maximiliaan", "Truus", "Zoë", "Henk")
LAST = ("van der Heijden-Vermeulen", "Bos", "Oude Wesselink", "de Vries", "van Nispen tot Sevenaer", "Smit")
TEAMS = ("De Onverslaanbare Pionnenschuivers uit Oost-Groningen", "'t Laatste Thuishonk", "Zeven Splitsers", "")
LONGEST = ("Wij Waren Eigenlijk Op Weg Naar Het Klaverjassen Maar Namen De Verkeerde Deur " * 2)[:NAME_LENGTH]


def full_hall(organiser, entries, preset="nk", **options):
    """Entry 1 has the longest name that is allowed, and entry 2 is named after two players who have."""
    event = make_event(organiser, 0, preset, "Open Kampioenschap Keezen van de Gemeente Súdwest-Fryslân", **options)
    chance = random.Random(entries)
    new = []
    for number in range(1, entries + 1):
        players = [f"{chance.choice(FIRST)} {chance.choice(LAST)} {number}{seat}" for seat in "ab"]
        team = chance.choice(TEAMS)
        name = team and f"{team} {number}"
        if number == 1:
            name = LONGEST
        elif number == 2:
            players, name = [LONGEST[:-1] + seat for seat in "ab"], ""
        new.append(NewEntry(players[: event.players_per_entry], name=name if event.has_teams else ""))
    with changing(event, BY) as change:
        create_entries(change, new)
    return event
