"""Writing a table's log. Its history is only ever added to.

Every write gives the `LogRevision` that it made; that has the `number`, and in `log` the log as it now is.

- `expected` is the revision that the writer last saw, 0 if there was no log. Another one is a Conflict with the code
  `stale`, and nothing is written. None writes on top of whatever is there.
- `key` is chosen by the client. A key that was used before gives the revision of that time, and writes nothing.
- `guard` is called inside the change with the log at the expected revision, and may refuse.

A line or an undo stores the table's new status at once. Any other write makes it pending, and has it verified. A write
withdraws the log's open report if the log no longer ends that way, and drops a penalty that the players have proposed:
that was for the pawns as they stood. Writes may be nested in another action.
"""

from collections.abc import Callable, Mapping, Sequence

from django.db import IntegrityError
from django.db.models import F, FilteredRelation, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.language import language
from games.log_text import join_lines, split_lines, turned, with_tags
from games.seating import Seating
from referee.domain.logs.reading import checked_text, drawn_seating
from referee.domain.logs.verification import ask_verification, judge, outcome, same_game, store_status
from referee.models import LogRevision, TableLog
from tournaments import limits
from tournaments.domain.changes import Change, assign, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.domain.results.results import reload_published, withdraw_reports
from tournaments.models import Report, Table

Kind = LogRevision.Kind
Guard = Callable[[TableLog], None]

KEY_LENGTH = 64
MOST_REVISIONS = 20_000
MOVES = (Kind.LINE, Kind.UNDO)
RECORDING = (Kind.START, *MOVES)
# Single lines are in the log's own history, and would drown the event's audit trail.
AUDITED = {
    Kind.START: gettext_noop("Recording started"),
    Kind.UPLOAD: gettext_noop("Move log uploaded"),
    Kind.CORRECTION: gettext_noop("Move log corrected"),
    Kind.PENALTY: gettext_noop("Penalty written into the move log"),
    Kind.SWAP: gettext_noop("Sides swapped in the move log"),
}

_WITH_TABLE_STATE = TableLog.objects.annotate(
    verification=F("table__verification"),
    any_report=F("table__reports"),
    open_calls=FilteredRelation("table__calls", condition=Q(table__calls__closed_at=None)),
    any_call=F("open_calls__pk"),
)


def find_log(table: Table) -> TableLog | None:
    """The table's log or None, fresh from the database, with `table` and `event` filled in."""
    log = TableLog.objects.filter(table=table).first()
    if log:
        log.table, log.event = table, table.round.event
    return log


def require_log(table: Table, expected: int | None) -> TableLog:
    """The log at the revision that somebody decides about. Call it inside the change."""
    log = find_log(table)
    if log is None:
        raise _no_log()
    _refuse_if_stale(log, expected)
    return log


def start_log(
    table: Table, by: str, *, seating: Seating | None = None, dealer: str | None = None, key: str = ""
) -> LogRevision:
    """Starts a log with tags and no lines, by default seated as drawn. It is stale if the table has a log."""

    def opening(log: TableLog) -> str:
        event = log.event
        tags = {"Event": event.name, "Date": str(event.date), "Round": str(table.round.number)}
        tags |= {"Table": str(table.number), **(seating or drawn_seating(table)).as_tags()}
        return engine.write(engine.Game(log.rules, dealer=dealer, tags=tags))

    return _write(table, by, Kind.START, opening, 0, key)


def upload_log(
    table: Table, by: str, data: bytes | str, *, expected: int | None = None, reason: str = "", key: str = ""
) -> LogRevision:
    """Stores a whole log as it was typed. BadInput if it is unreadable, several games, or under other rules."""
    return _write(table, by, Kind.UPLOAD, lambda log: checked_text(log.rules, data), expected, key, reason)


def append_lines(
    table: Table,
    by: str,
    lines: Sequence[engine.Line | str],
    *,
    expected: int | None,
    key: str = "",
    kind: LogRevision.Kind = Kind.LINE,
    reason: str = "",
    guard: Guard | None = None,
) -> LogRevision:
    """Adds lines at the end, as one revision. They must be readable; whether they are legal is for the replay."""

    def longer(log: TableLog) -> str:
        return log.text + join_lines(_written(log, lines))

    return _write(table, by, kind, longer, expected, key, reason, guard)


def insert_lines(
    table: Table,
    by: str,
    lines: Sequence[engine.Line | str],
    *,
    after_move: int,
    expected: int | None,
    reason: str,
    kind: LogRevision.Kind = Kind.CORRECTION,
    key: str = "",
) -> LogRevision:
    """Puts lines after the first `after_move` of the game's lines. Tags and comments do not count."""

    def inserted(log: TableLog) -> str:
        numbers = _line_numbers(log)
        if not 0 <= after_move <= len(numbers):
            raise BadInput(_("This log has no move %(move)s.") % {"move": after_move})
        text = split_lines(log.text)
        place = numbers[after_move] - 1 if after_move < len(numbers) else len(text)
        return join_lines([*text[:place], *_written(log, lines), *text[place:]])

    return _write(table, by, kind, inserted, expected, key, reason)


def undo_line(
    table: Table, by: str, *, expected: int | None, key: str = "", count: int = 1, guard: Guard | None = None
) -> LogRevision:
    """Takes the last `count` of the game's lines out of the text. They stay in the history."""

    def shortened(log: TableLog) -> str:
        numbers = _line_numbers(log)
        if not 1 <= count <= len(numbers):
            raise Conflict(_("There is nothing to undo."), "nothing-to-undo")
        return join_lines(split_lines(log.text)[: numbers[-count] - 1])

    return _write(table, by, Kind.UNDO, shortened, expected, key, guard=guard)


def correct_log(table: Table, by: str, text: str, *, expected: int | None, reason: str, key: str = "") -> LogRevision:
    """Replaces the whole text, for a reason. It is checked as an upload is."""
    if not reason.strip():
        raise BadInput(_("A correction needs a reason."))
    return _write(table, by, Kind.CORRECTION, lambda log: checked_text(log.rules, text), expected, key, reason)


def set_tags(
    table: Table, by: str, tags: Mapping[str, str | None], *, expected: int | None, key: str = "", reason: str = ""
) -> LogRevision:
    """Corrects who sits where (`Seating.as_tags()`) or the `Dealer`. A tag that is None is taken out."""

    def retagged(log: TableLog) -> str:
        text = with_tags(log.text, tags)
        if errors := next(engine.read(text, log.rules)).errors:
            raise engine.NotationError(errors[0].reason)
        return text

    return _write(table, by, Kind.CORRECTION, retagged, expected, key, reason)


def swap_sides(table: Table, by: str, *, expected: int | None) -> LogRevision:
    """For a log that gave seat A to the wrong side: everybody moves one seat further."""
    return _write(table, by, Kind.SWAP, lambda log: turned(log.text, log.rules), expected)


def accept(table: Table, by: str, *, expected: int | None, reason: str = "") -> None:
    """A referee lets this revision and the present result stand. A change to either ends that."""
    with changing(table.round.event, by) as change:
        reload_published(table)
        log = require_log(table, expected)
        version = table.result.version if table.result else None
        if (log.accepted_revision, log.accepted_version) != (log.revision, version):
            TableLog.objects.filter(pk=log.pk).update(accepted_revision=log.revision, accepted_version=version)
            change.log(gettext_noop("Move log accepted"), table, after={"revision": log.revision}, reason=reason)
            ask_verification(table)


def withdraw_acceptance(table: Table, by: str, reason: str = "") -> None:
    """For a ruling that is superseded: the log and result are judged on their merits again."""
    with changing(table.round.event, by) as change:
        log = find_log(table)
        if log and log.accepted_revision is not None:
            TableLog.objects.filter(pk=log.pk).update(accepted_revision=None, accepted_version=None)
            change.log(gettext_noop("Move log no longer accepted"), table, reason=reason)
            ask_verification(table)


def _write(
    table: Table,
    by: str,
    kind: LogRevision.Kind,
    edit: Callable[[TableLog], str],
    expected: int | None,
    key: str = "",
    reason: str = "",
    guard: Guard | None = None,
) -> LogRevision:
    if len(key) > KEY_LENGTH or not key.isprintable():
        raise BadInput(_("A key is plain text of at most %(most)s characters.") % {"most": KEY_LENGTH})
    try:
        return _revise(table, by, kind, edit, expected, key, reason, guard)
    except (BadInput, Conflict, IntegrityError):
        # A repeat is stale, or else the database refuses its key. So only a write that fails has to look for one.
        if earlier := _written_with(find_log(table), key):
            return earlier
        raise


def _written_with(log: TableLog | None, key: str) -> LogRevision | None:
    return log.revisions.filter(key=key).first() if log and key else None


def _revise(
    table: Table,
    by: str,
    kind: LogRevision.Kind,
    edit: Callable[[TableLog], str],
    expected: int | None,
    key: str,
    reason: str,
    guard: Guard | None,
) -> LogRevision:
    with changing(table.round.event, by) as change:
        log = _log_in_play(table) if kind in MOVES else None
        if log is None:
            reload_published(table)
            log = find_log(table) or TableLog(event=change.event, table=table)
        _refuse_if_stale(log, expected)
        if guard and log.pk:
            guard(log)
        if not log.pk and kind not in (Kind.START, Kind.UPLOAD):
            raise _no_log()
        if kind in RECORDING:
            change.refuse_if_finished()
        if log.revision >= MOST_REVISIONS:
            raise Conflict(_("This log has been changed too often to take another change."))
        try:
            text = edit(log)
        except engine.EngineError as error:
            raise BadInput(error.message(language())) from None
        if text == log.text:
            return _written_with(log, key) or log.revisions.get(number=log.revision)

        revision = LogRevision(kind=kind, who=by, reason=reason.strip()[: limits.TEXT_LENGTH], key=key)
        revision.describe_change(log.text, text)
        log.text = text
        revision.number = log.revision = log.revision + 1
        if log.accused_seat:
            assign(log, {"accused_seat": "", "accepting_seats": ""})
            tell_table(change, log)
        if log.pk:
            TableLog.objects.filter(pk=log.pk).update(text=text, revision=log.revision, review_owed=True)
        else:
            log.save()
        revision.log = log
        revision.save()
        if kind in AUDITED:
            change.log(AUDITED[kind], table, after={"revision": log.revision}, reason=revision.reason)
        elif table.result:
            change.show(table)
        change.news[Topic.LOG.of(table.pk)] = log.revision
        _withdraw_outdated_report(change, log)
        if kind in MOVES:
            store_status(change, log, judge(log, log.running().verdict).status)
        else:
            ask_verification(table)
    return revision


def tell_table(change: Change, log: TableLog) -> None:
    """Refreshes the table's recording pages and its teams' own pages, and no public one."""
    change.news[Topic.TABLE.of(log.table_id)] = 0
    change.tables.add(log.table_id)


def _log_in_play(table: Table) -> TableLog | None:
    """Gives the table's log, and refreshes the table's status and reports. During play that takes one query.

    A round cannot be taken back while it has a log, so there is no need to ask whether it is published.
    """
    log = next(iter(_WITH_TABLE_STATE.filter(table=table.pk)), None)
    if log is None:
        return None
    log.table, log.event = table, table.round.event
    table.verification, table.loaded_reports = log.verification, []
    log.may_have_call = log.any_call is not None
    if log.any_report:
        table.load_reports()
    return log


def open_log_reports(table: Table) -> list[Report]:
    return [report for report in table.open_reports if report.source == Report.Source.LOG]


def _withdraw_outdated_report(change: Change, log: TableLog) -> None:
    if reports := open_log_reports(log.table):
        slip = outcome(log.table, log.running().verdict)
        outdated = [report for report in reports if not (slip and same_game(slip, report.as_slip))]
        withdraw_reports(change, log.table, outdated)


def _refuse_if_stale(log: TableLog, expected: int | None) -> None:
    if expected is not None and expected != log.revision:
        raise Conflict(_("Somebody else has just changed this log. Look at it again first."), "stale")


def _no_log() -> Conflict:
    return Conflict(_("This table has no move log."), "no-log")


def _written(log: TableLog, lines: Sequence[engine.Line | str]) -> list[str]:
    if not lines:
        raise BadInput(_("There is no line to add."))
    if log.text.count("\n") + len(lines) > engine.MAX_GAME_LINES:
        raise BadInput(_("A log has at most %(most)s lines.") % {"most": engine.MAX_GAME_LINES})
    rules = log.rules
    return [str(engine.parse_line(rules, str(line))) for line in lines]


def _line_numbers(log: TableLog) -> Sequence[int]:
    game = log.running()
    if game.head.errors:
        raise engine.NotationError(game.head.errors[0].reason)
    return game.numbers
