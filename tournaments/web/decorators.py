"""What all pages for organisers and staff share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tournaments.domain.errors import REFUSALS, reasons
from tournaments.models import Account, Event
from tournaments.permissions import Actor, session_actor

View = Callable[..., HttpResponseBase]


class OrganiserRequest(HttpRequest):
    user: Account
    htmx: HtmxDetails


class StaffRequest(HttpRequest):
    actor: Actor
    htmx: HtmxDetails


def staff_view(*roles: str) -> Callable[[View], View]:
    """For the event's organisers, and staff with these roles. The view gets the event in place of its slug.

    A refusal that the view lets through is shown on the page from which the request came.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: StaffRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            event = Event.objects.filter(slug=slug).first()
            actor = event and session_actor(request, event)
            if not event or not actor:
                if request.user.is_authenticated:
                    raise Http404
                return redirect_to_login(request.get_full_path())
            if not actor.may(roles):
                raise PermissionDenied
            request.actor = actor
            with timezone.override(event.zone):
                try:
                    response = view(request, event, **arguments)
                except REFUSALS as refusal:
                    response = show_refusal(request, refusal, reverse("control", args=[slug]))
            add_never_cache_headers(response)
            return response

        guarded.roles = roles  # type: ignore[attr-defined]
        return guarded

    return decorate


def organiser_view(view: View) -> View:
    """For a signed-in organiser, outside any one event. The view must keep to `request.user.organisation`."""

    @wraps(view)
    def guarded(request: OrganiserRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except REFUSALS as refusal:
            return show_refusal(request, refusal, reverse("start"))

    return never_cache(login_required(guarded))


def show_refusal(request: HttpRequest, refusal: Exception, fallback: str) -> HttpResponse:
    for reason in reasons(refusal):
        messages.error(request, reason)
    return go_back(request, fallback) if request.method == "POST" else redirect(fallback)


def go_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the page from which a form was sent."""
    came_from = request.headers.get("Referer", "")
    target = came_from if url_has_allowed_host_and_scheme(came_from, {request.get_host()}) else fallback
    return HttpResponseClientRedirect(target) if "HX-Request" in request.headers else redirect(target)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal above the form, so that what was typed is kept. Return from inside the block on success."""
    try:
        yield
    except REFUSALS as refusal:
        for reason in reasons(refusal):
            form.add_error(None, reason)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: none unless the request is a POST."""
    return request.POST if request.method == "POST" else None
