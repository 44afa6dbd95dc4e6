"""The prize-giving, run from a phone on the stage."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.errors import BadInput
from tournaments.domain.hall import prize_giving
from tournaments.domain.rounds.publishing import tables_out
from tournaments.forms.hall import PrizeStepForm
from tournaments.models import Event, Role
from tournaments.web.decorators import StaffRequest, staff_view


@staff_view(Role.DESK)
def prize_giving_page(request: StaffRequest, event: Event) -> HttpResponse:
    awards = prize_giving.awards(event)
    revealed = [award for award in awards if award.step <= event.prizes_revealed]
    context = {
        "event": event,
        "awards": awards,
        "latest": revealed[-1] if revealed else None,
        "next": awards[len(revealed)] if len(revealed) < len(awards) else None,
        "revealed": len(revealed),
        "has_rounds_left": prize_giving.has_rounds_left(event),
        "has_tables_out": not event.finished_at and bool(tables_out(event)),
    }
    return render(request, "tournaments/hall/prize_giving.html", context)


@staff_view(Role.DESK)
@require_POST
def take_step(request: StaffRequest, event: Event) -> HttpResponse:
    form = PrizeStepForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("That button was not understood. Please try again."))
    by, seen = request.actor.name, form.cleaned_data["seen"]
    match form.cleaned_data["action"]:
        case "hold":
            prize_giving.hold_standings(event, by)
        case "reveal":
            prize_giving.reveal_prize(
                event, by, seen, prize=form.cleaned_data["prize"], early=form.cleaned_data["early"]
            )
        case "undo":
            prize_giving.hide_prize(event, by, seen)
        case "release":
            prize_giving.release_standings(event, by)
    return redirect("prize-giving", event.slug)
