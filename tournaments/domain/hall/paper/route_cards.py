"""A card for each entry with its table in every round that is drawn."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout, Span, in_sheets
from tournaments.domain.hall.programme import programme
from tournaments.models import Entry, Event, Placement

# A card has half the width of a sheet, and a share of its height that goes by its number of lines.
LINES_ON_A_SHEET = {4: 3, 3: 5, 2: 10}


def route_cards(event: Event, span: Span) -> Printout:
    rounds = list(event.rounds.values_list("number", flat=True))
    playing = event.entries.filter(
        withdrawn_at=None, pk__in=Placement.objects.filter(round__event=event).values("entry")
    )
    entries, rest_from = span.rows(playing.prefetch_related(*Entry.PEOPLE))
    stops = _stops(event)
    moments = programme(event)
    times = {moment.round: moment.time for moment in moments}
    cards = [
        {
            "number": entry.number,
            "name": entry.name,
            "byline": entry.byline,
            "rounds": [
                {"round": number, "time": times.get(number, ""), **stops.get((entry.pk, number), _sits_out("–"))}
                for number in rounds
            ],
        }
        for entry in entries
    ]
    high = next((cards for cards, lines in LINES_ON_A_SHEET.items() if len(rounds) <= lines), 1)
    data = {
        "high": high,
        "headings": [_("Round"), _("Table"), _("Who you play"), _("Points")],
        "breaks": " · ".join(f"{moment.time} {moment.title}" for moment in moments if not moment.round),
    }
    sheets = in_sheets(cards, 2 * high)
    return Printout(event, f"{LAYOUTS}/route_cards.typ", _("Route cards"), sheets, data, str(span), rest_from)


def _sits_out(why: str) -> Data:
    return {"table": "", "room": "", "company": why}


def _stops(event: Event) -> dict[tuple[int, int], Data]:
    """What a card says, by the entry's id and the round's number."""
    at_table: dict[tuple[int, int | None], list[Placement]] = defaultdict(list)
    for placement in Placement.objects.filter(round__event=event).select_related("round", "table", "entry"):
        at_table[placement.round.number, placement.table.number if placement.table else None].append(placement)
    return {
        (own.entry_id, round_number): (
            {"table": str(table), "room": event.room_of(table), "company": _company(own, seated)}
            if table
            else _sits_out(_("Bye"))
        )
        for (round_number, table), seated in at_table.items()
        for own in seated
    }


def _company(own: Placement, seated: list[Placement]) -> str:
    """With a partner or several opponents, the opponents go by their numbers alone."""
    partner = next((each.entry for each in seated if each.side == own.side and each != own), None)
    opponents = [each.entry for each in seated if each.side != own.side]
    if not partner and len(opponents) == 1:
        return str(opponents[0])
    against = _("against no. %(numbers)s") % {"numbers": ", ".join(str(entry.number) for entry in opponents)}
    return f"{_('with %(number)s') % {'number': partner}}, {against}" if partner else against
