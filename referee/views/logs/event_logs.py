"""All move logs of an event, and what the public sees of them."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.domain.logs.verification import Progress, verify_event
from referee.domain.logs.watching import feature_table
from referee.forms.logs import TableNumberForm
from tournaments.domain.events.settings import update_event
from tournaments.models import Event, Role, Table, Verification
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.paging import page_of
from tournaments.web.responses import go_back

TABLES_A_PAGE = 30


@staff_view(*ALL_STAFF)
@require_safe
def event_logs(request: StaffRequest, event: Event) -> HttpResponse:
    current = event.current_round
    form = TableNumberForm(request.GET if "table" in request.GET else None)
    if current and form.is_valid():
        if current.tables.filter(number=form.cleaned_data["table"]).exists():
            return redirect("table-log", event.slug, current.number, form.cleaned_data["table"])
        form.add_error("table", _("This round has no such table."))

    tables = Table.objects.filter(Q(log__isnull=False) | Q(featured=True), round__event=event).published()
    status = request.GET.get("status") if request.GET.get("status") in Verification.values else None
    if status:
        tables = tables.filter(verification=status)
    listed = tables.with_details().prefetch_related("round__event").order_by("-round__number", "number")
    progress = Progress.of(event)
    context = {
        "event": event,
        "current": current,
        "form": form,
        "page": page_of(request, listed, TABLES_A_PAGE),
        "progress": progress,
        "statuses": [(Verification(each), count) for each, count in progress.counts.items()],
        "status": status,
        "set_aside": event.set_aside_logs.defer("text"),
    }
    return render(request, "referee/logs/event.html", context)


@staff_view(Role.REFEREE)
@require_POST
def verify_all(request: StaffRequest, event: Event) -> HttpResponse:
    verify_event(event, request.actor.name)
    messages.success(request, _("Every log is being verified again."))
    return redirect("event-logs", event.slug)


@staff_view(Role.REFEREE)
@require_POST
def feature(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    feature_table(find_table(event, round_number, number), request.actor.name, request.POST.get("featured") == "yes")
    return go_back(request, reverse("event-logs", args=[event.slug]))


@staff_view()
@require_POST
def allow_replays(request: StaffRequest, event: Event) -> HttpResponse:
    update_event(event, request.actor.name, public_replays=request.POST.get("allowed") == "yes")
    return redirect("event-logs", event.slug)
