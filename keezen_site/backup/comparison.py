"""What a backup holds, beside what the installation holds now."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Max, QuerySet

from tournaments.models import Account, AuditEntry, Entry, Event, Report, Round, Table
from tournaments.transfer.archive import one_moment
from tournaments.transfer.rows import Rows
from tournaments.web.caching import digest


class Progress(NamedTuple):
    """How far one version of an event is."""

    entries: int
    rounds: int
    results: int
    changed_at: datetime.datetime | None


class EventComparison(NamedTuple):
    name: str
    date: datetime.date
    here: Progress | None
    file: Progress | None

    @property
    def differs(self) -> bool:
        return self.here != self.file

    @property
    def is_lost(self) -> bool:
        """Whether a restore takes away the event, or later work in it."""
        if self.here is None or self.file is None:
            return self.file is None
        now, then = self.here.changed_at, self.file.changed_at
        return now is not None and (then is None or then < now)


@dataclass(frozen=True)
class Comparison:
    """`events` has those that differ first. `state` changes when an event, entry, round or result is added here."""

    events: list[EventComparison]
    accounts: list[str]
    has_password: bool
    changed_at: datetime.datetime | None
    state: str

    @property
    def lost(self) -> int:
        return sum(event.is_lost for event in self.events)


Versions = dict[tuple[object, str], tuple[Event, Progress]]


def compare(rows: Rows) -> Comparison:
    here, file = _here(), _in_file(rows)
    events = [
        EventComparison(event.name, event.date, *(side[key][1] if key in side else None for side in (here, file)))
        for key, (event, _progress) in (here | file).items()
    ]
    events.sort(key=lambda each: (not each.is_lost, not each.differs, -each.date.toordinal(), each.name))
    accounts = [account for account in rows[Account] if account.is_active]
    return Comparison(
        events,
        accounts=sorted(account.username for account in accounts),
        has_password=any(account.has_usable_password() for account in accounts),
        changed_at=max((act.at for act in rows[AuditEntry]), default=None),
        state=_state(here),
    )


def present_state() -> str:
    return _state(_here())


def _state(here: Versions) -> str:
    return digest([(key, progress._replace(changed_at=None)) for key, (_event, progress) in here.items()])


def _versions(events: Iterable[Event], progress: Callable[[int], Progress]) -> Versions:
    # Two organisations may each have a copy of one event.
    return {(event.uuid, event.slug): (event, progress(event.pk)) for event in events}


def _here() -> Versions:
    def by_event(rows: QuerySet[Any], way: str, total: Count | Max) -> dict[int, Any]:
        return dict(rows.order_by().values_list(way).annotate(total=total))

    with one_moment():
        entries = by_event(Entry.objects.all(), "event", Count("pk"))
        rounds = by_event(Round.objects.exclude(published_at=None), "event", Count("pk"))
        results = by_event(Report.objects.filter(state=Report.State.COUNTED), "table__round__event", Count("pk"))
        changed = by_event(AuditEntry.objects.all(), "event", Max("at"))
        return _versions(
            Event.objects.order_by("pk"),
            lambda pk: Progress(entries.get(pk, 0), rounds.get(pk, 0), results.get(pk, 0), changed.get(pk)),
        )


def _in_file(rows: Rows) -> Versions:
    event_of_round = {round_.pk: round_.event_id for round_ in rows[Round]}
    event_of_table = {table.pk: event_of_round[table.round_id] for table in rows[Table]}
    entries = Counter(entry.event_id for entry in rows[Entry])
    rounds = Counter(round_.event_id for round_ in rows[Round] if round_.is_published)
    results = Counter(event_of_table[each.table_id] for each in rows[Report] if each.state == Report.State.COUNTED)
    changed = {act.event_id: act.at for act in sorted(rows[AuditEntry], key=lambda act: act.at)}
    return _versions(rows[Event], lambda pk: Progress(entries[pk], rounds[pk], results[pk], changed.get(pk)))
