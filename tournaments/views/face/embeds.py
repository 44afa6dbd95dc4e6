"""The standings and the tables as frames for another site, and the page that gives their snippets."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event
from tournaments.views.rounds.seating_plan import seating_plan
from tournaments.views.standings.standings import standings_context
from tournaments.web import link_preview
from tournaments.web.addresses import full_address
from tournaments.web.caching import conditional, event_state, standings_state
from tournaments.web.decorators import StaffRequest, View, staff_view

SNIPPET = '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0" loading="lazy"></iframe>'


def _frame(
    template: str, context: Callable[[HttpRequest, Event], dict[str, Any]], state: Callable[[Event], object]
) -> View:
    """A page that any site may frame. It never looks at who reads it, so staff get no more than the public.

    Without a public event it is nameless and keeps asking, so a site can have the snippet beforehand.
    """

    def view(request: HttpRequest, slug: str) -> HttpResponseBase:
        event = Event.objects.public().filter(slug=slug).first()
        # For the rest of this request, so that Content-Language follows. The next request chooses anew.
        if (asked := request.GET.get("lang", "")) in dict(settings.LANGUAGES):
            translation.activate(asked)
        elif event:
            translation.activate(event.language)
        if event:
            return conditional(request, state(event), lambda: render(request, template, context(request, event)))
        waiting = render(request, "tournaments/face/embed.html", status=404)
        add_never_cache_headers(waiting)
        return waiting

    return xframe_options_exempt(require_safe(view))


def _standings(request: HttpRequest, event: Event) -> dict[str, Any]:
    return standings_context(request, Visibility(event))


def _tables(request: HttpRequest, event: Event) -> dict[str, Any]:
    return seating_plan(request, round_) if (round_ := event.current_round) else {"event": event}


standings = _frame("tournaments/face/embed_standings.html", _standings, standings_state)
tables = _frame("tournaments/face/embed_tables.html", _tables, event_state)


@staff_view()
def website(request: StaffRequest, event: Event) -> HttpResponse:
    frames = []
    for route, title in (("embed-standings", _("Standings")), ("embed-tables", _("Tables"))):
        path = f"{reverse(route, args=[event.slug])}?lang={event.language}"
        with translation.override(event.language):
            snippet = format_html(SNIPPET, full_address(request, path), f"{title} · {event.name}")
        frames.append({"title": title, "path": path, "snippet": snippet})
    context = {
        "event": event,
        "frames": frames,
        "is_hosted": bool(settings.KEEZEN_URL),
        "picture": link_preview.picture_path(event),
    }
    return render(request, "tournaments/face/website.html", context)
