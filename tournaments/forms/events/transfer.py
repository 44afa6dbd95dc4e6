"""Uploading an event's file."""

from django import forms
from django.utils.translation import gettext_lazy


class EventFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The event's file"))
    replace = forms.BooleanField(
        label=gettext_lazy("If this event is already here, replace it"),
        help_text=gettext_lazy(
            "Whatever was changed here since the download goes, but a copy is kept in the data folder."
        ),
        required=False,
    )
