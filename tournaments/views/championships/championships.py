"""Championships: the organiser's pages, and the public one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.championships.championships import create_championship, delete_championship, update_championship
from tournaments.domain.championships.read import as_sheet, season_standings
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.forms.championships import ChampionshipForm
from tournaments.forms.editing import editing
from tournaments.models import Championship, Event
from tournaments.web.caching import conditional
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.paging import asked_number
from tournaments.web.responses import posted, refusals_on
from tournaments.web.sharing import SHARED_KINDS, shared_file
from tournaments.web.spreadsheets import spreadsheet_response

ROWS_A_PAGE = 100


def own_championship(request: OrganiserRequest, pk: int) -> Championship:
    return get_object_or_404(Championship, organisation=request.user.organisation_id, pk=pk)


@organiser_view
def championships(request: OrganiserRequest) -> HttpResponse:
    finished = Count("events", filter=Q(events__finished_at__isnull=False))
    listed = request.user.organisation.championships.annotate(chosen=Count("events"), finished=finished)
    return render(request, "tournaments/championships/championships.html", {"championships": listed.order_by("-pk")})


@organiser_view
def new_championship(request: OrganiserRequest) -> HttpResponse:
    form = ChampionshipForm(request.user.organisation, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("championship", create_championship(request.user.organisation, **form.cleaned_data).pk)
    return render(request, "tournaments/championships/championship_form.html", {"form": form})


@organiser_view
def championship_settings(request: OrganiserRequest, pk: int) -> HttpResponse:
    form = editing(ChampionshipForm(request.user.organisation, posted(request), own_championship(request, pk)))
    if form.is_valid():
        with refusals_on(form):
            update_championship(own_championship(request, pk), **form.cleaned_data)
            messages.success(request, _("The championship is saved."))
            return redirect("championship", pk)
    stored = own_championship(request, pk)
    context = {"form": form, "championship": stored, "has_history": stored.events.filter(results_only=True).exists()}
    return render(request, "tournaments/championships/championship_form.html", context)


@organiser_view
@require_POST
def remove_championship(request: OrganiserRequest, pk: int) -> HttpResponse:
    delete_championship(own_championship(request, pk))
    messages.success(request, _("The championship is deleted. Its events are still there."))
    return redirect("championships")


@organiser_view
def championship(request: OrganiserRequest, pk: int) -> HttpResponse:
    context = _standings_context(request, own_championship(request, pk), public=False)
    return render(request, "tournaments/championships/championship.html", context)


@organiser_view
def export(request: OrganiserRequest, pk: int, kind: str) -> HttpResponseBase:
    return _export(request, own_championship(request, pk), kind, public=False)


@require_safe
def public_standings(request: HttpRequest, championship: str) -> HttpResponseBase:
    found = get_object_or_404(Championship, slug=championship, public=True)
    events = Event.objects.public().filter(championships=found)
    editions = list(events.values_list("uuid", "edition", "standings_revision"))

    def build() -> HttpResponse:
        context = _standings_context(request, found, public=True)
        return render(request, "tournaments/championships/public_championship.html", context)

    return conditional(request, (found.pk, found.revision, found.counted_state, editions), build)


@require_safe
def public_export(request: HttpRequest, championship: str, kind: str) -> HttpResponseBase:
    return _export(request, get_object_or_404(Championship, slug=championship, public=True), kind, public=True)


def _export(request: HttpRequest, championship: Championship, kind: str, *, public: bool) -> HttpResponseBase:
    if kind in SHARED_KINDS:
        # These are for passing on, so the organiser's leave out held events too.
        shared = SharedSeason(championship, final=request.GET.get("final") == "true")
        return shared_file(request, shared, kind, asked_number(request, "page") or 1, private=not public)
    return spreadsheet_response(championship.slug, kind, as_sheet(season_standings(championship, public=public)))


def _standings_context(request: HttpRequest, championship: Championship, *, public: bool) -> dict[str, Any]:
    standings = season_standings(championship, public=public)
    page = Paginator(standings.rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    lines = standings.lines(page)
    return {"championship": championship, "standings": standings, "page": page, "lines": lines, "public": public}
