"""The links for the appointed recorders of a whole round, on paper."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from referee.domain.recording.recording import give_links, links_of_round
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall.paper import CARDS_A_SHEET, chosen_rows, in_sheets
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round


@staff_view(*ALL_STAFF)
def recorder_links(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = find_round(event, number)
    if request.method == "POST":
        give_links(round_, request.actor.name)
        return redirect(request.path)
    codes = dict(links_of_round(round_).values_list("table", "code"))
    tables, batch = chosen_rows(request, round_.tables.with_details())
    cards = [(table, codes[table.pk]) for table in tables if table.pk in codes]
    context = {"event": event, "round": round_, "missing": len(tables) - len(cards), **batch}
    return render(
        request, "referee/recording/printed_links.html", context | {"sheets": in_sheets(cards, CARDS_A_SHEET)}
    )
