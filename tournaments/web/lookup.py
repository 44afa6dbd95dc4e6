"""Finds things by their numbers, inside one event only."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from tournaments.domain.hall.team_page import entry_with_code
from tournaments.models import Entry, Event, Round, Table


def find_entry(event: Event, number: int) -> Entry:
    return get_object_or_404(event.entries.prefetch_related("members__player"), number=number)


def find_round(event: Event, number: int, *, drafts: bool = False) -> Round:
    rounds = event.rounds.select_related("stage")
    return get_object_or_404(rounds if drafts else rounds.filter(published_at__isnull=False), number=number)


def find_table(event: Event, round_number: int, number: int, *, drafts: bool = False) -> Table:
    round_ = find_round(event, round_number, drafts=drafts)
    return get_object_or_404(round_.tables.with_details(), number=number)


def find_team(code: str) -> Entry:
    entry = entry_with_code(code)
    if entry is None:
        raise Http404
    return entry
