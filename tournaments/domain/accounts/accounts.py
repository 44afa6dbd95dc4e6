"""Organisers' accounts: the first one, invitations, API tokens and forgotten passwords."""

import datetime
import unicodedata

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authtoken.models import Token

from tournaments import limits
from tournaments.domain.accounts.operators import dismiss, lock_operators
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.models import Account, Invitation, Organisation

INVITATION_LIFE = datetime.timedelta(days=14)
MOST_INVITATIONS = 20


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def find_account(name: str) -> Account | None:
    """The account of that name, in any case, because a phone starts a name with a capital."""
    name = tidy_name(name)
    if not name.isprintable():
        return None
    return Account.objects.filter(username=name).first() or Account.objects.filter(username__iexact=name).first()


def _checked_name(name: str) -> str:
    name = tidy_name(name)
    if not 0 < len(name) <= limits.NAME_LENGTH or not name.isprintable():
        raise BadInput(_("A name has 1 to %(most)s visible characters.") % {"most": limits.NAME_LENGTH})
    return name


def ensure_account(name: str) -> Account:
    """Finds or makes the account of that name. A new account has no password, and an organisation of its own.

    The installation's first account is its operator.
    """
    name = _checked_name(name)
    try:
        with transaction.atomic():
            return find_account(name) or Account.objects.create_user(
                name, organisation=Organisation.objects.create(name=name), is_operator=not Account.objects.exists()
            )
    except IntegrityError:
        return Account.objects.get(username=name)


def api_token(account: Account) -> str:
    if not account.is_active:
        raise BadInput(_("%(name)s was removed as an organiser.") % {"name": account.username})
    return Token.objects.get_or_create(user=account)[0].key


@transaction.atomic
def replace_api_token(account: Account) -> str:
    Token.objects.filter(user=account).delete()
    return api_token(account)


@transaction.atomic
def set_password(account: Account, password: str) -> None:
    """Changes the password, and ends the API token: whoever knew the old password could read it."""
    account.set_password(password)
    account.save(update_fields=["password"])
    Token.objects.filter(user=account).delete()


def organisers(organisation: Organisation) -> QuerySet[Account]:
    return organisation.accounts.filter(is_active=True).order_by("username")


@transaction.atomic
def remove_organiser(fellow: Account, by: Account) -> None:
    """Ends a fellow organiser's password, sessions and token, and the open invitations, which they could read.

    The account stays, shut, so that nobody else takes the name that the audit trail shows.
    """
    if fellow == by:
        raise BadInput(_("You cannot remove yourself. Ask a fellow organiser."))
    organisation = Organisation.objects.select_for_update(no_key=True).get(pk=by.organisation_id)
    if organisers(organisation).filter(pk__in=[fellow.pk, by.pk]).count() < 2:
        raise changed_meanwhile()
    operators = lock_operators()
    if fellow.pk in operators and by.pk not in operators:
        message = _("%(name)s is an operator of this installation, whom only another operator can remove.")
        raise Conflict(message % {"name": fellow.username}, "operator")
    dismiss(fellow)
    fellow.is_active, fellow.is_operator, fellow.email = False, False, ""
    fellow.set_unusable_password()
    fellow.save()
    Token.objects.filter(user=fellow).delete()
    organisation.invitations.all().delete()


def nobody_can_sign_in() -> bool:
    return not Account.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_invitation() -> Invitation | None:
    """The one-time link of whoever runs this installation, for as long as no account has a password."""
    return Invitation.objects.get_or_create(is_first=True)[0] if nobody_can_sign_in() else None


def open_invitations(organisation: Organisation | None) -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        organisation=organisation, is_first=False, created_at__gt=timezone.now() - INVITATION_LIFE
    )


def invite(organisation: Organisation | None) -> Invitation:
    if organisation and open_invitations(organisation).count() >= MOST_INVITATIONS:
        raise Conflict(_("There are too many open invitations. Withdraw one first."))
    return Invitation.objects.create(organisation=organisation)


def withdraw_invitation(organisation: Organisation, pk: int) -> None:
    Invitation.objects.filter(organisation=organisation, pk=pk).delete()


def find_invitation(secret: str) -> Invitation | None:
    invitation = Invitation.objects.filter(secret=secret).first()
    if invitation is None:
        return None
    is_open = nobody_can_sign_in() if invitation.is_first else invitation.created_at > timezone.now() - INVITATION_LIFE
    return invitation if is_open else None


def accept_invitation(invitation: Invitation, name: str, email: str, password: str) -> Account:
    name = _checked_name(name)
    hashed = make_password(password)
    taken = BadInput(_("There is already an account named %(name)s. Choose another name.") % {"name": name})
    try:
        with transaction.atomic():
            used, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
            if not used:
                raise Conflict(_("This link has been used already."))
            account = find_account(name)
            if account and not _may_take_over(invitation, account):
                raise taken
            account = account or Account(username=name, organisation=_organisation_for(invitation, name))
            account.email, account.password, account.is_active = email, hashed, True
            account.is_operator = invitation.is_first
            account.save()
    except IntegrityError:
        raise taken from None
    return account


def _may_take_over(invitation: Invitation, account: Account) -> bool:
    """A removed organiser may be invited again, and the owner may take over an account that `keezen token` made."""
    if not account.is_active:
        return account.organisation_id == invitation.organisation_id
    return invitation.is_first and not account.has_usable_password()


def _organisation_for(invitation: Invitation, name: str) -> Organisation:
    if invitation.organisation:
        return invitation.organisation
    # `keezen demo` may have made one before there was any account.
    unowned = Organisation.objects.filter(accounts=None).order_by("pk").first() if invitation.is_first else None
    return unowned or Organisation.objects.create(name=name)


def reset_secret(account: Account) -> str:
    """It stops working when the password changes, when the account signs in, and after a day."""
    return f"{account.pk}-{default_token_generator.make_token(account)}"


def account_to_reset(secret: str) -> Account | None:
    pk, _dash, token = secret.partition("-")
    account = Account.objects.filter(pk=pk, is_active=True).first() if pk.isdecimal() and len(pk) < 19 else None
    return account if default_token_generator.check_token(account, token) else None
