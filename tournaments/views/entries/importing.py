"""Importing a list of entries: choose it, look at the preview, save."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from tournaments import entry_lists
from tournaments.domain.entries.importing import import_entries, new_in_list, suggest_players
from tournaments.entry_lists import Sheet
from tournaments.forms.entries.importing import KnownPlayersForm, LayoutForm, UploadForm, pack, unpack
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on

SAMPLE_CELLS = 4
ENTRIES_SHOWN = 300


@staff_view()
def import_list(request: StaffRequest, event: Event) -> HttpResponse:
    if "sheet" in request.POST:
        sheet = unpack(request.POST.get("sheet", ""))
        return _preview(request, event, sheet, LayoutForm(sheet, request.POST))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            sheet = form.sheet()
            return _preview(request, event, sheet, LayoutForm.guessed(sheet, event.players_per_entry))
    return render(request, "tournaments/entries/import.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, sheet: Sheet, form: LayoutForm) -> HttpResponse:
    context: dict[str, Any] = {"event": event, "form": form, "packed": pack(sheet), "tab": sheet.tab}
    heading_row = 0
    if form.is_valid():
        layout = form.layout()
        heading_row = layout.heading_row or 0
        with refusals_on(form):
            listed = entry_lists.read_entries(sheet, layout, event.players_per_entry)
            new = new_in_list(event, listed)
            names = {(entry.row, position): name for entry in new for position, name in enumerate(entry.players)}
            # What is saved must be what was previewed, so a changed column shows the preview again.
            saving = "save" in request.POST and request.POST.get("previewed") == repr(layout)
            known_form = KnownPlayersForm(suggest_players(event, names), request.POST if saving else None)
            context |= {"new": new[:ENTRIES_SHOWN], "count": len(new), "already": len(listed) - len(new)}
            context |= {"known_form": known_form, "previewed": repr(layout)}
            if known_form.is_valid():
                added = import_entries(event, request.actor.name, listed, known_form.known())
                message = ngettext("%(count)s entry was added.", "%(count)s entries were added.", added)
                messages.success(request, message % {"count": added})
                return redirect("entries", event.slug)

    top = [row for row in sheet.rows[:100] if row.number >= heading_row][:SAMPLE_CELLS]
    context["columns"] = [(field, [row.cells[column] for row in top]) for column, field in enumerate(form.columns)]
    return render(request, "tournaments/entries/import_preview.html", context)
