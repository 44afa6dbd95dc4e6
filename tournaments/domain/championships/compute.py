"""Computes a championship's standings and stores them.

A count is owed whenever `Championship.counted_state` differs from the digest of the championship and its events as
they are now. So nothing that changes an event has to know about championships.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from tournaments import signals
from tournaments.domain.championships.championships import lock
from tournaments.domain.standings.final_places import latest_rankings, line_ups, took_part
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Championship, ChampionshipRow, Event
from tournaments.ranking import Finish, rank_season

Competitor = tuple[int, ...]
"""The id of a player, or the ids of a pair."""

STATE_FIELDS = ("pk", "finished_at", "standings_revision", "standings_held")


def events_of(championship: Championship) -> list[Event]:
    return list(championship.events.order_by("date", "pk"))


def counts(event: Event, *, public: bool) -> bool:
    """Whether the event counts in a championship, for its organisers or for the public.

    A finished event has a published round or results only, so it is public unless its standings are held.
    """
    return event.finished_at is not None and not Visibility(event, staff=not public).is_held


def state_of(championship: Championship, events: Iterable[Event]) -> str:
    return _digest(championship.revision, ([getattr(event, name) for name in STATE_FIELDS] for event in events))


def _digest(revision: int, events: Iterable[Sequence[Any]]) -> str:
    """What happens in an unfinished event makes no difference."""
    states = sorted((pk, tuple(rest) if finished_at else ()) for pk, finished_at, *rest in events)
    return hashlib.sha256(repr((revision, states)).encode()).hexdigest()


def owed_counts() -> list[int]:
    """The ids of the championships whose stored rows are behind. One query."""
    columns = ("pk", "revision", "counted_state", *(f"events__{name}" for name in STATE_FIELDS))
    found: dict[tuple[int, int, str], list[Sequence[Any]]] = defaultdict(list)
    for pk, revision, counted, *event in Championship.objects.values_list(*columns):
        found[pk, revision, counted] += [event] if event[0] is not None else []
    return [pk for (pk, revision, counted), events in found.items() if _digest(revision, events) != counted]


def update_season_standings(championship: Championship) -> None:
    """Computes and stores a championship's standings, unless they are current.

    The state is read before the results, and the rows are stored only if it is still the same.
    """
    # Each of a season's events may ask, so finding that nothing is owed must be cheap.
    if _digest(championship.revision, championship.events.values_list(*STATE_FIELDS)) == championship.counted_state:
        return
    events = events_of(championship)
    state = state_of(championship, events)
    counted = [event for event in events if counts(event, public=False)]
    shown = [event for event in events if counts(event, public=True)]
    finishes = _finishes(championship, counted)
    rows = [
        *_rows(championship, finishes, len(events), public=False),
        *_rows(championship, {event: finishes[event] for event in shown}, len(events), public=True),
    ]

    with transaction.atomic():
        if not lock(championship):
            return
        if state_of(championship, events_of(championship)) != state:
            signals.championship_standings_owed.send(Championship, championship_id=championship.pk)
            return
        championship.rows.all().delete()
        ChampionshipRow.objects.bulk_create(rows, 500)
        championship.counted_state = state
        championship.counted_events = [str(event.uuid) for event in counted]
        championship.public_events = [str(event.uuid) for event in shown]
        championship.save(update_fields=["counted_state", "counted_events", "public_events"])


def _finishes(championship: Championship, events: list[Event]) -> dict[Event, dict[Competitor, Finish]]:
    rankings, players = latest_rankings(events), line_ups(events)
    finishes: dict[Event, dict[Competitor, Finish]] = {event: {} for event in events}
    for event in events:
        for row in rankings[event.pk].rows:
            if row.disqualified or not took_part(row):
                continue
            for competitor in _competitors(championship, players.get((event.pk, row.entry), [])):
                finishes[event][competitor] = Finish(row.rank, row.points)
    return finishes


def _competitors(championship: Championship, players: list[int]) -> list[Competitor]:
    if not championship.ranks_pairs:
        return [(player,) for player in players]
    return [tuple(sorted(players))] if len(players) == 2 else []


def _rows(
    championship: Championship, finishes: dict[Event, dict[Competitor, Finish]], chosen: int, *, public: bool
) -> list[ChampionshipRow]:
    """Whoever can still reach the minimum attendance, in the `chosen` events that do not count yet, is ranked."""
    needed = championship.min_attendance - (chosen - len(finishes))
    ranked = rank_season(
        list(finishes.values()), championship.method, championship.count_best, needed, championship.place_points
    )
    return [
        ChampionshipRow(
            championship=championship,
            public=public,
            position=position,
            rank=row.rank,
            shared=row.shared,
            player_id=row.competitor[0],
            partner_id=row.competitor[1] if championship.ranks_pairs else None,
            total=row.total,
            attended=row.attended,
            scores={
                str(event.uuid): [score.value, score.finish and score.finish.place, score.dropped]
                for event, score in zip(finishes, row.scores, strict=True)
                if score.value is not None
            },
        )
        for position, row in enumerate(ranked, 1)
    ]
