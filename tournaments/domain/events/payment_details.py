"""Checks on where an event's fee is to be paid."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _
from stdnum import exceptions, iban

from tournaments.domain.errors import BadInput
from tournaments.models import Event

# What a payment's QR code has room for.
HOLDER_BYTES = 200


def tidy_iban(typed: str) -> str:
    """Gives an account number in capitals and in groups of four, or refuses it."""
    if not typed:
        return ""
    try:
        # The check by country refuses a Belgian bank that is newer than the library's list.
        return str(iban.format(iban.validate(typed, check_country=False)))
    except exceptions.ValidationError:
        message = _("“%(text)s” is not a valid IBAN. Check it for a missing or mistyped character.")
        raise BadInput(message % {"text": typed}) from None


def check_payment_details(event: Event) -> None:
    tidy_iban(event.iban)
    if event.iban and event.payment_link:
        raise BadInput(_("Give either an account number or a payment link, not both."))
    if event.iban and not event.account_holder.strip():
        raise BadInput(_("Give the account holder's name too. Banks check it against the number."))
    if not event.account_holder.isprintable() or len(event.account_holder.encode()) > HOLDER_BYTES:
        raise BadInput(_("Write the account holder's name on one line, as the bank has it."))
    if event.payment_link:
        try:
            URLValidator(schemes=["https"])(event.payment_link)
        except ValidationError:
            raise BadInput(_("A payment link must be a web address that starts with https://.")) from None
