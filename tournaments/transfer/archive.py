"""Database rows in a ZIP file that any supported database can load. docs/backups.md describes the format."""

import datetime
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import connection, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput

# Raise this with any change to the stored models. A column that an older file lacks gets its default; any other
# difference needs a step in `_instance`, and a test with a file of the older version.
VERSION = 1
MANIFEST = "keezen.json"
BACKUP, EVENT = "backup", "event"
MOST_MANIFEST_BYTES = 100_000

Kind = type[models.Model]
Rows = dict[Kind, list[Any]]

UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValidationError),
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError),
)


def damaged() -> BadInput:
    return BadInput(_("This file is damaged, or was not made by Keezen. Nothing was changed."))


def columns(model: Kind) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def parents_first(models: Iterable[Kind]) -> list[Kind]:
    models = list(models)
    parents = {model: {field.related_model for field in model._meta.concrete_fields} & set(models) for model in models}
    return [model for model in TopologicalSorter(parents).static_order() if isinstance(model, type)]


@contextmanager
def one_moment() -> Iterator[None]:
    """All queries inside see the same state, and no writer has to wait."""
    if connection.in_atomic_block:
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
    tables = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, one_moment():
        for queryset in querysets:
            label, names, count = queryset.model._meta.label_lower, columns(queryset.model), 0
            with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
                for row in queryset.order_by("pk").values_list(*names).iterator():
                    member.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    count += 1
            tables[label] = {"columns": names, "rows": count}
        manifest = {"keezen": holds, "version": VERSION, "made": timezone.now().isoformat(), "tables": tables}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def read_archive(file: IO[bytes], holds: str, models: Sequence[Kind], most_bytes: int | None = None) -> Rows:
    """Unsaved objects with the keys that they had. The whole file is read and checked before anything is done."""
    try:
        with zipfile.ZipFile(file) as archive:
            if archive.getinfo(MANIFEST).file_size > MOST_MANIFEST_BYTES:
                raise damaged()
            manifest = json.loads(archive.read(MANIFEST))
            _check_manifest(manifest, holds)
            if most_bytes and sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise BadInput(_("This file holds more than %(most)s MB.") % {"most": most_bytes // 1_000_000})
            rows: Rows = {model: [] for model in models}
            by_label = {model._meta.label_lower: model for model in models}
            for label, table in manifest["tables"].items():
                model = by_label[label]
                fields = [model._meta.get_field(name) for name in table["columns"]]
                with archive.open(f"{label}.jsonl") as member:
                    rows[model] = [_instance(model, fields, json.loads(line)) for line in member]
                if len(rows[model]) != table["rows"]:
                    raise damaged()
            return rows
    except UNREADABLE:
        raise damaged() from None


def _check_manifest(manifest: dict[str, Any], holds: str) -> None:
    if manifest["version"] > VERSION:
        raise BadInput(_("This file was made by a newer release of Keezen. Update Keezen first. Nothing was changed."))
    if (manifest["keezen"], holds) == (BACKUP, EVENT):
        raise BadInput(_("This is a backup of a whole installation. Use the command “keezen restore” for it."))
    if (manifest["keezen"], holds) == (EVENT, BACKUP):
        raise BadInput(_("This file holds one event. Upload it on the start page."))
    if manifest["keezen"] != holds:
        raise damaged()


def _instance(model: Kind, fields: Sequence[Any], values: Sequence[Any]) -> models.Model:
    read = {}
    for field, stored in zip(fields, values, strict=True):
        value = read[field.attname] = None if stored is None else field.to_python(stored)
        if isinstance(value, str) and len(value) > (field.max_length or len(value)):
            raise damaged()
        if field.choices and value not in (*dict(field.flatchoices), "", None):
            raise damaged()
    return model(**read)
