"""Importing a list of entries: choose it, look at the preview, save."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import entry_lists
from tournaments.domain.entries.import_plan import plan_import
from tournaments.domain.entries.importing import Imported, import_entries, suggest_players
from tournaments.entry_lists import Sheet
from tournaments.forms.entries.importing import ChoicesForm, KnownPlayersForm, LayoutForm, UploadForm, pack, unpack
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on

SAMPLE_CELLS = 4


@staff_view()
def import_list(request: StaffRequest, event: Event) -> HttpResponse:
    if "sheet" in request.POST:
        sheet = unpack(request.POST.get("sheet", ""))
        return _preview(request, event, sheet, LayoutForm(event, sheet, request.POST))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            sheet = form.sheet()
            return _preview(request, event, sheet, LayoutForm.guessed(event, sheet))
    return render(request, "tournaments/entries/import.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, sheet: Sheet, form: LayoutForm) -> HttpResponse:
    context: dict[str, Any] = {"event": event, "form": form, "packed": pack(sheet), "tab": sheet.tab}
    heading_row = 0
    if form.is_valid():
        layout = form.layout()
        heading_row = layout.heading_row or 0
        with refusals_on(form):
            listed = entry_lists.read_list(sheet, layout, event.players_per_entry)
            plan = plan_import(event, listed)
            # What is saved must be what was previewed, so a changed column or entry shows the preview again.
            is_current = request.POST.get("previewed") == plan.digest
            answers = request.POST if is_current else None
            known_form = KnownPlayersForm(suggest_players(event, plan.new_names), answers)
            choices_form = ChoicesForm(plan, answers)
            context |= {"plan": plan, "known_form": known_form, "choices_form": choices_form, "previewed": plan.digest}
            context["ticked"] = {name: request.POST.getlist(name) for name in ("leave", "drop")}
            context["is_renewed"] = "save" in request.POST and not is_current
            if "save" in request.POST and known_form.is_valid() and choices_form.is_valid():
                imported = import_entries(event, request.actor.name, listed, choices_form.choices(known_form.known()))
                messages.success(request, _outcome(imported))
                return redirect("entries", event.slug)

    top = [row for row in sheet.rows[:100] if row.number >= heading_row][:SAMPLE_CELLS]
    context["columns"] = [(field, [row.cells[column] for row in top]) for column, field in enumerate(form.columns)]
    return render(request, "tournaments/entries/import_preview.html", context)


def _outcome(imported: Imported) -> str:
    added, updated, dropped = imported.added, imported.updated, imported.dropped
    sentences = [
        (added, ngettext("%(count)s entry was added.", "%(count)s entries were added.", added)),
        (updated, ngettext("%(count)s entry was changed.", "%(count)s entries were changed.", updated)),
        (dropped, ngettext("%(count)s entry was dropped.", "%(count)s entries were dropped.", dropped)),
    ]
    return " ".join(text % {"count": count} for count, text in sentences if count) or _("Nothing has changed.")
