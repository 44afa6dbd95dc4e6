"""A case: opening it, weighing the evidence, ruling, and the report."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.picture import Scene
from referee.domain.cases.cases import open_case
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.decisions import decision, if_taken_back
from referee.domain.cases.estimates import Estimates
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.rulings import AlreadyGiven, give_ruling
from referee.domain.cases.taking_back import may_take_back
from referee.forms.cases.disputes import DisputeForm
from referee.forms.cases.rulings import RulingForm
from referee.models import Case, Ruling
from referee.web.lookup import find_case
from tournaments.forms.results.slips import SlipForm
from tournaments.models import Event, Role
from tournaments.permissions import ALL_STAFF
from tournaments.ranking import Slip
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.paging import asked_number
from tournaments.web.responses import posted, refusals_on

Kind = Ruling.Kind

EXPLANATIONS = {
    Kind.STAND: _("The result and the log stay as they are. Reports that contradict them are set aside."),
    Kind.CORRECT_LOG: _("For a move that was written down wrongly. The old version stays in the log's history."),
    Kind.ADOPT_LOG: _("The pawns home according to the log become the result."),
    Kind.SET_RESULT: _("You decide the score. A log is kept as it is."),
    Kind.FORFEIT: _("That side loses the game as if it had not shown up."),
    Kind.DEDUCT: _("The points come off the total, from this round on."),
    Kind.WARN: _("It costs nothing, but every referee sees it for the rest of the event."),
    Kind.DISQUALIFY: _("They are ranked last, win no prize and are not drawn again."),
}


@staff_view(*ALL_STAFF)
def new_case(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    initial = {name: request.GET.get(name) for name in ("move", "description")}
    form = DisputeForm(table, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            case = open_case(table, request.actor.name, **form.cleaned_data)
            if request.actor.referees:
                return redirect("case", event.slug, case.pk)
            messages.success(request, _("%(case)s is now in the referee's queue.") % {"case": case})
            return redirect("table", event.slug, round_number, number)
    return render(request, "referee/cases/new.html", {"event": event, "table": table, "form": form})


@staff_view(Role.REFEREE)
def case_page(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    """With `?rule=KIND` it has the form for that ruling, and `?move=N` sets the board.

    `?rule=take-back&ruling=N` has the form that takes a ruling back.
    """
    case = find_case(event, pk)
    evidence = Evidence(case.table)
    move = _move_shown(case, evidence, request.GET.get("move", ""))
    asked = request.GET.get("rule", "")
    form = slip_form = taken_back = None
    if asked == Kind.TAKE_BACK:
        taken_back = next((each for each in case.rulings.all() if each.number == asked_number(request, "ruling")), None)
    # A form that is sent is answered even if its ruling is no longer on offer: the refusal says why.
    if taken_back and (posted(request) or (may_take_back(taken_back) and not event.finished_at)):
        form = RulingForm(case, evidence, Kind.TAKE_BACK, move, posted(request), taken_back.number)
    elif asked in _on_offer(evidence) or (posted(request) and asked in EXPLANATIONS):
        # The log may have become shorter since the form was shown, and the form is still about its own move.
        about = asked_number(request, "move") if posted(request) else None
        form = RulingForm(case, evidence, Kind(asked), about or move, posted(request))
        if asked == Kind.SET_RESULT:
            start_from = _slip_to_start_from(evidence, request.GET.get("report", ""))
            slip_form = SlipForm(case.table, posted(request), start_from=start_from)
    if form and form.is_bound:
        if form.is_valid() and (slip_form is None or slip_form.is_valid()):
            with refusals_on(form):
                return _give(request, case, form, slip_form.slip if slip_form else None)
        case = find_case(event, pk)
        evidence = Evidence(case.table)
        form.show_again(evidence)

    context = _case_context(case, evidence, move) | {
        "offered": [(kind, EXPLANATIONS[kind]) for kind in _on_offer(evidence)],
        "form": form,
        "slip_form": slip_form,
        "taken_back": taken_back,
        "explanation": if_taken_back(case.table, taken_back) if taken_back else form and EXPLANATIONS[form.kind],
        "conduct": conduct_at(evidence),
        "others": case.table.cases.exclude(pk=case.pk),
    }
    return render(request, "referee/cases/case.html", context)


def _give(request: StaffRequest, case: Case, form: RulingForm, slip: Slip | None) -> HttpResponse:
    try:
        messages.success(request, decision(give_ruling(case, request.actor.name, form.order(slip), form.seen)))
    except AlreadyGiven as repeat:
        messages.info(request, str(repeat))
    # Without a fragment of its own the browser keeps the form's, and scrolls past the message.
    return redirect(reverse("case", args=[case.event.slug, case.pk], fragment="top"))


@staff_view(Role.REFEREE)
@require_safe
def report(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    case = find_case(event, pk)
    evidence = Evidence(case.table)
    return render(request, "referee/cases/report.html", _case_context(case, evidence, _move_shown(case, evidence)))


def _case_context(case: Case, evidence: Evidence, move: int) -> dict[str, Any]:
    context = {"event": case.event, "case": case, "table": case.table, "evidence": evidence, "move": move}
    context["estimates"] = Estimates(evidence)
    if not 1 <= move <= len(evidence.steps):
        return context
    step = evidence.step(move)
    # Where the replay stopped at this move, the board before it shows why.
    stopped_here = step.after.position is None and step.before.position is not None
    scene = Scene.at(evidence.rules, step.before) if stopped_here else Scene.after(evidence.rules, step)
    return context | {"step": step, "scene": scene, "stopped_here": stopped_here}


def _move_shown(case: Case, evidence: Evidence, asked: str = "") -> int:
    """The one asked for, or else the case's own, the first with a finding, or the last. 0 without any."""
    last = len(evidence.steps)
    if asked.isdecimal() and len(asked) < 9:
        return min(max(int(asked), 1), last)
    changed = (ruling.move for ruling in case.rulings.all())
    with_finding = (move for move, _finding in evidence.findings)
    return min(next(move for move in (case.move, *changed, *with_finding, last or 1) if move), last)


def _on_offer(evidence: Evidence) -> list[Kind]:
    event, judgement = evidence.table.round.event, evidence.judgement
    if event.finished_at:
        return []
    possible = {
        Kind.CORRECT_LOG: bool(evidence.steps),
        Kind.ADOPT_LOG: bool(judgement and judgement.outcome and not event.scheme.entered_points),
    }
    return [kind for kind in EXPLANATIONS if possible.get(kind, True)]


def _slip_to_start_from(evidence: Evidence, report_id: str) -> Slip | None:
    table = evidence.table
    chosen = next((report for report in table.reports.all() if str(report.pk) == report_id), table.result)
    return chosen.as_slip if chosen else None
