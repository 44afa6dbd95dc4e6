"""The parts of a team's page that change, rendered for many teams at the cost of a few queries."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from tournaments.domain.hall.team_page import Seat, find_progress, find_seats
from tournaments.models import Entry, Event, Round, Table

# Stands in for the CSRF token, so that one rendering serves all phones of a team. Users' text cannot hold a bare "<".
TOKEN = mark_safe("<csrf-token>")


def with_token(html: str, request: HttpRequest) -> SafeString:
    """A part as this reader gets it."""
    return mark_safe(html.replace(TOKEN, get_token(request)) if TOKEN in html else html)


class TeamParts:
    """The parts for these entries of one event, in the active language. `request` gives the address for QR codes."""

    def __init__(self, request: HttpRequest, event: Event, entries: Collection[Entry] = ()) -> None:
        self.event = event
        self.entries = entries
        # A template tag keeps in `shared` what it has loaded for all `entries`.
        self.context = {"request": request, "event": event, "entries": entries, "shared": {}, "csrf_token": TOKEN}
        self.clocks: dict[int, SafeString] = {}

    def render(self, name: str, **context: Any) -> SafeString:
        return render_to_string(f"tournaments/hall/{name}.html", self.context | context)

    @cached_property
    def seats(self) -> dict[Entry, Seat]:
        return {seat.entry: seat for seat in find_seats(self.event, self.entries)}

    @cached_property
    def announcements(self) -> SafeString:
        return self.render("team_announcements")

    def clock(self, round_: Round, extra_seconds: int) -> SafeString:
        if extra_seconds not in self.clocks:
            table = Table(extra_seconds=extra_seconds)
            self.clocks[extra_seconds] = self.render("team_clock", round=round_, table=table)
        return self.clocks[extra_seconds]

    def now(self, entry: Entry) -> SafeString:
        """The announcements, the table with its clock and score, and the referee's news."""
        seat = self.seats[entry]
        clock = self.clock(seat.round, seat.table.extra_seconds) if seat.round and seat.table else ""
        shown = {"announcements": self.announcements, "clock": clock}
        return self.render("team_now", entry=entry, seat=seat, table=seat.table, **shown)

    def results(self, entry: Entry) -> SafeString:
        return self.render("team_results", entry=entry, progress=find_progress(entry))
