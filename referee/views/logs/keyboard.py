"""Typing a table's log from a sheet, beside a live board."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games import engine
from referee.domain.logs import logs, protection
from referee.domain.logs.keyboard import type_keys
from referee.domain.logs.reading import seating_of
from referee.forms.logs import KeysForm, TypedLogForm
from referee.views.logs.logs import to_log_page, writing
from tournaments.domain.errors import BadInput, reasons
from tournaments.models import Event, Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.responses import posted


@staff_view(*ALL_STAFF)
def type_log(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    """Shows the page and saves its text. The page's script posts `keys` here too, which stores nothing."""
    table = find_table(event, round_number, number)
    if "keys" in request.POST:
        return _after_keys(table, KeysForm(request.POST))
    log = logs.find_log(table)
    initial = {"expected": log.revision, "text": log.text} if log else {"expected": 0, "text": ""}
    form = TypedLogForm(posted(request), initial=initial)
    if form.is_valid():
        with writing(form, table):
            text, expected = form.cleaned_data["text"], form.cleaned_data["expected"]
            protection.upload_as(table, request.actor, text, expected=expected)
            messages.success(request, _("The move log is saved."))
            return to_log_page(table)
    set_aside = event.set_aside_logs.filter(round_number=round_number, table_number=number)
    context = {
        "event": event,
        "table": table,
        "form": form,
        "seating": seating_of(table, log.game() if log else engine.Game(table.rules)).completed(table.rules),
        "state": _state(table, form["text"].value() or "", ""),
        # Revisions count from 1 again after a new draw, and after a log was set aside.
        "draft_name": f"{table.pk}-{set_aside.count()}",
        "only_adding": log and not protection.may_replace(log, request.actor),
    }
    return render(request, "referee/logs/keyboard.html", context)


def _after_keys(table: Table, form: KeysForm) -> JsonResponse:
    if not form.is_valid():
        return JsonResponse({"problem": _("Too many keys are waiting. Shorten them, or drop them with Esc.")})
    return JsonResponse(_state(table, **form.cleaned_data))


def _state(table: Table, text: str, keys: str) -> dict[str, object]:
    try:
        return type_keys(table, text, keys)
    except BadInput as refusal:
        return {"problem": " ".join(reasons(refusal))}
