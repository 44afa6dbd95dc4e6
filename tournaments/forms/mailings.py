"""Choosing a group, and writing to it."""

from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.registration.recipients import earlier_events
from tournaments.forms.registration import EMAIL_LENGTH
from tournaments.models import Event, Mailing


class GroupForm(forms.Form):
    """`earlier` is only read if the group is the field of an earlier event."""

    group = forms.ChoiceField(choices=Mailing.Group.choices)
    earlier = forms.ModelChoiceField(
        Event.objects.none(), label=_("Earlier event"), to_field_name="slug", required=False, empty_label=None
    )

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data)
        earlier: Any = self.fields["earlier"]
        earlier.queryset = earlier_events(event)
        earlier.label_from_instance = lambda each: f"{each.name} ({date_format(each.date)})"


class LetterForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=limits.NAME_LENGTH)
    text = forms.CharField(label=_("Your message"), max_length=limits.LETTER_LENGTH, widget=forms.Textarea)
    reply_to = forms.EmailField(
        label=_("Answers go to"), max_length=EMAIL_LENGTH, required=False, help_text=_("You may leave this empty.")
    )
