"""The whole installation in one file, which loads into SQLite and PostgreSQL alike."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from keezen_site.backup.files import replacing
from tournaments.models import Photo
from tournaments.models.introspection import relations_to, stored_fields
from tournaments.transfer import archive
from tournaments.transfer.allowance import Allowance
from tournaments.transfer.errors import loading
from tournaments.transfer.photos import load_pictures
from tournaments.transfer.rows import Rows

KEPT_APPS = ("games", "tournaments", "referee", "authtoken")
LEFT_OUT = (
    # Keezen does not use Django's groups and permissions.
    "tournaments.account_groups",
    "tournaments.account_user_permissions",
    # It travels as a file.
    "tournaments.picture",
    # Its password must not end up on a stick, and a copy of a server must not mail its players.
    "tournaments.mailserver",
)


def stored_models() -> list[type[Model]]:
    models = [
        model for label in KEPT_APPS for model in apps.get_app_config(label).get_models(include_auto_created=True)
    ]
    return archive.parents_first(
        model for model in models if not model._meta.proxy and model._meta.label_lower not in LEFT_OUT
    )


def write_backup(path: Path) -> None:
    """Writes the whole installation. A file of that name is replaced only by a whole backup."""
    with replacing(path) as file:
        _write(file)


def temporary_backup() -> IO[bytes]:
    """A backup that is gone once it is closed."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        _write(file)
        file.seek(0)
        on_failure.pop_all()
    return file


def file_stem() -> str:
    return f"keezen-{timezone.localtime(timezone=timezone.get_default_timezone()):%Y-%m-%d-%H%M%S}"


def _write(file: IO[bytes]) -> None:
    archive.write_archive(file, archive.BACKUP, (model._base_manager.all() for model in stored_models()))


@loading()
def read_backup(path: Path, allowance: Allowance | None = None) -> Rows:
    with path.open("rb") as file:
        return archive.read_archive(file, archive.BACKUP, stored_models(), allowance)


def restore_pictures(path: Path, rows: Rows) -> None:
    """Follows `replace_everything`, in its transaction."""
    with path.open("rb") as file:
        load_pictures(file, {photo.pk: photo for photo in rows[Photo]})


def replace_everything(rows: Rows) -> None:
    """Replaces all rows or none. Everybody is signed out, because a session names its account by number."""
    with loading(), transaction.atomic(), connection.cursor() as cursor:
        for model in replaced_models():
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
        for model, instances in rows.items():
            _insert(model, instances)
            if connection.vendor == "postgresql" and instances and isinstance(instances[0].pk, int):
                # Only ever up, since a rollback does not undo it.
                cursor.execute(
                    "SELECT setval(name, GREATEST(%s, nextval(name))) FROM pg_get_serial_sequence(%s, 'id') AS name",
                    [max(instance.pk for instance in instances), model._meta.db_table],
                )


def replaced_models() -> list[type[Model]]:
    """Those in a backup, the sessions, and all that point at them, those first."""
    found = [*stored_models(), apps.get_model("sessions.Session")]
    for model in found:
        found += {relation.related_model for relation in relations_to(model, hidden=True)}.difference(found)
    return found[::-1]


def _insert(model: type[Model], instances: list) -> None:
    # Django stamps such a field with the present time on every insert.
    stamped = [field.attname for field in stored_fields(model) if getattr(field, "auto_now_add", False)]
    stamps = [(instance.pk, {name: getattr(instance, name) for name in stamped}) for instance in instances if stamped]
    model._base_manager.bulk_create(instances, 500)
    for key, values in stamps:
        model._base_manager.filter(pk=key).update(**values)
