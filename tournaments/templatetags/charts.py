"""Pictures of an event: a chart of places, a bracket and cross tables. Pass `staff=True` to see held standings."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.domain.players.history import Appearance
from tournaments.domain.standings import brackets, place_history
from tournaments.domain.standings import cross_tables as grids
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Entry, Event, Stage

register = template.Library()

CHART = "tournaments/standings/chart.html"
WIDTH, HEIGHT = 400, 210
LEFT, RIGHT, TOP, BOTTOM = 70, 372, 30, 172
LABEL_WIDTH = 11
MOST_DRAWN_ROUNDS = 4


class Point(NamedTuple):
    """A place among `of` entries, with a short label for the axis and a sentence for screen readers."""

    label: str
    place: int
    of: int
    words: str


def _chart(points: Sequence[Point], title: str, axis: str = "") -> dict[str, Any]:
    """The context for the chart's template. First place is at the top; labels thin out when they would touch."""
    if not points:
        return {}
    last_place = max(2, *(point.of for point in points))
    step = (RIGHT - LEFT) / max(len(points) - 1, 1)
    widest = max(3, *(len(point.label) for point in points))
    label_every = ceil(widest * LABEL_WIDTH / step)
    place_every = ceil(len(str(last_place)) * LABEL_WIDTH / step)
    dots = [
        {
            "x": round(LEFT + index * step) if len(points) > 1 else (LEFT + RIGHT) // 2,
            "y": round(TOP + (BOTTOM - TOP) * (point.place - 1) / (last_place - 1)),
            "point": point,
            "labelled": (len(points) - 1 - index) % label_every == 0,
            "numbered": (len(points) - 1 - index) % place_every == 0,
        }
        for index, point in enumerate(points)
    ]
    frame = {"width": WIDTH, "height": HEIGHT, "top": TOP, "bottom": BOTTOM}
    return {"dots": dots, "title": title, "axis": axis, "last_place": last_place, **frame}


@register.inclusion_tag(CHART)
def place_chart(entry: Entry, staff: bool = False) -> dict[str, Any]:
    words = _("Round %(round)s: place %(place)s of %(of)s.")
    after = place_history.places_by_round(entry.event, entry.number, staff=staff)
    points = [Point(str(each.round), each.place, each.of, words % each._asdict()) for each in after]
    return _chart(points, _("Place after each round"), _("Round"))


@register.inclusion_tag(CHART)
def history_chart(history: Sequence[Appearance]) -> dict[str, Any]:
    words = _("%(event)s: place %(place)s of %(of)s.")
    placed = ((each, each.place) for each in history if each.place)
    points = [
        Point("" if each.event.undated else date_format(each.event.date, "j/n"), place, each.of, words % vars(each))
        for each, place in placed
    ]
    return _chart(points, _("Place in each event"))


@register.inclusion_tag("tournaments/standings/bracket_picture.html")
def bracket(event: Event, stage: Stage, staff: bool = False) -> dict[str, Any]:
    """The last rounds are drawn as a tree. Earlier ones are too many for that, and are listed."""
    rounds = brackets.stage_bracket(event, stage, staff=staff)
    return {
        "event": event,
        "listed": rounds[:-MOST_DRAWN_ROUNDS],
        "drawn": rounds[-MOST_DRAWN_ROUNDS:],
        "held": Visibility(event, staff).is_held,
    }


@register.inclusion_tag("tournaments/standings/cross_table_picture.html")
def cross_tables(event: Event, stage: Stage, staff: bool = False) -> dict[str, Any]:
    tables = grids.cross_tables(event, stage, staff=staff)
    return {"event": event, "tables": tables, "held": Visibility(event, staff).is_held}


@register.simple_tag
def stage_pictures(event: Event) -> list[dict[str, Any]]:
    """The `title`, `url` and `stage` of each bracket and cross table that the event has."""
    stages = list(event.stages.all())
    pictures = []
    for stage in stages:
        if stage.is_knock_out:
            route, title = "bracket", _("Bracket")
        elif grids.has_cross_table(event, stage):
            route, title = "cross-table", _("Cross table")
        else:
            continue
        if sum(other.is_knock_out == stage.is_knock_out for other in stages) > 1:
            title = f"{title} {stage.number}"
        pictures.append({"title": title, "url": reverse(route, args=[event.slug, stage.number]), "stage": stage})
    return pictures
