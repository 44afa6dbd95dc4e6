"""Opening a dispute."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Table


class DisputeForm(forms.Form):
    description = forms.CharField(
        label=_("What is the dispute about?"), max_length=limits.TEXT_LENGTH, widget=forms.Textarea({"rows": 4})
    )

    def __init__(self, table: Table, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
