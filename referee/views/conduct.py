"""A referee's round of the hall: notes on conduct, their sanctions, and spot checks."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.evidence import Evidence
from referee.domain.conduct import notes, spot_checks
from referee.forms.conduct import LotForm, NoteForm, SanctionForm
from referee.models import ConductNote
from referee.web.lookup import find_note, find_spot_check
from tournaments.domain.events.sanctions import sanction_in_words
from tournaments.formatting import short_list
from tournaments.models import Event, Role
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.paging import asked_number
from tournaments.web.responses import posted, refusals_on

NOTES_A_PAGE = 20


def _back(event: Event, round_number: int, fragment: str | None = None) -> HttpResponse:
    """To that round's tables. The address of the latest round names none, so that it follows the day."""
    is_latest = event.current_round and event.current_round.number == round_number
    query = {} if is_latest else {"round": round_number}
    return redirect(reverse("conduct", args=[event.slug], query=query, fragment=fragment))


@staff_view(Role.REFEREE)
def conduct(request: StaffRequest, event: Event) -> HttpResponse:
    """Shows the tables of the latest round, or of `?round=N`. A POST draws spot checks in it."""
    rounds = event.rounds.exclude(published_at=None)
    asked = asked_number(request, "round")
    round_ = get_object_or_404(rounds, number=asked) if asked else event.current_round
    form = LotForm(posted(request))
    if round_ and form.is_valid():
        with refusals_on(form):
            drawn = spot_checks.draw_spot_checks(round_, request.actor.name, form.cleaned_data["count"])
            tables = short_list([check.table.number for check in drawn])
            messages.success(request, _("Drawn for a spot check: table %(tables)s.") % {"tables": tables})
            return _back(event, round_.number, "spot-checks")
    context = {
        "event": event,
        "round": round_,
        "rounds": rounds.values_list("number", flat=True),
        "tables": round_ and round_.tables.values_list("number", flat=True),
        "checks": round_ and spot_checks.spot_checks_of(round_),
        "form": form,
        "page": Paginator(notes.notes_of(event), NOTES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "referee/conduct/hall.html", context)


@staff_view(Role.REFEREE)
def table_conduct(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    form = NoteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            noted, is_new = notes.note_offence(table, request.actor.name, **form.cleaned_data)
            note = noted.note
            if is_new:
                messages.success(request, _("Noted for %(name)s: %(offence)s") % {"name": note.name, "offence": note})
            else:
                messages.info(request, _("%(who)s has just noted this, and it counts once.") % {"who": note.who})
            return redirect("conduct-note", event.slug, note.pk) if noted.proposal else _back(event, round_number)
    context = {
        "event": event,
        "table": table,
        "form": form,
        "conduct": sorted(conduct_at(Evidence(table)), key=lambda each: (each.person.entry.number, each.person.place)),
        "offences": [offence for offence in ConductNote.Offence if offence != ConductNote.Offence.HOUSE_RULE],
    }
    return render(request, "referee/conduct/table.html", context)


@staff_view(Role.REFEREE)
def note_page(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    """Shows a note with the player's earlier ones. A POST gives the sanction that it proposes."""
    note = find_note(event, pk)
    sent = SanctionForm(posted(request))
    if sent.is_valid():
        with refusals_on(sent):
            case = notes.give_sanction(note, request.actor.name, **sent.cleaned_data)
            messages.success(request, _("The sanction has been given. Tell the table."))
            return redirect("case", event.slug, case.pk)
    noted = notes.with_record(note)
    context = {
        "event": event,
        "noted": noted,
        "note": noted.note,
        "sent": sent,
        "form": SanctionForm(initial=dict(noted.proposal or {})),
        "proposal": noted.proposal and sanction_in_words(noted.proposal),
    }
    return render(request, "referee/conduct/note.html", context)


@staff_view(Role.REFEREE)
@require_POST
def remove_note(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    # Somebody else may have removed it since the page was shown.
    for note in event.conduct_notes.filter(pk=pk):
        notes.remove_note(note, request.actor.name)
    messages.success(request, _("The note has been removed."))
    return redirect("conduct", event.slug)


@staff_view(Role.REFEREE)
@require_POST
def mark_checked(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    spot_checks.mark_checked(find_spot_check(event, round_number, number), request.actor.name)
    return _back(event, round_number, "spot-checks")
