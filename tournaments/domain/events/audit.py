"""Searching the audit trail."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import AuditEntry, Event, Placement

FILTERS = ("round_number", "table_number", "entry_number")


def find_entries(event: Event, entry_number: int | None = None, **where: int) -> QuerySet[AuditEntry]:
    """The audit entries of a round or table. Those of an entry include all that happened at its tables."""
    found = event.audit.filter(**where)
    if entry_number is None:
        return found
    at_its_table = Placement.objects.filter(
        entry__event=event,
        entry__number=entry_number,
        round__number=OuterRef("round_number"),
        table__number=OuterRef("table_number"),
    )
    return found.filter(Q(entry_number=entry_number) | Exists(at_its_table))
