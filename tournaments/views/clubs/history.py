"""Reading a club's history: choose the sheet, look at the preview, save."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournaments.domain.clubs.history import import_history, remove_history
from tournaments.domain.clubs.history_plan import HistoryPlan
from tournaments.entry_lists import Sheet
from tournaments.forms.clubs.history import HistoryUploadForm, ReadingForm, WishesForm, file_stem
from tournaments.forms.entries.importing import pack, unpack
from tournaments.score_sheets import read_history
from tournaments.views.championships.championships import own_championship
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.responses import posted, refusals_on

SAMPLE_CELLS = 4
MOST_CELLS_SHOWN = 3_000


@organiser_view
def upload(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    if "sheet" in request.POST:
        sheet = unpack(request.POST.get("sheet", ""))
        return _preview(request, sheet, ReadingForm(organisation, sheet, request.POST))
    form = HistoryUploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            sheet = form.sheet(form.cleaned_data["tab"], wide=True)
            return _preview(
                request, sheet, ReadingForm.guessed(organisation, sheet, file_stem(form.cleaned_data["file"]))
            )
    return render(request, "tournaments/clubs/history.html", {"form": form})


def _preview(request: OrganiserRequest, sheet: Sheet, form: ReadingForm) -> HttpResponse:
    organisation = request.user.organisation
    context: dict[str, Any] = {"form": form, "packed": pack(sheet), "tab": sheet.tab}
    heading_row = 0
    if form.is_valid():
        heading_row = form.columns().heading_row
        with refusals_on(form):
            history = read_history(sheet, form.columns())
            plan = HistoryPlan(organisation, history, form.wishes())
            # What is saved must be what was previewed, so a changed column or season shows the preview again.
            is_current = request.POST.get("previewed") == plan.digest
            wishes_form = WishesForm(plan, request.POST if is_current else None)
            context |= {"plan": plan, "wishes_form": wishes_form, **_figures(plan)}
            context["is_renewed"] = "save" in request.POST and not is_current
            if "save" in request.POST and wishes_form.is_valid():
                season, plan = import_history(
                    organisation, request.user.username, history, wishes_form.wishes(), plan.digest
                )
                messages.success(request, _outcome(plan))
                return redirect("championship", season.pk)
    top = [row for row in sheet.rows[:100] if row.number >= heading_row][:SAMPLE_CELLS]
    context["columns"] = [(field, [row.cells[column] for row in top]) for column, field in enumerate(form.roles)]
    return render(request, "tournaments/clubs/history_preview.html", context)


def _figures(plan: HistoryPlan) -> dict[str, Any]:
    """The new evenings as they were read."""
    evenings = [each.evening for each in plan.added]
    rows = [who for who in plan.history.competitors if any(who in each.results for each in evenings)]
    shown = rows[: MOST_CELLS_SHOWN // max(len(evenings), 1)]
    table = [(" & ".join(who.names), [each.results.get(who) for each in evenings]) for who in shown]
    new_players = sum(not plan.players[spot].pk for spot in plan.arriving)
    return {"table": table, "is_cut": len(shown) < len(rows), "new_players": new_players}


def _outcome(plan: HistoryPlan) -> str:
    added, changed = len(plan.added), len(plan.changed)
    sentences = [
        (added, ngettext("%(count)s evening was added.", "%(count)s evenings were added.", added)),
        (changed, ngettext("%(count)s evening was corrected.", "%(count)s evenings were corrected.", changed)),
    ]
    return " ".join(text % {"count": count} for count, text in sentences if count) or _("Nothing has changed.")


@organiser_view
@require_POST
def remove(request: OrganiserRequest, pk: int) -> HttpResponse:
    remove_history(own_championship(request, pk), request.user.username)
    messages.success(request, _("The evenings from a spreadsheet have been removed."))
    return redirect("championship", pk)
