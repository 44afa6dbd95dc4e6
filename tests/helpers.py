"""Builds made-up events for tests, through the same actions that the pages use."""

import datetime
import random
from dataclasses import replace

from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.events.lifecycle import create_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.results.results import record_result
from tournaments.domain.rounds.draws import DrawOrder, draw_round
from tournaments.domain.rounds.publishing import publish_round
from tournaments.domain.standings.read import stored_ranking
from tournaments.models import Account, Organisation
from tournaments.ranking import Slip

BY = "tester"
PASSWORD = "four pawns home"
DATE = datetime.date(2027, 3, 13)
FOUR_TABLES = [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]


def make_organiser(name="Anna"):
    return Account.objects.create_user(name, password=PASSWORD, organisation=Organisation.objects.create(name=name))


def make_event(organiser, entries=8, preset="nk", name="Test cup", adapt=None, **settings):
    """`adapt` holds fields of the preset, such as `stages`, `rules` or `seats`; `settings` fields of the event."""
    chosen = replace(PRESETS[preset], **(adapt or {}))
    event = create_event(organiser.organisation, BY, name, DATE, chosen, **settings)
    new = [
        NewEntry([f"Player {number}a", f"Player {number}b"], name=f"Team {number}")
        if event.has_teams
        else NewEntry([f"Player {number}"])
        for number in range(1, entries + 1)
    ]
    with changing(event, BY) as change:
        create_entries(change, new)
    return event


def draft_round(event, tables=None, **options):
    number = event.rounds.filter(published_at__isnull=False).count() + 1
    return draw_round(event, BY, DrawOrder(number, tables, **{"seed": number, **options}))[0]


def start_round(event, tables=None, **options):
    """Draws the next round, or pairs it by hand from `[[[1], [2]], ...]`, and publishes it."""
    round_ = draft_round(event, tables, **options)
    publish_round(round_, BY)
    return round_


def slip(table, *scores, **rest):
    """Scores in seat order; how the game ended follows from them."""
    figures = {side.key: score for side, score in zip(table.sides, scores, strict=True)}
    return Slip(**{"points" if table.round.event.scheme.entered_points else "pawns": figures}, **rest)


def enter(table, *scores, **options):
    return record_result(table, BY, slip(table, *scores), even_if_finished=True, **options)


def play_round(event, **options):
    """Starts the next round and gives every table a seeded result with one winner."""
    round_ = start_round(event, **options)
    chance = random.Random(round_.number)
    for table in round_.tables.with_details():
        scores = [event.pawns_to_win, *(chance.randrange(event.pawns_to_win) for _ in table.sides[1:])]
        chance.shuffle(scores)
        enter(table, *scores)
    return round_


def standings(event, after_round=None):
    event.refresh_from_db()
    assert event.standings_are_current
    return stored_ranking(event, after_round).rows


def points(event, after_round=None):
    return {row.entry: row.points for row in standings(event, after_round)}
