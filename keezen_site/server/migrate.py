"""Brings the database up to date before a command uses it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from keezen_site.signals import before_upgrade
from tournaments.disk import raise_if_disk_full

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
    executor = MigrationExecutor(connection)
    _refuse_newer(executor.loader)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations:
        before_upgrade.send(MigrationExecutor)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _refuse_newer(loader: MigrationLoader) -> None:
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update((app, name) for app, name in migration.replaces)
    if unknown := sorted(set(loader.applied_migrations) - known):
        raise CommandError(
            f"This database was last used by a newer release of Keezen (it has {'.'.join(unknown[0])}). "
            "Install that release, or restore an older backup into an empty data folder. Nothing was changed."
        )
