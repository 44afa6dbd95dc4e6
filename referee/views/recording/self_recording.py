"""How players come to record their own game: from their team's page or from the slip, after a practice game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from referee.domain.logs.logs import find_log
from referee.domain.recording import practice
from referee.domain.recording.self_recording import join_recording, refuse_unless_open, table_for_slip
from referee.views.recording.recording import OWN_PAGE_COOKIE, page_context
from tournaments.codes import read_code
from tournaments.domain.errors import Conflict
from tournaments.domain.hall.team_page import own_table
from tournaments.domain.results.slips import too_early
from tournaments.models import Entry, Table
from tournaments.views.hall.team_page import team_view
from tournaments.web.throttling import Guess, throttle


@team_view
def from_team_page(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    pairing = request.POST.get("pairing") if request.method == "POST" else None
    return _start(request, own_table(entry, number, pairing), entry)


@never_cache
def from_slip(request: HttpRequest, code: str) -> HttpResponse:
    throttle(request, Guess.CODE, code)
    table = table_for_slip(read_code(code))
    if table is None:
        return render(
            request, "tournaments/results/old_slip.html", {"too_early": too_early(read_code(code))}, status=404
        )
    return _start(request, table, None)


def _start(request: HttpRequest, table: Table, entry: Entry | None) -> HttpResponse:
    log, refusal = find_log(table), None
    try:
        if request.method == "POST":
            link = join_recording(table, entry)
            response = redirect("record" if log else "record-seating", link.code)
            if entry:
                # The others can read the recorder's address, so that alone must not lead to the team's page.
                path = reverse("record", args=[link.code])
                response.set_cookie(OWN_PAGE_COOKIE, entry.code, path=path, httponly=True, samesite="Lax")
            return response
        refuse_unless_open(table, log)
    except Conflict as error:
        refusal = error
    context = {"event": table.round.event, "table": table, "entry": entry, "log": log, "refusal": refusal}
    return render(request, "referee/recording/start.html", context)


@require_safe
def practise(request: HttpRequest) -> HttpResponse:
    screens = practice.practice_screens()
    context = page_context(practice.RULES, screens[0], "A", of_players=True)
    lessons = [{"key": lesson.key, "line": lesson.line, "text": lesson.text} for lesson in practice.LESSONS]
    context["setup"]["practice"] = {"screens": screens, "lessons": lessons}
    return render(request, "referee/recording/practice.html", context)
