"""Sharing a result: the page of an event or a season, and the one that its QR code opens on a phone."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, cast

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.sharing.articles import Shared, discard_article, read_article, save_article
from tournaments.domain.sharing.documents import picture_ranges
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.domain.sharing.text import chat_text
from tournaments.forms.sharing import ArticleForm
from tournaments.models import Account, Event, Role, Staff
from tournaments.web.addresses import full_address
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.paging import asked_number
from tournaments.web.phone_links import secret_for, shared_by
from tournaments.web.responses import posted, refusals_on
from tournaments.web.sharing import shared_file

# Gives the address of a file from its kind and the picture's number.
Address = Callable[..., str]


class Picture(NamedTuple):
    address: str
    first: int
    last: int


@staff_view(Role.DESK)
def share_event(request: StaffRequest, event: Event) -> HttpResponse:
    rounds = list(event.rounds.filter(published_at__isnull=False).values_list("number", flat=True))
    after = asked_number(request, "after")
    exists = bool(event.finished_at) if after is None else after in rounds
    if rounds and not exists and request.method != "POST":
        # An article and a QR code stay with their round when the next one begins.
        return redirect(request.path if event.finished_at else f"{request.path}?after={rounds[-1]}")
    shared = SharedEvent(event, after)
    context = {"event": event, "rounds": rounds, "after": after, "held": shared.is_held}
    if shared.is_held or not exists:
        return render(request, "tournaments/sharing/event.html", context)
    context["could_finish"] = not event.finished_at and after == rounds[-1] and next_stage(event) is None
    # The public's addresses: a page that stays open gives nothing away once the standings are held.
    address = partial(_address, "standings-export", event.slug, {"after": after} if after else {})
    return _page(request, "tournaments/sharing/event.html", context, shared, address, _giver(request, event))


@organiser_view
def share_season(request: OrganiserRequest, pk: int) -> HttpResponse:
    championship = get_object_or_404(request.user.organisation.championships, pk=pk)
    shared = SharedSeason(championship, final=request.GET.get("final") == "true")
    context = {"championship": championship, "shared": shared}
    if not shared.standings.events:
        return render(request, "tournaments/sharing/season.html", context)
    address = partial(_address, "championship-export", pk, {"final": "true"} if shared.final else {})
    return _page(request, "tournaments/sharing/season.html", context, shared, address, request.user)


def _giver(request: StaffRequest, event: Event) -> Account | Staff:
    actor = request.actor
    return cast("Account", request.user) if actor.is_organiser else get_object_or_404(event.staff, name=actor.name)


def _page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    shared: Shared,
    address: Address,
    giver: Account | Staff,
) -> HttpResponse:
    form, by = ArticleForm(posted(request)), str(giver)
    if form.is_valid():
        with refusals_on(form):
            if "discard" in request.POST:
                discard_article(shared, by, form.cleaned_data["version"])
            else:
                save_article(shared, by, **form.cleaned_data)
                messages.success(request, _("The article is saved."))
            return redirect(f"{request.get_full_path()}#article")
    article = read_article(shared)
    if form.is_bound:
        # Having been told of somebody else's text, a second try replaces it.
        form.data = {**request.POST.dict(), "version": article.version}
    else:
        form = ArticleForm(initial={"text": article.text, "basis": article.basis, "version": article.version})
    phone = full_address(request, reverse("shared", args=[secret_for(shared, giver)]))
    context |= {"article": article, "form": form, "phone": phone, "on_a_laptop": not settings.KEEZEN_URL}
    return render(request, template, context | _forms(shared, address))


def _address(route: str, key: object, query: dict[str, Any], kind: str, page: int = 1) -> str:
    return reverse(route, args=[key, kind], query=query | ({"page": page} if page > 1 else {}))


def _forms(shared: Shared, address: Address) -> dict[str, Any]:
    """What the computer and the phone both show."""
    result = shared.result
    ranges = enumerate(picture_ranges(result), 1)
    return {
        "result": result,
        "pictures": [Picture(address("png", page), lines.start + 1, lines.stop) for page, lines in ranges],
        "pdf": address("pdf"),
        "web_page": address("html"),
        "text": chat_text(result),
    }


@never_cache
@require_safe
def on_a_phone(request: HttpRequest, secret: str) -> HttpResponse:
    found = shared_by(request, secret)
    if found is None:
        return render(request, "tournaments/sharing/expired.html", status=404)
    shared, language = found
    context: dict[str, Any] = {"held": shared.is_held}
    with translation.override(language):
        if not shared.is_held:
            article = read_article(shared)
            # A text about a season may tell of an event that has been held since.
            may_tell = article.is_outdated and isinstance(shared, SharedSeason) and shared.has_held_events
            context |= _forms(shared, partial(_address, "shared-file", secret, {}))
            context["article"] = None if may_tell else article
        return render(request, "tournaments/sharing/phone.html", context)


@require_safe
def file_on_a_phone(request: HttpRequest, secret: str, kind: str) -> HttpResponseBase:
    found = shared_by(request, secret)
    if found is None:
        raise Http404
    shared, language = found
    with translation.override(language):
        return shared_file(request, shared, kind, asked_number(request, "page") or 1, private=True)
