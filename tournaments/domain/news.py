"""Says what has changed, so that the open pages that show it can be told."""

from collections.abc import Mapping
from enum import StrEnum

from tournaments import signals


class Topic(StrEnum):
    """What a page can listen to. The last three go by the id of an entry or a table, and the others by the event's."""

    STAFF = "staff"  # anything at all
    PUBLIC = "public"  # anything that a public page may show, apart from the clock
    TEAMS = "teams"  # something that any team's page may show
    ROUND = "round"  # a round was published
    CLOCK = "clock"
    ANNOUNCEMENTS = "announcements"
    STANDINGS = "standings"  # with the revision that they count
    GONE = "gone"  # the event was deleted or replaced
    ENTRY = "entry"  # with the revision that must be counted before its results show the change, or 0
    TABLE = "table"
    LOG = "log"  # with the log's revision

    def of(self, pk: int) -> str:
        return f"{self}:{pk}"


def tell(news: Mapping[str, int]) -> None:
    """Tells the pages that listen to these topics, once the transaction commits. A topic without a number has 0."""
    signals.news.send(Topic, news=dict(news))
