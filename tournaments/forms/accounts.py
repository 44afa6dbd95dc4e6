from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.accounts.accounts import find_account
from tournaments.models import Account
from tournaments.permissions import ALL_STAFF

PASSWORD_HELP = _("At least 8 characters. A few words make a good password.")
EMAIL_HELP = _("Optional. It is only used when you have forgotten your password.")


def password_field(label: Any, purpose: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, strip=False, widget=forms.PasswordInput({"autocomplete": purpose}), **options)


def name_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autofocus": True})
    return forms.CharField(label=_("Your name"), max_length=limits.NAME_LENGTH, widget=widget, **options)


class SignInForm(AuthenticationForm):
    username = name_field()
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": _("That name and password do not match.")}

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        account = find_account(typed)
        return account.username if account else typed


class JoinForm(forms.Form):
    username = name_field(help_text=_("You sign in with this name, and it is shown next to the changes that you make."))
    email = forms.EmailField(label=_("E-mail address"), required=False, max_length=254, help_text=EMAIL_HELP)
    password1 = password_field(_("Password"), "new-password", help_text=PASSWORD_HELP, validators=[validate_password])
    password2 = password_field(_("The same password again"), "new-password")

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if self.cleaned_data.get("password1", again) != again:
            raise forms.ValidationError(_("The two passwords are not the same."))
        return again


class NewPasswordForm(SetPasswordForm):
    new_password1 = password_field(_("New password"), "new-password", help_text=PASSWORD_HELP)
    new_password2 = password_field(_("The same password again"), "new-password")


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    old_password = password_field(_("Present password"), "current-password")


class EmailForm(forms.Form):
    """Asks for the password, because whoever sets the address can reset the password."""

    email = forms.EmailField(label=_("E-mail address"), required=False, max_length=254, help_text=EMAIL_HELP)
    password = password_field(_("Present password"), "current-password")

    def __init__(self, account: Account, data: Any) -> None:
        super().__init__(data, initial={"email": account.email})
        self.account = account

    def clean_password(self) -> None:
        if not self.account.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ForgottenPasswordForm(forms.Form):
    email = forms.EmailField(label=_("E-mail address"), max_length=254)


class InvitationForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    role = forms.ChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in ALL_STAFF],
        initial=ALL_STAFF[0],
        widget=forms.RadioSelect,
    )
