"""Drawing, changing and publishing rounds."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.changes import writing
from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.rounds import knock_outs, publishing, staleness
from tournaments.domain.rounds.ahead import stage_by_lot
from tournaments.domain.rounds.draws import DrawOrder, draw_round, swap_entries
from tournaments.domain.rounds.schedule import next_stage, round_at_hand
from tournaments.domain.rounds.storage import note_sentences, read_draw
from tournaments.forms.rounds import HandPairingForm, SwapForm
from tournaments.models import Event, Round
from tournaments.permissions import ALL_STAFF
from tournaments.views.rounds.seating_plan import seating_plan
from tournaments.web.caching import digest
from tournaments.web.decorators import StaffRequest, View, staff_view
from tournaments.web.responses import Link, ask_anyway, posted, refusals_on

MOST_NOTES = 30

Action = Callable[[StaffRequest, Round], HttpResponse]


def _next_number(event: Event) -> int | None:
    if event.finished_at or event.rounds.filter(published_at=None).exists() or next_stage(event) is None:
        return None
    return event.rounds.count() + 1


@staff_view(*ALL_STAFF)
def latest(request: StaffRequest, event: Event) -> HttpResponse:
    if round_ := round_at_hand(event):
        return redirect("round", event.slug, round_.number)
    return render(
        request,
        "tournaments/rounds/no_rounds.html",
        {"event": event, "entries": event.entries.count(), "by_lot": stage_by_lot(event)},
    )


def _gone(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    reason = staleness.why_it_is_gone(event, number)
    if not reason:
        raise Http404
    messages.error(request, reason)
    return redirect("control", event.slug)


def _as_shown(round_: Round) -> str:
    """Differs once the round is drawn again, two change places, or somebody else is affected by it."""
    affected = staleness.unseated(round_) | staleness.seated_but_not_checked_in(round_)
    return digest((round_.pk, [table.sides for table in read_draw(round_).tables], sorted(affected)))


def acts_on_round(view: Action) -> View:
    """For an organiser's button on a round's page. It refuses if the round is no longer as the page showed it."""

    @staff_view()
    @require_POST
    def guarded(request: StaffRequest, event: Event, number: int) -> HttpResponse:
        return _if_as_shown(view, request, event, number)

    return guarded


def _if_as_shown(view: Action, request: StaffRequest, event: Event, number: int) -> HttpResponse:
    with writing(event):
        round_ = event.rounds.filter(number=number).first()
        if round_ is None:
            return _gone(request, event, number)
        if "shown" in request.POST and request.POST["shown"] != _as_shown(round_):
            message = _("%(round)s has changed since you opened it, so nothing was done. Please look again.")
            raise Conflict(message % {"round": round_})
        return view(request, round_)


@staff_view(*ALL_STAFF)
def round_page(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = event.rounds.filter(number=number).select_related("stage").first()
    if round_ is None:
        return _gone(request, event, number)
    unusual = round_.tables.exclude(notes=[]).values_list("number", "notes")[:MOST_NOTES]
    context = seating_plan(request, round_, staff=True) | {
        "rounds": event.rounds.all(),
        "next_number": _next_number(event),
        "unusual": [(table, note_sentences(notes)) for table, notes in unusual],
        "bye_notes": note_sentences(round_.bye_notes),
        "affected": [] if round_.is_published else staleness.who_is_affected(round_),
        "is_stale": staleness.is_stale(round_),
        "seats_unseen": round_.drawn_ahead and not event.check_in and staleness.seated_but_not_checked_in(round_),
        "waits_for": event.rounds.filter(published_at=None, number__lt=number).last(),
        "shown": _as_shown(round_),
        "swap_form": SwapForm(),
        "can_take_back": not event.finished_at
        and round_at_hand(event) == round_
        and not publishing.begun_tables(round_),
    }
    return render(request, "tournaments/rounds/round.html", context)


@staff_view()
@require_POST
def draw(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    choices = {name: name in request.POST for name in ("anyway", "without_absentees", "replace_draft")}
    if choices["replace_draft"]:
        _refuse_if_drawn_ahead_since(request, event, number)
    if missing := _unchecked_before_play(request, event):
        context = {"event": event, "missing": staleness.named(event, missing), "again": choices["replace_draft"]}
        return render(request, "tournaments/rounds/who_is_drawn.html", context)
    if choices["without_absentees"] and not event.check_in:
        with writing(event):
            if drawn := event.rounds.filter(number=number).first():
                publishing.refuse_if_published(drawn)
            update_event(event, request.actor.name, check_in=True)
    try:
        draw_round(event, request.actor.name, DrawOrder(number, **choices))  # type: ignore[arg-type]
    except Conflict as refusal:
        if refusal.code == "tables-out":
            desk = Link(_("Enter results"), reverse("desk", args=[event.slug]))
            return ask_anyway(request, event, refusal, "anyway", _("Draw without those results"), desk)
        if refusal.code == "absentees":
            check_in = Link(_("Check-in"), reverse("check-in", args=[event.slug]))
            return ask_anyway(request, event, refusal, "without_absentees", _("Draw without them"), check_in)
        if refusal.code == "tie-at-cut":
            return redirect("tie-at-cut", event.slug)
        if refusal.code != "no-draw":
            raise
        messages.error(request, str(refusal))
        return redirect("pair-by-hand", event.slug, number)
    return redirect("round", event.slug, number)


def _refuse_if_drawn_ahead_since(request: StaffRequest, event: Event, number: int) -> None:
    """A page from before all rounds were drawn must not throw them away: they may be on paper."""
    if "warned" not in request.POST and event.rounds.filter(number=number, drawn_ahead=True, published_at=None):
        raise Conflict(_("The rounds have changed since you opened this page, so nothing was done."))


def _unchecked_before_play(request: StaffRequest, event: Event) -> list[int]:
    """Those to ask about: check-in is used, yet the first draw would seat everybody."""
    is_answered = "everybody" in request.POST or "without_absentees" in request.POST
    draft = event.rounds.first()
    if event.check_in or is_answered or (draft and (draft.is_published or not staleness.is_stale(draft))):
        return []
    expected = expected_entries(event, 1)
    if not expected.exclude(checked_in_at=None).exists():
        return []
    return list(expected.filter(checked_in_at=None).values_list("number", flat=True))


@staff_view()
def pair_by_hand(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    draft = event.rounds.filter(number=number, published_at=None).first()
    if draft is None and number != _next_number(event):
        raise Http404
    form = HandPairingForm(event, read_draw(draft) if draft else None, posted(request))
    if form.is_valid():
        with refusals_on(form):
            _refuse_if_drawn_ahead_since(request, event, number)
            anyway = "anyway" in request.POST
            order = DrawOrder(number, **form.cleaned_data, anyway=anyway, without_absentees=anyway, replace_draft=True)
            draw_round(event, request.actor.name, order)
            return redirect("round", event.slug, number)
    context = {
        "event": event,
        "number": number,
        "form": form,
        "entries": expected_entries(event, number),
        "draft": draft,
    }
    return render(request, "tournaments/rounds/pair_by_hand.html", context)


@acts_on_round
def swap(request: StaffRequest, round_: Round) -> HttpResponse:
    form = SwapForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Choose two different numbers."))
    swap_entries(round_, request.actor.name, **form.cleaned_data)
    messages.success(request, _("Numbers %(first)s and %(second)s have changed places.") % form.cleaned_data)
    return redirect("round", round_.event.slug, round_.number)


@staff_view()
@require_POST
def publish(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    publishing.before_publishing(event, number)
    return _if_as_shown(_publish, request, event, number)


def _publish(request: StaffRequest, round_: Round) -> HttpResponse:
    publishing.publish_round(round_, request.actor.name, anyway="anyway" in request.POST)
    messages.success(request, _("%(round)s is published: everybody can see the tables.") % {"round": round_})
    return redirect("control", round_.event.slug)


@acts_on_round
def take_back(request: StaffRequest, round_: Round) -> HttpResponse:
    publishing.take_back_round(round_, request.actor.name)
    return redirect("round", round_.event.slug, round_.number)


@acts_on_round
def discard(request: StaffRequest, round_: Round) -> HttpResponse:
    publishing.discard_draft(round_, request.actor.name)
    return redirect("control", round_.event.slug)


@staff_view()
def knock_out_decision(request: StaffRequest, event: Event) -> HttpResponse:
    holds = knock_outs.open_decisions(event)
    if request.method == "POST":
        for hold in holds:
            if str(hold.pk) == request.POST.get("hold"):
                knock_outs.decide(hold, request.actor.name, reseat="reseat" in request.POST)
        return redirect("control", event.slug)
    return render(request, "tournaments/rounds/knock_out_decision.html", {"event": event, "holds": holds})
