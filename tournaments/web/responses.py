"""How a page answers a form: with a refusal, a question, or the way back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from tournaments.domain.errors import REFUSALS, Conflict, reasons
from tournaments.models import Event


class Link(NamedTuple):
    text: str
    address: str


def ask_anyway(
    request: HttpRequest, event: Event, refusal: Conflict, choice: str, button: str, instead: Link
) -> HttpResponse:
    """Shows why not, and offers to send the same form again with that choice made, or to follow a link `instead`."""
    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    context = {"event": event, "refusal": refusal, "fields": fields | {choice: "1"}, "button": button}
    return render(request, "tournaments/anyway.html", context | {"instead": instead})


def show_refusal(request: HttpRequest, refusal: Exception, fallback: str) -> HttpResponse:
    for reason in reasons(refusal):
        messages.error(request, reason)
    return go_back(request, fallback) if request.method == "POST" else redirect(fallback)


def go_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Redirects to the page from which a form was sent."""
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


def page_in_place(request: HttpRequest) -> str:
    """The path of the page that asks through `keezen/in-place.js`, and stays open. It is empty for other requests."""
    return request.META.get("HTTP_KEEZEN_PAGE", "")


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: none unless the request is a POST."""
    return request.POST if request.method == "POST" else None
