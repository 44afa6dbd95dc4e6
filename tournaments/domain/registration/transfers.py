"""The QR code that fills in a transfer in a bank's app."""

import segno

from tournaments.domain.registration.fees import Fee
from tournaments.models.events import Currency


def transfer_code(fee: Fee) -> segno.QRCode | None:
    """Gives the EPC code for what is owed. That standard knows only euros."""
    event = fee.event
    if not (fee.owed and event.iban and event.currency == Currency.EUR):
        return None
    # It loads urllib and more, which a hall does not need.
    from segno.helpers import make_epc_qr

    return make_epc_qr(event.account_holder, event.iban.replace(" ", ""), fee.owed, fee.reference, encoding="utf-8")
