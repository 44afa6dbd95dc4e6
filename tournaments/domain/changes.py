"""The frame around every action: one writer for each event, an audit entry, and the tasks that follow."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import F, ForeignKey, Model, Q, QuerySet, RestrictedError
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.domain.errors import Conflict, changed_meanwhile
from tournaments.domain.news import Topic, tell
from tournaments.models import AuditEntry, Entry, Event, Placement, Round, Table
from tournaments.models.introspection import stored_fields

# An action that concerns more entries or tables than this is news for all teams.
MOST_NAMED_IN_NEWS = 50

Subject = Round | Table | Entry | None

_turn_to_write = threading.RLock()


class Change:
    """One action on an event, by one person: it writes the audit trail, and notes what must follow.

    `changing` makes it. When that block ends, `show` raises the event's edition, and `recount` its revision too.
    """

    def __init__(self, event: Event, by: str) -> None:
        self.event = event
        self.by = by
        self.is_shown = False
        self.is_counted = False
        self.news: dict[str, int] = {}
        self.tables: set[int] = set()
        self.entries: set[int] = set()

    def log(
        self,
        action: str,
        subject: Subject = None,
        *,
        before: object = None,
        after: object = None,
        reason: str = "",
        is_public: bool = True,
        topic: Topic | None = None,
    ) -> None:
        """Writes an audit entry about the event, or about one of its rounds, tables or entries.

        `action` is a short English phrase, marked with `gettext_noop`. It is stored, so it must never be reworded.
        Unless `is_public` is False, public pages are refreshed too. `topic` is as for `show`.
        """
        entry = AuditEntry(event=self.event, who=self.by, action=action, before=before, after=after, reason=reason)
        if isinstance(subject, Table):
            entry.round_number, entry.table_number = subject.round.number, subject.number
        elif isinstance(subject, Round):
            entry.round_number = subject.number
        elif isinstance(subject, Entry):
            entry.entry_number = subject.number
        entry.save()
        if is_public:
            self.show(subject, topic)
        else:
            self._concerns(subject, topic)

    def show(self, subject: Subject = None, topic: Topic | None = None) -> None:
        """Has the public pages refreshed, and those of the teams that the subject concerns. `log` does so too.

        A change to the event or to a published round concerns all teams, unless `topic` says more precisely.
        """
        self.is_shown = True
        self._concerns(subject, topic)
        if topic != Topic.CLOCK:
            self.news[Topic.PUBLIC.of(self.event.pk)] = 0

    def _concerns(self, subject: Subject, topic: Topic | None) -> None:
        self.news[Topic.STAFF.of(self.event.pk)] = 0
        if topic:
            self.news[topic.of(self.event.pk)] = 0
        elif isinstance(subject, Table):
            self.tables.add(subject.pk)
        elif isinstance(subject, Entry):
            self.entries.add(subject.pk)
        elif subject is None or subject.is_published:
            self.news[Topic.TEAMS.of(self.event.pk)] = 0

    def all_news(self) -> dict[str, int]:
        """The topics that have changed. An entry is news for all who have shared a table with it."""
        if len(self.tables) + len(self.entries) > MOST_NAMED_IN_NEWS:
            return self.news | {Topic.TEAMS.of(self.event.pk): 0}
        tables = Q(table__in=self.tables)
        if self.entries:
            tables |= Q(table__in=Placement.objects.filter(entry__in=self.entries).values("table"))
        placements = Placement.objects.filter(tables).order_by()
        seated = placements.values_list("entry", flat=True) if self.tables or self.entries else ()
        to_count = self.event.revision if self.is_counted else 0
        of_entries = {Topic.ENTRY.of(entry): to_count for entry in (*self.entries, *seated)}
        return self.news | of_entries | {Topic.TABLE.of(table): 0 for table in self.tables}

    def recount(self) -> None:
        """Has the standings computed again and makes any draft stale, because either would now come out differently."""
        self.is_counted = True
        self.show(topic=Topic.PUBLIC)

    def refuse_if_finished(self) -> None:
        if self.event.finished_at:
            raise Conflict(_("This event is finished. Reopen it first."), "finished")


def lock(event: Event) -> None:
    """Waits for the event's other writers, and reloads it. SQLite has one writer at a time anyway."""
    restored_at = event.restored_at
    reload(event, Event.objects.select_for_update(no_key=True))
    if event.restored_at != restored_at:
        # What was read or worked out before the restore is about other rows, whatever the counters say.
        raise Conflict(_("A backup has just been restored. Please look again."), "gone")


@contextmanager
def transaction_in_turn() -> Iterator[None]:
    """Opens a transaction that writes. It takes no event's `lock`."""
    # SQLite lets a waiting writer sleep ever longer, so that busy ones starve it. Threads queue here instead.
    queues = connection.vendor == "sqlite" and transaction.get_autocommit()
    with _turn_to_write if queues else nullcontext(), transaction.atomic():
        yield


@contextmanager
def writing(event: Event) -> Iterator[None]:
    """Opens a transaction in which nobody else writes to this event, and reloads the event."""
    with transaction_in_turn():
        lock(event)
        yield


@contextmanager
def changing(event: Event, by: str) -> Iterator[Change]:
    """Opens an action on the event: a transaction that holds its lock. `by` names who acts, for the audit trail.

    Whatever was loaded before this block may be out of date, so `reload` it inside the block and check its state there.
    An exception undoes everything. Blocks may be nested.
    """
    with writing(event):
        change = Change(event, by)
        yield change
        if change.is_shown:
            step = int(change.is_counted)
            Event.objects.filter(pk=event.pk).update(edition=F("edition") + 1, revision=F("revision") + step)
            event.edition += 1
            event.revision += step
        if change.news:
            tell(change.all_news())
        if change.is_counted:
            signals.standings_owed.send(Event, event_id=event.pk)


def reload(instance: Model, queryset: QuerySet[Any] | None = None) -> None:
    """Refreshes an instance from the database, or raises Conflict if it is gone.

    It forgets what was prefetched, but keeps the objects that it belongs to. Those that `queryset` selects with it are
    refreshed too.
    """
    relations = [field for field in stored_fields(type(instance)) if isinstance(field, ForeignKey)]
    owners = {field: getattr(instance, field.name) for field in relations if field.is_cached(instance)}
    try:
        instance.refresh_from_db(from_queryset=queryset)
    except ObjectDoesNotExist:
        raise changed_meanwhile() from None
    for field, owner in owners.items():
        if owner is not None and owner.pk == getattr(instance, field.attname):
            if field.is_cached(instance) and (fresh := getattr(instance, field.name)) is not owner:
                for column in stored_fields(field.related_model):
                    setattr(owner, column.attname, getattr(fresh, column.attname))
            setattr(instance, field.name, owner)


def remove(queryset: QuerySet[Any]) -> None:
    """Deletes these rows, or raises Conflict if a log or a case belongs to one."""
    try:
        queryset.delete()
    except RestrictedError:
        raise Conflict(_("A move log or a referee's case belongs to this, so it cannot be removed.")) from None


def assign(instance: Model, values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Checks and saves the values that differ, and gives those as they were and are."""
    after = {name: value for name, value in values.items() if getattr(instance, name) != value}
    before = {name: getattr(instance, name) for name in after}
    for name, value in after.items():
        setattr(instance, name, value)
    if after:
        instance.clean_fields(
            exclude=[field.name for field in stored_fields(type(instance)) if field.name not in after]
        )
        instance.save(update_fields=list(after))
    return before, after
