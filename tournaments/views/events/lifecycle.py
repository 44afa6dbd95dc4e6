"""The page that says what to do next, and the end of an event."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.errors import Conflict
from tournaments.domain.events import lifecycle
from tournaments.domain.events.settings import update_event
from tournaments.domain.rounds.schedule import plan
from tournaments.models import Event, Report, Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import Link, ask_anyway


@staff_view(*ALL_STAFF)
def control(request: StaffRequest, event: Event) -> HttpResponse:
    staying = Q(withdrawn_at=None)
    counts = event.entries.aggregate(
        entries=Count("pk", filter=staying), checked_in=Count("pk", filter=staying & Q(checked_in_at__isnull=False))
    )
    stages = plan(event)
    current = event.current_round
    tables = Table.objects.filter(round__event=event)
    played = current.number if current else 0
    context = {
        "event": event,
        **counts,
        "stages": [] if event.results_only else stages,
        "round": current,
        "planned": sum(each.rounds for each in stages),
        "next_number": played + 1 if any(each.published < each.rounds for each in stages) else None,
        "draft": event.rounds.filter(published_at=None).first(),
        "tables": current.tables.count() if current else 0,
        "tables_out": tables.still_out().count(),
        "conflicts": tables.filter(reports__state=Report.State.CONFLICT).select_related("round").distinct()[:10],
        "seasons": event.championships.all() if request.user.is_authenticated and request.actor.is_organiser else [],
        "holds": event.holds.select_related("table__round")[:10],
    }
    context["tables_in"] = context["tables"] - tables.still_out().filter(round=current).count()
    return render(request, "tournaments/events/control.html", context)


@staff_view()
@require_POST
def finish(request: StaffRequest, event: Event) -> HttpResponse:
    try:
        lifecycle.finish_event(event, request.actor.name, anyway="anyway" in request.POST)
    except Conflict as refusal:
        if refusal.code != "tables-out":
            raise
        desk = Link(_("Enter results"), reverse("desk", args=[event.slug]))
        return ask_anyway(request, event, refusal, "anyway", _("Finish without those results"), desk)
    return redirect("control", event.slug)


@staff_view()
@require_POST
def reopen(request: StaffRequest, event: Event) -> HttpResponse:
    lifecycle.reopen_event(event, request.actor.name)
    return redirect("control", event.slug)


@staff_view()
@require_POST
def archive(request: StaffRequest, event: Event) -> HttpResponse:
    update_event(event, request.actor.name, archived=request.POST.get("archived") == "1")
    return redirect("start")


@staff_view()
@require_POST
def delete(request: StaffRequest, event: Event) -> HttpResponse:
    lifecycle.delete_event(event, request.actor.name)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": event.name})
    return redirect("start")
