"""An organisation's roll of honour: the winners of its events and seasons, and its records."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, F, Max
from django.utils.translation import gettext as _

from tournaments.domain.ratings.games import settled_events
from tournaments.domain.ratings.read import public_keys, stored_ratings
from tournaments.domain.standings.final_places import latest_rankings, line_ups, took_part
from tournaments.formatting import short_list
from tournaments.models import Championship, ChampionshipRow, Entry, Event, Organisation, Player
from tournaments.ranking import Number, Row


@dataclass(frozen=True)
class EventHonour:
    event: Event
    winners: list[Entry]
    of: int


@dataclass(frozen=True)
class SeasonHonour:
    """Until it `is_decided`, the `winners` only lead."""

    championship: Championship
    winners: list[ChampionshipRow]
    is_decided: bool


@dataclass(frozen=True)
class Record:
    """`events` has those in which it was set, if it is about one event."""

    key: str
    title: str
    figure: Number
    holders: list[Player]
    events: list[Event]

    @property
    def event_names(self) -> str:
        return short_list(self.events)

    @property
    def names(self) -> str:
        return short_list(self.holders)


@dataclass(frozen=True)
class Honours:
    """The lists have the latest first."""

    simulated: bool
    seasons: list[SeasonHonour]
    events: list[EventHonour]
    records: list[Record]


def honours_of(organisation: Organisation, simulated: bool, *, public: bool) -> Honours:
    """In a fixed number of queries. The public's records are those among the players who agreed to a public page."""
    events = list(settled_events().filter(organisation=organisation, simulated=simulated).reverse())
    rankings = latest_rankings(events)
    came = {event: [row for row in rankings[event.pk].rows if took_part(row)] for event in events}
    won = {
        (event.pk, row.entry)
        for event, rows in came.items()
        for row in rows
        if rankings[event.pk].prize_places.get(row.entry) == 1
    }
    winners = _entries(events, won)
    seasons = _seasons(organisation, simulated, public)
    figures, best_in = _event_figures(came, won)
    figures |= _season_figures(seasons) | _game_figures(organisation, simulated)
    return Honours(
        simulated,
        seasons,
        [EventHonour(event, winners[event.pk], len(came[event])) for event in events if winners[event.pk]],
        _records(organisation, figures, best_in, public),
    )


def _entries(events: list[Event], wanted: set[tuple[int, int]]) -> dict[int, list[Entry]]:
    """By event id. `wanted` has event ids with entry numbers."""
    numbered = Entry.objects.filter(event__in=events).values_list("pk", "event", "number")
    ids = [pk for pk, event, number in numbered if (event, number) in wanted]
    entries = defaultdict(list)
    for entry in Entry.objects.filter(pk__in=ids).prefetch_related(*Entry.PEOPLE):
        entries[entry.event_id].append(entry)
    return entries


def _seasons(organisation: Organisation, simulated: bool, public: bool) -> list[SeasonHonour]:
    seasons = organisation.championships.filter(simulated=simulated, **({"public": True} if public else {}))
    leaders = defaultdict(list)
    first = ChampionshipRow.objects.filter(championship__in=seasons, public=True, rank=1)
    for row in first.select_related("player", "partner"):
        leaders[row.championship_id].append(row)
    settled = set(map(str, settled_events().filter(organisation=organisation).values_list("uuid", flat=True)))
    dated = seasons.annotate(chosen=Count("events"), last=Max("events__date"))
    return [
        SeasonHonour(season, leaders[season.pk], season.is_over and len(season.public_events) == season.chosen)
        for season in dated.order_by(F("last").desc(nulls_last=True), "-pk")
        # Stored rows that include an event that has since been held or reopened wait until they are counted again.
        if leaders[season.pk] and settled.issuperset(season.public_events)
    ]


Figures = dict[str, Mapping[int, Number]]
"""For each record's key, every player's figure."""


def _event_figures(came: dict[Event, list[Row]], won: set[tuple[int, int]]) -> tuple[Figures, dict[int, Event]]:
    """Also gives the event in which each player first had their most points."""
    players = line_ups(came)
    played: Counter[int] = Counter()
    titles: Counter[int] = Counter()
    best: dict[int, Number] = defaultdict(int)
    best_in = {}
    for event, rows in came.items():
        for row in rows:
            for player in players.get((event.pk, row.entry), ()):
                played[player] += 1
                titles[player] += (event.pk, row.entry) in won
                if row.points >= best[player] and not row.disqualified:
                    best[player], best_in[player] = row.points, event
    return {"events_won": titles, "events_played": played, "points": best}, best_in


def _season_figures(seasons: list[SeasonHonour]) -> Figures:
    rows = [row for season in seasons if season.is_decided for row in season.winners]
    return {"seasons_won": Counter(player for row in rows for player in (row.player_id, row.partner_id) if player)}


def _game_figures(organisation: Organisation, simulated: bool) -> Figures:
    rows = list(stored_ratings(organisation.pk, simulated))
    return {
        "games_won": {row.player_id: row.wins for row in rows},
        "longest_run": {row.player_id: row.longest_run for row in rows},
    }


def _records(organisation: Organisation, figures: Figures, best_in: dict[int, Event], public: bool) -> list[Record]:
    titles = {
        "seasons_won": _("Most seasons won"),
        "events_won": _("Most events won"),
        "events_played": _("Most events played"),
        "points": _("Most points in one event"),
        "games_won": _("Most games won"),
        "longest_run": _("Most games won in a row"),
    }
    players = organisation.players.filter(erased=False).only("name", "organisation")
    eligible = list(players.filter(pk__in=public_keys(organisation.pk)) if public else players)
    records = []
    for key, title in titles.items():
        if most := max((figures[key].get(player.pk, 0) for player in eligible), default=0):
            holders = [each for each in eligible if figures[key].get(each.pk) == most]
            events = dict.fromkeys(best_in[each.pk] for each in holders if key == "points")
            records.append(Record(key, title, most, holders, list(events)))
    return records
