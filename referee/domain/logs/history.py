"""A log's revisions as people read them."""

from dataclasses import dataclass

from games.log_text import split_lines
from games.models import Revision
from referee.models import SetAsideLog, TableLog


@dataclass
class Edit:
    """One revision, or a run of lines that one person recorded. `revision` is the last of them."""

    first_number: int
    revision: Revision
    removed: list[str]
    added: list[str]

    @property
    def is_whole_text(self) -> bool:
        return self.revision.kind in (Revision.Kind.START, Revision.Kind.UPLOAD, Revision.Kind.SWAP)


def history(log: TableLog | SetAsideLog) -> list[Edit]:
    """The latest first."""
    edits: list[Edit] = []
    lines: list[str] = []
    for revision in log.revisions.all():
        removed, added = revision.apply(lines), split_lines(revision.added)
        if edits and _carries_on(edits[-1].revision, revision):
            edits[-1].revision = revision
            edits[-1].added += added
        else:
            edits.append(Edit(revision.number, revision, removed, added))
    return edits[::-1]


def _carries_on(earlier: Revision, later: Revision) -> bool:
    return earlier.kind == later.kind == Revision.Kind.LINE and earlier.who == later.who
