"""The page on which a discussion penalty is weighed and upheld."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.picture import Scene
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Assessment, assess, uphold_penalty
from referee.forms.cases.rulings import ComplaintForm, PenaltyForm
from referee.models import Case
from tournaments.domain.errors import REFUSALS, BadInput, reasons
from tournaments.models import Event, Role
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.responses import posted, refusals_on


@staff_view(Role.REFEREE)
def penalty(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    evidence = Evidence(table)
    asked = ComplaintForm(request.GET)
    try:
        if not asked.is_valid():
            raise BadInput(_("That is not a moment of this game."))
        complaint = asked.complaint
        assessment = assess(evidence, complaint) if complaint else None
    except REFUSALS as refusal:
        for reason in reasons(refusal):
            messages.error(request, reason)
        return redirect("penalty", event.slug, round_number, number)
    case_id = asked.cleaned_data["case"]
    case = get_object_or_404(Case, table=table, pk=case_id) if case_id else None

    form = None
    if complaint and assessment:
        form = PenaltyForm(evidence, complaint, assessment, posted(request))
        if form.is_valid():
            with refusals_on(form):
                ruling = uphold_penalty(table, request.actor.name, complaint, form.seen, case=case, **form.details)
                messages.success(request, _("The penalty is upheld."))
                return redirect("case", event.slug, ruling.case_id)
        if form.is_bound:
            evidence = Evidence(find_table(event, round_number, number))
            assessment = assess(evidence, complaint)
            form.show_again(evidence)

    accused = evidence.people[complaint.seat] if complaint else None
    context = {
        "event": event,
        "table": table,
        "case": case,
        "evidence": evidence,
        "conduct": conduct_at(evidence),
        "moments": list(enumerate(evidence.steps, 1))[-2::-1],
        "complaint": complaint,
        "accused": accused,
        "description": accused and _("A complaint that %(who)s started a discussion.") % {"who": accused.player.name},
        "assessment": assessment,
        "scene": assessment and _scene(assessment),
        "form": form,
    }
    return render(request, "referee/cases/penalty.html", context)


def _scene(assessment: Assessment) -> Scene | None:
    """The pawn that goes back is ringed, and its way to the box is drawn."""
    penalty = assessment.penalty
    if penalty is None or assessment.position is None:
        return None
    if penalty.square is None or penalty.owner is None:
        return Scene(assessment.position.pawns)
    return Scene(assessment.position.pawns, trails=((penalty.square, penalty.owner),), highlights=(penalty.square,))
