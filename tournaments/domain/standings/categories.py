"""The ranking of each category: its entries, in the order of the overall standings."""

from collections.abc import Sequence

from tournaments.domain.standings.stage_ranking import reranked
from tournaments.models import Event
from tournaments.models.questions import public_part
from tournaments.ranking import Row


def category_rankings(event: Event, rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Each category's part of these rows by its key, ranked from 1. An event without categories costs no query."""
    categories = event.categories
    members: dict[str, set[int]] = {key: set() for key in categories}
    if categories and rows:
        for number, answers in event.entries.values_list("number", "answers"):
            for [key] in public_part(answers, categories).values():
                members[key].add(number)
    return {
        key: reranked([row for row in rows if row.entry in numbers], lambda row: row.rank)
        for key, numbers in members.items()
    }
