"""Rows of the standings, ready for standings_table.html."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings import labels
from tournaments.domain.standings.final_places import MOST_WINNERS, FinalPlaces, final_places
from tournaments.domain.standings.read import Ranking
from tournaments.formatting import figure
from tournaments.models import Event
from tournaments.ranking import OUTCOMES, RoundScore, Row

MOST_ROUND_COLUMNS = 8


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
    ties: list[str]
    parted_by: tuple[str, ...]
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
            labels.place_of(row),
            labels.medal_of(places.by_entry.get(row.entry)),
            figure(event.shown_points(row.points)),
            labels.remark_of(row, places),
            labels.tie_reasons(row),
            labels.parted_by(row),
            mark_safe("".join(_round_cell(score, titles[score.outcome]) for score in row.rounds[-MOST_ROUND_COLUMNS:])),
            mark_safe("".join(_cell(figure(row.tie_breaks.get(name))) for name in event.tie_breaks)),
        )
        for row in rows
        if row.entry in listings
    ]


def winners(event: Event, ranking: Ranking) -> list[Line]:
    """Those in first place of a finished event, unless so many share it that they are no news."""
    places = final_places(event, ranking)
    first = [ranking.by_entry[entry] for entry, place in places.by_entry.items() if place == 1]
    return lines(event, first, places) if event.finished_at and 0 < len(first) <= MOST_WINNERS else []


def _round_cell(score: RoundScore, escaped_title: str) -> str:
    points = labels.round_label(score)
    return _cell(f"<s>{points}</s>" if score.dropped else points, f' title="{escaped_title}"')


def _cell(figures: str, attributes: str = "") -> str:
    return f'<td class="figure wide-only muted"{attributes}>{figures}</td>'
