"""Rebuilds an organisation's ratings from its results.

A rebuild is owed whenever `Organisation.rated_state` differs from the digest of its settled events. A correction, a
merge, an erasure and an upload all raise an event's edition, so no action has to know about ratings.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tournaments.domain.changes import transaction_in_turn
from tournaments.domain.ratings.games import games_in, settled_events
from tournaments.domain.ratings.seeding import outdating_seeded_drafts
from tournaments.models import Event, Organisation, Rating
from tournaments.ranking import ratings

EVENTS_AT_A_TIME = 20
STATE_FIELDS = ("pk", "edition", "restored_at")
# A release that changes one of these has every rating rebuilt.
MODEL = (ratings.AVERAGE, ratings.SPREAD, ratings.LUCK, ratings.DRIFT)


def _digest(events: Sequence[object]) -> str:
    return hashlib.sha256(repr((MODEL, events)).encode()).hexdigest() if events else ""


def state_of(organisation_id: int) -> str:
    events = settled_events().filter(organisation=organisation_id, results_only=False)
    return _digest(list(events.values_list(*STATE_FIELDS)))


def ratings_are_current(organisation: Organisation) -> bool:
    return Organisation.objects.filter(pk=organisation.pk, rated_state=state_of(organisation.pk)).exists()


def owed_ratings() -> list[int]:
    """The ids of the organisations whose stored ratings are behind."""
    events = defaultdict(list)
    for organisation, *state in settled_events().filter(results_only=False).values_list("organisation", *STATE_FIELDS):
        events[organisation].append(tuple(state))
    return [pk for pk, rated in Organisation.objects.values_list("pk", "rated_state") if rated != _digest(events[pk])]


def update_ratings(organisation_id: int) -> None:
    """Rebuilds the ratings, unless they are current. They are stored only if no event changed meanwhile."""
    organisation = Organisation.objects.filter(pk=organisation_id)
    state = state_of(organisation_id)
    if not organisation.exclude(rated_state=state).exists():
        return
    events = settled_events().filter(organisation=organisation_id, results_only=False).only("players_per_entry")
    rows = [
        Rating(player_id=player, simulated=simulated, **strength._asdict())
        for simulated in (False, True)
        for player, strength in ratings.rate(_games(list(events.filter(simulated=simulated)))).items()
    ]
    with transaction_in_turn():
        # The lock of `changing_players`, so that no row is stored for somebody who is being merged or erased.
        locked = organisation.select_for_update(no_key=True).first()
        if locked and state_of(organisation_id) == state:
            listed = set(locked.players.filter(erased=False).values_list("pk", flat=True))
            with outdating_seeded_drafts(organisation_id):
                Rating.objects.filter(player__organisation=locked).delete()
                Rating.objects.bulk_create([row for row in rows if row.player_id in listed], 500)
            organisation.update(rated_state=state)


def _games(events: list[Event]) -> Iterator[list[ratings.PlayedSide]]:
    """A few events at a time, so that a long history needs no more memory than a short one."""
    for start in range(0, len(events), EVENTS_AT_A_TIME):
        yield from (game.sides for game in games_in(events[start : start + EVENTS_AT_A_TIME]))
