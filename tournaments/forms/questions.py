"""An event's own questions: the fields that put them, and the form that makes one."""

from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments import limits
from tournaments.domain.entries.answers import in_words
from tournaments.models import Event
from tournaments.models.questions import Answers, Kind, Question, categories_in

PREFIX = "answer_"
EMPTY_ROWS = 3
MOST_RADIO_BUTTONS = 5


def sign_up_fields(event: Event) -> dict[str, forms.Field]:
    fields = {}
    for question in event.questions:
        required = question["required"]
        field = _field(question, limits.ANSWER_LENGTH, required=required)
        if isinstance(field, forms.ChoiceField) and len(question["choices"]) <= MOST_RADIO_BUTTONS:
            field.widget = forms.RadioSelect(choices=_options(question) + ([] if required else [("", _("No answer"))]))
        elif not required and question["kind"] != "tick":
            field.help_text = f"{field.help_text} {_('You may leave this empty.')}".strip()
        fields[PREFIX + question["key"]] = field
    return fields


def wording_of(event: Event) -> str:
    """A digest of what the sign-up form says of the questions, in any order."""
    said = [
        (each["key"], each["label"], each["required"], [(c["key"], c["label"], c["category"]) for c in each["choices"]])
        for each in event.questions
    ]
    return sha256(msgspec.json.encode(sorted(said))).hexdigest()[:16]


def entry_fields(event: Event, answers: Answers) -> dict[str, forms.Field]:
    """Staff need not answer any. Where two singles chose differently, having both is a choice too."""
    fields = {}
    for question in event.questions:
        answer = answers.get(question["key"])
        field = fields[PREFIX + question["key"]] = _field(question, limits.TEXT_LENGTH, required=False, initial=answer)
        if isinstance(field, forms.ChoiceField) and isinstance(answer, list):
            field.initial = " ".join(answer)
            if len(answer) > 1:
                field.choices = [("", "–"), (field.initial, in_words(question, answer)), *_options(question)]
    return fields


def take_answers(form: forms.BaseForm, cleaned: dict[str, Any]) -> dict[str, Any]:
    """Takes the answers out of the form's cleaned data, and gives them by their questions' keys."""
    answers = {}
    for name, field in form.fields.items():
        if name.startswith(PREFIX):
            value = cleaned.pop(name)
            answers[name.removeprefix(PREFIX)] = value.split() if isinstance(field, forms.ChoiceField) else value
    return answers


def _field(question: Question, longest: int, **options: Any) -> forms.Field:
    options["label"] = question["label"]
    if question["kind"] == "tick":
        return forms.BooleanField(**options)
    if question["kind"] == "text":
        return forms.CharField(max_length=longest, **options)
    if categories_in([question]):
        options["help_text"] = _("A category has its own ranking, so everyone can see who is in it.")
    gone = {"invalid_choice": _("What you chose is no longer a choice. Please choose again.")}
    return forms.ChoiceField(choices=[("", "–"), *_options(question)], error_messages=gone, **options)


def _options(question: Question) -> list[tuple[str, str]]:
    public = _("%(label)s (category, public)")
    return [(each["key"], public % each if each["category"] else each["label"]) for each in question["choices"]]


class QuestionForm(forms.Form):
    """A question with choices has a row for each, and some empty rows for more."""

    label = forms.CharField(label=gettext_lazy("Question"), max_length=limits.NAME_LENGTH)
    required = forms.BooleanField(label=gettext_lazy("An answer is required"), required=False)

    def __init__(self, kind: Kind, question: Question | None, data: Any = None) -> None:
        super().__init__(data, initial=dict(question or {}))
        self.kind = kind
        if kind == "tick":
            self.fields["required"].label = _("Signing up needs this tick")
        self.stored = {choice["key"]: choice for choice in question["choices"]} if question else {}
        empty = min(EMPTY_ROWS + (not question), limits.CHOICES - len(self.stored)) if kind == "choice" else 0
        self.row_names = [*self.stored, *(f"new{number}" for number in range(empty))]
        for number, name in enumerate(self.row_names, 1):
            choice = self.stored.get(name)
            self.fields[f"label_{name}"] = forms.CharField(
                label=_("Choice %(number)s") % {"number": number},
                max_length=limits.NAME_LENGTH,
                required=False,
                initial=choice and choice["label"],
            )
            self.fields[f"category_{name}"] = forms.BooleanField(
                label=_("Category"), required=False, initial=choice and choice["category"]
            )
            self.fields[f"prizes_{name}"] = forms.IntegerField(
                label=_("Prizes"),
                min_value=0,
                max_value=limits.CATEGORY_PRIZES,
                required=False,
                initial=choice["prizes"] if choice and choice["category"] else 1,
            )

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}_{name}"] for part in ("label", "category", "prizes")] for name in self.row_names]

    def values(self) -> dict[str, Any]:
        """A row without a label is no choice."""
        data = self.cleaned_data
        choices = [
            {"label": label, "category": data[f"category_{name}"], "prizes": data[f"prizes_{name}"] or 0}
            | ({"key": name} if name in self.stored else {})
            for name in self.row_names
            if (label := data[f"label_{name}"])
        ]
        return {"label": data["label"], "required": data["required"], "choices": choices}


class PositionForm(forms.Form):
    position = forms.IntegerField(min_value=0, max_value=limits.QUESTIONS)
