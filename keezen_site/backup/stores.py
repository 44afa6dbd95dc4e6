"""Opens a snapshot, a backup or an event file for erasing. It keeps its version, so its release still reads it."""

import json
import os
import sqlite3
import zipfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db.models import JSONField, Model

from keezen_site.backup.files import open_sqlite
from tournaments.domain.erasure.stores import Row, batches
from tournaments.models import Photo
from tournaments.models.introspection import stored_fields
from tournaments.transfer.archive import MANIFEST
from tournaments.transfer.photos import member_name


class Snapshot:
    """An SQLite file, as a `Store`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def rows(self, model: type[Model], column: str, values: Collection[int]) -> list[Row]:
        table = model._meta.db_table
        columns = [name for (name,) in self.database.execute("SELECT name FROM pragma_table_info(?)", [table])]
        if column not in columns:
            return []
        found = [
            dict(zip(columns, row, strict=True))
            for some in batches(values)
            for row in self.database.execute(
                f'SELECT * FROM "{table}" WHERE "{column}" IN ({", ".join("?" * len(some))})', some
            )
        ]
        encoded = _json_columns(model).intersection(columns)
        return [row | {name: json.loads(row[name] or "null") for name in encoded} for row in found]

    def update(self, model: type[Model], key: int, values: Mapping[str, Any]) -> None:
        stored = [json.dumps(value) if name in _json_columns(model) else value for name, value in values.items()]
        columns = ", ".join(f'"{name}" = ?' for name in values)
        self.database.execute(f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = ?', [*stored, key])

    def delete(self, model: type[Model], key: int) -> None:
        self.database.execute(f'DELETE FROM "{model._meta.db_table}" WHERE id = ?', [key])


def _json_columns(model: type[Model]) -> set[str]:
    return {field.attname for field in stored_fields(model) if isinstance(field, JSONField)}


@contextmanager
def open_snapshot(path: Path) -> Iterator[Snapshot]:
    """Saves the changes at the end, and rewrites the file so that no free page keeps what was there."""
    with open_sqlite(path, "rw") as database:
        # A database that was moved aside may still have its write-ahead log beside it.
        database.execute("PRAGMA journal_mode=DELETE")
        with database:
            yield Snapshot(database)
        database.execute("VACUUM")


def photos_in(snapshot: Path) -> set[UUID]:
    """The photos whose files a snapshot needs. It is only read."""
    table = Photo._meta.db_table
    with open_sqlite(snapshot) as database:
        if not database.execute("SELECT 1 FROM pragma_table_info(?)", [table]).fetchone():
            return set()
        return {UUID(uuid) for (uuid,) in database.execute(f'SELECT uuid FROM "{table}"')}


@contextmanager
def _reading() -> Iterator[None]:
    """Takes a missing member or a broken line for damage: no later attempt would read it."""
    try:
        yield
    except (KeyError, ValueError) as error:
        raise zipfile.BadZipFile from error


class Archive:
    """A backup or an event file, as a `Store`. A table is read when it is first asked for."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self.file = file
        with _reading():
            self.manifest = json.loads(file.read(MANIFEST))
        self.tables: dict[str, dict[int, Row]] = {}
        self.changed: set[str] = set()

    def _table(self, model: type[Model]) -> dict[int, Row]:
        label = model._meta.label_lower
        if label not in self.tables and label in self.manifest["tables"]:
            columns = self.manifest["tables"][label]["columns"]
            with _reading():
                lines = self.file.read(f"{label}.jsonl").splitlines()
                rows = (dict(zip(columns, json.loads(line), strict=True)) for line in lines)
                self.tables[label] = {row["id"]: row for row in rows}
        return self.tables.get(label, {})

    def rows(self, model: type[Model], column: str, values: Collection[int]) -> list[Row]:
        wanted = set(values)
        return [dict(row) for row in self._table(model).values() if row.get(column) in wanted]

    def update(self, model: type[Model], key: int, values: Mapping[str, Any]) -> None:
        self._table(model)[key].update(values)
        self.changed.add(model._meta.label_lower)

    def delete(self, model: type[Model], key: int) -> None:
        del self._table(model)[key]
        self.changed.add(model._meta.label_lower)

    def write(self, target: zipfile.ZipFile) -> None:
        for label, heading in self.manifest["tables"].items():
            name = f"{label}.jsonl"
            if label in self.changed:
                rows = self.tables[label].values()
                heading["rows"] = len(rows)
                target.writestr(name, "".join(json.dumps(list(row.values())) + "\n" for row in rows))
            else:
                target.writestr(name, self.file.read(name))
        for name in sorted(set(map(member_name, self._table(Photo))).intersection(self.file.namelist())):
            target.writestr(name, self.file.read(name), zipfile.ZIP_STORED)
        target.writestr(MANIFEST, json.dumps(self.manifest, indent=1))


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Replaces the file at the end if anything was changed, and only by a whole one."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with zipfile.ZipFile(path) as file:
            archive = Archive(file)
            yield archive
            if not archive.changed:
                return
            partial.touch(mode=0o600)
            with partial.open("wb") as written:
                with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as target:
                    archive.write(target)
                written.flush()
                os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
