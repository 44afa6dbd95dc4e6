"""Database rows in a ZIP file that any supported database can load. docs/backups.md describes the format."""

import base64
import datetime
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from graphlib import TopologicalSorter
from pathlib import Path
from typing import IO, Any

import msgspec
from django.db import connection, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.models import Photo
from tournaments.models.introspection import stored_fields
from tournaments.transfer import upgrades
from tournaments.transfer.allowance import Allowance
from tournaments.transfer.errors import damaged, same_key
from tournaments.transfer.photos import check_pictures, write_pictures
from tournaments.transfer.rows import Rows, columns, refuse_unknown, to_instances

MANIFEST = "keezen.json"
BACKUP, EVENT = "backup", "event"
MOST_MANIFEST_BYTES = 100_000

# What zipfile and the JSON reader raise for bytes that they cannot read.
UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, KeyError, ValueError)


class Heading(msgspec.Struct):
    """The part of the manifest that every version has."""

    keezen: str
    version: int


class TableHeading(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(Heading):
    tables: dict[str, TableHeading]


def parents_first(unordered: Iterable[type[models.Model]]) -> list[type[models.Model]]:
    """Orders the models so that each comes after those that it points at."""
    given = list(unordered)
    parents = {model: {field.related_model for field in stored_fields(model)} & set(given) for model in given}
    return [model for model in TopologicalSorter(parents).static_order() if isinstance(model, type)]


@contextmanager
def one_moment() -> Iterator[None]:
    """All queries inside see the same state, and no writer has to wait."""
    if not transaction.get_autocommit():
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Django would begin an IMMEDIATE transaction, which takes the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


def write_archive(file: IO[bytes], holds: str, querysets: Iterable[models.QuerySet[Any]]) -> None:
    """Writes the rows as they are at one moment. `holds` is `BACKUP` or `EVENT`."""
    tables = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, one_moment():
        for queryset in querysets:
            label, names, count = queryset.model._meta.label_lower, columns(queryset.model), 0
            with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
                for row in queryset.order_by("pk").values_list(*names).iterator():
                    member.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    count += 1
            tables[label] = {"columns": names, "rows": count}
            if queryset.model is Photo:
                write_pictures(archive, queryset)
        manifest = {"keezen": holds, "version": upgrades.VERSION, "made": timezone.now().isoformat(), "tables": tables}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def read_archive(
    file: IO[bytes], holds: str, wanted: Sequence[type[models.Model]], allowance: Allowance | None = None
) -> Rows:
    """Reads, upgrades and checks the whole file, and gives its rows as unsaved instances. Raises BadInput."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = _read_manifest(archive, holds)
            if allowance:
                allowance.check_totals(archive, sum(max(table.rows, 0) for table in manifest.tables.values()))
            if manifest.version == upgrades.VERSION:
                refuse_unknown({label: set(table.columns) for label, table in manifest.tables.items()}, wanted)
            tables = {label: _read_table(archive, label, table, allowance) for label, table in manifest.tables.items()}
            check_pictures(archive, (row["id"] for row in tables.get(Photo._meta.label_lower, [])))
    except UNREADABLE:
        raise damaged() from None
    try:
        upgrades.upgrade(tables, manifest.version)
    except upgrades.BadRows as error:
        raise damaged() from error
    return to_instances(tables, wanted)


def first_row(path: Path, model: type[models.Model]) -> dict[str, Any]:
    """One table's first row as it is stored, without reading the rest. Raises one of `UNREADABLE`."""
    label = model._meta.label_lower
    with zipfile.ZipFile(path) as archive, archive.open(f"{label}.jsonl") as member:
        names = msgspec.json.decode(archive.read(MANIFEST), type=Manifest).tables[label].columns
        return dict(zip(names, msgspec.json.decode(member.readline(), type=list), strict=True))


def _read_manifest(archive: zipfile.ZipFile, holds: str) -> Manifest:
    if archive.getinfo(MANIFEST).file_size > MOST_MANIFEST_BYTES:
        raise damaged()
    text = archive.read(MANIFEST)
    heading = msgspec.json.decode(text, type=Heading)
    if heading.version > upgrades.VERSION:
        raise BadInput(_("This file was made by a newer release of Keezen. Update Keezen first. Nothing was changed."))
    if (heading.keezen, holds) == (BACKUP, EVENT):
        raise BadInput(_("This is a backup of a whole installation. Its operator restores it under Installation."))
    if (heading.keezen, holds) == (EVENT, BACKUP):
        raise BadInput(_("This file holds one event. Upload it on the start page."))
    if heading.keezen != holds or heading.version < 1:
        raise damaged()
    return msgspec.json.decode(text, type=Manifest)


def _read_table(
    archive: zipfile.ZipFile, label: str, table: TableHeading, allowance: Allowance | None
) -> list[dict[str, Any]]:
    """Stops at the first row too many, and at the first key that stands twice: repeats pack into very little."""
    rows: list[dict[str, Any]] = []
    keys = set()
    with archive.open(f"{label}.jsonl") as member:
        for line in allowance.lines(member) if allowance else member:
            row = dict(zip(table.columns, msgspec.json.decode(line, type=list), strict=True))
            rows.append(row)
            keys.add(repr(row.get("id", row.get("key"))))
            if len(rows) > table.rows:
                raise damaged()
            if allowance and len(keys) < len(rows):
                raise same_key(label)
    if len(rows) != table.rows:
        raise damaged()
    return rows
