"""The copies in `snapshots/`, as an operator chooses between them."""

import datetime
import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from keezen_site.backup import snapshots
from keezen_site.backup.files import open_sqlite

OCCASIONS = {
    "before-draw": _("Before a draw"),
    "before-upgrade": _("Before an update of Keezen"),
    "before-restore": _("Before a restore"),
}
NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}-\d{{6}})-({'|'.join(OCCASIONS)})\.(?:sqlite3|zip)")
# Every release has these tables and columns.
LATEST_WORK = """
    SELECT name, (SELECT count(*) FROM tournaments_round WHERE event_id = event.id AND published_at IS NOT NULL)
    FROM tournaments_event AS event
    WHERE id = (SELECT event_id FROM tournaments_auditentry WHERE event_id IS NOT NULL ORDER BY id DESC LIMIT 1)
"""


@dataclass(frozen=True)
class Kept:
    path: Path
    taken_at: datetime.datetime
    occasion: str
    size: int

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return str(OCCASIONS[self.occasion])

    @cached_property
    def latest_work(self) -> dict[str, object] | None:
        """The event that was changed last, and how many rounds it had. None if that cannot be read at a glance."""
        with suppress(sqlite3.Error), open_sqlite(self.path) as database:
            for name, rounds in database.execute(LATEST_WORK):
                return {"event": name, "rounds": rounds}
        return None


def kept_copies() -> list[Kept]:
    """Latest first."""
    found = []
    for path in sorted(snapshots.folder().iterdir(), reverse=True):
        if named := NAME.fullmatch(path.name):
            # A draw may just have dropped it.
            with suppress(FileNotFoundError, ValueError):
                at = datetime.datetime.strptime(named[1], snapshots.STAMP).replace(
                    tzinfo=timezone.get_default_timezone()
                )
                found.append(Kept(path, at, named[2], path.stat().st_size))
    return found


def find_copy(name: str) -> Kept | None:
    return next((each for each in kept_copies() if each.id == name), None)
