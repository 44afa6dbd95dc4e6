"""The launcher for a forgotten password: which account it is for, and the page that it opens."""

from django.core.management import CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.domain.accounts.accounts import find_account, nobody_can_sign_in, reset_secret
from tournaments.models import Account


def new_password_path() -> str | None:
    """The page for a new password, or None while the first account has yet to be made."""
    if nobody_can_sign_in():
        return None
    accounts = list(Account.objects.filter(is_active=True).order_by("username"))
    account = accounts[0] if len(accounts) == 1 else _ask_which(accounts)
    return reverse("new-password", args=[reset_secret(account)])


def _ask_which(accounts: list[Account]) -> Account:
    numbered = {str(number): account for number, account in enumerate(accounts, 1)}
    print(_("Whose password is forgotten?"), *(f"  {number}. {each}" for number, each in numbered.items()), sep="\n")
    while True:
        try:
            answer = input(_("Type the number, and press Enter:") + " ").strip(" .")
        except EOFError:
            raise CommandError(_("No account was chosen.")) from None
        if (account := numbered.get(answer) or find_account(answer)) in accounts:
            return account
