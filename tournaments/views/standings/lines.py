"""Rows of the standings, ready for standings_table.html."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings.final_places import FinalPlaces
from tournaments.formatting import figure
from tournaments.models import Event
from tournaments.ranking import OUTCOMES, Outcome, RoundScore, Row

MEDALS = {1: "first", 2: "second", 3: "third"}
MOST_ROUND_COLUMNS = 8
STARRED = (Outcome.BYE, Outcome.NO_SHOW_WIN, Outcome.ABSENT)


class Line(NamedTuple):
    """The cells of figures are made here: a whole hall polls this table, and a template is slow at a thousand cells."""

    entry: int
    number: str
    name: str
    byline: str
    place: str
    medal: str
    points: str
    remark: str
    round_cells: SafeString
    tie_break_cells: SafeString


def lines(event: Event, rows: Sequence[Row], places: FinalPlaces) -> list[Line]:
    listings = entry_names(event, [row.entry for row in rows])
    titles = {outcome: escape(_(title)) for outcome, title in OUTCOMES.items()}
    return [
        Line(
            row.entry,
            str(row.entry),
            listings[row.entry].name,
            listings[row.entry].byline,
            "–" if row.disqualified else f"{row.rank}=" if row.shared else str(row.rank),
            MEDALS.get(places.by_entry.get(row.entry, 0), "quiet"),
            figure(row.points),
            _remark(row, places),
            mark_safe("".join(_round_cell(score, titles[score.outcome]) for score in row.rounds[-MOST_ROUND_COLUMNS:])),
            mark_safe("".join(_cell(figure(row.tie_breaks.get(name))) for name in event.tie_breaks)),
        )
        for row in rows
        if row.entry in listings
    ]


def _remark(row: Row, places: FinalPlaces) -> str:
    adjusted = _("Adjusted by %(points)s") % {"points": figure(row.adjustment)} if row.adjustment else ""
    return " · ".join(filter(None, (places.remark(row), adjusted)))


def _round_cell(score: RoundScore, escaped_title: str) -> str:
    points = "…" if score.outcome == Outcome.NO_RESULT else figure(score.points)
    if score.outcome in STARRED:
        points += "*"
    return _cell(f"<s>{points}</s>" if score.dropped else points, f' title="{escaped_title}"')


def _cell(figures: str, attributes: str = "") -> str:
    return f'<td class="figure wide-only muted"{attributes}>{figures}</td>'
