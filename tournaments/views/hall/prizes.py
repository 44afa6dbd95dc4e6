"""Naming the prizes, and noting what a jury decides."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.hall import prizes
from tournaments.forms.editing import editing
from tournaments.forms.prizes import JuryDecisionForm, JuryPrizeForm, PrizeNamesForm
from tournaments.models import Event, Role
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on


@staff_view()
def prizes_page(request: StaffRequest, event: Event) -> HttpResponse:
    is_adding = "add" in request.POST
    form = editing(PrizeNamesForm(event, None if is_adding else posted(request)))
    jury_form = JuryPrizeForm(request.POST if is_adding else None)
    if form.is_valid():
        with refusals_on(form):
            prizes.name_prizes(event, request.actor.name, {key: form.cleaned_data[key] for key in form.changed_data})
            return _saved(request, event, "prizes")
    if jury_form.is_valid():
        with refusals_on(jury_form):
            prizes.add_jury_prize(event, request.actor.name, jury_form.cleaned_data["name"])
            return _saved(request, event, "prizes")
    return render(request, "tournaments/hall/prizes.html", {"event": event, "form": form, "jury_form": jury_form})


@staff_view()
@require_POST
def remove_jury_prize(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    prizes.remove_jury_prize(event, request.actor.name, key)
    return _saved(request, event, "prizes")


@staff_view(Role.DESK)
def jury_decision(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    prize = prizes.find_jury_prize(event, key)
    if prize is None:
        raise Http404
    form = editing(JuryDecisionForm(event, prize, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            actor, reason = request.actor, form.cleaned_data["reason"]
            prizes.award_jury_prize(event, actor.name, key, form.winners(), reason, as_volunteer=not actor.is_organiser)
            return _saved(request, event, "prize-giving")
    return render(request, "tournaments/hall/jury.html", {"event": event, "prize": prize, "form": form})


def _saved(request: StaffRequest, event: Event, page: str) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(page, event.slug)
