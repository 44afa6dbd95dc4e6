"""An event's logo and sponsors."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.domain.face.actions import link_from


def _image_field(**options: Any) -> forms.FileField:
    # Naming the kinds makes an iPhone convert its own.
    return forms.FileField(widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}), **options)


class LogoForm(forms.Form):
    logo = _image_field(label=_("Choose an image"), help_text=_("A PNG, JPEG or WebP."))


class SponsorForm(forms.Form):
    """Its cleaned data are arguments of `add_sponsor` or, for a sponsor that `has_image`, of `change_sponsor`."""

    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    url = forms.CharField(
        label=_("Website (optional)"),
        max_length=limits.LINK_LENGTH,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
    )
    file = _image_field(
        label=_("Image (optional)"), help_text=_("A PNG, JPEG or WebP. Without one, the name is shown."), required=False
    )

    def __init__(self, *arguments: Any, has_image: bool = False, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if has_image:
            self.fields["file"].label, self.fields["file"].help_text = _("Another image"), _("A PNG, JPEG or WebP.")
            self.fields["remove_image"] = forms.BooleanField(label=_("Remove the image"), required=False)

    def clean_url(self) -> str:
        try:
            return link_from(self.cleaned_data["url"])
        except BadInput as refusal:
            raise forms.ValidationError(str(refusal)) from None
