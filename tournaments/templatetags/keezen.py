"""Tags and filters that every template has."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments import codes, documents, formatting
from tournaments.domain.results import slips
from tournaments.domain.standings.labels import about_ties
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Report, Table, Verification
from tournaments.ranking import Slip
from tournaments.web.addresses import full_address, is_loopback

register = template.Library()
register.filter(formatting.figure)
register.filter(formatting.money)
register.filter(formatting.translated)

VERIFICATION_TONES = {
    Verification.VERIFIED: ("good", "✓"),
    Verification.ACCEPTED: ("good", "✓"),
    Verification.FAULTS: ("bad", "!"),
    Verification.MISMATCH: ("bad", "!"),
    Verification.NEEDS_REVIEW: ("warning", "?"),
}


@register.filter
def is_held(event: object) -> bool:
    """Whether this is an event whose standings are kept from the public."""
    return isinstance(event, Event) and Visibility(event).is_held


register.filter(about_ties)


@register.filter
def room_of(event: Event, table_number: int) -> str:
    return event.room_of(table_number)


@register.filter
def show_code(code: str) -> str:
    return codes.show_code(code)


@register.filter
def slip_in_words(slip: dict[str, Any], table: Table | None = None) -> str:
    return slips.describe(Slip.from_json(slip), table)


@register.filter
def verification_badge(status: str) -> str:
    if not status:
        return ""
    tone, mark = VERIFICATION_TONES.get(Verification(status), ("info", ""))
    return format_html('<span class="badge {}">{} {}</span>', tone, mark, Verification(status).label)


@register.filter
def public_log_badge(table: Table | None) -> str:
    """What the public reads about a game's log. It is plain, and points at no team."""
    if table is None or table.verification in ("", Verification.PENDING, Verification.INCOMPLETE) or not table.result:
        return ""
    is_settled = table.result.source == Report.Source.RULING or table.round.event.finished_at
    is_doubtful = table.verification in Verification.doubtful() and not is_settled
    return format_html(
        '<span class="badge">{}</span>', _("Under review") if is_doubtful else _("Recorded move by move")
    )


@register.simple_tag
def side_lines(table: Table) -> list[slips.SideLine]:
    """The table's sides with the figures of its result. Fetch tables `with_details()`."""
    result = table.result
    return slips.side_lines(table.round.event, table, result.as_slip if result else None)


@register.simple_tag(takes_context=True)
def full_url(context: template.Context, name: str, *arguments: object) -> str:
    """A route as an address for another device: for QR codes, print and links to hand out."""
    return full_address(context["request"], reverse(name, args=arguments))


register.filter(is_loopback)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    """Inline SVG that fills its container. Put the address or a short code next to it."""
    return mark_safe(documents.qr_code(address).replace("<svg", '<svg aria-hidden="true"', 1))


@register.simple_tag(takes_context=True)
def menu_link(context: template.Context, title: str, name: str, *arguments: object, exact: bool = False) -> str:
    """A link that is marked as current on its own page and, unless `exact`, on the pages below it."""
    address = reverse(name, args=arguments)
    path = context["request"].path
    if path == address or (not exact and path.startswith(address)):
        return format_html('<a href="{}" aria-current="page">{}</a>', address, title)
    return format_html('<a href="{}">{}</a>', address, title)
