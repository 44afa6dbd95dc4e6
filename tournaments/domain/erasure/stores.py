"""Plain rows, wherever they are kept. Erasing works on these, so that it treats the database and its copies alike."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import islice
from typing import Any, Protocol

from django.db.models import Model

from tournaments.models import Event
from tournaments.models.introspection import relations_to

Row = dict[str, Any]
AT_A_TIME = 500


class Store(Protocol):
    """The database, a snapshot, a backup or an event file. An older one lacks some tables and columns."""

    def rows(self, model: type[Model], column: str, values: Collection[int]) -> list[Row]:
        """The rows that have one of these keys in that column, with JSON columns decoded."""

    def update(self, model: type[Model], key: int, values: Mapping[str, Any]) -> None: ...

    def delete(self, model: type[Model], key: int) -> None: ...


class Database:
    """The installation's own database, as a `Store`."""

    def rows(self, model: type[Model], column: str, values: Collection[int]) -> list[Row]:
        manager = model._base_manager
        return [row for some in batches(values) for row in manager.filter(**{f"{column}__in": some}).values()]

    def update(self, model: type[Model], key: int, values: Mapping[str, Any]) -> None:
        model._base_manager.filter(pk=key).update(**values)

    def delete(self, model: type[Model], key: int) -> None:
        model._base_manager.filter(pk=key).delete()


def batches(values: Collection[int]) -> list[list[int]]:
    remaining = iter(values)
    return list(iter(lambda: list(islice(remaining, AT_A_TIME)), []))


@cache
def owners() -> dict[type[Model], tuple[str, type[Model]]]:
    """For each model below an event, in any app: the column that names its owner, and the owner's model."""
    found: dict[type[Model], tuple[str, type[Model]]] = {}
    parents: list[type[Model]] = [Event]
    for parent in parents:
        for relation in relations_to(parent):
            child = relation.related_model
            if isinstance(child, type) and not (relation.many_to_many or relation.field.null or child in found):
                found[child] = relation.field.attname, parent
                parents.append(child)
    return found


class EventRows:
    """The rows of one event in a store, each table read once. It notes whether any was changed."""

    def __init__(self, store: Store, event: Row) -> None:
        self.store = store
        self.event = event
        self.is_changed = False
        self._read: dict[type[Model], list[Row]] = {Event: [event]}

    def __getitem__(self, model: type[Model]) -> list[Row]:
        if model not in self._read:
            column, owner = owners()[model]
            self._read[model] = self.store.rows(model, column, [row["id"] for row in self[owner]])
        return self._read[model]

    def set(self, model: type[Model], row: Row, values: Mapping[str, Any]) -> None:
        if changed := {column: value for column, value in values.items() if column in row and row[column] != value}:
            self.store.update(model, row["id"], changed)
            row.update(changed)
            self.is_changed = True

    def remove(self, model: type[Model], rows: Collection[Row]) -> None:
        keys = {row["id"] for row in rows}
        for key in keys:
            self.store.delete(model, key)
            self.is_changed = True
        self._read[model] = [row for row in self[model] if row["id"] not in keys]
