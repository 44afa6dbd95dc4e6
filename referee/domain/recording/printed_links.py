"""The links for the appointed recorders of a whole round, as cards."""

from django.urls import reverse
from django.utils.translation import gettext as _

from referee.domain.recording.recording import links_of_round
from tournaments.domain.hall.paper.cards import CARDS_A_SHEET, LAYOUT, card, on_every_card
from tournaments.domain.hall.paper.printout import Printout, Span, in_sheets
from tournaments.models import Round


def printed_links(round_: Round, site: str, span: Span) -> tuple[Printout, int]:
    """The cards, and how many of the tables asked for have no link yet."""
    codes = dict(links_of_round(round_).values_list("table", "code"))
    tables, rest_from = span.rows(round_.tables.with_details())
    cards = [
        card(
            _("Table %(number)s") % {"number": table.number},
            " – ".join(side.name for side in table.sides),
            codes[table.pk],
            site + reverse("record", args=[codes[table.pk]]),
        )
        for table in tables
        if table.pk in codes
    ]
    scan = _("Scan to record this table. Or type this code at")
    words = on_every_card(f"{round_.event.name} · {round_}", scan, site + reverse("record-code"))
    title = " · ".join([_("Recorders' links"), str(round_)])
    printout = Printout(round_.event, LAYOUT, title, in_sheets(cards, CARDS_A_SHEET), words, str(span), rest_from)
    return printout, len(tables) - len(cards)
