"""Noting an offence, giving its sanction, and drawing spot checks."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.domain.conduct.spot_checks import MOST_AT_ONCE
from referee.models import ConductNote


class NoteForm(forms.Form):
    """Its cleaned data are arguments of `note_offence`. The button that was tapped is an offence or a house rule."""

    who = forms.RegexField(r"^\d{1,9}\.\d$", error_messages={"required": _("First tap the player.")})
    offence = forms.CharField(required=False)
    house_rule = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "who" in data:
            data["entry"], data["player"] = map(int, data.pop("who").split("."))
        if data.get("house_rule"):
            data["offence"] = ConductNote.Offence.HOUSE_RULE
        return data


class SanctionForm(forms.Form):
    """Carries the proposal that the page showed. Its cleaned data are arguments of `give_sanction`."""

    kind = forms.CharField(widget=forms.HiddenInput)
    points = forms.DecimalField(required=False, widget=forms.HiddenInput)


class LotForm(forms.Form):
    count = forms.IntegerField(label=_("How many tables?"), min_value=1, max_value=MOST_AT_ONCE, initial=3)
