"""Brings the database up to date before a command uses it."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from keezen_site.signals import before_upgrade
from tournaments.disk import raise_if_disk_full

# The label of an app, and the name of one of its migrations.
Migration = tuple[str, str]

# Any number will do, as long as every Keezen takes the same one.
ADVISORY_LOCK = int.from_bytes(b"keezen")


def prepare_database() -> None:
    """Migrates if that is needed, and prints nothing. Raises CommandError for a database that cannot be used."""
    try:
        with _one_at_a_time():
            _migrate()
    except DatabaseError as error:
        raise_if_disk_full(error)
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} cannot be used: {str(error).strip()}") from error


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with FileLock(settings.DATA_FOLDER / "database.lock"):
        if connection.vendor != "postgresql":
            yield
            return
        # Servers that share a database need not share a data folder.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def _migrate() -> None:
    applied = _applied()
    if unknown := unknown_migrations(applied):
        raise CommandError(
            f"This database was last used by a newer release of Keezen (it has {'.'.join(unknown[0])}). "
            "Install that release, or restore an older backup into an empty data folder. Nothing was changed."
        )
    if is_up_to_date():
        return
    if applied:
        before_upgrade.send(None)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def is_up_to_date() -> bool:
    return _applied().issuperset(_installed())


def _applied() -> set[Migration]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def unknown_migrations(applied: set[Migration]) -> list[Migration]:
    """Those that this release does not have, so that a newer one must have applied them."""
    installed = _installed()
    return sorted(applied.difference(installed, *installed.values()))


def _installed() -> dict[Migration, list[Migration]]:
    """The migrations of all apps, each with those that were squashed into it."""
    found = {}
    for app in apps.get_app_configs():
        package = settings.MIGRATION_MODULES.get(app.label, f"{app.name}.migrations")
        if package and (spec := find_spec(package)):
            for module in pkgutil.iter_modules(spec.submodule_search_locations or []):
                if not module.ispkg and not module.name.startswith(("_", "~")):
                    replaces = import_module(f"{package}.{module.name}").Migration.replaces
                    found[app.label, module.name] = [(label, name) for label, name in replaces]
    return found
