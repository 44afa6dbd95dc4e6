"""Fees in templates."""

from decimal import Decimal

from django import template
from django.utils.safestring import SafeString, mark_safe

from tournaments.domain.registration.fees import NOTHING, Fee, half_of
from tournaments.domain.registration.transfers import transfer_code
from tournaments.models import Event

register = template.Library()


@register.filter
def other_half(event: Event) -> Decimal:
    """What is left of the fee when half of it is paid."""
    return (event.entry_fee or NOTHING) - half_of(event)


@register.simple_tag
def transfer_picture(fee: Fee) -> SafeString:
    """Inline SVG of the QR code for a bank's app, or nothing if this fee can have none."""
    code = transfer_code(fee)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr") if code else "")
