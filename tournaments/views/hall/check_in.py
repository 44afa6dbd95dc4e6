"""The desk at the door, and one entry's card."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.entries.entries import update_entry
from tournaments.domain.entries.names import entry_names
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall import check_in
from tournaments.domain.hall.team_page import entry_with_code
from tournaments.domain.registration import mail
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.models import Entry, Event, Role
from tournaments.permissions import session_actor
from tournaments.web.addresses import site_of
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_entry
from tournaments.web.paging import page_of
from tournaments.web.responses import go_back
from tournaments.web.throttling import Guess, throttle

PAGE_SIZE = 50
MOST_FOUND = 20
LONGEST_SEARCH = 300
LISTS = {"missing": Q(checked_in_at=None), "present": ~Q(checked_in_at=None), "unpaid": Q(paid=False)}


def _door(event: Event, **query: str | int) -> str:
    return f"{reverse('check-in', args=[event.slug])}?{urlencode(query)}"


def _search(event: Event, typed: str) -> list[Entry]:
    """One more than is shown, so that the page can say that there are more."""
    if not typed:
        return []
    named = check_in.identify(event, typed)
    numbers = [named.number] if named else [each.number for each in entry_names(event).values() if each.matches(typed)]
    return list(event.entries.filter(number__in=numbers[: MOST_FOUND + 1]).prefetch_related(*Entry.PEOPLE))


@staff_view(Role.DESK)
def door(request: StaffRequest, event: Event) -> HttpResponse:
    """A number or a code checks in at once; part of a name lists who it could be."""
    typed = (request.POST or request.GET).get("q", "").strip()[:LONGEST_SEARCH]
    if request.method == "POST":
        entry = check_in.identify(event, typed)
        return _check_in(request, entry) if entry else redirect(_door(event, q=typed))

    found = _search(event, typed)
    context = {"event": event, "typed": typed, "found": found[:MOST_FOUND], "found_more": len(found) > MOST_FOUND}
    if request.htmx.target == "found":
        return render(request, "tournaments/hall/check_in_found.html", context)

    shown = request.GET.get("show", "")
    shown = shown if shown in LISTS else "missing"
    entries = check_in.staying_entries(event).filter(LISTS[shown]).prefetch_related(*Entry.PEOPLE)
    context |= {
        "count": check_in.head_count(event),
        "shown": shown,
        "page": page_of(request, entries, PAGE_SIZE),
        "last": check_in.identify(event, request.GET["last"]) if "last" in request.GET else None,
    }
    return render(request, "tournaments/hall/check_in.html", context)


def _check_in(request: StaffRequest, entry: Entry) -> HttpResponse:
    if not check_in.set_checked_in(entry, request.actor.name):
        messages.warning(request, _("%(entry)s was checked in already.") % {"entry": entry})
    return redirect(_door(entry.event, last=entry.number))


@require_POST
@staff_view(Role.DESK)
def mark(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    """Ticks an entry off as present or as paid, or undoes that."""
    entry = find_entry(event, number)
    if "paid" in request.POST:
        update_entry(entry, request.actor.name, paid=request.POST["paid"] == "yes")
    elif request.POST.get("present") == "no":
        check_in.set_checked_in(entry, request.actor.name, present=False)
    else:
        return _check_in(request, entry)
    return go_back(request, _door(event, last=number))


@require_POST
@staff_view()
def switch(request: StaffRequest, event: Event) -> HttpResponse:
    update_event(event, request.actor.name, check_in=request.POST.get("check_in") == "yes")
    return redirect("check-in", event.slug)


def by_code(request: HttpRequest, code: str) -> HttpResponseBase:
    """Where a scanned card leads the staff. To anybody else it does not tell whether the code exists."""
    throttle(request, Guess.CODE, code)
    entry = entry_with_code(code)
    if entry is None or session_actor(request, entry.event) is None:
        raise Http404
    return _scanned(request, entry.event.slug, number=entry.number)


@staff_view(Role.DESK)
def _scanned(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    if request.method == "POST":
        return _check_in(request, find_entry(event, number))
    return redirect(_door(event, last=number))


@staff_view(Role.DESK)
def card(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    context = {
        "event": event,
        "entry": entry,
        "addresses": [email for email in (entry.email, *entry.sign_ups.values_list("email", flat=True)) if email],
        "last_mail": entry.mails.filter(mailing=None).last(),
        "mail_is_set_up": mail_is_set_up(),
    }
    return render(request, "tournaments/hall/entry_card.html", context)


@require_POST
@staff_view(Role.DESK)
def replace_link(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    check_in.replace_link(find_entry(event, number), request.actor.name)
    messages.success(request, _("The old link no longer works. Give them this new card."))
    return redirect("entry-card", event.slug, number)


@require_POST
@staff_view(Role.DESK)
def mail_card(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    mail.mail_card(find_entry(event, number), request.actor.name, site_of(request))
    messages.success(request, _("The card is being mailed."))
    return redirect("entry-card", event.slug, number)
