"""The links for the appointed recorders of a whole round, on paper."""

from django.http import HttpResponse
from django.shortcuts import redirect

from referee.domain.recording.printed_links import printed_links
from referee.domain.recording.recording import give_links
from tournaments.forms.hall import RangeForm
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall.printouts import Kind, answer
from tournaments.web.addresses import site_of
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round


@staff_view(*ALL_STAFF)
def recorder_links(request: StaffRequest, event: Event, number: int, kind: Kind = "page") -> HttpResponse:
    round_ = find_round(event, number)
    if request.method == "POST":
        give_links(round_, request.actor.name)
        return redirect("print-recorders", event.slug, number)
    form = RangeForm(request.GET)
    printout, missing = printed_links(round_, site_of(request), form.span())
    return answer(request, kind, printout, "referee/recording/printed_links.html", range_form=form, missing=missing)
