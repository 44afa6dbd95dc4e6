"""What a team may see of the referee's work: everything about the tables at which it played."""

from django.db.models import Count, Q

from referee.models.cases import Case, CaseQuerySet
from tournaments.models import Entry, Table


def cases_of(entry: Entry) -> CaseQuerySet:
    return Case.objects.filter(table__placements__entry=entry).with_details().order_by("-number")


def panel_state(entry: Entry) -> tuple[int, ...]:
    """For an ETag: it changes whenever the team's panel would. One query."""
    counts = Table.objects.filter(placements__entry=entry).aggregate(
        made=Count("calls", distinct=True),
        answered=Count("calls", distinct=True, filter=Q(calls__answered_by__gt="")),
        closed=Count("calls", distinct=True, filter=Q(calls__closed_at__isnull=False)),
        opened=Count("cases", distinct=True),
        ruled=Count("cases__rulings", distinct=True),
    )
    return tuple(counts.values())
