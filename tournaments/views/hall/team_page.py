"""The private page of a team or a player. Its code is all the proof there is."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.codes import read_code
from tournaments.domain.errors import REFUSALS, Conflict
from tournaments.domain.hall.team_page import (
    Seat,
    entry_with_code,
    own_table,
    report_at_own_table,
    signature,
)
from tournaments.domain.results import phone_reports
from tournaments.domain.results.slips import outlier_warning
from tournaments.forms.hall import AnswerForm
from tournaments.forms.results.slips import SlipForm
from tournaments.models import Entry
from tournaments.permissions import session_actor
from tournaments.views.hall.team_parts import TeamParts, with_token
from tournaments.views.hall.team_stream import TeamListener
from tournaments.web.caching import conditional, digest
from tournaments.web.decorators import View
from tournaments.web.live import stream
from tournaments.web.responses import page_in_place, posted, refusals_on, show_refusal
from tournaments.web.throttling import Guess, throttle

LONGEST_CODE = 40


def _unknown_code(request: HttpRequest) -> HttpResponse:
    response = render(request, "tournaments/hall/enter_code.html", {"is_unknown": True}, status=404)
    # A phone that polls with a replaced link shows this page, and so stops asking.
    response["HX-Refresh"] = "true"
    return response


def team_view(view: Callable[..., HttpResponseBase]) -> View:
    """The view gets the entry in place of its code."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponseBase:
        throttle(request, Guess.CODE, code)
        entry = entry_with_code(code)
        if entry is None:
            return _unknown_code(request)
        with timezone.override(entry.event.zone):
            try:
                response = view(request, entry, **arguments)
            except REFUSALS as refusal:
                response = show_refusal(request, refusal, reverse("team-page", args=[entry.code]))
        if not response.has_header("ETag"):
            add_never_cache_headers(response)
        return response

    return guarded


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    """The code is looked up by the page that this leads to, where wrong guesses are throttled."""
    if code := read_code(request.GET.get("code", ""))[:LONGEST_CODE]:
        return redirect("team-page", code)
    return render(request, "tournaments/hall/enter_code.html")


@require_safe
@team_view
def page(request: HttpRequest, entry: Entry) -> HttpResponse:
    actor = session_actor(request, entry.event)
    parts = TeamParts(request, entry.event, [entry])
    # The stream sends buttons that need this cookie.
    get_token(request)
    context = {
        "event": entry.event,
        "entry": entry,
        "now": with_token(parts.now(entry), request),
        "results": parts.results(entry),
        "at_desk": actor and actor.at_desk,
    }
    return render(request, "tournaments/hall/team.html", context)


@require_safe
@team_view
def live(request: HttpRequest, entry: Entry) -> HttpResponse:
    get_token(request)
    return stream(request, TeamListener(request, entry))


@require_safe
@team_view
def now(request: HttpRequest, entry: Entry) -> HttpResponseBase:
    """Polled by a page that has no stream."""
    return _polled(request, TeamParts(request, entry.event, [entry]).now(entry))


@require_safe
@team_view
def results(request: HttpRequest, entry: Entry) -> HttpResponseBase:
    """Polled apart and less often, because any result in the hall may change a place."""
    return _polled(request, TeamParts(request, entry.event).results(entry))


def _polled(request: HttpRequest, html: str) -> HttpResponseBase:
    # Its buttons carry a token that belongs to this cookie.
    state = (html, request.META.get("CSRF_COOKIE"))
    return conditional(request, state, lambda: HttpResponse(with_token(html, request)), private=True)


@team_view
def report(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    """It lies outside the parts that change, so that no refresh can wipe a half-typed score."""
    table = own_table(entry, number, request.POST.get("pairing", "") if request.method == "POST" else None)
    if request.method != "POST" and not Seat(entry, table.round, table).may_report:
        raise Conflict(_("Scores are not reported by phone here. Please hand in the slip at the desk."))
    # A score that waited for a photo comes back in the address.
    form = SlipForm(table, posted(request), initial=request.GET.dict())
    warning = ""
    if form.is_valid():
        warning = outlier_warning(table, form.slip)
        if not warning or request.POST.get("checked") == digest(form.slip):
            with refusals_on(form):
                phone_reports.submit_report(table, signature(entry), form.slip, entry)
                return redirect("team-page", entry.code)
    context = {"event": entry.event, "entry": entry, "table": table, "form": form, "warning": warning}
    template = "team_report_form" if page_in_place(request) else "team_report"
    return render(request, f"tournaments/hall/{template}.html", context | {"checked": warning and digest(form.slip)})


@require_POST
@team_view
def answer(request: HttpRequest, entry: Entry) -> HttpResponse:
    """Confirms or contests the very report that the page showed."""
    form = AnswerForm(request.POST)
    if not form.is_valid():
        raise Http404
    theirs = report_at_own_table(entry, form.cleaned_data["report"])
    if "confirm" in request.POST:
        phone_reports.confirm_report(theirs, signature(entry), entry)
    else:
        phone_reports.contest_report(theirs, signature(entry), entry, form.cleaned_data["reason"])
    return redirect("team-page", entry.code)
