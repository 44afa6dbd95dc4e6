"""Drawing, changing and publishing rounds."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.rounds import knock_outs, publishing
from tournaments.domain.rounds.draws import DrawOrder, draw_round, swap_entries
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.rounds.storage import note_sentences, read_draw
from tournaments.forms.rounds import HandPairingForm, SwapForm
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.views.rounds.seating_plan import seating_plan
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round
from tournaments.web.responses import ask_anyway, posted, refusals_on

MOST_NOTES = 30


def _next_number(event: Event) -> int | None:
    if event.finished_at or event.rounds.filter(published_at=None).exists() or next_stage(event) is None:
        return None
    return event.rounds.count() + 1


@staff_view(*ALL_STAFF)
def latest(request: StaffRequest, event: Event) -> HttpResponse:
    if round_ := event.rounds.last():
        return redirect("round", event.slug, round_.number)
    return render(request, "tournaments/rounds/no_rounds.html", {"event": event, "entries": event.entries.count()})


@staff_view(*ALL_STAFF)
def round_page(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = find_round(event, number, drafts=True)
    unusual = round_.tables.exclude(notes=[]).values_list("number", "notes")[:MOST_NOTES]
    context = seating_plan(request, round_, staff=True) | {
        "rounds": event.rounds.all(),
        "next_number": _next_number(event),
        "unusual": [(table, note_sentences(notes)) for table, notes in unusual],
        "bye_notes": note_sentences(round_.bye_notes),
        "swap_form": SwapForm(),
        "can_take_back": not event.finished_at
        and event.rounds.last() == round_
        and not publishing.begun_tables(round_),
    }
    return render(request, "tournaments/rounds/round.html", context)


@staff_view()
@require_POST
def draw(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    choices = {name: name in request.POST for name in ("anyway", "without_absentees", "replace_draft")}
    try:
        draw_round(event, request.actor.name, DrawOrder(number, **choices))  # type: ignore[arg-type]
    except Conflict as refusal:
        if refusal.code == "tables-out":
            return ask_anyway(request, event, refusal, "anyway", _("Draw without those results"), "desk")
        if refusal.code == "absentees":
            return ask_anyway(request, event, refusal, "without_absentees", _("Draw without them"), "check-in")
        if refusal.code == "tie-at-cut":
            return redirect("tie-at-cut", event.slug)
        if refusal.code != "no-draw":
            raise
        messages.error(request, str(refusal))
        return redirect("pair-by-hand", event.slug, number)
    return redirect("round", event.slug, number)


@staff_view()
def pair_by_hand(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    draft = event.rounds.filter(number=number, published_at=None).first()
    if draft is None and number != _next_number(event):
        raise Http404
    form = HandPairingForm(event, read_draw(draft) if draft else None, posted(request))
    if form.is_valid():
        with refusals_on(form):
            anyway = "anyway" in request.POST
            order = DrawOrder(number, **form.cleaned_data, anyway=anyway, without_absentees=anyway, replace_draft=True)
            draw_round(event, request.actor.name, order)
            return redirect("round", event.slug, number)
    context = {"event": event, "number": number, "form": form, "entries": expected_entries(event, number)}
    return render(request, "tournaments/rounds/pair_by_hand.html", context)


@staff_view()
@require_POST
def swap(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    form = SwapForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Choose two different numbers."))
    swap_entries(find_round(event, number, drafts=True), request.actor.name, **form.cleaned_data)
    messages.success(request, _("Numbers %(first)s and %(second)s have changed places.") % form.cleaned_data)
    return redirect("round", event.slug, number)


@staff_view()
@require_POST
def publish(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = find_round(event, number, drafts=True)
    if request.POST.get("draft", str(round_.pk)) != str(round_.pk):
        raise Conflict(_("Somebody else has just changed or removed this. Please look again."))
    publishing.publish_round(round_, request.actor.name, anyway="anyway" in request.POST)
    messages.success(request, _("%(round)s is published: everybody can see the tables.") % {"round": round_})
    return redirect("control", event.slug)


@staff_view()
@require_POST
def take_back(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    publishing.take_back_round(find_round(event, number, drafts=True), request.actor.name)
    return redirect("round", event.slug, number)


@staff_view()
@require_POST
def discard(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    publishing.discard_draft(find_round(event, number, drafts=True), request.actor.name)
    return redirect("control", event.slug)


@staff_view()
def knock_out_decision(request: StaffRequest, event: Event) -> HttpResponse:
    holds = knock_outs.open_decisions(event)
    if request.method == "POST":
        for hold in holds:
            if str(hold.pk) == request.POST.get("hold"):
                knock_outs.decide(hold, request.actor.name, reseat="reseat" in request.POST)
        return redirect("control", event.slug)
    return render(request, "tournaments/rounds/knock_out_decision.html", {"event": event, "holds": holds})
