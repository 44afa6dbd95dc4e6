from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

A_YEAR = 365 * 24 * 3600


def choose_language(request: HttpRequest, language: str) -> HttpResponse:
    """A link rather than a form, because the public pages are shared between readers and carry no token."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    target = request.GET.get("next", "")
    response = HttpResponseRedirect(target if url_has_allowed_host_and_scheme(target, None) else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, max_age=A_YEAR, samesite="Lax")
    return response
