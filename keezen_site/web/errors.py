"""Refusals that come before any view: a page for a browser, JSON for the API."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from tournaments.disk import disk_full_message, is_disk_full
from tournaments.documents import NotSet, TookTooLong


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/v1/")


def refuse(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    if is_api(request):
        response: HttpResponse = JsonResponse({"detail": reason}, status=status)
    else:
        response = render(request, "429.html" if status == 429 else "400.html", {"reason": reason}, status=status)
    add_never_cache_headers(response)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return refuse(request, 400, _("Keezen is not served under this name. On a server, KEEZEN_URL gives its name."))
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return refuse(request, 400, _("The form holds too much. Send a long list as a file."))
    return refuse(request, 400, _("The request could not be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return refuse(request, 404, _("There is nothing at this address."))
    if request.method == "POST":
        return render(request, "gone.html", status=404)
    return render(request, "404.html", status=404)


def disk_full(request: HttpRequest) -> HttpResponse:
    if is_api(request):
        response: HttpResponse = JsonResponse({"detail": disk_full_message(), "code": "disk-full"}, status=507)
    else:
        # Without the request, so that nothing on the page needs the database.
        context = {"reason": disk_full_message(), "was_form": request.method == "POST"}
        response = HttpResponse(render_to_string("507.html", context), status=507)
    add_never_cache_headers(response)
    return response


def no_document(request: HttpRequest, error: NotSet) -> HttpResponse:
    if isinstance(error, TookTooLong):
        return refuse(request, 500, _("Making this PDF or picture took too long. Try again, or print only a part."))
    return refuse(request, 500, _("This PDF or picture could not be made. Close other programs, and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the error, wherever that arose: in a view, a middleware or an upload."""
    error = sys.exception()
    if is_disk_full(error):
        return disk_full(request)
    if isinstance(error, NotSet):
        return no_document(request, error)
    if is_api(request):
        return refuse(request, 500, _("Something went wrong in Keezen"))
    return defaults.server_error(request)
