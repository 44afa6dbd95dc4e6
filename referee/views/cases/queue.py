"""The referees' queue, and what is done straight from it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.domain.cases import calls, cases
from referee.domain.cases.queue import waiting_for_referee
from referee.forms.cases.disputes import TableChoiceForm
from referee.models import Case
from referee.web.lookup import find_call
from tournaments.models import Event, Role
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table

WAITING_A_PAGE = 40
SETTLED_A_PAGE = 15
ROUTES = {"penalty": "penalty", "conduct": "table-conduct"}


@staff_view(Role.REFEREE)
@require_safe
def queue(request: StaffRequest, event: Event) -> HttpResponse:
    choice = TableChoiceForm(event, request.GET if "table" in request.GET else None)
    if choice.is_valid():
        route = ROUTES.get(request.GET.get("for", ""), "new-case")
        return redirect(route, event.slug, choice.cleaned_data["round"], choice.cleaned_data["table"])
    settled = Case.objects.filter(event=event).exclude(settled_at=None).with_details().order_by("-settled_at", "-pk")
    context = {
        "event": event,
        "choice": choice,
        "waiting": Paginator(waiting_for_referee(event), WAITING_A_PAGE).get_page(request.GET.get("page")),
        "settled": Paginator(settled, SETTLED_A_PAGE).get_page(request.GET.get("settled")),
    }
    return render(request, "referee/cases/queue.html", context)


@staff_view(Role.REFEREE)
@require_safe
def calling(request: StaffRequest, event: Event) -> HttpResponse:
    """The part of a referee's other pages that shows which tables are calling."""
    return render(request, "referee/cases/calling.html", {"event": event})


@staff_view(Role.REFEREE)
@require_POST
def answer_call(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    calls.answer_call(find_call(event, pk), request.actor.name)
    return redirect("referee-queue", event.slug)


@staff_view(Role.REFEREE)
@require_POST
def close_call(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    call = find_call(event, pk)
    calls.close_call(call, request.actor.name)
    messages.success(request, _("The call from table %(table)s is closed.") % {"table": call.table.number})
    return redirect("referee-queue", event.slug)


@staff_view(Role.REFEREE)
@require_POST
def take_up(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    case = cases.take_up(find_table(event, round_number, number), request.actor.name)
    return redirect("case", event.slug, case.pk)
