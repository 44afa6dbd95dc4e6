"""A simulated club season: seven evenings with changing partners, of which the best five count."""

import datetime
from dataclasses import replace
from random import Random

from django.db import transaction
from django.utils import timezone

from tournaments.demo.fees import give_addresses
from tournaments.demo.names import made_up_names
from tournaments.domain.championships.championships import create_championship
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.events.lifecycle import create_event, finish_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.players.pages import give_link, make_public
from tournaments.domain.results.results import record_result
from tournaments.domain.rounds.draws import DrawOrder, draw_round
from tournaments.domain.rounds.publishing import publish_round
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.models import Championship, Event, Organisation, Player, Table
from tournaments.ranking import Slip

SEED = 7
EVENINGS = 7
MEMBERS = 16
PLAYERS_AN_EVENING = 12
# So that those who came most have played enough games for a rank by rating.
EVENING = replace(PRESETS["club-evening"], stages=[{"format": "rotating", "rounds": 5}])


@transaction.atomic
def load_season(organisation: Organisation, by: str) -> Championship:
    """One transaction, so that the standings are counted once, at the end."""
    chance = Random(SEED)
    members = Player.objects.bulk_create(
        Player(organisation=organisation, name=name) for name in made_up_names(MEMBERS, SEED)
    )
    events = []
    for evening in range(1, EVENINGS + 1):
        date = timezone.localdate() - datetime.timedelta(weeks=4 * (EVENINGS + 1 - evening))
        name = f"Clubavond {evening} (voorbeeld)"
        event = create_event(organisation, by, name, date, EVENING, simulated=True)
        with changing(event, by) as change:
            create_entries(change, [NewEntry([player]) for player in chance.sample(members, PLAYERS_AN_EVENING)])
        _play(event, by, chance)
        events.append(event)
    give_addresses(events[-1], "lid")
    for member in members[::2]:
        make_public(give_link(member))
    return create_championship(
        organisation,
        events,
        name="Clubcompetitie (voorbeeld)",
        count_best=5,
        min_attendance=4,
        is_over=True,
        simulated=True,
    )


def _play(event: Event, by: str, chance: Random) -> None:
    event.stages.update(plan_seed=SEED)
    for number in range(1, planned_rounds(event) + 1):
        round_, _ = draw_round(event, by, DrawOrder(number, seed=chance.randrange(10**6)))
        publish_round(round_, by)
        for table in round_.tables.with_details():
            record_result(table, by, _slip(table, event.pawns_to_win, chance))
    finish_event(event, by)


def _slip(table: Table, pawns_to_win: int, chance: Random) -> Slip:
    winner, loser = chance.sample(table.sides, 2)
    return Slip(pawns={winner.key: pawns_to_win, loser.key: chance.randrange(2, pawns_to_win)})
