from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY_OF_A_FRAME = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
POLICY = f"{POLICY_OF_A_FRAME}; frame-ancestors 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's page with a traceback has its styles and scripts inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            may_be_framed = getattr(response, "xframe_options_exempt", False)
            response.headers.setdefault("Content-Security-Policy", POLICY_OF_A_FRAME if may_be_framed else POLICY)
        return response

    return middleware


def cross_origin_reads(get_response: Handler) -> Handler:
    """Lets another site's script read what an API view that is `public` answers to anybody.

    With `*`, a browser hands over no answer to a request with cookies. A token needs a preflight, which fails.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        view = request.resolver_match and request.resolver_match.func
        is_public = getattr(getattr(view, "view_class", None), "public", False)
        if is_public and request.method in ("GET", "HEAD") and "HTTP_AUTHORIZATION" not in request.META:
            response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    return middleware


def visitor_address(get_response: Handler) -> Handler:
    """Behind a proxy, makes REMOTE_ADDR the visitor's address rather than the proxy's."""
    if not settings.PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        with suppress(IndexError, ValueError):
            request.META["REMOTE_ADDR"] = str(ip_address(hops[-settings.PROXIES].strip()))
        return get_response(request)

    return middleware
