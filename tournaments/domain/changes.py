"""The frame around every action: one writer for each event, an audit entry, and the tasks that follow."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.domain.errors import Conflict
from tournaments.models import AuditEntry, Entry, Event, Round, Table
from tournaments.prepared import Prepared, fetch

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

    def log(
        self,
        action: str,
        subject: Round | Table | Entry | None = None,
        *,
        before: object = None,
        after: object = None,
        reason: str = "",
        is_public: bool = True,
    ) -> None:
        """Writes an audit entry about the event, or about one of its rounds, tables or entries.

        `action` is a short English phrase, marked with `gettext_noop`. It is stored, so it must never be reworded.
        Unless `is_public` is False, public pages are refreshed too.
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
            self.show()

    def show(self) -> None:
        """Has the public pages refreshed. `log` does so too."""
        self.is_shown = True

    def recount(self) -> None:
        """Has the standings computed again and makes any draft stale, because either would now come out differently."""
        self.is_shown = self.is_counted = True

    def refuse_if_finished(self) -> None:
        if self.event.finished_at:
            raise Conflict(_("This event is finished. Reopen it first."), "finished")


@Prepared
def _locked_event(pk: int) -> QuerySet[Event]:
    return Event.objects.select_for_update(no_key=True).filter(pk=pk).order_by()


def lock(event: Event) -> None:
    """Waits for the event's other writers, and reloads it. SQLite has one writer at a time anyway."""
    fresh = _locked_event.first(event.pk)
    if fresh is None:
        raise _gone()
    _refresh(event, fresh)


@contextmanager
def writing(event: Event) -> Iterator[None]:
    """Opens a transaction in which nobody else writes to this event, and reloads the event."""
    # SQLite lets a waiting writer sleep ever longer, so that busy ones starve it. Threads queue here instead.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _turn_to_write if queues else nullcontext(), transaction.atomic():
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
        if change.is_counted:
            signals.standings_owed.send(Event, event_id=event.pk)


def reload(instance: Model) -> None:
    """Refreshes an instance from the database, or raises Conflict if it is gone.

    It forgets what was prefetched, but keeps the objects that it belongs to.
    """
    try:
        _refresh(instance, fetch(type(instance), instance.pk))
    except ObjectDoesNotExist:
        raise _gone() from None


def _refresh(instance: Model, fresh: Model) -> None:
    for field in instance._meta.concrete_fields:
        if not field.is_relation:
            setattr(instance, field.attname, getattr(fresh, field.attname))
    vars(instance).pop("_prefetched_objects_cache", None)


def _gone() -> Conflict:
    return Conflict(_("Somebody else has just changed or removed this. Please look again."), "gone")


def assign(instance: Model, values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Checks and saves the values that differ, and gives those as they were and are."""
    after = {name: value for name, value in values.items() if getattr(instance, name) != value}
    before = {name: getattr(instance, name) for name in after}
    for name, value in after.items():
        setattr(instance, name, value)
    if after:
        instance.clean_fields(exclude=[field.name for field in instance._meta.fields if field.name not in after])
        instance.save(update_fields=list(after))
    return before, after
