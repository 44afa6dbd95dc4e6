"""The sign-up form, and the settings of registration."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_secret
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.registration.sign_ups import Application
from tournaments.forms.questions import sign_up_fields, take_answers, wording_of
from tournaments.models import Event

EMAIL_LENGTH = 254


def _name_field(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME_LENGTH, **options)


class SignUpForm(forms.Form):
    player = _name_field(_("Your name"), widget=forms.TextInput({"autocomplete": "name"}))
    partner = _name_field(_("Your partner's name"), required=False, widget=forms.TextInput({"autocomplete": "off"}))
    single = forms.BooleanField(label=_("I am looking for a partner"), required=False)
    team_name = _name_field(_("Team name"), required=False, help_text=_("You may leave this empty."))
    email = forms.EmailField(label=_("E-mail"), max_length=EMAIL_LENGTH)
    phone = _name_field(
        _("Phone number"), required=False, help_text=_("You may leave this empty."), widget=forms.TelInput
    )
    form_key = forms.CharField(widget=forms.HiddenInput, required=False, max_length=40, initial=new_secret)
    # People never see this field; programs that fill in every form do.
    remarks = forms.CharField(required=False, widget=forms.TextInput({"autocomplete": "off", "tabindex": "-1"}))

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data)
        self.event = event
        self.fields["email"].required = is_mailed = mail_is_set_up()
        self.fields["email"].help_text = (
            _("We send your card to this address.") if is_mailed else _("You may leave this empty.")
        )
        if not event.has_teams:
            for name in ("partner", "single", "team_name"):
                del self.fields[name]
        self.fields |= sign_up_fields(event)
        self.wording = wording_of(event)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("remarks"):
            raise forms.ValidationError(_("This form seems to be filled in by a program. Please open it again."))
        # Nobody agrees to words that they have not seen, or gives an answer in private that has become public.
        if self.event.questions and self.data.get("wording", self.wording) != self.wording:
            self.add_error(None, _("The questions have just changed. Please check your answers, and send it again."))
        if self.event.has_teams and "partner" in data and bool(data["partner"]) == data["single"]:
            self.add_error("partner", _("Either name your partner, or tick that you are looking for one."))
        return data

    def application(self) -> Application:
        data = self.cleaned_data
        players = [name for name in (data["player"], data.get("partner")) if name]
        answers = take_answers(self, dict(data))
        return Application(players, data.get("team_name", ""), data["email"], data["phone"], data["form_key"], answers)


class PartnerForm(forms.Form):
    partner = _name_field(_("Your partner's name"))


class RegistrationSettingsForm(forms.Form):
    """Moments are typed and shown in the event's own time zone."""

    FIELDS = ("registration_opens", "registration_closes", "capacity", "entry_fee")

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(event, name) for name in self.FIELDS})
        moment = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        widgets: dict[str, Any] = dict.fromkeys(("registration_opens", "registration_closes"), moment)
        fee_hint = _("In %(currency)s, for each team.") if event.has_teams else _("In %(currency)s, for each player.")
        hints: dict[str, Any] = {
            "registration_opens": _("The public pages open at that moment too."),
            "registration_closes": _("Leave empty to close it by hand."),
            "capacity": _("Leave empty for no limit. Others go on the waiting list."),
            "entry_fee": fee_hint % {"currency": event.currency},
        }
        self.fields.update(forms.fields_for_model(Event, self.FIELDS, widgets=widgets, help_texts=hints))
