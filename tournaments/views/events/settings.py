"""Adapting an event."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.engine import describe_preset
from games.forms import OptionsForm, PresetForm
from games.language import language
from tournaments import limits, ranking
from tournaments.domain.events.settings import STAGE_FIELDS, effect_of_scoring, set_rules, set_stages, update_event
from tournaments.domain.rounds.schedule import plan
from tournaments.forms.editing import editing
from tournaments.forms.events.house_rules import HouseRulesForm
from tournaments.forms.events.scoring import ScoringForm
from tournaments.forms.events.settings import DetailsForm, StageForm
from tournaments.forms.fields import reason_field
from tournaments.models import Event
from tournaments.pairing import FORMATS
from tournaments.web.caching import digest
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import posted, refusals_on


def _saved(request: StaffRequest, event: Event) -> HttpResponse:
    messages.success(request, _("The settings have been saved."))
    return redirect("settings", event.slug)


def _as_stored(event: Event) -> Event:
    """A refused action may have left its values on the object."""
    event.refresh_from_db()
    return event


@staff_view()
def overview(request: StaffRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "stages": plan(event),
        "scheme_title": scheme_title(event),
        "tie_breaks": [ranking.TIE_BREAKS[name] for name in event.tie_breaks],
        "game": describe_preset(event.rules_preset, language()),
    }
    return render(request, "tournaments/events/settings.html", context)


def scheme_title(event: Event) -> str | None:
    usual = (name for name, scheme in ranking.SCHEMES.items() if scheme.for_pawns(event.pawns_to_win) == event.scheme)
    return ranking.SCHEME_TITLES.get(next(usual, ""))


@staff_view()
def details(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(DetailsForm(event, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.cleaned_data)
            return _saved(request, event)
    return render(request, "tournaments/events/details.html", {"event": _as_stored(event), "form": form})


@staff_view()
def house_rules(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(HouseRulesForm(event, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.cleaned_data)
            return _saved(request, event)
    return render(request, "tournaments/events/house_rules.html", {"event": _as_stored(event), "form": form})


@staff_view()
def stages(request: StaffRequest, event: Event) -> HttpResponse:
    stored = [dict(stage) for stage in event.stages.values(*STAGE_FIELDS)]
    with_spare = [*stored, None][: limits.STAGES]
    forms = [editing(StageForm(number, posted(request), initial)) for number, initial in enumerate(with_spare, 1)]
    wanted = [form for form in forms if form.is_wanted]
    if all([form.is_valid() for form in wanted]):  # noqa: C419 (each form must show its errors)
        with refusals_on(forms[0]):
            set_stages(event, request.actor.name, [form.cleaned_data for form in wanted])
            return _saved(request, event)
    context = {"event": event, "forms": forms, "formats": FORMATS.values()}
    return render(request, "tournaments/events/stages.html", context)


@staff_view()
def scoring(request: StaffRequest, event: Event) -> HttpResponse:
    chosen = request.GET.get("scheme", "")
    scheme = ranking.SCHEMES.get(chosen, event.scheme)
    keeps_kind = scheme.entered_points == event.scheme.entered_points
    tie_breaks = event.tie_breaks if keeps_kind else list(ranking.default_tie_breaks(scheme))
    form = editing(ScoringForm(event, scheme, tie_breaks, posted(request)))
    effect = []
    if form.is_valid():
        with refusals_on(form):
            effect = effect_of_scoring(event, form.event_fields())
            if not effect or request.POST.get("accepted") == digest(effect):
                update_event(event, request.actor.name, **form.event_fields())
                return _saved(request, event)
    context = {"event": _as_stored(event), "form": form, "schemes": ranking.SCHEME_TITLES, "chosen": chosen}
    context |= {"effect": effect, "effect_digest": digest(effect)}
    return render(request, "tournaments/events/scoring.html", context)


@staff_view()
def rules(request: StaffRequest, event: Event) -> HttpResponse:
    initial = {"preset": event.rules_preset, "seats": event.seats}
    preset_form = PresetForm(request.GET if "preset" in request.GET else None, initial=initial)
    start = preset_form.rules if preset_form.is_valid() else event.rules
    form = OptionsForm(start, posted(request))
    if event.current_round:
        form.fields["reason"] = reason_field(help_text=_("Play has begun. Every move log will be checked again."))
    if editing(form).is_valid():
        with refusals_on(form):
            set_rules(event, request.actor.name, form.rules, form.cleaned_data.get("reason", ""))
            return _saved(request, event)
    context = {
        "event": _as_stored(event),
        "preset_form": preset_form,
        "form": form,
        "game": describe_preset(start.preset, language()),
    }
    return render(request, "tournaments/events/rules.html", context)
