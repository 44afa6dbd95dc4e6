"""An organisation's players over all its events."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournaments.domain.errors import REFUSALS, Conflict, reasons
from tournaments.domain.players import merging
from tournaments.domain.players.duplicates import Duplicates, Pair, check_two_players, mark_different
from tournaments.domain.players.erasing import erase_name, erase_player
from tournaments.domain.players.history import championship_places, history
from tournaments.domain.players.pages import page_of
from tournaments.domain.players.players import delete_player, events_by_player, find_players, rename_player
from tournaments.domain.ratings.read import rating_of
from tournaments.forms.editing import editing
from tournaments.forms.players import NameForm, UnlistedNameForm
from tournaments.models import Event, Player
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.responses import go_back, posted, refusals_on

PLAYERS_A_PAGE = 50
PAIRS_A_PAGE = 20
PAIRS_IN_THE_LIST = 3
MOST_CANDIDATES = 20
NAMES_A_PAGE = 200
LARGEST_ID_DIGITS = 18


def _own_player(request: OrganiserRequest, pk: int) -> Player:
    return get_object_or_404(Player, organisation=request.user.organisation_id, pk=pk)


def _id(text: str) -> int:
    if not text.isdecimal() or len(text) > LARGEST_ID_DIGITS:
        raise Http404
    return int(text)


def _page(request: OrganiserRequest, items: list[Any], size: int) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def _with_events(request: OrganiserRequest, players: list[Player]) -> list[dict[str, Any]]:
    """Each `player` with their `events`, latest first: that is how an organiser tells namesakes apart."""
    played = events_by_player(Q(player__in=players))
    events = list(Event.objects.filter(organisation=request.user.organisation_id).only("name", "date", "undated"))
    return [{"player": each, "events": [event for event in events if event.pk in played[each.pk]]} for each in players]


def _described(request: OrganiserRequest, pairs: list[Pair]) -> list[tuple[dict[str, Any], ...]]:
    records = _with_events(request, [player for pair in pairs for player in pair])
    return list(zip(records[::2], records[1::2], strict=True))


@organiser_view
def players(request: OrganiserRequest) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    page = _page(request, find_players(request.user.organisation, search), PLAYERS_A_PAGE)
    context: dict[str, Any] = {"search": search, "page": page, "records": _with_events(request, list(page))}
    if not search and page.number == 1:
        found = Duplicates(request.user.organisation)
        pairs = found.likely()
        shown = _described(request, pairs[:PAIRS_IN_THE_LIST])
        context |= {"pairs": shown, "pair_count": len(pairs), "namesakes": len(found.namesakes())}
    return render(request, "tournaments/players/players.html", context)


@organiser_view
def duplicates(request: OrganiserRequest) -> HttpResponse:
    found = Duplicates(request.user.organisation)
    page = _page(request, found.likely(), PAIRS_A_PAGE)
    context = {"page": page, "pairs": _described(request, list(page)), "namesakes": len(found.namesakes())}
    return render(request, "tournaments/players/duplicates.html", context)


@organiser_view
def namesakes(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    if request.method == "POST":
        count = merging.merge_namesakes(organisation, request.user.username, _id(request.POST.get("up_to", "")))
        message = ngettext("%(count)s record is merged.", "%(count)s records are merged.", count)
        messages.success(request, message % {"count": count})
        return redirect("players")
    groups = Duplicates(organisation).namesakes()
    newest = max((group[-1].pk for group in groups), default=0)
    context = {"page": _page(request, groups, NAMES_A_PAGE), "up_to": newest}
    return render(request, "tournaments/players/namesakes.html", context)


@organiser_view
def player(request: OrganiserRequest, pk: int) -> HttpResponse:
    person = _own_player(request, pk)
    form = editing(NameForm(posted(request), initial={"name": person.name}))
    if form.is_valid():
        with refusals_on(form):
            rename_player(person, request.user.username, form.cleaned_data["name"])
            messages.success(request, _("The name is changed in every event."))
            return redirect("player", pk)
    context = {"player": person, "form": form, "history": history(person), "seasons": championship_places(person)}
    rating, ranked = rating_of(person)
    context |= {"rating": rating, "ranked": ranked, "own": page_of(person)}
    return render(request, "tournaments/players/player.html", context)


@organiser_view
def merge(request: OrganiserRequest, pk: int) -> HttpResponse:
    """First the other record is looked up, and then the two are shown side by side to confirm."""
    person = _own_player(request, pk)
    if "other" not in request.GET:
        search = request.GET.get("q", "").strip()
        if search:
            found = [each for each in find_players(request.user.organisation, search) if each != person]
        else:
            pairs = [pair for pair in Duplicates(request.user.organisation).likely() if person in pair]
            found = [each for pair in pairs for each in pair if each != person]
        records = _with_events(request, found[:MOST_CANDIDATES])
        context = {"player": person, "search": search, "records": records, "more": len(found) > MOST_CANDIDATES}
        return render(request, "tournaments/players/merge_with.html", context)

    other = _own_player(request, _id(request.GET["other"]))
    refused = []
    try:
        check_two_players(person, other)
        if request.method == "POST":
            keep, gone = (other, person) if request.POST.get("keep") == str(other.pk) else (person, other)
            merging.merge_players(keep, gone, request.user.username)
            messages.success(request, _("The two records are now one player."))
            return redirect("player", keep.pk)
        merging.refuse_if_they_met(person, other)
    except REFUSALS as refusal:
        refused = reasons(refusal)
    context = {"player": person, "records": _with_events(request, [person, other]), "refused": refused}
    context["has_page"] = bool(page_of(person) or page_of(other))
    return render(request, "tournaments/players/merge.html", context)


@organiser_view
@require_POST
def different(request: OrganiserRequest, pk: int) -> HttpResponse:
    mark_different(_own_player(request, pk), _own_player(request, _id(request.POST.get("other", ""))))
    messages.success(request, _("They stay two players, and are not suggested again."))
    return go_back(request, reverse("players"))


@organiser_view
def erase(request: OrganiserRequest, pk: int) -> HttpResponse:
    person = _own_player(request, pk)
    if person.erased:
        return redirect("player", pk)
    if request.method == "POST":
        erase_player(person, request.user.username)
        messages.success(request, _("The name is erased. The games are still there."))
        return redirect("players")
    return render(request, "tournaments/players/erase.html", _with_events(request, [person])[0])


@organiser_view
def erase_unlisted(request: OrganiserRequest) -> HttpResponse:
    form = UnlistedNameForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            erase_name(request.user.organisation, request.user.username, form.cleaned_data["name"])
            messages.success(request, _("The name is erased wherever it was found."))
            return redirect("players")
    return render(request, "tournaments/players/erase_name.html", {"form": form})


@organiser_view
@require_POST
def delete(request: OrganiserRequest, pk: int) -> HttpResponse:
    try:
        delete_player(_own_player(request, pk))
    except Conflict as refusal:
        messages.error(request, str(refusal))
        return redirect("erase-player", pk)
    messages.success(request, _("The player is deleted."))
    return redirect("players")
