"""Who plays in a stage: its qualifiers, its groups, and those who left it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.domain.entries.names import entry_names
from tournaments.domain.errors import BadInput
from tournaments.domain.rounds import groups, qualifying
from tournaments.domain.standings.leavers import leavers, set_annulled
from tournaments.forms.editing import editing
from tournaments.forms.rounds import GroupsForm, LeaverForm, QualifiersChoiceForm
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_entry
from tournaments.web.responses import posted, refusals_on


@staff_view()
def qualifiers(request: StaffRequest, event: Event) -> HttpResponse:
    """Settles a tie at the cut, or a correction that changed who qualified."""
    if request.method == "POST":
        _choose_qualifiers(request, event)
        is_open = any(each.open_ties and not each.is_drawn for each in qualifying.qualifications(event))
        return redirect("tie-at-cut" if is_open else "control", event.slug)
    names = entry_names(event)
    sections = [
        {
            "qualification": each,
            "due": [names[number] for number in each.due],
            "not_due": [names[number] for number in each.not_due],
            "draw": qualifying.draw_of(each.stage),
            "has_begun": qualifying.has_begun(each.stage),
            "ties": [
                (tie, [names[number] for number in tie.level], qualifying.chosen_in(each.stage, tie))
                for tie in each.ties
            ],
        }
        for each in qualifying.qualifications(event)
        if each.ties or each.affected
    ]
    if not sections:
        return redirect("control", event.slug)
    return render(request, "tournaments/rounds/tie_at_cut.html", {"event": event, "sections": sections})


def _choose_qualifiers(request: StaffRequest, event: Event) -> None:
    form = QualifiersChoiceForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("That button was not understood. Please try again."))
    asked, by = form.cleaned_data, request.actor.name
    stage = get_object_or_404(event.stages, number=asked["stage"])
    match asked["action"]:
        case "keep":
            qualifying.keep_field(stage, by, asked["seen"])
        case "redraw":
            qualifying.take_back_stage(stage, by, asked["draw"])
        case "settle":
            qualifying.settle_tie(stage, by, asked["through"])


@staff_view()
def arrange_groups(request: StaffRequest, event: Event) -> HttpResponse:
    stage = groups.stage_to_arrange(event)
    if stage is None:
        messages.info(request, _("Groups can only be arranged just before the first round of a group stage."))
        return redirect("control", event.slug)
    if "reset" in request.POST:
        groups.arrange_groups(stage, request.actor.name, [])
        return redirect("arrange-groups", event.slug)
    form = editing(GroupsForm(stage, groups.planned_groups(stage), posted(request)))
    if form.is_valid():
        with refusals_on(form):
            groups.arrange_groups(stage, request.actor.name, form.groups())
            messages.success(request, _("The groups have been saved."))
            return redirect("control", event.slug)
    return render(request, "tournaments/rounds/groups.html", {"event": event, "stage": stage, "form": form})


@staff_view()
def annul_games(request: StaffRequest, event: Event) -> HttpResponse:
    form = LeaverForm(posted(request))
    if form.is_valid():
        set_annulled(find_entry(event, form.cleaned_data["entry"]), request.actor.name, form.cleaned_data["annul"])
        return redirect("leavers", event.slug)
    return render(request, "tournaments/rounds/leavers.html", {"event": event, "leavers": leavers(event)})
