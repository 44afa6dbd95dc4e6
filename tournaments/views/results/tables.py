"""One table: its result, the reports about it, and corrections."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results import results
from tournaments.domain.rounds.storage import label_title, note_sentences
from tournaments.forms.results.slips import SlipForm
from tournaments.forms.results.tables import SeenForm, open_report_ids
from tournaments.models import Event, Role, Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.responses import posted, refusals_on


def _seen(request: StaffRequest, table: Table) -> dict[str, Any]:
    form = SeenForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Give a reason."))
    if form.cleaned_data.pop("pairing") != table.code:
        raise Conflict(_("The round was drawn again. Check the names, and save once more."))
    return form.cleaned_data


def _done(request: StaffRequest, table: Table) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("table", table.round.event.slug, table.round.number, table.number)


@staff_view(*ALL_STAFF)
def table_page(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    if request.method == "POST" and not request.actor.at_desk:
        raise PermissionDenied
    form = SlipForm(table, posted(request), start_from=table.result.as_slip if table.result else None)
    if form.is_valid():
        with refusals_on(form):
            results.record_result(
                table,
                request.actor.name,
                form.slip,
                even_if_finished=request.actor.is_organiser,
                **_seen(request, table),
            )
            return _done(request, table)
    context = {
        "event": event,
        "table": table,
        "label": label_title(table.round.stage, table.label),
        "notes": note_sentences(table.notes),
        "form": form,
        "reason": request.POST.get("reason", ""),
        "reports": table.reports.order_by("-pk"),
    }
    return render(request, "tournaments/results/table.html", context)


@staff_view(Role.DESK)
@require_POST
def adopt_report(request: StaffRequest, event: Event, round_number: int, number: int, pk: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    report = get_object_or_404(table.reports, pk=pk)
    results.record_result(
        table, request.actor.name, report.as_slip, even_if_finished=request.actor.is_organiser, **_seen(request, table)
    )
    return _done(request, table)


@staff_view(Role.DESK)
@require_POST
def dismiss_reports(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    if request.POST.get("reports", open_report_ids(table)) != open_report_ids(table):
        raise Conflict(_("The reports of this table have changed. Please look again."))
    results.dismiss_reports(table, request.actor.name, _seen(request, table)["reason"])
    return _done(request, table)


@staff_view(Role.DESK)
@require_POST
def remove_result(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    results.remove_result(table, request.actor.name, **_seen(request, table))
    return _done(request, table)
