from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), help_text=_("It changes in every event."), max_length=limits.NAME_LENGTH)


class UnlistedNameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
