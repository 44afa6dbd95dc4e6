"""Finds what an address names, for the pages and the API alike. Each raises Http404 if it is not there."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee.domain.logs import logs, watching
from referee.domain.recording.self_recording import table_for_slip
from referee.models import Call, Case, ConductNote, SpotCheck, TableLog
from tournaments.codes import read_code
from tournaments.domain.errors import Conflict
from tournaments.domain.ratings.games import games_in, settled_events
from tournaments.models import Entry, Event, Table
from tournaments.web.careers import find_own_page
from tournaments.web.lookup import find_table, find_table_of, find_team
from tournaments.web.paging import asked_number
from tournaments.web.throttling import Guess, throttle


def find_case(event: Event, pk: int) -> Case:
    case = get_object_or_404(Case.objects.with_details(), event=event, pk=pk)
    case.event = event
    case.table = find_table(event, case.table.round.number, case.table.number, drafts=True)
    return case


def find_call(event: Event, pk: int) -> Call:
    return get_object_or_404(Call.objects.select_related("table__round__event"), table__round__event=event, pk=pk)


def log_or_404(table: Table) -> TableLog:
    log = logs.find_log(table)
    if log is None:
        raise Http404(_("This table has no move log."))
    return log


def revision_asked(request: HttpRequest, log: TableLog) -> int:
    """The one in `?revision=`, or else the latest."""
    number = asked_number(request, "revision") if "revision" in request.GET else log.revision
    if number is None or not 1 <= number <= log.revision:
        raise Http404(_("This log has no such version."))
    return number


def find_own_table(request: HttpRequest, code: str, round_number: int, number: int) -> tuple[Entry, Table]:
    entry = find_team(request, code)
    return entry, find_table_of(entry, round_number, number)


def find_own_game(entry: Entry, round_number: int, number: int) -> TableLog:
    """The log of a game that the entry played. Conflict while that game may still be going on."""
    table = find_table_of(entry, round_number, number)
    if watching.is_in_play(table):
        raise Conflict(_("You can look back on this game once it has ended and its result counts."), "in-play")
    return log_or_404(table)


def find_players_game(request: HttpRequest, secret: str, slug: str, round_number: int, number: int) -> TableLog:
    """The log of a game in a finished event, at which the holder of this private link sat."""
    player = find_own_page(request, secret).player
    event = get_object_or_404(settled_events(), organisation=player.organisation_id, slug=slug)
    if not any((game.round_number, game.table_number) == (round_number, number) for game in games_in([event], player)):
        raise Http404
    return log_or_404(find_table(event, round_number, number))


def find_slip_table(request: HttpRequest, code: str) -> Table:
    throttle(request, Guess.CODE, code)
    table = table_for_slip(read_code(code))
    if table is None:
        raise Http404
    return table


def find_note(event: Event, pk: int) -> ConductNote:
    return get_object_or_404(event.conduct_notes, pk=pk)


def find_spot_check(event: Event, round_number: int, number: int) -> SpotCheck:
    table = find_table(event, round_number, number)
    check = get_object_or_404(SpotCheck, table=table)
    check.table = table
    return check
