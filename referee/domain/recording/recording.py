"""What a table's recorder does. Every write names the revision that it expects, as in `referee.domain.logs.logs`."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.language import language
from games.seating import COLOURS, Seating
from referee.domain.logs import logs, protection
from referee.domain.logs.reading import drawn_seating, players_by_seat
from referee.domain.recording.choices import Choice, Turn
from referee.models import LogRevision, RecorderLink, TableLog
from tournaments.codes import new_code
from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import reload_published, withdraw_reports
from tournaments.models import Table

_TABLES = Table.objects.published().select_related("round__event").order_by()
# All that a move needs of its event. Writing a query for the other columns takes longer than the move itself.
_OF_EVENT = ("seats", "rules_preset", "rules_options", "finished_at", "edition", "revision")
_BRIEF_TABLES = _TABLES.only("number", "round__number", *(f"round__event__{name}" for name in _OF_EVENT))


def recorder() -> str:
    """Who it was, in the audit trail and the log's history."""
    return _("Recorder")


def find_link(table: Table) -> RecorderLink | None:
    return RecorderLink.objects.filter(table=table, for_players=False).first()


def table_for_code(code: str, *, brief: bool = False) -> Table | None:
    """The table whose recorder has this code. A `brief` one comes with its rules, and asks for the rest when needed."""
    tables = _BRIEF_TABLES if brief else _TABLES
    return next(iter(tables.filter(recorder_links__code=code)), None) if code.isalnum() else None


def give_link(table: Table, by: str, *, replace: bool = False) -> RecorderLink:
    """The table's link, which is made if there is none. A replaced one stops working at once.

    Replacing it also withdraws the log's open report, which may have come from the wrong hands.
    """
    with changing(table.round.event, by) as change:
        reload_published(table)
        link = find_link(table)
        if link is None:
            change.refuse_if_finished()
            _refuse_if_smaller(table)
            link = RecorderLink.objects.create(table=table)
            change.log(gettext_noop("Recorder's link made"), table)
        elif replace:
            assign(link, {"code": new_code()})
            change.log(gettext_noop("Recorder's link replaced"), table)
            withdraw_reports(change, table, logs.open_log_reports(table))
    return link


def _refuse_if_smaller(table: Table) -> None:
    players, seats = len(players_by_seat(table)), table.rules.seats
    if players < seats:
        message = _("This event's move logs are for %(seats)s players, and this table has %(players)s. Use a slip.")
        raise Conflict(message % {"seats": seats, "players": players}, "smaller-table")


def seat_players(table: Table, seating: Seating, dealer: str, *, expected: int) -> None:
    """Starts the log, or corrects its seating. The same again changes nothing."""
    with changing(table.round.event, recorder()) as change:
        reload_published(table)
        change.refuse_if_finished()
        rules = change.event.rules_at(table)
        _check_names(rules, seating.names, drawn_seating(table).names)
        _check_colours(rules, seating.colours)
        if dealer not in rules.letters:
            raise BadInput(_("The dealer is one of the seats: %(seats)s.") % {"seats": ", ".join(rules.letters)})
        log = logs.find_log(table)
        if log is None:
            logs.start_log(table, recorder(), seating=seating, dealer=dealer)
        elif (Seating.of(game := log.game()), game.dealer) != (seating, dealer):
            if table.result and log.has_moves:
                raise protection.result_counts()
            logs.set_tags(table, recorder(), {**seating.as_tags(), "Dealer": dealer}, expected=expected)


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


def record_line(table: Table, text: str, *, expected: int, key: str) -> LogRevision:
    """Adds one line to the log. Takes an illegal move too, since it happened. Penalties are for the referee."""
    try:
        line = engine.parse_line(table.rules, text)
    except engine.NotationError as error:
        raise BadInput(error.message(language())) from None
    if line.kind == "talk":
        raise BadInput(_("Only the referee gives a discussion penalty."))
    return logs.append_lines(table, recorder(), [line], expected=expected, key=key, guard=_refuse_if_closed)


def _refuse_if_closed(log: TableLog) -> None:
    if protection.is_closed(log):
        raise protection.result_counts()


def undo(table: Table, *, expected: int, key: str) -> LogRevision:
    """Takes the last line out, unless it is a referee's or the table's result counts."""
    return logs.undo_line(table, recorder(), expected=expected, key=key, guard=_refuse_if_final)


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
