"""The organiser's pages for the sign-up form's own questions."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.registration import questions
from tournaments.forms.editing import editing
from tournaments.forms.questions import PositionForm, QuestionForm
from tournaments.models import Event
from tournaments.models.questions import Kind, Question
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.responses import Link, ask_anyway, posted, refusals_on

FORM = "tournaments/registration/question.html"


@staff_view()
def question_list(request: StaffRequest, event: Event) -> HttpResponse:
    counts = questions.tally(event, playing=True)
    rows = [
        (question, counts[question["key"]], [(choice, counts[choice["key"]]) for choice in question["choices"]])
        for question in event.questions
    ]
    return render(request, "tournaments/registration/questions.html", {"event": event, "rows": rows})


@staff_view()
def add(request: StaffRequest, event: Event, kind: Kind) -> HttpResponse:
    form = QuestionForm(kind, None, posted(request))
    if form.is_valid():
        with refusals_on(form):
            questions.add_question(event, request.actor.name, kind=kind, **form.values())
            return _saved(request, event)
    return render(request, FORM, {"event": event, "form": form})


@staff_view()
def change(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    question = _found(event, key)
    form = editing(QuestionForm(question["kind"], question, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            try:
                anyway = "anyway" in request.POST
                questions.change_question(event, request.actor.name, key, anyway=anyway, **form.values())
            except Conflict as refusal:
                return _ask(request, event, refusal, _("Change it anyway"))
            return _saved(request, event)
    return render(request, FORM, {"event": event, "form": form, "question": question})


@staff_view()
@require_POST
def move(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    form = PositionForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("That button was not understood. Please try again."))
    questions.change_question(event, request.actor.name, key, **form.cleaned_data)
    return redirect("questions", event.slug)


@staff_view()
@require_POST
def remove(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    try:
        questions.remove_question(event, request.actor.name, key, anyway="anyway" in request.POST)
    except Conflict as refusal:
        return _ask(request, event, refusal, _("Remove it anyway"))
    messages.success(request, _("The question has been removed."))
    return redirect("questions", event.slug)


def _found(event: Event, key: str) -> Question:
    if question := questions.find_question(event, key):
        return question
    raise Http404


def _ask(request: StaffRequest, event: Event, refusal: Conflict, button: str) -> HttpResponse:
    if refusal.code != "answered":
        raise refusal
    back = Link(_("Leave it as it is"), reverse("questions", args=[event.slug]))
    return ask_anyway(request, event, refusal, "anyway", button, back)


def _saved(request: StaffRequest, event: Event) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("questions", event.slug)
