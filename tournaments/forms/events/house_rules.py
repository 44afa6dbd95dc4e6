"""The house rules of an event, and its ladder of sanctions."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.events.sanctions import FIRST_STEP_AT, KINDS
from tournaments.models import Event

OFFENCES = range(FIRST_STEP_AT, FIRST_STEP_AT + limits.SANCTIONS)


class HouseRulesForm(forms.Form):
    """Has a `kind_N` and a `points_N` for a player's Nth offence."""

    house_rules = forms.CharField(
        label=_("House rules"),
        help_text=_("One on each line. They go on the rule sheet, and a referee can note who breaks one."),
        max_length=limits.TEXT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data, initial={"house_rules": event.house_rules})
        stored = dict(enumerate(event.sanctions, FIRST_STEP_AT))
        for number in OFFENCES:
            self.fields[f"kind_{number}"] = forms.ChoiceField(
                label=_("Offence %(number)s") % {"number": number},
                choices=[("", "–"), *((kind, capfirst(words)) for kind, words in KINDS.items())],
                initial=stored.get(number, {}).get("kind"),
                required=False,
            )
            self.fields[f"points_{number}"] = forms.DecimalField(
                label=_("Points to deduct"),
                min_value=Decimal("0.01"),
                max_digits=6,
                decimal_places=2,
                initial=stored.get(number, {}).get("points"),
                required=False,
            )

    @property
    def steps(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"kind_{number}"], self[f"points_{number}"]) for number in OFFENCES]

    def clean(self) -> dict[str, Any]:
        data, ladder = self.cleaned_data, []
        for number in OFFENCES:
            kind, points = data.get(f"kind_{number}"), data.get(f"points_{number}")
            if not kind:
                continue
            if number > FIRST_STEP_AT and not self.data.get(f"kind_{number - 1}"):
                self.add_error(f"kind_{number}", _("Choose a sanction for the offence before this one too."))
            elif kind != "deduct":
                ladder.append({"kind": kind})
            elif points:
                ladder.append({"kind": kind, "points": int(points) if points == int(points) else float(points)})
            elif f"points_{number}" not in self.errors:
                self.add_error(f"points_{number}", _("Say how many points are deducted."))
        return {"house_rules": data.get("house_rules", ""), "sanctions": ladder}
