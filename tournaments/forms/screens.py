"""The forms for the clock and for announcements."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.clock import MOST_MINUTES


class ExtraTimeForm(forms.Form):
    """Without a table, the minutes are for the whole round."""

    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=limits.TABLE_NUMBER)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=-MOST_MINUTES, max_value=MOST_MINUTES, initial=5)

    def full_clean(self) -> None:
        if self.is_bound and "table" not in self.data:
            self.fields["table"].required = False
        super().full_clean()
