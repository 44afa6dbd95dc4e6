"""Compares an event's file with the event that it would replace."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Model
from django.utils.translation import gettext_noop

from tournaments.models import AuditEntry, Entry, Event, Report, Round, SignUp, Table
from tournaments.transfer.contents import parts
from tournaments.transfer.rows import Rows

UPLOADED = gettext_noop("Event uploaded")
REPLACED = gettext_noop("Event replaced by a file")

RowsOf = Callable[[type[Model]], Sequence[Any]]


@dataclass(frozen=True)
class Summary:
    """How far one version of an event has got."""

    entries: int
    sign_ups: int
    rounds: int
    results: int
    logs: int
    is_finished: bool
    changed_at: datetime.datetime | None


@dataclass(frozen=True)
class Comparison:
    """`lost_results` counts the results here that the file lacks or has otherwise. `lost_changes` are latest first."""

    event: Event
    here: Summary
    file: Summary
    lost_results: int
    lost_changes: list[AuditEntry]
    state: str

    @property
    def file_is_older(self) -> bool:
        return bool(self.here.changed_at and self.file.changed_at and self.file.changed_at < self.here.changed_at)


def state_of(event: Event) -> str:
    """Differs after any change to the event, a recorded move included."""
    revisions = apps.get_model("referee.LogRevision").objects.filter(log__event=event)
    return f"{event.edition}-{event.audit.count()}-{event.sign_ups.count()}-{revisions.count()}"


def compare(event: Event, rows: Rows) -> Comparison:
    state = state_of(event)
    read: Rows = {Event: [event]}

    def here(model: type[Model]) -> Sequence[Any]:
        if model not in read:
            read[model] = list(model._base_manager.filter(**{parts()[model]: event}))
        return read[model]

    in_file = _results(rows.__getitem__)
    known = {(each.at, each.action) for each in rows[AuditEntry]}
    return Comparison(
        event,
        _summary(here),
        _summary(rows.__getitem__),
        lost_results=sum(in_file.get(table) != slip for table, slip in _results(here).items()),
        lost_changes=[each for each in _changes(here) if (each.at, each.action) not in known],
        state=state,
    )


def _changes(rows_of: RowsOf) -> list[AuditEntry]:
    return [each for each in rows_of(AuditEntry) if each.action not in (UPLOADED, REPLACED)]


def _results(rows_of: RowsOf) -> dict[tuple[int, int], Any]:
    """The slip that counts, by round and table number."""
    rounds = {each.pk: each.number for each in rows_of(Round)}
    tables = {each.pk: (rounds[each.round_id], each.number) for each in rows_of(Table)}
    return {tables[each.table_id]: each.slip for each in rows_of(Report) if each.state == Report.State.COUNTED}


def _summary(rows_of: RowsOf) -> Summary:
    return Summary(
        entries=len(rows_of(Entry)),
        sign_ups=sum(each.state in SignUp.WITHOUT_PLACE for each in rows_of(SignUp)),
        rounds=sum(each.published_at is not None for each in rows_of(Round)),
        results=len(_results(rows_of)),
        logs=len(rows_of(apps.get_model("referee.TableLog"))),
        is_finished=rows_of(Event)[0].finished_at is not None,
        changed_at=max((each.at for each in _changes(rows_of)), default=None),
    )
