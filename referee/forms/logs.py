"""Uploading, typing and correcting a move log, and finding a table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.domain.logs.keyboard import MOST_KEYS
from referee.domain.logs.reading import MOST_BYTES
from tournaments import limits

AS_TYPED = {"class": "code", "spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}


class RevisionForm(forms.Form):
    """Says which revision of the log was on the page."""

    expected = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class UploadForm(RevisionForm):
    file = forms.FileField(label=_("Choose a file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste or type the moves"),
        required=False,
        strip=False,
        widget=forms.Textarea({**AS_TYPED, "rows": 10, "placeholder": _("A K start\nB fold\nC A start\nD fold\nA 9")}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if file is not None and text.strip():
            raise forms.ValidationError(_("Choose a file or paste the moves, not both."))
        if file is None and not text.strip() and not self.errors:
            raise forms.ValidationError(_("Choose a file or paste the moves."))
        return self.cleaned_data | {"log": text if file is None else file.read(MOST_BYTES + 1)}


class TypedLogForm(RevisionForm):
    text = forms.CharField(
        label=_("Move log"),
        help_text=_("You can also mend a line here, or type each box of the sheet on a line of its own."),
        strip=False,
        widget=forms.Textarea({**AS_TYPED, "rows": 6}),
    )


class KeysForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    keys = forms.CharField(required=False, strip=False, max_length=MOST_KEYS)


class RepairForm(RevisionForm):
    line = forms.IntegerField()
    text = forms.CharField(required=False)
    change = forms.CharField()


class CorrectionForm(RevisionForm):
    text = forms.CharField(label=_("Move log"), strip=False, widget=forms.Textarea({**AS_TYPED, "rows": 18}))
    reason = forms.CharField(label=_("Reason"), max_length=limits.TEXT_LENGTH)


class SetAsideForm(RevisionForm):
    reason = forms.CharField(label=_("Reason"), max_length=limits.TEXT_LENGTH)


class TableNumberForm(forms.Form):
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=limits.TABLE_NUMBER)
