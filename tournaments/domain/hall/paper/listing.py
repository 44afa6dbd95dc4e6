"""Spreads a list over sheets. All lengths are in mm.

A row gets the height that its text is likely to need, and the layout makes the text fit in that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout
from tournaments.models import Event

SHEET_WIDTH, SHEET_HEIGHT = 186, 273
HEIGHTS = {"title": 17, "headings": 9, "gap": 7, "foot": 6, "sponsors": 16}
LETTER, LINE, PADDING = 2.1, 4.4, 2.2
# A name that would need more is set smaller.
MOST_LINES = 3


@dataclass(frozen=True)
class Section:
    """A list under its own title. Each row has a `height`."""

    title: str
    rows: Sequence[Data]
    note: str = ""

    @property
    def note_height(self) -> float:
        return height_for(self.note, SHEET_WIDTH) if self.note else 0


def height_for(text: str, width: float) -> float:
    return PADDING + LINE * min(MOST_LINES, max(1, ceil(len(text) * LETTER / width)))


def listing(
    event: Event, layout: str, title: str, sections: Sequence[Section], data: Data, variant: str = ""
) -> Printout:
    """`layout` draws the rows, inside `listing.typ`."""
    room = SHEET_HEIGHT - HEIGHTS["foot"] - (HEIGHTS["sponsors"] if event.sponsors else 0)
    filled = list(_fill(sections, room))
    sheets = [
        {"sections": parts, "number": _("Page %(number)s of %(count)s") % {"number": number, "count": len(filled)}}
        for number, parts in enumerate(filled, 1)
    ]
    printed_at = date_format(timezone.localtime(timezone=event.zone), "j F Y H:i")
    shared = {"heights": HEIGHTS, "printed_at": printed_at}
    return Printout(event, f"{LAYOUTS}/{layout}", title, sheets, shared | data, variant)


def _fill(sections: Sequence[Section], room: float) -> Iterator[list[Data]]:
    """The parts of sections on each sheet. A section shares a sheet with the one before only if all of it fits."""
    sheet: list[Data] = []
    used = 0.0
    for section in sections:
        top = HEIGHTS["title"] + section.note_height + HEIGHTS["headings"]
        for rows in _runs(section.rows, room - top):
            height = top + sum(row["height"] for row in rows)
            if sheet and (used + height > room or len(rows) < len(section.rows)):
                yield sheet
                sheet, used = [], 0
            sheet.append(
                {"title": section.title, "note": section.note, "note_height": section.note_height, "rows": rows}
            )
            used += height + HEIGHTS["gap"]
    if sheet:
        yield sheet


def _runs(rows: Sequence[Data], room: float) -> Iterator[list[Data]]:
    run: list[Data] = []
    used = 0.0
    for row in rows:
        if run and used + row["height"] > room:
            yield run
            run, used = [], 0
        run.append(row)
        used += row["height"]
    if run:
        yield run
