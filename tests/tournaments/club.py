"""A made-up club whose evenings have one round, with the results that a test names."""

import datetime
from dataclasses import replace

from tests.helpers import BY, DATE, enter, start_round
from tournaments.domain.championships.championships import create_championship
from tournaments.domain.championships.read import season_standings
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.events.lifecycle import create_event, finish_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.hall.prize_giving import hold_standings, release_standings
from tournaments.models import Player


class Club:
    def __init__(self, organiser):
        self.organisation = organiser.organisation
        self.players = {}

    def __getitem__(self, label):
        """A player by name. "Jan#2" is a second record with the name Jan."""
        if label not in self.players:
            self.players[label] = Player.objects.create(organisation=self.organisation, name=label.partition("#")[0])
        return self.players[label]

    def event(self, name, preset="village-points", **adapt):
        date = DATE + datetime.timedelta(weeks=self.organisation.events.count())
        return create_event(self.organisation, BY, name, date, replace(PRESETS[preset], **adapt))

    def evening(self, points, name=None, finish=True):
        """`points` is like {"Ada+Bo": 30, "Cas+Dirk": 20}: the first two teams meet, then the next two."""
        event = self.event(name or f"Evening {self.organisation.events.count() + 1}", tie_breaks=())
        with changing(event, BY) as change:
            create_entries(change, [NewEntry([self[label] for label in team.split("+")]) for team in points])
        round_ = start_round(event, [[[number], [number + 1]] for number in range(1, len(points), 2)])
        scores = iter(points.values())
        for table in round_.tables.with_details():
            enter(table, next(scores), next(scores))
        if finish:
            finish_event(event, BY)
        event.refresh_from_db()
        return event

    def season(self, *events, name="Winter", **settings):
        championship = create_championship(self.organisation, events, name=name, **settings)
        championship.refresh_from_db()
        return championship


def lines(championship, public=False):
    championship.refresh_from_db()
    standings = season_standings(championship, public=public)
    assert standings.current
    return {line.name: line for line in standings.lines()}


def totals(championship, public=False):
    return {name: line.total for name, line in lines(championship, public).items()}


def hold(event, held=True):
    (hold_standings if held else release_standings)(event, BY)
    event.refresh_from_db()
