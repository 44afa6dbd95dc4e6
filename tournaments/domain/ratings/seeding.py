"""Orders an event's entries by their players' ratings."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import NamedTuple

from tournaments.domain.changes import changing
from tournaments.domain.ratings.read import stored_ratings
from tournaments.models import Entry, Event, Member
from tournaments.ranking.ratings import AVERAGE


def entry_ratings(event: Event) -> dict[int, int | None]:
    """Each entry's rating by its number, best first: the mean of its players', or None if none of them has one.

    Whoever has no rating counts as average, and level entries go by their numbers.
    """
    members = Member.objects.filter(entry__event=event)
    stored = stored_ratings(event.organisation_id, event.simulated).filter(player__in=members.values("player"))
    values = dict(stored.values_list("player", "value"))
    players = defaultdict(list)
    for number, player in members.values_list("entry__number", "player"):
        players[number].append(values.get(player))
    ratings = {
        number: round(fmean(value or AVERAGE for value in players[number])) if any(players[number]) else None
        for number in event.entries.values_list("number", flat=True)
    }
    return dict(sorted(ratings.items(), key=lambda each: -(each[1] or AVERAGE)))


class Seed(NamedTuple):
    seed: int
    entry: Entry
    rating: int | None


def seeded_entries(event: Event) -> list[Seed]:
    """The entries that have not withdrawn, in the order of today's ratings."""
    entries = {entry.number: entry for entry in event.entries.filter(withdrawn_at=None)}
    in_order = ((entries[number], rating) for number, rating in entry_ratings(event).items() if number in entries)
    return [Seed(seed, *each) for seed, each in enumerate(in_order, 1)]


def uses_seeds(event: Event) -> bool:
    """Whether seeds make a difference to the draw of the event's first stage."""
    stage = event.stages.get(number=1)
    is_head_to_head = event.sides_per_table == 2 and event.entries_per_side == 1
    return stage.is_knock_out or stage.has_groups or (stage.format == "swiss" and is_head_to_head)


@contextmanager
def outdating_seeded_drafts(organisation_id: int) -> Iterator[None]:
    """Makes a first round's draft stale if the block changes the order of its seeds."""
    drafted = Event.objects.filter(
        organisation=organisation_id, seed_by_rating=True, rounds__number=1, rounds__published_at=None
    )
    orders = {event: list(entry_ratings(event)) for event in drafted.order_by("pk") if uses_seeds(event)}
    yield
    for event, order in orders.items():
        if list(entry_ratings(event)) != order:
            with changing(event, "") as change:
                change.recount()
