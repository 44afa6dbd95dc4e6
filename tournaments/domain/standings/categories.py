"""The ranking of each category: its entries, in the order of the overall standings."""

from collections.abc import Sequence

from django.utils.text import slugify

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


def file_stem(event: Event, category: str) -> str:
    """What a download of the standings is called, so that a category's does not replace the overall one."""
    return f"{event.slug}-{slugify(event.categories[category]['label']) or category}" if category else event.slug
