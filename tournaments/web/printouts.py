"""A printout as the answer of a page or of the API."""

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

from tournaments.domain.hall.paper.printout import Printout


def pdf_response(printout: Printout) -> HttpResponse:
    """A browser shows it. Nothing may keep it, since it can hold private codes."""
    response = HttpResponse(printout.pdf(), content_type="application/pdf")
    response["Content-Disposition"] = content_disposition_header(False, printout.file_name) or ""
    add_never_cache_headers(response)
    return response
