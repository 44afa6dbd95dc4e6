"""What a team does from its private page: call the referee, and open a dispute."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from referee.domain.cases.calls import call_referee
from referee.domain.cases.cases import open_case
from referee.forms.cases.disputes import DisputeForm
from referee.web.lookup import find_own_table
from tournaments.domain.errors import REFUSALS, reasons
from tournaments.domain.hall.team_page import signature
from tournaments.models import Entry, Table
from tournaments.web.decorators import View
from tournaments.web.responses import posted, refusals_on


def at_own_table(view: Callable[[HttpRequest, Entry, Table], HttpResponseBase]) -> View:
    """The code in the address is the only proof asked for, so there is no cookie for another site to ride on."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, round_number: int, number: int) -> HttpResponseBase:
        entry, table = find_own_table(request, code, round_number, number)
        with timezone.override(entry.event.zone):
            return view(request, entry, table)

    return csrf_exempt(never_cache(guarded))


@at_own_table
@require_safe
def panel(request: HttpRequest, entry: Entry, table: Table) -> HttpResponse:
    return render(request, "referee/cases/team_panel.html", {"entry": entry, "table": table})


@at_own_table
@require_POST
def call(request: HttpRequest, entry: Entry, table: Table) -> HttpResponse:
    team_page = reverse("team-page", args=[entry.code])
    try:
        call_referee(table, signature(entry))
    except REFUSALS as refusal:
        context = {"event": entry.event, "reasons": reasons(refusal), "team_page": team_page}
        return render(request, "referee/cases/team_refusal.html", context, status=409)
    return redirect(f"{team_page}#referee-panel")


@at_own_table
def dispute(request: HttpRequest, entry: Entry, table: Table) -> HttpResponse:
    team_page = reverse("team-page", args=[entry.code])
    form = DisputeForm(table, posted(request), for_team=True)
    if form.is_valid():
        with refusals_on(form):
            open_case(table, signature(entry), entry=entry, **form.cleaned_data)
            return redirect(f"{team_page}#referee-panel")
    context = {
        "event": entry.event,
        "entry": entry,
        "table": table,
        "own_tables": Table.objects.published().filter(placements__entry=entry).select_related("round"),
        "form": form,
        "team_page": team_page,
    }
    return render(request, "referee/cases/team_dispute.html", context)
