"""Winning chances on a page: as a percentage, and as a chart of a whole game."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import template

from games.engine import Rules
from games.percentages import percent
from games.seating import Seating

register = template.Library()
register.filter(percent)

ByMove = Sequence[Sequence[float] | None]


@register.inclusion_tag("games/chance_chart.html")
def chance_chart(
    rules: Rules,
    chances: ByMove,
    seating: Seating,
    *,
    marks: Sequence[int] = (),
    move: int | None = None,
    top: int = 0,
    names: Sequence[str] = (),
) -> dict[str, Any]:
    """Draws one line between two sides, which bends towards the side that is ahead. It needs `games/chances.css`.

    `chances[N]` is for move N, so the start comes first. `marks` are moves that get a number, from 1. `move` gets a
    cursor, and its figures beside the names. `top` is the side that is drawn above, and `names` replace the players'.
    """
    last_move = max(len(chances) - 1, 1)
    heights = [None if each is None else 100 - 100 * each[top] for each in chances]
    runs = _runs(heights)
    shown = None if move is None else chances[move]
    upper, lower = (
        {
            "index": side,
            "name": names[side] if names else seating.team(rules.sides[side]),
            "seats": rules.sides[side],
            "colour": seating.colours.get(rules.sides[side][0], "none"),
            "now": percent(shown[side]) if shown else "–",
        }
        for side in (top, 1 - top)
    )
    known = [each[top] for each in chances if each]
    return {
        "seating": seating,
        "upper": upper,
        "lower": lower,
        "move": move,
        "last_move": last_move,
        "line": "".join(f"M{points}" for _first, points in runs),
        "area": "".join(f"M{first} 50L{points}V50z" for first, points in runs),
        "marks": [
            {"number": number, "x": f"{100 * mark / last_move:.1f}%", "y": f"{heights[mark]:.1f}%"}
            for number, mark in enumerate(marks, 1)
            if heights[mark] is not None
        ],
        "course": known and [percent(each) for each in (known[0], min(known), max(known), known[-1])],
    }


def _runs(heights: Sequence[float | None]) -> list[tuple[int, str]]:
    """The first move and the points of each stretch of the line, which breaks off where the position is unknown."""
    stretches = (list(run) for known, run in groupby(enumerate(heights), lambda each: each[1] is not None) if known)
    return [(run[0][0], " ".join(f"{move} {height:.1f}" for move, height in run)) for run in stretches]
