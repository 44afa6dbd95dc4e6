"""A log's revisions as people read them, a page at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Lag

from games.log_text import split_lines
from games.models import Revision
from referee.models import SetAsideLog, TableLog

LINES_SHOWN = 6
_AT_ONCE = 10


@dataclass
class Edit:
    """One revision, or a run of lines that one person recorded. `revision` is the last of them."""

    first_number: int
    revision: Revision
    revisions: QuerySet[Any]

    @property
    def is_whole_text(self) -> bool:
        return self.revision.kind in (Revision.Kind.START, Revision.Kind.UPLOAD, Revision.Kind.SWAP)

    @property
    def added(self) -> list[str]:
        """The first lines that `revision` added, and an ellipsis for the rest."""
        lines = split_lines(self.revision.added)
        return lines[:LINES_SHOWN] + ["…"] * (len(lines) > LINES_SHOWN)

    @cached_property
    def removed(self) -> list[str]:
        """The same for the lines that it took out."""
        start, count = self.revision.start, self.revision.removed
        lines = _lines_before(self.revisions, self.revision.number, range(start, start + min(count, LINES_SHOWN)))
        return lines + ["…"] * (count > LINES_SHOWN)


class History:
    """A log's edits, the latest first, for a paginator. The database finds the runs, and only a slice is read."""

    def __init__(self, log: TableLog | SetAsideLog) -> None:
        self._latest = log.revision
        self._revisions: QuerySet[Any] = log.revisions.filter(number__lte=log.revision)
        earlier = {f"earlier_{name}": Window(Lag(name), order_by="number") for name in ("kind", "who")}
        carries_on = Q(kind=Revision.Kind.LINE, earlier_kind=Revision.Kind.LINE, earlier_who=F("who"))
        self._firsts = self._revisions.annotate(**earlier).exclude(carries_on).order_by("-number")

    def __len__(self) -> int:
        return self._firsts.values("number").count()

    def __getitem__(self, page: slice) -> list[Edit]:
        # An edit ends where the next begins, so the one just above the page is read too.
        firsts = list(self._firsts.values_list("number", flat=True)[max(page.start - 1, 0) : page.stop])
        if not page.start:
            firsts.insert(0, self._latest + 1)
        lasts = self._revisions.filter(number__in=[first - 1 for first in firsts[:-1]]).order_by("-number")
        return [Edit(first, last, self._revisions) for first, last in zip(firsts[1:], lasts, strict=True)]


def _lines_before(revisions: QuerySet[Any], number: int, places: range) -> list[str]:
    """Gives some lines of the text before this revision, by following each back to the revision that added it."""
    wanted, found = {place: place for place in places}, {}
    while wanted:
        # A revision that begins below these lines leaves them where they are.
        last = max(wanted.values())
        earlier = list(revisions.filter(number__lt=number, start__lte=last).order_by("-number")[:_AT_ONCE])
        if not earlier:
            break
        for revision in earlier:
            number, added = revision.number, split_lines(revision.added)
            for place, at in list(wanted.items()):
                if at >= revision.start + len(added):
                    wanted[place] += revision.removed - len(added)
                elif at >= revision.start:
                    found[place] = added[wanted.pop(place) - revision.start]
            if not wanted or max(wanted.values()) > last:
                break
    return [found[place] for place in sorted(found)]
