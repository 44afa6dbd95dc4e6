"""What a log and a result can do for each other."""

from django.utils.translation import gettext as _

from games import engine
from games.seating import Seating
from referee.domain.logs.logs import require_log
from referee.domain.logs.reading import players_by_seat, sides_by_seat
from referee.domain.logs.verification import Judgement, outcome, same_game
from referee.models import RecorderLink, TableLog
from tournaments.domain.changes import changing
from tournaments.domain.errors import Conflict
from tournaments.domain.results.phone_reports import submit_players_log, submit_report
from tournaments.entry_lists import name_key
from tournaments.models import Report, Table


def report_outcome(table: Table, by: str, *, expected: int | None, link: RecorderLink | None = None) -> Report:
    """Sends the finished log's result as a report. It counts once a team or the desk agrees.

    Through a `link` of the players' own, it takes another side than the sender's.
    """
    with changing(table.round.event, by):
        slip = outcome(table, require_log(table, expected).running().verdict)
        if slip is None:
            raise Conflict(_("The game in this log has not ended, so it has no result yet."), "incomplete")
        if link and link.for_players:
            return submit_players_log(table, by, slip, link.entry)
        return submit_report(table, by, slip)


def can_swap(game: engine.Game) -> bool:
    """A board with an empty section cannot be turned a seat further."""
    return not game.errors and len(game.rules.board.sections) % game.rules.seats == 0


def looks_swapped(log: TableLog, game: engine.Game, judgement: Judgement) -> bool:
    """Whether the result, or else the players' names, would fit with everybody one seat further."""
    if not can_swap(game) or judgement.agrees:
        return False
    turned = engine.turn_game(game)
    if judgement.result and judgement.differs:
        swapped = outcome(log.table, engine.replay(turned))
        if swapped and same_game(swapped, judgement.result):
            return True
    return _names_in_place(log.table, turned) > _names_in_place(log.table, game)


def _names_in_place(table: Table, game: engine.Game) -> int:
    players, sides = players_by_seat(table), sides_by_seat(table)

    def names_of_side(seat: str) -> set[str]:
        own = [players[each].name for each in game.rules.side_of(seat) if each in players]
        return {name_key(name) for name in [*own, sides[seat].name]}

    return sum(name_key(name) in names_of_side(seat) for seat, name in Seating.of(game).names.items() if seat in sides)
