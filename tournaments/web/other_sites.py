"""What a view needs to be used from another site."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation

from tournaments.web.decorators import View


def any_site_may_read(view: View) -> View:
    """Lets another site's script read the answer that a visitor gets. A view of the API sets `public` instead."""
    view.public = True  # type: ignore[attr-defined]
    return view


def in_asked_language(view: View) -> View:
    """Lets `?lang=` go before the reader's own language."""

    @wraps(view)
    def translated(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        # For the rest of this request, so that Content-Language follows. The next request chooses anew.
        if (language := request.GET.get("lang", "")) in dict(settings.LANGUAGES):
            translation.activate(language)
        return view(request, **arguments)

    return translated
