from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import DomainNameValidator, validate_ipv46_address
from django.utils.translation import gettext_lazy as _

from tournaments.domain.accounts.operators import candidates
from tournaments.forms.registration import EMAIL_LENGTH
from tournaments.models import MailServer

HOST_LENGTH, PASSWORD_LENGTH, PATH_LENGTH, LAST_PORT = 253, 500, 4_000, 65_535
AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def validate_host(host: str) -> None:
    try:
        if ":" in host:
            validate_ipv46_address(host)
        else:
            # A name on the server's own network has no ending.
            DomainNameValidator()(f"{host}.example")
    except ValidationError:
        raise ValidationError(_("Give only the server's name, such as smtp.example.org, without a port.")) from None


class BackupForm(forms.Form):
    file = forms.FileField(
        label=_("The backup"),
        help_text=_("Its name starts with keezen, and ends in .zip. If it became a folder, pack that as a ZIP again."),
    )


class MailServerForm(forms.Form):
    sender = forms.EmailField(
        label=_("Sender"), max_length=EMAIL_LENGTH, help_text=_("Your e-mail address. Players answer to it.")
    )
    host = forms.CharField(
        label=_("Mail server"),
        max_length=HOST_LENGTH,
        validators=[validate_host],
        widget=forms.TextInput(AS_TYPED),
        help_text=_("Your provider calls it the outgoing or SMTP server, such as smtp.example.org."),
    )
    security = forms.ChoiceField(label=_("Security"), choices=MailServer.Security, widget=forms.RadioSelect)
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=LAST_PORT)
    user = forms.CharField(
        label=_("User name"),
        max_length=EMAIL_LENGTH,
        required=False,
        widget=forms.TextInput(AS_TYPED),
        help_text=_("Usually your e-mail address."),
    )
    password = forms.CharField(
        label=_("Password"),
        max_length=PASSWORD_LENGTH,
        required=False,
        strip=False,
        # Or a browser would fill in the password for Keezen, and that would go to the mail server.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, server: MailServer) -> None:
        super().__init__(data, initial={name: getattr(server, name) for name in self.base_fields if name != "password"})
        self.fields["password"].help_text = (
            _("A password is stored. Leave this empty to keep it.")
            if server.password
            else _("That of the mailbox. It is never shown again, and no backup holds it.")
        )


class TrialMailForm(forms.Form):
    address = forms.EmailField(label=_("Address for a test message"), max_length=EMAIL_LENGTH)


class AppointForm(forms.Form):
    account = forms.ModelChoiceField(candidates(), label=_("Add an operator"), empty_label=_("Choose an organiser"))
