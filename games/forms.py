"""Game rules as questions in plain words."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules, RulesError, describe_preset, make_rules, option_questions
from games.language import language

# Where the sheet in the box and the clubs disagree, so what every Keezen organiser has to decide.
CLUB_OPTIONS = tuple(make_rules("keezen", options=make_rules("keezen-club").options).departures)


def option_field(rules: Rules, option: str) -> forms.ChoiceField:
    question = option_questions(rules.preset, language())[option]
    return forms.ChoiceField(
        label=question.question,
        choices=list(question.answers.items()),
        initial=rules.options[option],
        widget=forms.RadioSelect,
    )


class PresetForm(forms.Form):
    """Which game, and for how many. Once valid, `rules` has that preset as it comes."""

    preset = forms.ChoiceField(
        label=_("Game"), choices=lambda: [(preset, describe_preset(preset, language()).name) for preset in PRESETS]
    )
    seats = forms.TypedChoiceField(label=_("Players at a table"), coerce=int, choices=[(n, n) for n in range(2, 9)])

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.rules = _rules_or_refusal(self.cleaned_data["preset"], self.cleaned_data["seats"], {})
        return self.cleaned_data


class OptionsForm(forms.Form):
    """Every option of the rules that it starts from. Once valid, `rules` has the answers."""

    def __init__(self, start: Rules, data: Any = None) -> None:
        super().__init__(data)
        self.rules = start
        for option in start.options:
            field = option_field(start, option)
            if len(PRESETS[start.preset].values(option)) > 1:
                self.fields[option] = field
        self.options = list(self.fields)
        is_keezen = start.preset.startswith("keezen")
        self.in_view = [
            name for name in self.options if name in start.departures or (is_keezen and name in CLUB_OPTIONS)
        ]

    @property
    def main_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.in_view]

    @property
    def other_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.options if name not in self.in_view]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            answers = {name: self.cleaned_data[name] for name in self.options}
            self.rules = _rules_or_refusal(self.rules.preset, self.rules.seats, answers)
        return self.cleaned_data


def _rules_or_refusal(preset: str, seats: int, options: dict[str, str]) -> Rules:
    try:
        return make_rules(preset, seats, options)
    except RulesError as error:
        raise forms.ValidationError(error.message(language())) from error
