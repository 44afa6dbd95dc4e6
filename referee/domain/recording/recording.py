"""What a table's recorder does. Every write names the revision that it expects, as in `referee.domain.logs.logs`."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.language import language
from games.seating import COLOURS, Seating
from referee.domain.logs import logs, protection
from referee.domain.logs.reading import drawn_seating, players_by_seat
from referee.domain.logs.verification import ask_verification
from referee.domain.recording.choices import Choice, Turn
from referee.models import LogRevision, RecorderLink, TableLog
from tournaments.codes import new_code
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.domain.results.results import reload_published, withdraw_reports
from tournaments.models import Round, Table

_LINKS = RecorderLink.objects.filter(
    Q(for_players=False) | Q(table__round__event__self_recording=True), table__round__published_at__isnull=False
).select_related("table__round__event")
# All that a move needs of its event. Writing a query for the other columns takes longer than the move itself.
_OF_EVENT = ("seats", "rules_preset", "rules_options", "finished_at", "edition", "revision", "restored_at")
_BRIEF_LINKS = _LINKS.only(
    *("for_players", "entry", "table__number", "table__round__number"),
    *(f"table__round__event__{name}" for name in _OF_EVENT),
)


def recorder(by_players: bool = False) -> str:
    """Who it was, in the audit trail and the log's history."""
    return _("Players") if by_players else _("Recorder")


def find_link(table: Table) -> RecorderLink | None:
    """The link for an appointed recorder."""
    return RecorderLink.objects.filter(table=table, for_players=False).first()


def link_for_code(code: str, *, brief: bool = False) -> RecorderLink | None:
    """The link with this code. The table of a `brief` one comes with its rules, and asks for the rest when needed."""
    links = _BRIEF_LINKS if brief else _LINKS
    return next(iter(links.filter(code=code)), None) if code.isalnum() else None


def give_link(table: Table, by: str, *, replace: bool = False) -> RecorderLink:
    """The table's link, which is made if there is none. A replaced one stops working at once.

    Replacing it also withdraws the log's open report, which may have come from the wrong hands, and ends
    the players' own links.
    """
    with changing(table.round.event, by) as change:
        reload_published(table)
        link = find_link(table)
        if link is None:
            change.refuse_if_finished()
            refuse_if_smaller(table)
            link = RecorderLink.objects.create(table=table)
            change.log(gettext_noop("Recorder's link made"), table)
        elif replace:
            assign(link, {"code": new_code()})
            change.log(gettext_noop("Recorder's link replaced"), table)
            withdraw_reports(change, table, logs.open_log_reports(table))
            _take_from_players(table)
    return link


def _take_from_players(table: Table) -> None:
    table.recorder_links.filter(for_players=True).delete()
    logs_of_players = TableLog.objects.filter(table=table, by_players=True)
    if logs_of_players.update(by_players=False, accused_seat="", accepting_seats=""):
        ask_verification(table)


def links_of_round(round_: Round) -> QuerySet[RecorderLink]:
    """The links for appointed recorders, by table."""
    links = RecorderLink.objects.filter(table__round=round_, for_players=False)
    return links.select_related("table").order_by("table__number")


def give_links(round_: Round, by: str) -> None:
    """Makes a link for each table of the round that has none and can be recorded."""
    with changing(round_.event, by) as change:
        reload(round_)
        change.refuse_if_finished()
        if not round_.is_published:
            raise Conflict(_("%(round)s is not published yet.") % {"round": round_}, "draft")
        tables = round_.tables.exclude(pk__in=links_of_round(round_).values("table")).with_details()
        if new := [RecorderLink(table=table) for table in tables if len(table.sides) == len(table.rules.sides)]:
            RecorderLink.objects.bulk_create(new, 200)
            change.log(gettext_noop("Recorders' links made"), round_, is_public=False, topic=Topic.STAFF)


def refuse_if_smaller(table: Table) -> None:
    players, seats = len(players_by_seat(table)), table.rules.seats
    if players < seats:
        message = _("This event's move logs are for %(seats)s players, and this table has %(players)s. Use a slip.")
        raise Conflict(message % {"seats": seats, "players": players}, "smaller-table")


def seat_players(table: Table, seating: Seating, dealer: str, *, expected: int, by_players: bool = False) -> None:
    """Starts the log, or corrects its seating. The same again changes nothing."""
    with changing(table.round.event, recorder(by_players)) as change:
        reload_published(table)
        change.refuse_if_finished()
        rules = change.event.rules_at(table)
        _check_names(rules, seating.names, drawn_seating(table).names)
        _check_colours(rules, seating.colours)
        if dealer not in rules.letters:
            raise BadInput(_("The dealer is one of the seats: %(seats)s.") % {"seats": ", ".join(rules.letters)})
        log = logs.find_log(table)
        if log is None:
            logs.start_log(table, change.by, seating=seating, dealer=dealer)
        elif (Seating.of(game := log.game()), game.dealer) != (seating, dealer):
            if table.result and log.has_moves:
                raise protection.result_counts()
            if by_players:
                _refuse_unless_running(log)
            # The players' log is started for them, so they need not have seen its first revision.
            seen = max(expected, 1) if log.by_players else expected
            logs.set_tags(table, change.by, {**seating.as_tags(), "Dealer": dealer}, expected=seen)


def _check_names(rules: engine.Rules, names: Mapping[str, str], drawn: Mapping[str, str]) -> None:
    """A log's result is read by seat, so partners may change places but sides may not."""
    if names.keys() != set(rules.letters):
        raise BadInput(_("Name a player for each seat: %(seats)s.") % {"seats": ", ".join(rules.letters)})
    for side in rules.sides:
        wanted = [drawn.get(seat, seat) for seat in side]
        if sorted(names[seat] for seat in side) != sorted(wanted):
            values = {"seats": " + ".join(side), "players": " + ".join(wanted)}
            raise BadInput(_("The draw has %(players)s at %(seats)s.") % values)


def _check_colours(rules: engine.Rules, colours: Mapping[str, str]) -> None:
    if colours.keys() != set(rules.letters) or len(set(colours.values()) & COLOURS.keys()) != rules.seats:
        raise BadInput(_("Give each player a colour of their own."))


def record_line(table: Table, text: str, *, expected: int, key: str, by_players: bool = False) -> LogRevision:
    """Adds one line to the log. Takes an illegal move too, since it happened. Penalties are for the referee."""
    try:
        line = engine.parse_line(table.rules, text)
    except engine.NotationError as error:
        raise BadInput(error.message(language())) from None
    if line.kind == "talk":
        raise BadInput(_("Only the referee gives a discussion penalty."))
    guard = _refuse_unless_running if by_players else _refuse_if_closed
    return logs.append_lines(table, recorder(by_players), [line], expected=expected, key=key, guard=guard)


def refuse_if_counted(log: TableLog) -> None:
    """Players may not finish a log afterwards: one side alone could so make it differ from the result."""
    if log.table.result:
        raise protection.result_counts()


def _refuse_unless_playing(log: TableLog) -> None:
    """A move between two answers to a penalty would have the sides accept different pawns."""
    refuse_if_counted(log)
    state = log.running().state
    if log.accused_seat and state.position and state.ended == "open":
        raise Conflict(_("A discussion penalty waits for an answer. Settle that first."), "penalty-waits")


def _refuse_unless_running(log: TableLog) -> None:
    """After the end only an undo is taken, which withdraws the report. Else a side could spoil it and then confirm."""
    _refuse_unless_playing(log)
    if log.running().state.ended != "open":
        raise Conflict(_("The game is over. To change anything, undo its last move first."), "game-over")


def _refuse_if_closed(log: TableLog) -> None:
    if protection.is_closed(log):
        raise protection.result_counts()


def undo(table: Table, *, expected: int, key: str, by_players: bool = False) -> LogRevision:
    """Takes the last line out, unless it is a referee's or the table's result counts."""

    def guard(log: TableLog) -> None:
        if by_players:
            _refuse_unless_playing(log)
        _refuse_if_final(log)

    return logs.undo_line(table, recorder(by_players), expected=expected, key=key, guard=guard)


def _refuse_if_final(log: TableLog) -> None:
    refusals = protection.undo_refusals(log, log.running(), protection.latest_revisions(log))
    if refusals and refusals[-1]:
        raise refusals[-1]


def present_seating(table: Table, log: TableLog | None) -> tuple[Seating, str]:
    """With the dealer. It is the draw's, until the log names these same players."""
    drawn = drawn_seating(table)
    if log is None:
        return drawn, "A"
    game = log.game()
    logged = Seating.of(game)
    names = logged.names if sorted(logged.names.values()) == sorted(drawn.names.values()) else drawn.names
    return Seating(names, logged.colours), game.first_dealer() or "A"


def continue_seven(table: Table, seat: str, card: str, parts: str) -> Choice:
    """What can follow the first parts of a 7, which may be played with a joker."""
    running = logs.require_log(table, None).running()
    game, position = running.head, running.verdict.position
    if position is None:
        raise Conflict(_("It is not known where the pawns stand."), "no-position")
    move = engine.parse_move(game.rules, parts)
    choice = None if move.swap else Turn(game.rules, position, seat).seven(game.rules.check_card(card), move.parts)
    if choice is None:
        raise BadInput(_("A 7 that begins this way cannot be finished."))
    return choice
