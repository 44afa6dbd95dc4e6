"""The page on which a discussion penalty is weighed and upheld."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games import engine
from games.picture import Scene
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.estimates import Estimates
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Assessment, Complaint, assess, likely_the_same, uphold_penalty
from referee.domain.cases.rulings import AlreadyGiven
from referee.forms.cases.rulings import ComplaintForm, PenaltyForm
from referee.models import Case, Ruling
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

    accused = _accused(evidence, complaint, assessment, asked.cleaned_data["accused"].upper())
    form = given = None
    if complaint and assessment:
        given = likely_the_same(table, assessment, case)
        if given and given.pk == asked.cleaned_data["after_ruling"]:
            given = None
        if given and request.method == "POST":
            return _already_given(request, given)
        form = PenaltyForm(evidence, complaint, assessment, evidence.people.get(accused), posted(request))
        if form.is_valid():
            with refusals_on(form):
                return _uphold(request, complaint, form, case)
        if form.is_bound:
            evidence = Evidence(find_table(event, round_number, number))
            assessment = assess(evidence, complaint)
            form.show_again(evidence)

    person = evidence.people.get(accused)
    context = {
        "event": event,
        "table": table,
        "case": case,
        "evidence": evidence,
        "conduct": conduct_at(evidence),
        "moments": list(enumerate(evidence.steps, 1))[-2::-1],
        "complaint": complaint,
        "accused_seat": accused,
        "accused": person,
        "description": person and _("A complaint that %(who)s started a discussion.") % {"who": person.player.name},
        "given": given,
        "on_own_board": assessment and _is_on_own_board(assessment),
        "assessment": assessment,
        "scene": assessment and _scene(assessment),
        "accuracy": engine.accuracy(evidence.rules),
        "estimate": complaint and assessment and Estimates(evidence).of_proposal(complaint.seat, assessment),
        "form": form,
    }
    return render(request, "referee/cases/penalty.html", context)


def _is_on_own_board(assessment: Assessment) -> bool:
    """Whether the position is the pocket referee's alone, so that its colours say nothing about who sits where."""
    return assessment.after is None and assessment.position is not None


def _accused(evidence: Evidence, complaint: Complaint | None, assessment: Assessment | None, named: str) -> str:
    """Gives the accused's seat at the table, or nothing while that is not known."""
    if complaint is None or assessment is None:
        return ""
    if _is_on_own_board(assessment):
        return named if named in evidence.people else ""
    return complaint.seat


def _uphold(request: StaffRequest, complaint: Complaint, form: PenaltyForm, case: Case | None) -> HttpResponse:
    table = form.evidence.table
    try:
        ruling = uphold_penalty(table, request.actor.name, complaint, form.seen, case=case, **form.details)
    except AlreadyGiven as repeat:
        return _already_given(request, repeat.ruling)
    messages.success(request, _("The penalty is upheld."))
    return redirect("case", table.round.event.slug, ruling.case_id)


def _already_given(request: StaffRequest, given: Ruling) -> HttpResponse:
    message = _("%(who)s has already given a penalty at this table, so no second pawn goes back.")
    messages.info(request, message % {"who": given.who})
    return redirect("case", given.case.event.slug, given.case_id)


def _scene(assessment: Assessment) -> Scene | None:
    """The pawn that goes back is ringed, and its way to the box is drawn."""
    penalty = assessment.penalty
    if penalty is None or assessment.position is None:
        return None
    if penalty.square is None or penalty.owner is None:
        return Scene(assessment.position.pawns)
    return Scene(assessment.position.pawns, trails=((penalty.square, penalty.owner),), highlights=(penalty.square,))
