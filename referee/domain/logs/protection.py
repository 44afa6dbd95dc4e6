"""What only a referee may change in a log: a referee's own lines, and a game whose result counts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from games import engine
from games.running import RunningGame
from referee.domain.logs import logs
from referee.domain.logs.reading import checked_text
from referee.models import LogRevision, Ruling, TableLog
from tournaments.domain.changes import changing
from tournaments.domain.errors import Conflict
from tournaments.domain.results.results import reload_published
from tournaments.models import Table, Verification
from tournaments.permissions import Actor

Kind = LogRevision.Kind

LATEST = 20


class Origin(NamedTuple):
    """How a line came into the log."""

    revision: int
    is_correction: bool


class Splice(NamedTuple):
    """What one revision did to the text."""

    number: int
    kind: str
    start: int
    removed: int
    added: str


_SPLICES = LogRevision.objects.values_list(*Splice._fields)


def latest_revisions(log: TableLog) -> list[Splice]:
    """The last `LATEST` of the log's revisions, oldest first."""
    return _splices(log, max(log.revision - LATEST, 0))


def _splices(log: TableLog, after: int) -> list[Splice]:
    rows = _SPLICES.filter(log=log.pk, number__range=(after + 1, log.revision))
    return [Splice(*row) for row in rows]


def origins(log: TableLog) -> list[Origin]:
    """Gives the origin of each line of the log's text."""
    return _traced([], _splices(log, 0))


def _traced(lines: list[Any], splices: Sequence[Splice], is_recorded: bool = False) -> list[Any]:
    """Changes the origins of a text's lines into those after these revisions."""
    for number, kind, start, removed, added in splices:
        is_recorded = is_recorded or kind == Kind.LINE
        # Only a referee can upload over what was recorded.
        is_correction = kind in (Kind.CORRECTION, Kind.PENALTY) or (kind == Kind.UPLOAD and is_recorded and removed > 0)
        new = [Origin(number, is_correction)] * added.count("\n")
        if kind == Kind.SWAP and (kept := min(removed, len(new))):
            # A swap rewrites the moves in place. Only the tags above them come and go.
            new[-kept:] = lines[start + removed - kept : start + removed]
        lines[start : start + removed] = new
    return lines


def origins_of(log: TableLog, numbers: Sequence[int], latest: Sequence[Splice]) -> list[Origin]:
    """Gives the origins of these lines of the text. It reads the whole history only if the `latest` do not tell."""
    if not any(splice.kind == Kind.UPLOAD for splice in latest):
        lines = _traced([None] * _lines_before(log, latest), latest)
        if all(found := [lines[number - 1] for number in numbers]):
            return found
    lines = origins(log)
    return [lines[number - 1] for number in numbers]


def undo_refusals(log: TableLog, game: RunningGame, latest: Sequence[Splice]) -> list[Conflict | None]:
    """Says for each of the game's last few lines why a recorder may not undo it, or None where that is allowed.

    A recorder who lags behind the desk may still undo what was recorded after the result came in.
    """
    result, steps = log.table.result, [moment.step for moment in game.moments if moment.step]
    traced = origins_of(log, [step.number for step in steps], latest)
    revisions = [origin.revision for origin in traced]
    before_result = (
        log.revisions.filter(number__in=revisions, at__lt=result.at).values_list("number", flat=True) if result else ()
    )

    def refusal(step: engine.Step, origin: Origin) -> Conflict | None:
        if step.line.kind == "talk":
            return Conflict(_("Only the referee can take back a discussion penalty."), "penalty")
        if origin.is_correction:
            return Conflict(_("The referee has corrected this move, and only the referee can change it."), "correction")
        if result and (game.state.ended != "open" or origin.revision in before_result):
            return result_counts()
        return None

    return list(map(refusal, steps, traced))


def is_closed(log: TableLog) -> bool:
    """Whether the log's game has ended and the table's result counts."""
    return log.table.result is not None and log.running().state.ended != "open"


def result_counts() -> Conflict:
    return Conflict(_("This table's result counts, so only the referee can still change its log."), "result-counts")


def upload_as(table: Table, actor: Actor, data: bytes | str, *, expected: int | None, reason: str = "") -> LogRevision:
    """Uploads a log. The desk may replace one only while that takes nothing away from a recorder or a referee."""
    with changing(table.round.event, actor.name):
        reload_published(table)
        log = logs.find_log(table)
        if log and not may_replace(log, actor):
            text = checked_text(log.rules, data)
            if text != log.text and (not text.startswith(log.text) or is_closed(log)):
                raise Conflict(_("Only a referee can replace this log."), "needs-referee")
        return logs.upload_log(table, actor.name, data, expected=expected, reason=reason)


def may_replace(log: TableLog, actor: Actor) -> bool:
    """The desk may mend an upload, until the log is verified, in a case, or part of a finished event."""
    if actor.referees or not log.has_moves:
        return True
    table = log.table
    is_evidence = table.verification == Verification.VERIFIED or table.cases.exists() or log.event.finished_at
    return not (is_evidence or log.revisions.filter(kind=Kind.LINE).exists() or has_referees_say(log))


def swap_as(table: Table, actor: Actor, *, expected: int | None) -> LogRevision:
    """Swaps the sides. That moves a penalty to the other side too, so the desk may not once a referee had a say."""
    with changing(table.round.event, actor.name):
        log = logs.require_log(table, expected)
        if not may_swap(log, actor):
            raise Conflict(_("A referee has ruled on this log, so only a referee can swap its sides."), "needs-referee")
        return logs.swap_sides(table, actor.name, expected=expected)


def may_swap(log: TableLog, actor: Actor) -> bool:
    return actor.referees or not has_referees_say(log)


def has_referees_say(log: TableLog) -> bool:
    """Whether the log holds a penalty, a referee corrected it, or a ruling in force rests on it."""
    game = log.game()
    if any(line.kind == "talk" for line in game.lines) or not _corrected_lines(log).isdisjoint(game.numbers):
        return True
    # A correction may only have dropped a line. One without a reason is a recorder's change of seats.
    if log.revisions.filter(kind=Kind.CORRECTION).exclude(reason="").exists():
        return True
    return Ruling.objects.in_force().filter(case__table=log.table, log_revision__isnull=False).exists()


def _corrected_lines(log: TableLog) -> set[int]:
    """Gives the numbers of the lines that a referee wrote. Only the revisions since the first such change are read."""
    by_a_referee = Q(kind__in=(Kind.CORRECTION, Kind.PENALTY)) | Q(kind=Kind.UPLOAD, removed__gt=0)
    first = log.revisions.filter(number__lte=log.revision).aggregate(
        change=Min("number", filter=by_a_referee), line=Min("number", filter=Q(kind=Kind.LINE))
    )
    if first["change"] is None:
        return set()
    splices = _splices(log, first["change"] - 1)
    was_recorded = first["line"] is not None and first["line"] < first["change"]
    lines = _traced([None] * _lines_before(log, splices), splices, was_recorded)
    return {number for number, origin in enumerate(lines, 1) if origin and origin.is_correction}


def _lines_before(log: TableLog, latest: Sequence[Splice]) -> int:
    return log.text.count("\n") - sum(splice.added.count("\n") - splice.removed for splice in latest)
