"""The page that leads to everything in the hall."""

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view


@staff_view(*ALL_STAFF)
def hall(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "tournaments/hall/menu.html", {"event": event})
