"""Decorators that let organisers and staff into a page, and keep others out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from tournaments.domain.errors import REFUSALS
from tournaments.models import Account, Event
from tournaments.permissions import Actor, session_actor
from tournaments.web.responses import show_refusal

View = Callable[..., HttpResponseBase]


class OrganiserRequest(HttpRequest):
    user: Account
    htmx: HtmxDetails


class StaffRequest(HttpRequest):
    actor: Actor
    htmx: HtmxDetails


def staff_view(*roles: str) -> Callable[[View], View]:
    """Lets in the event's organisers, and staff with these roles. The view gets the event in place of its slug.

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
    """Lets in a signed-in organiser, outside any one event. The view must keep to `request.user.organisation`."""

    @wraps(view)
    def guarded(request: OrganiserRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except REFUSALS as refusal:
            return show_refusal(request, refusal, reverse("start"))

    return never_cache(login_required(guarded))


def repeatable(view: View) -> View:
    """Has a view run again when its form is sent twice, where any other would get the first answer.

    It is for a view that does no harm twice, and whose answer cannot be given again, such as one that signs in.
    """
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view
