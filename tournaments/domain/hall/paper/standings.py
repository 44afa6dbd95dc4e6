"""The standings for the wall, with their tie-breaks. They are for staff, so also while they are held back."""

from django.utils.translation import gettext as _

from tournaments.domain.hall.lists import RankedLine, ranked_lists
from tournaments.domain.hall.paper.listing import Section, height_for, listing
from tournaments.domain.hall.paper.printout import Data, Printout
from tournaments.formatting import figure, translated
from tournaments.models import Event
from tournaments.ranking import TIE_BREAKS

# In mm: what the name shares with the tie-breaks, what one of those takes at most, and what all of them do.
SHARED, A_TIE_BREAK, ALL_TIE_BREAKS = 142, 23, 90


def standings(event: Event) -> Printout:
    count = len(event.tie_breaks)
    width = min(A_TIE_BREAK, ALL_TIE_BREAKS / max(count, 1))
    sections = [
        Section(ranked.title, [_row(event, line, SHARED - count * width) for line in ranked.lines], ranked.note)
        for ranked in ranked_lists(event)
    ]
    headings = ["#", _("No."), _("Name"), _("Points"), *(translated(TIE_BREAKS[name]) for name in event.tie_breaks)]
    return listing(event, "standings.typ", _("Standings"), sections, {"headings": headings, "tie_break_width": width})


def _row(event: Event, line: RankedLine, name_width: float) -> Data:
    name = f"{line.entry.name} ({line.remark})" if line.remark else line.entry.name
    return {
        "rank": "–" if line.row.disqualified else str(line.row.rank),
        "number": line.entry.number,
        "name": name,
        "points": figure(event.shown_points(line.row.points)),
        "tie_breaks": [figure(line.row.tie_breaks.get(each)) for each in event.tie_breaks],
        "height": height_for(name, name_width),
    }
