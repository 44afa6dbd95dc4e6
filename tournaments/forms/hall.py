"""The forms for a team's page, the clock, announcements, the prize-giving and printing."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.hall.clock import MOST_MINUTES
from tournaments.domain.hall.paper.printout import Span


class ExtraTimeForm(forms.Form):
    """Sent without its table field, it is for the whole round. An empty table field is a mistake."""

    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=limits.TABLE_NUMBER)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=-MOST_MINUTES, max_value=MOST_MINUTES, initial=5)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["table"].required = data is None or "table" in data


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("New announcement"),
        help_text=_("It shows on the projector and on the public pages until you remove it."),
        max_length=300,
        widget=forms.Textarea({"rows": 3}),
    )


class PrizeStepForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in ("hold", "reveal", "undo", "release")])
    seen = forms.IntegerField(min_value=0)
    prize = forms.CharField(required=False)
    early = forms.BooleanField(required=False)


class RangeForm(forms.Form):
    """Which tables or entries to print."""

    first = forms.IntegerField(label=_("From number"), min_value=1, max_value=limits.ENTRY_NUMBER, required=False)
    last = forms.IntegerField(
        label=_("Up to and including"), min_value=1, max_value=limits.ENTRY_NUMBER, required=False
    )

    def span(self) -> Span:
        """Empty if the form has errors."""
        return Span(**self.cleaned_data) if self.is_valid() else Span(last=0)


class AnswerForm(forms.Form):
    report = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    reason = forms.CharField(required=False, max_length=limits.TEXT_LENGTH)
