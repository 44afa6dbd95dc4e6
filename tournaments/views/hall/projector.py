"""The projector's screens, and the staff page that lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

from tournaments.models import Event, Round
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall import panels
from tournaments.web.caching import public_view
from tournaments.web.decorators import StaffRequest, staff_view

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TEMPLATE = "tournaments/hall/screen.html"


@dataclass(frozen=True)
class Screen:
    name: str
    title: "StrOrPromise"
    description: "StrOrPromise"
    panels: Callable[[Event, Round | None], list[panels.Panel]]

    @property
    def route(self) -> str:
        return f"screen-{self.name}"


AUTOMATIC = Screen(
    "automatic",
    _("Automatic screen"),
    _("Follows the event by itself: the tables, the clock, the standings, announcements and the prize-giving."),
    panels.automatic,
)
SCREENS = (
    Screen(
        "numbers", _("Tables by number"), _("Everyone finds their table by their own number."), panels.tables_by_number
    ),
    Screen("names", _("Tables by name"), _("The same, in alphabetical order."), panels.tables_by_name),
    Screen("clock", _("Round clock"), _("The time left, and the tables that are still out."), panels.clock),
    Screen("standings", _("Standings"), _("With the groups or the bracket, if there are any."), panels.standings),
    Screen("announcements", _("Announcements"), _("One at a time, in large letters."), panels.announcements),
    Screen("programme", _("Programme"), _("The rounds and breaks that are still to come."), panels.programme),
    Screen("qr", _("QR code"), _("Takes phones to the public pages."), panels.link),
    Screen("prizes", _("Prize-giving"), _("Shows each prize as you reveal it."), panels.prizes),
)


@staff_view(*ALL_STAFF)
def projector(request: StaffRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "automatic": AUTOMATIC,
        "screens": SCREENS,
        "is_public": event.is_public,
    }
    return render(request, "tournaments/hall/projector.html", context)


def show_screen(request: HttpRequest, slug: str, screen: Screen) -> HttpResponseBase:
    """An event that is not public gets a nameless screen that keeps asking, so nobody has to climb up and reload."""
    try:
        return _public_screen(request, slug, screen=screen)
    except Http404:
        waiting = render(request, TEMPLATE, {"screen": screen}, status=404)
        add_never_cache_headers(waiting)
        return waiting


@public_view
def _public_screen(request: HttpRequest, event: Event, screen: Screen) -> HttpResponse:
    round_ = event.current_round
    context = {
        "event": event,
        "round": round_,
        "screen": screen,
        "panels": screen.panels(event, round_),
        "is_playing": round_ and not event.finished_at and round_.tables.still_out().exists(),
    }
    return render(request, TEMPLATE, context)
