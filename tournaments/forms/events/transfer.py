"""Uploading an event's file."""

from django import forms
from django.utils.translation import gettext_lazy


class EventFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The event's file"))
