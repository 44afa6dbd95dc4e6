"""The audit trail: who changed what, and when."""

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.domain.events.audit import FILTERS, find_entries
from tournaments.models import Event, Role
from tournaments.views.events.audit_wording import before_and_after
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import asked_number, page_of


@staff_view(Role.REFEREE)
def audit(request: StaffRequest, event: Event) -> HttpResponse:
    chosen = {name: number for name in FILTERS if (number := asked_number(request, name))}
    page = page_of(request, find_entries(event, **chosen))
    rows = [(entry, *before_and_after(entry, event)) for entry in page]
    return render(request, "tournaments/events/audit.html", {"event": event, "page": page, "rows": rows, **chosen})
