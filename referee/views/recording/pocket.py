"""The pocket referee, for anybody and inside an event. All that it shows follows from its address."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import engine
from games.language import language
from games.picture import Scene
from games.seating import Seating
from referee.domain.cases.estimates import of_penalty
from referee.domain.cases.evidence import Evidence
from referee.domain.recording.pocket import attach_answer
from referee.forms.recording.pocket import QUESTIONS, Question, RulesForm, TableForm, read_rules, rules_query
from referee.models import Case
from referee.views.recording.tapping import board_facts, card_faces
from tournaments.domain.errors import BadInput
from tournaments.models import Event, Role, Table
from tournaments.web.decorators import StaffRequest, staff_view

FROM_PENALTY = ("case", "accused", "after", "after_ruling")


@require_safe
def pocket_referee(request: HttpRequest) -> HttpResponse:
    problem = ""
    try:
        rules = read_rules(request.GET)
    except engine.RulesError as error:
        rules, problem = engine.make_rules(), error.message(language())
    context = _page(Question(rules, request.GET), problem) | {
        "frame": "base.html",
        "kept": rules_query(rules),
        "rules_form": RulesForm(rules),
        "rules_refused": bool(problem),
    }
    return render(request, "referee/recording/pocket.html", context, status=400 if context["problem"] else 200)


@staff_view(Role.REFEREE)
def event_pocket_referee(request: StaffRequest, event: Event) -> HttpResponse:
    case = _find_case(event, request.GET.get("case", ""))
    table = case.table if case else _find_table(event, request.GET)
    evidence = Evidence(table) if table else None
    question = Question(evidence.rules if evidence else event.rules, request.GET)
    place = {"round": table.round.number, "table": table.number} if table else {}
    # What the penalty page sent along goes back to it.
    for_penalty: dict[str, object] = {name: request.GET[name] for name in FROM_PENALTY if request.GET.get(name)}
    current = event.current_round
    context = _page(question, seating=evidence.seating if evidence and evidence.steps else None) | {
        "frame": "tournaments/staff_base.html",
        "event": event,
        "case": case,
        "table": table,
        "accused": evidence and evidence.people.get(request.GET.get("accused", "")),
        "has_seats": evidence and evidence.steps,
        "kept": for_penalty if case else place | for_penalty,
        "table_form": TableForm(initial=place or {"round": current and current.number}),
    }
    if context["answer"] and question.ask == "penalty":
        # Only here: players can open the other pocket referee during their game.
        context["accuracy"] = engine.accuracy(question.rules)
        context["estimate"] = of_penalty(question.rules, question.position(), question.seat, is_proposed=True)
    if table and question.ask == "penalty":
        address = reverse("penalty", args=[event.slug, table.round.number, table.number])
        query = {"position": question.position_text, "seat": question.seat} | for_penalty
        context["penalty_page"] = f"{address}?{urlencode(query)}"
    return render(request, "referee/recording/pocket.html", context, status=400 if context["problem"] else 200)


@staff_view(Role.REFEREE)
@require_POST
def attach(request: StaffRequest, event: Event) -> HttpResponse:
    """The question is in the address, and is answered again here."""
    target = _find_case(event, request.POST.get("case", "")) or _find_table(event, request.POST)
    if target is None:
        raise BadInput(_("That round has no such table."))
    question = Question((target.table if isinstance(target, Case) else target).rules, request.GET)
    try:
        position, answer = question.position(), question.answer()
    except engine.EngineError as error:
        raise BadInput(error.message(language())) from None
    case = attach_answer(target, request.actor.name, position, answer)
    messages.success(request, _("The position and the answer are attached."))
    return redirect("case", event.slug, case.pk)


def _page(question: Question, problem: str = "", seating: Seating | None = None) -> dict[str, Any]:
    rules = question.rules
    position, answer = engine.opening_position(rules), None
    try:
        position = question.position()
        answer = question.answer() if question.ask and not problem else None
    except engine.EngineError as error:
        problem = problem or error.message(language())
    except BadInput as error:
        problem = str(error)
    seating = seating or Seating().completed(rules)
    scene = Scene.of(rules, position, move=answer.move if answer else None, highlights=answer.squares if answer else ())
    return {
        "rules": rules,
        "game": engine.describe_preset(rules.preset, language()).name,
        "seating": seating,
        "cards": card_faces(rules),
        "question": question,
        "ask": question.ask if question.ask in QUESTIONS else QUESTIONS[0],
        "answer": answer,
        "problem": problem,
        "scene": scene,
        "setup": {
            "board": board_facts(rules, seating),
            "pawns": position.pawns,
            "fresh": sorted(position.fresh),
            "scene": scene.as_json(),
        },
    }


def _find_case(event: Event, typed: str) -> Case | None:
    if not typed:
        return None
    if not typed.isdecimal() or len(typed) > 18:
        raise Http404
    return get_object_or_404(event.cases.select_related("table__round"), pk=typed)


def _find_table(event: Event, query: Any) -> Table | None:
    form = TableForm(query)
    if not form.is_valid():
        return None
    tables = Table.objects.published().filter(round__event=event, round__number=form.cleaned_data["round"])
    return tables.filter(number=form.cleaned_data["table"]).first()
