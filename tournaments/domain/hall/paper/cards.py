"""Cards with a private code: the teams' own, and what other cards share with them."""

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.codes import show_code
from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout, Span, in_sheets, lazy_qr_code
from tournaments.models import Entry, Event

LAYOUT = f"{LAYOUTS}/cards.typ"
CARDS_A_SHEET = 8


def cards(event: Event, site: str, span: Span) -> Printout:
    """A card opens its team's private page, which is why referees do not get them."""
    entries, rest_from = span.rows(event.entries.filter(withdrawn_at=None).prefetch_related(*Entry.PEOPLE))
    each = [
        card(entry.name, entry.byline, entry.code, site + reverse("team-page", args=[entry.code]), entry.number)
        for entry in entries
    ]
    scan = _("Scan for your table and results. Or type this code at")
    words = on_every_card(event.name, scan, site + reverse("enter-code"))
    title = _("Team cards") if event.has_teams else _("Player cards")
    return Printout(event, LAYOUT, title, in_sheets(each, CARDS_A_SHEET), words, str(span), rest_from)


def card(name: str, byline: str, code: str, address: str, number: int | None = None) -> Data:
    return {"number": number, "name": name, "byline": byline, "code": show_code(code), "qr": lazy_qr_code(address)}


def on_every_card(heading: str, scan: str, where_to_type: str) -> Data:
    return {"heading": heading, "scan": scan, "where_to_type": where_to_type, "keep": _("Keep the code to yourself.")}
