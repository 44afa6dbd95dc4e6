"""The audit trail: who changed what, and when."""

from typing import Any

from django.core.exceptions import FieldDoesNotExist
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.domain.results.slips import describe
from tournaments.models import Entry, Event, Role, Stage
from tournaments.ranking import Slip
from tournaments.text import Invalid
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import asked_number, page_of

FILTERS = ("round_number", "table_number", "entry_number")


@staff_view(Role.REFEREE)
def audit(request: StaffRequest, event: Event) -> HttpResponse:
    chosen = {name: number for name in FILTERS if (number := asked_number(request, name))}
    page = page_of(request, event.audit.filter(**chosen))
    rows = [(entry, in_words(entry.before), in_words(entry.after)) for entry in page]
    return render(request, "tournaments/events/audit.html", {"event": event, "page": page, "rows": rows, **chosen})


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        try:
            return describe(Slip.from_json(value))
        except Invalid:
            return "; ".join(f"{_field_title(name)}: {in_words(part) or '–'}" for name, part in value.items())
    if isinstance(value, list):
        return ", ".join(f"({in_words(part)})" if isinstance(part, dict | list) else in_words(part) for part in value)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "" if value is None else str(value)


def _field_title(name: str) -> str:
    for model in (Event, Entry, Stage):
        try:
            return str(getattr(model._meta.get_field(name), "verbose_name", None) or _(name))
        except FieldDoesNotExist:
            continue
    return _(name.replace("_", " "))
