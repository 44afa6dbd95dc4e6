"""The event's most exciting game."""

from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Table, Verification

BEYOND_DOUBT = (Verification.VERIFIED, Verification.CLEAN, Verification.ACCEPTED)


def game_of_the_day(visibility: Visibility) -> Table | None:
    """Of the reviewed games that this reader may know about, and whose log and result nobody doubts."""
    reviewed = Table.objects.judged().filter(
        log__event=visibility.event,
        log__review_owed=False,
        log__review__excitement__isnull=False,
        verification__in=BEYOND_DOUBT,
    )
    table = visibility.tables(reviewed).select_related("round").order_by("-log__review__excitement", "pk").first()
    if table:
        table.round.event = visibility.event
    return table
