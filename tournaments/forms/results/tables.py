"""What the buttons on a table's page send along."""

from django import forms

from tournaments.forms.fields import reason_field
from tournaments.models import Table


def open_report_ids(table: Table) -> str:
    """Names the open reports, so that a button can never set aside one that its page did not show."""
    return " ".join(str(report.pk) for report in table.open_reports)


class SeenForm(forms.Form):
    """The pairing and the result that the sender was looking at."""

    pairing = forms.CharField(widget=forms.HiddenInput)
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)
    reason = reason_field(required=False)
