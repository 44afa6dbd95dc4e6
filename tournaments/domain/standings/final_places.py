"""How entries ended several events, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef

from tournaments.domain.standings.read import Ranking
from tournaments.domain.standings.stage_ranking import StageRanking
from tournaments.models import Event, Member, Standings
from tournaments.ranking import Row, rows_from_json


def latest_rankings(events: Collection[Event]) -> dict[int, Ranking]:
    """Each event's stored standings by its id, without the rankings of groups."""
    later = Standings.objects.filter(
        event=OuterRef("event"), stage_number=OuterRef("stage_number"), after_round__gt=OuterRef("after_round")
    )
    stored = Standings.objects.filter(~Exists(later), event__in=events)
    stages: dict[int, dict[int, StageRanking]] = defaultdict(dict)
    last_round = {}
    for event_id, stage, after_round, rows in stored.values_list("event", "stage_number", "after_round", "rows"):
        stages[event_id][stage] = StageRanking(rows_from_json(rows))
        last_round[event_id] = after_round
    return {event.pk: Ranking(last_round.get(event.pk, 0), stages[event.pk]) for event in events}


def line_ups(events: Collection[Event]) -> dict[tuple[int, int], list[int]]:
    """The ids of the players who entered, by event id and entry number. Substitutes are not among them."""
    members = Member.objects.filter(entry__event__in=events)
    players = defaultdict(list)
    for event_id, number, player_id in members.values_list("entry__event", "entry__number", "player"):
        players[event_id, number].append(player_id)
    return dict(players)


def took_part(row: Row) -> bool:
    """An entry that is on the list but never came did not attend."""
    return bool(row.played or row.wins)
