"""An entry's place after each round, from the stored standings."""

from typing import NamedTuple

from django.core.cache import cache

from tournaments.domain.standings.read import having_come
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event
from tournaments.ranking import rows_from_json

CACHE_SECONDS = 6 * 3600


class PlaceAfter(NamedTuple):
    round: int
    place: int
    of: int


class _Ranks(NamedTuple):
    """What the chart needs of one round's standings: each entry's rank, and whether it is disqualified."""

    round: int
    stage: int
    has_results: bool
    by_entry: dict[int, tuple[int, bool]]


def places_by_round(event: Event, entry_number: int, *, staff: bool = False) -> list[PlaceAfter]:
    """Its place among all entries, also in a later stage. A round without any result yet is left out."""
    if Visibility(event, staff).is_held:
        return []
    order: dict[int, tuple[bool, int, int]] = {}
    places = []
    for ranks in _ranks(event):
        order |= {entry: (is_out, -ranks.stage, rank) for entry, (rank, is_out) in ranks.by_entry.items()}
        if ranks.has_results and entry_number in order:
            own = order[entry_number]
            places.append(PlaceAfter(ranks.round, 1 + sum(other < own for other in order.values()), len(order)))
    return places


def _ranks(event: Event) -> list[_Ranks]:
    """A new result changes one round's fingerprint, so only that round is read again."""
    stored = event.standings.filter(after_round__gt=0)
    fingerprints = dict(stored.values_list("after_round", "fingerprint"))
    latest = max(fingerprints, default=0)

    def key(after_round: int, fingerprint: str) -> str:
        return f"ranks:{event.pk}:{event.uuid}:{fingerprint}:{after_round == latest}"

    keys = {key(number, fingerprint): number for number, fingerprint in fingerprints.items()}
    found: dict[str, _Ranks] = cache.get_many(keys)
    for standings in stored.filter(after_round__in=[keys[each] for each in keys.keys() - found.keys()]).defer("groups"):
        rows = rows_from_json(standings.rows)
        if standings.stage_number == 1 and standings.after_round < latest:
            rows = having_come(rows)
        scores = (score for row in rows for score in row.rounds if score.round == standings.after_round)
        ranks = _Ranks(
            standings.after_round,
            standings.stage_number,
            any(score.table is not None and score.points is not None for score in scores),
            {row.entry: (row.rank, row.disqualified) for row in rows},
        )
        found[key(standings.after_round, standings.fingerprint)] = ranks
        cache.set(key(standings.after_round, standings.fingerprint), ranks, CACHE_SECONDS)
    return sorted(found.values(), key=lambda ranks: ranks.round)
