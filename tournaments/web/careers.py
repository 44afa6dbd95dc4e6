"""What the pages and the API share about players' own pages and the roll of honour."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers

from tournaments.documents import joined_pdf
from tournaments.domain.careers import handing_out
from tournaments.domain.ratings.read import shows_example
from tournaments.models import Event, Organisation, PlayerPage, RollOfHonour
from tournaments.web.addresses import site_of
from tournaments.web.spreadsheets import spreadsheet_response
from tournaments.web.throttling import Guess, throttle

_PAGES = PlayerPage.objects.filter(player__erased=False).select_related("player__organisation")


def find_own_page(request: HttpRequest, secret: str) -> PlayerPage:
    throttle(request, Guess.LINK, secret)
    return get_object_or_404(_PAGES, secret=secret)


def find_public_page(profile: str) -> PlayerPage:
    return get_object_or_404(_PAGES, public_key=profile)


def find_public_roll(roll: str) -> RollOfHonour:
    return get_object_or_404(RollOfHonour.objects.select_related("organisation"), slug=roll, public=True)


def is_about_example(request: HttpRequest, organisation: Organisation) -> bool:
    return shows_example(organisation, asked=request.GET.get("example") == "true")


def asked_event(request: HttpRequest, organisation: Organisation) -> Event | None:
    slug = request.GET.get("event")
    return get_object_or_404(organisation.events, slug=slug) if slug else None


def links_file(request: HttpRequest, organisation: Organisation, kind: str) -> HttpResponse:
    """The links that have been made, as cards in a `pdf`, or as `xlsx` or `csv`."""
    pages = handing_out.pages_of(handing_out.recipients(organisation, asked_event(request, organisation)))
    if kind == "pdf":
        cards = joined_pdf(handing_out.cards_in_parts(pages, site_of(request)))
        response = HttpResponse(cards, content_type="application/pdf")
    else:
        response = spreadsheet_response("links", kind, handing_out.links_sheet(pages, site_of(request)))
    add_never_cache_headers(response)
    return response
