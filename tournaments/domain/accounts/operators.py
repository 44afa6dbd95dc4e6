"""Operators: the accounts that run the installation itself, with its backups and its mail."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput, Conflict
from tournaments.models import Account


def operators() -> QuerySet[Account]:
    return Account.objects.filter(is_operator=True, is_active=True).order_by("username")


def candidates() -> QuerySet[Account]:
    return Account.objects.filter(is_operator=False, is_active=True).order_by("username")


def with_password(accounts: QuerySet[Account]) -> QuerySet[Account]:
    return accounts.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def lock_operators() -> set[int]:
    """Gives their ids, and keeps two operators from taking the role from each other at the same moment."""
    return {account.pk for account in operators().select_for_update(no_key=True).order_by("pk")}


def appoint(account: Account) -> None:
    if not Account.objects.filter(pk=account.pk, is_active=True).update(is_operator=True):
        raise BadInput(_("%(name)s was removed as an organiser.") % {"name": account.username})


@transaction.atomic
def dismiss(account: Account) -> None:
    """Makes an operator a plain organiser again, if that leaves one who can sign in."""
    if account.pk not in lock_operators():
        return
    if not with_password(operators()).exclude(pk=account.pk).exists():
        message = _("No other operator can sign in. Appoint another one first.")
        raise Conflict(message, "last-operator")
    Account.objects.filter(pk=account.pk).update(is_operator=False)


def ensure_operator() -> Account | None:
    """Appoints and gives the earliest account that can sign in, if the installation has no operator.

    Where several organisations can, only that of the very first account counts: the others are its guests.
    """
    if operators().exists():
        return None
    able = with_password(candidates()).order_by("pk")
    if len({account.organisation_id for account in able}) > 1:
        able = able.filter(organisation=Account.objects.earliest("pk").organisation)
    if earliest := able.first():
        appoint(earliest)
    return earliest
