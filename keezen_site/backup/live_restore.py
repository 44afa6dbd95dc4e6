"""Restores while Keezen is serving.

Rows are replaced in one transaction and no file is, so all processes keep their connections, on Windows too.
"""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction
from django.db.models import F, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from keezen_site.backup import archive, snapshots
from keezen_site.backup.access import Access, after_restore
from keezen_site.backup.comparison import present_state
from keezen_site.backup.reading import Backup
from keezen_site.backup.restore import OCCASION
from keezen_site.backup.sessions import keep_signed_in, volunteers_sessions
from tournaments.domain.accounts.accounts import nobody_can_sign_in
from tournaments.domain.accounts.operators import operators
from tournaments.domain.changes import transaction_in_turn
from tournaments.domain.errors import Conflict, changed_meanwhile
from tournaments.domain.news import Topic, tell
from tournaments.models import Account, Championship, Event
from tournaments.transfer.errors import loading

# Shorter than the second after which PostgreSQL ends a deadlock, so that the restore gives way and not an action.
LOCK_MILLISECONDS = 400
LOCK_ATTEMPTS = 50


class Restored(NamedTuple):
    """`previous` is the backup of what was replaced."""

    previous: Path
    notes: list[str]


def restore_live(
    backup: Backup, by: Account | None, state: str | None = None, session: SessionBase | None = None
) -> Restored:
    """Replaces everything or nothing. `by` is an operator, or None at the first start.

    With the `state` of a comparison, it is refused if the installation has changed since.
    The operator's `session` goes on, and so do those of volunteers.
    """
    previous = snapshots.new_path(OCCASION, ".zip")
    with loading(), ExitStack() as on_failure, transaction_in_turn():
        on_failure.callback(previous.unlink, missing_ok=True)
        # Registered first, so that a task that fails after the commit cannot cost the copy.
        transaction.on_commit(on_failure.pop_all)
        _keep_writers_out()
        _check(by, state)
        # Under the lock, so that the copy has every result that was acknowledged.
        archive.write_backup(previous)
        access, volunteers = Access(by), volunteers_sessions()
        events = set(Event.objects.values_list("pk", flat=True))
        season_revision = Championship.objects.aggregate(highest=Max("revision", default=0))["highest"]

        archive.replace_everything(backup.rows)
        archive.restore_pictures(backup.path, backup.rows)

        # The counters went back, and will reach values that pages, caches and running tasks have seen before.
        Event.objects.update(restored_at=timezone.now())
        Championship.objects.update(revision=F("revision") + season_revision + 1)
        notes = after_restore(access)
        Session.objects.bulk_create(volunteers)
        if by and session:
            keep_signed_in(session, Account.objects.get(username=by.username))
        tell({Topic.GONE.of(pk): 0 for pk in events})
        return Restored(previous, notes)


def _check(by: Account | None, state: str | None) -> None:
    may = operators().filter(username=by.username, date_joined=by.date_joined).exists() if by else nobody_can_sign_in()
    if not may:
        raise changed_meanwhile()
    if state is not None and state != present_state():
        raise Conflict(_("Something was added here meanwhile, so nothing was restored. Please look again."), "changed")


def _keep_writers_out() -> None:
    """Readers go on. SQLite has one writer at a time anyway."""
    if connection.vendor != "postgresql":
        return
    tables = ", ".join(f'"{model._meta.db_table}"' for model in archive.replaced_models()[::-1])
    for _attempt in range(LOCK_ATTEMPTS):
        with suppress(OperationalError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {LOCK_MILLISECONDS}")
            cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
            cursor.execute("SET LOCAL lock_timeout = DEFAULT")
            return
    raise Conflict(_("Keezen is too busy to restore now. Nothing was changed. Try again in a minute."), "busy")
