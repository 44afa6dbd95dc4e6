"""The page on which the results of an event with results only are corrected."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.domain.clubs.given_results import add_result, correct_results
from tournaments.forms.clubs.given_results import CorrectionsForm, LeftOutForm
from tournaments.forms.clubs.members import suggest_names
from tournaments.forms.editing import editing
from tournaments.forms.entries.importing import KnownPlayersForm
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import page_of
from tournaments.web.responses import posted, refusals_on


@staff_view()
def given_results(request: StaffRequest, event: Event) -> HttpResponse:
    if not event.results_only:
        return redirect("desk", event.slug)
    is_addition = "add" in request.POST
    page = page_of(request, list(event.entries.values_list("number", flat=True)))
    entries = list(event.entries.filter(number__in=page.object_list))
    form = editing(CorrectionsForm(event, entries, None if is_addition else posted(request)))
    if form.is_valid():
        with refusals_on(form):
            correct_results(event, request.actor.name, form.corrections())
            return _saved(request)
    left_out, known_form = LeftOutForm(event, request.POST if is_addition else None), None
    if left_out.is_valid():
        known_form = KnownPlayersForm.about(event, left_out.names(), request.POST)
        if known_form.is_valid():
            with refusals_on(left_out):
                add_result(event, request.actor.name, known_form.players(left_out.names()), left_out.result())
                return _saved(request)
    context = {"event": event, "page": page, "form": form, "left_out": left_out, "known_form": known_form}
    context["known_names"] = suggest_names(event, (left_out.fields[name] for name in left_out.player_fields))
    return render(request, "tournaments/clubs/given_results.html", context)


def _saved(request: StaffRequest) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(request.get_full_path())
