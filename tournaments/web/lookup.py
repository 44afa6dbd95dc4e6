"""Finds what an address names, inside one event only. Each raises Http404 if it is not there."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.domain.hall.team_page import entry_with_code
from tournaments.models import Entry, Event, Round, Table
from tournaments.web.throttling import Guess, throttle


def find_entry(event: Event, number: int) -> Entry:
    return get_object_or_404(event.entries.prefetch_related("members__player"), number=number)


def find_round(event: Event, number: int, *, drafts: bool = False) -> Round:
    rounds = event.rounds.select_related("stage")
    return get_object_or_404(rounds if drafts else rounds.filter(published_at__isnull=False), number=number)


def find_table(event: Event, round_number: int, number: int, *, drafts: bool = False) -> Table:
    round_ = find_round(event, round_number, drafts=drafts)
    return get_object_or_404(round_.tables.with_details(), number=number)


def find_team(request: HttpRequest, code: str) -> Entry:
    """The entry whose private link has this code."""
    throttle(request, Guess.CODE, code)
    entry = entry_with_code(code)
    if entry is None:
        raise Http404
    return entry


def find_table_of(entry: Entry, round_number: int, number: int) -> Table:
    """A table at which the entry sits."""
    table = find_table(entry.event, round_number, number)
    if table.side_of(entry) is None:
        raise Http404
    return table
