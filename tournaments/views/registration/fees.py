"""Fees: what is paid and owed, how to pay, and the page that tells an entry so."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.errors import BadInput
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration import fees, payments
from tournaments.forms.editing import editing
from tournaments.forms.fees import FeeSettingsForm
from tournaments.models import Entry, Event
from tournaments.views.hall.team_page import team_view
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.fees import fees_download
from tournaments.web.paging import page_of
from tournaments.web.responses import go_back, posted, refusals_on

LONGEST_SEARCH = 500
LISTS: dict[str, Callable[[fees.Fee], object]] = {
    "owed": lambda fee: fee.owed,
    "paid": lambda fee: fee.paid > fee.surplus,
    "surplus": lambda fee: fee.surplus,
}


@staff_view()
def overview(request: StaffRequest, event: Event) -> HttpResponse:
    every = fees.fees_of(event)
    query = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    shown = asked if (asked := request.GET.get("show", "")) in LISTS else "owed"
    lists = {name: list(filter(belongs, every)) for name, belongs in LISTS.items()}
    page = page_of(request, fees.search(every, query) if query else lists[shown])
    context = {
        "event": event,
        "totals": fees.totals(every),
        "lists": lists,
        "query": query,
        "shown": "" if query else shown,
        "page": page,
        "any_open": any(fee.paid < fee.amount for fee in page) and (query or shown == "owed"),
        "any_paid": any(fee.paid for fee in page) and (query or shown == "paid"),
        "any_surplus": any(fee.surplus for fee in page) and (query or shown == "surplus"),
    }
    return render(request, "tournaments/registration/fees.html", context)


@require_POST
@staff_view()
def mark(request: StaffRequest, event: Event) -> HttpResponse:
    action = payments.MARKS.get(request.POST.get("mark", ""))
    if action is None:
        raise BadInput(_("Press one of the buttons below the list."))
    count = action(event, request.actor.name, request.POST.getlist("reference"))
    changed = ngettext("%(count)s payment is updated.", "%(count)s payments are updated.", count) % {"count": count}
    messages.success(request, changed if count else _("That was noted already."))
    return go_back(request, reverse("fees", args=[event.slug]))


@staff_view()
def download(request: StaffRequest, event: Event, kind: str) -> HttpResponse:
    return fees_download(event, kind)


@staff_view()
def change_settings(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(FeeSettingsForm(event, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("fees", event.slug)
    context = {"event": event, "form": form, "some_paid": any(fee.paid for fee in fees.fees_of(event))}
    return render(request, "tournaments/registration/fee_settings.html", context)


@require_safe
@team_view
def how_to_pay(request: HttpRequest, entry: Entry) -> HttpResponse:
    context = {"event": entry.event, "entry": entry, "fees": fees.fees_of_entry(entry)}
    return render(request, "tournaments/registration/team_fee.html", context)
