"""The entry fee, and how it is paid."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Event


class FeeSettingsForm(forms.Form):
    FIELDS = ("entry_fee", "currency", "payment_deadline", "iban", "account_holder", "payment_link")

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(event, name) for name in self.FIELDS})
        widgets: dict[str, Any] = {
            "payment_deadline": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            "iban": forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
        }
        hints: dict[str, Any] = {
            "entry_fee": _("For each team. Two singles each pay half.") if event.has_teams else _("For each player."),
            "payment_deadline": _("You may leave this empty. Whoever gets a place late has five days to pay."),
            "iban": _("Everybody gets a reference of their own, and for euros a QR code for their bank's app."),
        }
        self.fields.update(forms.fields_for_model(Event, self.FIELDS[:-1], widgets=widgets, help_texts=hints))
        self.fields["payment_link"] = forms.URLField(
            label=_("Your own payment link"),
            help_text=_("In place of an account number: a payment request from your bank, for example."),
            max_length=limits.LINK_LENGTH,
            assume_scheme="https",
            required=False,
        )
