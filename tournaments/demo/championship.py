"""A simulated championship in the middle of its third round."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from django.utils import timezone

from tournaments.demo.face import give_face
from tournaments.demo.fees import give_fees
from tournaments.demo.names import made_up_names, made_up_team_names
from tournaments.demo.questions import give_questions_and_prizes
from tournaments.domain.changes import changing
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.events.lifecycle import create_event, finish_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.events.settings import update_event
from tournaments.domain.results.results import record_result
from tournaments.domain.rounds.ahead import draw_ahead
from tournaments.domain.rounds.draws import DrawOrder, draw_round
from tournaments.domain.rounds.publishing import publish_round
from tournaments.models import Event, Organisation, Player, Table
from tournaments.ranking import Slip

TEAMS = 25
DOG_PLAYERS = 24
CLUB_MEMBERS = 12
TEAM_WITH_A_SUBSTITUTE = 4
ROOMS = [{"name": "Grote zaal", "first": 1, "last": 8}, {"name": "Foyer", "first": 9, "last": 13}]
STARTS = ("10:00", "11:00", "13:00", "14:00", "15:15", "16:15", "17:15")
BREAKS = {"09:15": "Zaal open", "12:00": "Lunch", "14:55": "Koffie", "18:15": "Prijsuitreiking"}
PROGRAMME = [
    *({"time": time, "round": number} for number, time in enumerate(STARTS, 1)),
    *({"time": time, "title": title} for time, title in BREAKS.items()),
]

# Plays a table's game and gives its slip, or nothing if the game is still going on.
Play = Callable[[Table], Slip | None]


def invented_slip(table: Table) -> Slip:
    chance = Random(f"{table.round.number} {table.side_numbers}")
    ahead = 8 if chance.random() < 0.75 else chance.randint(5, 7)
    pawns = [ahead, chance.randint(2, ahead - 1)]
    chance.shuffle(pawns)
    return Slip(pawns={side.key: home for side, home in zip(table.sides, pawns, strict=True)})


def load_championship(organisation: Organisation, by: str, play: Play) -> Event:
    # The last teams come from the example's club, so that there are ratings to seed by.
    evening = organisation.events.filter(simulated=True, results_only=False, date__lt=timezone.localdate()).first()
    members = [entry.players[0] for entry in evening.entries.all()[:CLUB_MEMBERS]] if evening else []
    people = (name for name in made_up_names(2 * TEAMS + 1, seed=1) if name not in map(str, members))
    players: Iterator[str | Player] = iter([*islice(people, 2 * TEAMS - len(members)), *members])
    entries = [NewEntry([next(players), next(players)], name, paid=True) for name in made_up_team_names(TEAMS, seed=1)]
    event = _event(organisation, by, "Demo: NK Keezen", "nk-final", entries)
    give_fees(event, by)
    substitute(event.entries.get(number=TEAM_WITH_A_SUBSTITUTE), by, 1, next(people), first_round=3)
    update_event(event, by, rooms=ROOMS, programme=PROGRAMME, gong=True, seed_by_rating=True)
    give_questions_and_prizes(event, by)
    _play_rounds(event, by, 3, play)
    return event


def load_dog_qualifier(organisation: Organisation, by: str, play: Play) -> Event:
    entries = [NewEntry([name]) for name in made_up_names(DOG_PLAYERS, seed=2)]
    event = _event(organisation, by, "Demo: DOG", "dog-qualifier", entries)
    draw_ahead(event, by, seed=1)
    _play_rounds(event, by, 4, play)
    finish_event(event, by)
    return event


def _event(organisation: Organisation, by: str, name: str, preset: str, entries: list[NewEntry]) -> Event:
    settings = {"simulated": True, "public_replays": True, "poedelprijs": True, "location": "Dorpshuis De Pion"}
    event = create_event(organisation, by, name, timezone.localdate(), PRESETS[preset], **settings)
    with changing(event, by) as change:
        create_entries(change, entries)
    give_face(event, by)
    return event


def _play_rounds(event: Event, by: str, rounds: int, play: Play) -> None:
    for number in range(1, rounds + 1):
        round_, _is_new = draw_round(event, by, DrawOrder(number, seed=number))
        publish_round(round_, by)
        for table in round_.tables.with_details():
            if slip := play(table):
                record_result(table, by, slip)
