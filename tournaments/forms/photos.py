"""Adding a photo."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Photo


class PhotoForm(forms.Form):
    """Its cleaned data are arguments of `add_photo`."""

    file = forms.FileField(
        label=_("Take or choose a photo"), widget=forms.FileInput({"accept": "image/*", "data-shrink": True})
    )
    subject = forms.ChoiceField(
        label=_("What does it show?"),
        choices=Photo.Subject,
        initial=Photo.Subject.BOARD,
        widget=forms.RadioSelect,
    )
