"""The photos of a table, for staff and for the teams that sit there, and those of a whole event."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import limits
from tournaments.domain.hall.team_page import signature
from tournaments.domain.photos import photos
from tournaments.forms.photos import PhotoForm
from tournaments.models import Entry, Event, Role, Table
from tournaments.permissions import ALL_STAFF
from tournaments.views.hall.team_page import team_view
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table, find_table_of
from tournaments.web.photos import find_photo, picture_response
from tournaments.web.responses import posted, refusals_on

PHOTOS_A_PAGE = 24


def _page(request: HttpRequest, template: str, table: Table, by: str, entry: Entry | None = None) -> HttpResponse:
    form = PhotoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            photos.add_photo(table, by, entry=entry, **form.cleaned_data)
            messages.success(request, _("The photo has been added."))
            return redirect(request.get_full_path())
    event = table.round.event
    # Once there is a photo, a team's next step is the score.
    goes_on = entry and event.phone_reporting and not (table.result or table.open_reports) and table.photos.exists()
    return render(request, template, {"event": event, "table": table, "entry": entry, "form": form, "goes_on": goes_on})


@staff_view(*ALL_STAFF)
def table_photos(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    return _page(request, "tournaments/photos/table.html", find_table(event, round_number, number), request.actor.name)


@team_view
def team_photos(request: HttpRequest, entry: Entry, round_number: int, number: int) -> HttpResponse:
    table = find_table_of(entry, round_number, number)
    return _page(request, "tournaments/photos/team.html", table, signature(entry), entry)


@staff_view(*ALL_STAFF)
@require_safe
def picture(request: StaffRequest, event: Event, round_number: int, number: int, pk: int) -> HttpResponse:
    return picture_response(find_photo(find_table(event, round_number, number), pk))


@require_safe
@team_view
def team_picture(request: HttpRequest, entry: Entry, round_number: int, number: int, pk: int) -> HttpResponse:
    return picture_response(find_photo(find_table_of(entry, round_number, number), pk))


@staff_view(Role.REFEREE)
@require_POST
def erase(request: StaffRequest, event: Event, round_number: int, number: int, pk: int) -> HttpResponse:
    # Somebody else may have erased it since the page was shown.
    for photo in find_table(event, round_number, number).photos.filter(pk=pk):
        photos.erase_photo(photo, request.actor.name, is_organiser=request.actor.is_organiser)
    messages.success(request, _("The photo has been erased."))
    return redirect("table-photos", event.slug, round_number, number)


@staff_view()
def event_photos(request: StaffRequest, event: Event) -> HttpResponse:
    """Shows all photos, latest first. A POST erases them."""
    if request.method == "POST":
        photos.erase_all_photos(event, request.actor.name)
        messages.success(request, _("All photos of this event have been erased."))
        return redirect("event-photos", event.slug)
    latest_first = event.photos.select_related("table__round", "entry").order_by("-pk")
    context = {
        "event": event,
        "page": Paginator(latest_first, PHOTOS_A_PAGE).get_page(request.GET.get("page")),
        "megabytes": event.photos.aggregate(bytes=Sum("size", default=0))["bytes"] / photos.MEGABYTE,
        "most": limits.PHOTO_BYTES_AN_EVENT // photos.MEGABYTE,
    }
    return render(request, "tournaments/photos/event.html", context)
