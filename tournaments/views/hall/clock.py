"""Running the round clock, and the time by which every screen counts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.hall import clock
from tournaments.forms.hall import ExtraTimeForm
from tournaments.models import Event, Round
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import go_back

ACTIONS = {"start": clock.start_clock, "pause": clock.pause_clock, "reset": clock.reset_clock}


@require_safe
@never_cache
def server_time(request: HttpRequest) -> HttpResponse:
    """Milliseconds since 1970. It touches no database: every phone in the hall asks it."""
    return JsonResponse({"now": round(timezone.now().timestamp() * 1000)})


@staff_view(*ALL_STAFF)
def clock_page(request: StaffRequest, event: Event) -> HttpResponse:
    round_ = event.current_round
    context = {
        "event": event,
        "round": round_,
        "is_started": round_ and clock.read_clock(round_).state != "waiting",
        "extended": round_ and round_.tables.still_out().exclude(extra_seconds=0),
        "form": ExtraTimeForm(),
    }
    return render(request, "tournaments/hall/clock.html", context)


@staff_view(*ALL_STAFF)
@require_POST
def change_clock(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = event.current_round
    if round_ is None or round_.number != number:
        raise Conflict(_("Round %(number)s is not being played now. Nothing was changed.") % {"number": number})
    if action := ACTIONS.get(request.POST.get("action", "")):
        action(round_, request.actor.name)
    else:
        _extend(request, round_)
    return go_back(request, reverse("clock", args=[event.slug]))


def _extend(request: StaffRequest, round_: Round) -> None:
    form = ExtraTimeForm(request.POST)
    if not form.is_valid():
        raise BadInput(" ".join(f"{field.label}: {error}" for field in form for error in field.errors))
    number, minutes = form.cleaned_data["table"], form.cleaned_data["minutes"]
    if number is None:
        clock.extend_round(round_, request.actor.name, minutes)
        return
    table = round_.tables.filter(number=number).first()
    if table is None:
        raise BadInput(_("%(round)s has no table %(number)s.") % {"round": round_, "number": number})
    clock.extend_table(table, request.actor.name, minutes)
    messages.success(request, _("The time of table %(number)s is changed.") % {"number": number})
