"""The page of each printout."""

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.domain.hall.paper.cards import cards
from tournaments.domain.hall.paper.certificates import certificates
from tournaments.domain.hall.paper.log_sheet import MOST_SHEETS, log_sheet
from tournaments.domain.hall.paper.route_cards import route_cards
from tournaments.domain.hall.paper.slips import all_slips, blank_slips, slips
from tournaments.domain.hall.paper.standings import standings
from tournaments.domain.hall.paper.table_list import ORDERS, table_list
from tournaments.domain.hall.paper.table_numbers import table_numbers
from tournaments.domain.rounds.ahead import stage_by_lot
from tournaments.domain.rounds.schedule import round_at_hand
from tournaments.forms.hall import RangeForm
from tournaments.models import Event, Role
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall.printouts import Kind, answer
from tournaments.web.addresses import site_of
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round
from tournaments.web.paging import asked_number

PAGES = "tournaments/hall/paper"


@staff_view(*ALL_STAFF)
def paper(request: StaffRequest, event: Event) -> HttpResponse:
    round_ = round_at_hand(event)
    others = [other for other in event.rounds.all() if other != round_]
    context = {"event": event, "round": round_, "others": others, "by_lot": stage_by_lot(event)}
    return render(request, f"{PAGES}/index.html", context)


@staff_view(*ALL_STAFF)
def print_all_slips(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    form = RangeForm(request.GET)
    return answer(request, kind, all_slips(event, site_of(request), form.span()), range_form=form, has_qr_codes=True)


@staff_view(*ALL_STAFF)
def print_route_cards(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    form = RangeForm(request.GET)
    return answer(request, kind, route_cards(event, form.span()), range_form=form)


@staff_view(*ALL_STAFF)
def print_slips(request: StaffRequest, event: Event, number: int, kind: Kind = "page") -> HttpResponse:
    round_, form = find_round(event, number, drafts=True), RangeForm(request.GET)
    printout = slips(round_, site_of(request), form.span())
    return answer(request, kind, printout, round=round_, range_form=form, has_qr_codes=True)


@staff_view(*ALL_STAFF)
def print_blank_slips(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    return answer(request, kind, blank_slips(event))


@staff_view(Role.DESK)
def print_cards(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    form = RangeForm(request.GET)
    return answer(request, kind, cards(event, site_of(request), form.span()), range_form=form, has_qr_codes=True)


@staff_view(*ALL_STAFF)
def print_table_numbers(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    form = RangeForm(request.GET)
    return answer(request, kind, table_numbers(event, form.span()), range_form=form)


@staff_view(*ALL_STAFF)
def print_tables(request: StaffRequest, event: Event, number: int, kind: Kind = "page") -> HttpResponse:
    round_ = find_round(event, number, drafts=True)
    order = asked if (asked := request.GET.get("order", "")) in ORDERS else "table"
    return answer(request, kind, table_list(round_, order), f"{PAGES}/table_list.html", round=round_, order=order)


@staff_view(*ALL_STAFF)
def print_standings(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    return answer(request, kind, standings(event), f"{PAGES}/standings.html")


@staff_view(*ALL_STAFF)
def print_certificates(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    form, for_everyone = RangeForm(request.GET), "everyone" in request.GET
    printout = certificates(event, form.span(), for_everyone=for_everyone)
    return answer(request, kind, printout, f"{PAGES}/certificates.html", range_form=form, for_everyone=for_everyone)


@staff_view(*ALL_STAFF)
def print_log_sheet(request: StaffRequest, event: Event, kind: Kind = "page") -> HttpResponse:
    printout = log_sheet(event, asked_number(request, "seats"), asked_number(request, "sheets"))
    one_more = len(printout.sheets) + 1 if len(printout.sheets) < MOST_SHEETS else None
    return answer(request, kind, printout, f"{PAGES}/log_sheet.html", one_more=one_more)
