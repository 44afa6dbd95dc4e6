"""What people have corrected in events with results only, as the audit trail tells it. No sheet may undo that."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tournaments.domain.clubs.given_results import ADDED, CORRECTED, audited
from tournaments.domain.entries.entries import DELETED
from tournaments.entry_lists import name_key
from tournaments.models import AuditEntry, Entry, Event
from tournaments.score_sheets import Result


@dataclass
class ByHand:
    """One event's corrections, by entry number: the figures that each had before, and the names of the removed."""

    earlier: dict[int | None, list[dict[str, object]]] = field(default_factory=lambda: defaultdict(list))
    removed: dict[int | None, str] = field(default_factory=dict)

    def has_replaced(self, entry: Entry, result: Result | None) -> bool:
        """None is an absence, which adding the entry replaced."""
        return audited(result) in self.earlier[entry.number]

    def has_removed(self, name: str, result: Result | None) -> bool:
        return any(
            name_key(name) == key and audited(result) in self.earlier[number] for number, key in self.removed.items()
        )


def corrections_by_hand(events: Iterable[Event]) -> dict[int, ByHand]:
    """By the event's id."""
    found: dict[int, ByHand] = defaultdict(ByHand)
    lines = AuditEntry.objects.filter(event__in=events, action__in=(ADDED, CORRECTED, DELETED))
    for event, number, before in lines.values_list("event", "entry_number", "before"):
        figures = dict(before or {})
        if name := figures.pop("name", None):
            found[event].removed[number] = name_key(name)
        found[event].earlier[number].append(figures)
    return found
