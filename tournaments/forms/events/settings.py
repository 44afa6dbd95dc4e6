"""Making an event and adapting it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import make_rules
from games.forms import CLUB_OPTIONS, option_field
from tournaments import limits
from tournaments.domain.events.presets import Preset
from tournaments.domain.events.settings import STAGE_FIELDS, time_zones
from tournaments.formatting import translated
from tournaments.forms.fields import DateInput, PointsListField, round_field
from tournaments.models import Event, Stage
from tournaments.pairing import FORMATS

FIELDS_OF_PLAY = ("round_minutes", "check_in", "phone_reporting", "photo_on_time", "self_recording", "public_replays")


class NewEventForm(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=limits.NAME_LENGTH)
    date = forms.DateField(label=_("Date"), widget=DateInput)
    location = forms.CharField(label=_("Place (optional)"), max_length=limits.NAME_LENGTH, required=False)
    rounds = round_field(_("Rounds"))
    round_minutes = forms.IntegerField(label=_("Minutes a round"), min_value=1, max_value=600)

    def __init__(self, preset: Preset, data: Any = None) -> None:
        initial = {"round_minutes": Event().round_minutes, "rounds": preset.stages[0].get("rounds"), **preset.settings}
        super().__init__(data, initial=initial)
        self.preset = preset
        self.fields["name"].widget.attrs["autofocus"] = True
        if not initial["rounds"]:
            del self.fields["rounds"]
        rules = make_rules(preset.rules, preset.seats, preset.options)
        self.asked = CLUB_OPTIONS if preset.rules.startswith("keezen") else ()
        self.fields |= {option: option_field(rules, option) for option in self.asked}

    @property
    def details(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.asked]

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[option] for option in self.asked]

    def adapted_preset(self) -> Preset:
        data = self.cleaned_data
        first, *later = self.preset.stages
        return replace(
            self.preset,
            stages=[{**first, "rounds": data.get("rounds")}, *later],
            options={**self.preset.options, **{option: data[option] for option in self.asked}},
            settings={**self.preset.settings, "location": data["location"], "round_minutes": data["round_minutes"]},
        )


class DetailsForm(forms.ModelForm):
    """Only for its fields: an action saves them."""

    time_zone = forms.ChoiceField(label=_("Time zone"), choices=lambda: [(zone, zone) for zone in time_zones()])
    prize_scores = PointsListField(
        label=_("Totals that win a prize"), help_text=_("For a prize on an exact score, such as 77 100.")
    )

    class Meta:
        model = Event
        fields = (
            *("name", "date", "location", "information", "time_zone", "language"),
            *FIELDS_OF_PLAY,
            *("prize_places", "poedelprijs", "prize_scores"),
        )
        widgets = {"date": DateInput, "information": forms.Textarea({"rows": 4})}

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data, initial=forms.model_to_dict(event, self.Meta.fields))
        if event.results_only:
            for name in FIELDS_OF_PLAY:
                del self.fields[name]


class StageForm(forms.ModelForm):
    """Only for its fields: an action saves them."""

    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [("", _("No further stage")), *((n, translated(f.title)) for n, f in FORMATS.items())],
    )
    legs = forms.TypedChoiceField(
        label=_("How often do they meet?"), coerce=int, choices=[(1, _("Once")), (2, _("Twice"))], initial=1
    )

    class Meta:
        model = Stage
        fields = STAGE_FIELDS
        help_texts = {
            "rounds": _("Leave empty for a round robin or groups to play until all have met."),
            "qualifiers": _("The best of the stage before. Groups send equal numbers."),
        }

    def __init__(self, number: int, data: Any, initial: dict[str, Any] | None) -> None:
        super().__init__(data, initial=initial, prefix=f"stage{number}", use_required_attribute=False)
        self.number = number
        if number == 1:
            del self.fields["qualifiers"]

    @property
    def is_wanted(self) -> bool:
        return self.number == 1 or bool(self["format"].value())
