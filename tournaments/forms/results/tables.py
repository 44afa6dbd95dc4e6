"""What the buttons on a table's page send along."""

from django import forms

from tournaments.forms.fields import reason_field


class SeenForm(forms.Form):
    """The pairing and the result that the sender was looking at."""

    pairing = forms.CharField(widget=forms.HiddenInput)
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)
    reason = reason_field(required=False)
