"""The standings as the rows of a spreadsheet."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.domain.entries.names import Listing, entry_names
from tournaments.domain.standings.final_places import FinalPlaces
from tournaments.formatting import Cell
from tournaments.models import Event
from tournaments.models.entries import byline
from tournaments.ranking import TIE_BREAKS, Row


def standings_sheet(event: Event, rows: Sequence[Row], places: FinalPlaces) -> list[list[Cell]]:
    names = [_("Team"), _("Player 1"), _("Player 2")] if event.has_teams else [_("Name")]
    rounds = [_("Round %(number)s") % {"number": score.round} for score in rows[0].rounds] if rows else []
    tie_breaks = [_(TIE_BREAKS[name]) for name in event.tie_breaks]
    sheet: list[list[Cell]] = [[_("Place"), _("Number"), *names, _("Points"), *tie_breaks, *rounds, _("Remarks")]]
    listings = entry_names(event)
    for row in rows:
        if listing := listings.get(row.entry):
            who = [listing.name, *listing.both_players] if event.has_teams else [listing.name]
            figures = [row.tie_breaks.get(name) for name in event.tie_breaks]
            scores = [score.points for score in row.rounds]
            sheet.append(
                [
                    row.rank,
                    row.entry,
                    *who,
                    event.shown_points(row.points),
                    *figures,
                    *scores,
                    _remarks(row, listing, places),
                ]
            )
    return sheet


def _remarks(row: Row, listing: Listing, places: FinalPlaces) -> str:
    remarks = [remark] if (remark := places.remark(row)) else []
    if row.adjustment:
        remarks.append(_("Adjusted by %(points)s") % {"points": row.adjustment})
    remarks += [_("Round %(number)s does not count") % {"number": score.round} for score in row.rounds if score.dropped]
    if listing.substitutes:
        remarks.append(byline([], listing.substitutes))
    return "; ".join(remarks)
