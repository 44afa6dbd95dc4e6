"""The page that says what to do next, and the end of an event."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.errors import Conflict
from tournaments.domain.events import lifecycle
from tournaments.domain.events.settings import update_event
from tournaments.domain.rounds import knock_outs
from tournaments.domain.rounds.schedule import plan
from tournaments.models import Event, Report, Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view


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
        "stages": stages,
        "round": current,
        "planned": sum(each.rounds for each in stages),
        "next_number": played + 1 if any(each.published < each.rounds for each in stages) else None,
        "draft": event.rounds.filter(published_at=None).first(),
        "tables": current.tables.count() if current else 0,
        "tables_out": tables.still_out().count(),
        "conflicts": tables.filter(reports__state=Report.State.CONFLICT).select_related("round").distinct()[:10],
        "holds": event.holds.select_related("table__round")[:10],
    }
    context["tables_in"] = context["tables"] - tables.still_out().filter(round=current).count()
    return render(request, "tournaments/manage/control.html", context)


@staff_view(*ALL_STAFF)
def hall(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "tournaments/manage/hall.html", {"event": event})


def ask_anyway(
    request: StaffRequest, event: Event, refusal: Conflict, choice: str, button: str, instead: str
) -> HttpResponse:
    """Shows why not, and offers to send the same form again with that choice made."""
    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    context = {"event": event, "refusal": refusal, "fields": fields | {choice: "1"}, "button": button}
    return render(request, "tournaments/manage/anyway.html", context | {"instead": instead})


@staff_view()
@require_POST
def finish(request: StaffRequest, event: Event) -> HttpResponse:
    try:
        lifecycle.finish_event(event, request.actor.name, anyway="anyway" in request.POST)
    except Conflict as refusal:
        if refusal.code != "tables-out":
            raise
        return ask_anyway(request, event, refusal, "anyway", _("Finish without those results"), "desk")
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


@staff_view()
def knock_out_decision(request: StaffRequest, event: Event) -> HttpResponse:
    holds = knock_outs.open_decisions(event)
    if request.method == "POST":
        for hold in holds:
            if str(hold.pk) == request.POST.get("hold"):
                knock_outs.decide(hold, request.actor.name, reseat="reseat" in request.POST)
        return redirect("control", event.slug)
    return render(request, "tournaments/manage/knock_out_decision.html", {"event": event, "holds": holds})
