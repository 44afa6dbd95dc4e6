"""The list of entries, and one entry's page."""

from typing import Any

from django.contrib import messages
from django.forms import Field
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.clubs.members import members_of
from tournaments.domain.entries import attendance
from tournaments.domain.entries.answers import in_words
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.entries.importing import suggest_players
from tournaments.domain.entries.line_up import Meaning, name_changes
from tournaments.domain.entries.names import entry_names
from tournaments.domain.errors import BadInput, Conflict
from tournaments.formatting import Cell
from tournaments.forms.clubs.members import suggest_names
from tournaments.forms.editing import editing
from tournaments.forms.entries.entries import EntryForm, NameChangeForm, SkipForm, SubstituteForm
from tournaments.forms.entries.importing import KnownPlayersForm
from tournaments.models import Entry, Event, Role, Substitution
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_entry
from tournaments.web.paging import page_of, search_text
from tournaments.web.responses import Link, ask_anyway, posted, refusals_on
from tournaments.web.spreadsheets import spreadsheet_response


@staff_view(Role.DESK)
def entry_list(request: StaffRequest, event: Event) -> HttpResponse:
    search = search_text(request)
    listings = entry_names(event)
    page = page_of(request, [number for number, each in listings.items() if not search or each.matches(search)])
    shown = event.entries.filter(number__in=page.object_list).prefetch_related("absences")
    context = {"event": event, "page": page, "search": search, "total": len(listings)}
    members = members_of(event.organisation_id, simulated=event.simulated)
    context["has_members"] = members.filter(memberships__entry__event__finished_at__isnull=False).exists()
    rows = [(entry, listings[entry.number]) for entry in shown]
    return render(request, "tournaments/entries/entries.html", context | {"rows": rows})


@staff_view()
def export(request: StaffRequest, event: Event, kind: str) -> HttpResponse:
    """With headings that the import reads."""
    names = [_("Team name"), _("Player 1"), _("Player 2")] if event.has_teams else [_("Name")]
    rows: list[list[Cell]] = [[_("Number"), *names, _("E-mail"), _("Phone"), _("Club"), _("Fixed table"), _("Paid")]]
    listings = entry_names(event)
    entries = list(event.entries.all())
    for entry in entries:
        players = listings[entry.number].both_players
        who = [entry.team_name, *players] if event.has_teams else players
        paid = _("yes") if entry.paid else ""
        rows.append([entry.number, *who, entry.email, entry.phone, entry.keep_apart, entry.fixed_table, paid])
    if any(listing.substitutes for listing in listings.values()):
        rows[0].append(_("Substitutes"))
        for row, listing in zip(rows[1:], listings.values(), strict=False):
            row.append(", ".join(listing.substitutes))
    rows[0] += event.question_labels.values()
    for row, entry in zip(rows[1:], entries, strict=True):
        row += [in_words(question, entry.answers.get(question["key"])) for question in event.questions]
    return spreadsheet_response(f"{event.slug}-{_('entries')}", kind, rows)


@staff_view(Role.DESK)
def add(request: StaffRequest, event: Event) -> HttpResponse:
    form = EntryForm(event, None, posted(request))
    known_form, listed = None, None
    if form.is_valid():
        fields = form.entry_fields()
        # Only organisers see who played in other events.
        known_form = KnownPlayersForm.about(
            event, fields["players"] if request.actor.is_organiser else [], request.POST
        )
        if known_form.is_valid():
            with refusals_on(form):
                fields["players"] = known_form.players(fields["players"])
                try:
                    entry = add_entry(
                        event, request.actor.name, NewEntry(**fields), even_if_listed="namesakes" in request.POST
                    )
                except Conflict as refusal:
                    if refusal.code != "listed":
                        raise
                    listed = refusal
                else:
                    message = _("%(name)s has number %(number)s.")
                    messages.success(request, message % {"name": entry.name, "number": entry.number})
                    return redirect("add-entry", event.slug)
    context = {"event": event, "form": form, "known_form": known_form, "listed": listed}
    context["known_names"] = _suggest(request, event, *(form.fields[name] for name in form.player_fields))
    return render(request, "tournaments/entries/add_entry.html", context)


@staff_view(Role.DESK)
def entry_page(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    is_substitution = "substitute" in request.POST
    form = editing(EntryForm(event, entry, None if is_substitution else posted(request)))
    next_round = event.rounds.filter(published_at__isnull=False).count() + 1
    substitute_form = SubstituteForm(
        entry, request.POST if is_substitution else None, initial={"first_round": next_round}
    )
    question = None
    if form.is_valid():
        with refusals_on(form):
            fields = form.entry_fields()
            question = _name_question(request, entry, fields.get("players", []))
            if question.is_valid():
                _update(request, entry, fields, question)
                return _saved(request, entry)
    known_form = None
    if substitute_form.is_valid():
        said = substitute_form.cleaned_data
        known_form = KnownPlayersForm.about(event, [said["player"]] if request.actor.is_organiser else [], request.POST)
        if known_form.is_valid():
            with refusals_on(substitute_form):
                [player] = known_form.players([said["player"]])
                attendance.substitute(entry, request.actor.name, **said | {"player": player})
                return _saved(request, entry)
    entry = find_entry(event, number)
    context = {
        "event": event,
        "entry": entry,
        "form": form,
        "substitute_form": substitute_form,
        "skip_form": SkipForm(initial={"round": next_round}),
        "question": question,
        "known_form": known_form,
        "known_names": _suggest(
            request, event, substitute_form.fields["player"], *(form.fields[name] for name in form.player_fields)
        ),
    }
    return render(request, "tournaments/entries/entry.html", context)


def _suggest(request: StaffRequest, event: Event, *fields: Field) -> list[str]:
    return suggest_names(event, fields) if request.actor.is_organiser else []


def _name_question(request: StaffRequest, entry: Entry, names: list[str]) -> NameChangeForm:
    changes = [each for each in name_changes(entry.players, names) if each.is_in_doubt]
    is_organiser = request.actor.is_organiser
    typed = {(0, each.position): each.name for each in changes}
    suggestions = suggest_players(entry.event, typed) if typed and is_organiser else []
    known = {each.spot[1]: each.candidates for each in suggestions}
    return NameChangeForm(changes, known, request.POST, as_volunteer=not is_organiser)


def _update(request: StaffRequest, entry: Entry, fields: dict[str, Any], question: NameChangeForm) -> None:
    meanings = question.meanings()
    update_entry(entry, request.actor.name, meanings=meanings, as_volunteer=not request.actor.is_organiser, **fields)
    respelt = {pk for pk, meaning in meanings.items() if meaning == Meaning.SPELLING}
    if respelt - {player.pk for player in entry.players}:
        message = _("Other events keep the old spelling. Tell the organiser, who can merge the two under Players.")
        messages.warning(request, message)


def _saved(request: StaffRequest, entry: Entry) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("entry", entry.event.slug, entry.number)


@staff_view(Role.DESK)
@require_POST
def withdraw(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    try:
        attendance.set_withdrawn(
            entry, request.actor.name, "undo" not in request.POST, overbook="overbook" in request.POST
        )
    except Conflict as refusal:
        if refusal.code != "full":
            raise
        back = Link(_("Leave them withdrawn"), reverse("entry", args=[event.slug, number]))
        return ask_anyway(request, event, refusal, "overbook", _("Let them play anyway"), back)
    waiting = entry.event.current_round
    if entry.withdrawn_at and waiting and (table := waiting.tables.still_out().filter(placements__entry=entry).first()):
        messages.warning(
            request, _("They still sit at table %(table)s: enter its result or a no-show.") % {"table": table.number}
        )
    return _saved(request, entry)


@staff_view(Role.DESK)
@require_POST
def skip(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    entry, form = find_entry(event, number), SkipForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Type the number of a round."))
    attendance.set_skipping(entry, request.actor.name, form.cleaned_data["round"], "undo" not in request.POST)
    return _saved(request, entry)


@staff_view(Role.DESK)
@require_POST
def cancel_substitution(request: StaffRequest, event: Event, number: int, pk: int) -> HttpResponse:
    entry = find_entry(event, number)
    attendance.cancel_substitution(get_object_or_404(Substitution, pk=pk, member__entry=entry), request.actor.name)
    return _saved(request, entry)


@staff_view()
@require_POST
def delete(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    entry = find_entry(event, number)
    delete_entry(entry, request.actor.name)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": entry.name})
    if entry.paid:
        messages.warning(request, _("They had paid the entry fee."))
    return redirect("entries", event.slug)
