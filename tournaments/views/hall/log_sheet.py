"""The sheet on which a game is written down, with a box for each turn."""

from functools import lru_cache
from statistics import median

from django.http import HttpResponse
from django.shortcuts import render

from games import engine
from games.picture import Scene
from games.seating import COLOURS, Seating
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import asked_number

COLUMNS = 9
# What is left of an A4 for rows of 5 mm. A board with more than four arms must be drawn larger.
ROWS_UNDER_A_CROSS, ROWS_UNDER_A_STAR, ROWS_ALONE = 37, 32, 51
MOST_SHEETS = 4


@staff_view(*ALL_STAFF)
def log_sheet(request: StaffRequest, event: Event) -> HttpResponse:
    """Has as many pages as a usual game needs, or `?sheets=`. A smaller table asks for its own board with `?seats=`."""
    rules = event.rules_for(asked_number(request, "seats") or event.seats)
    is_star = len(rules.board.sections) > 4
    sheets = [_columns(1, ROWS_UNDER_A_STAR if is_star else ROWS_UNDER_A_CROSS)]
    asked = asked_number(request, "sheets")
    while len(sheets) < min(asked or MOST_SHEETS, MOST_SHEETS) and (asked or sheets[-1][-1][-1] < _usual_length(rules)):
        sheets.append(_columns(sheets[-1][-1].stop, ROWS_ALONE))
    context = {
        "event": event,
        "rules": rules,
        "colours": [(seat, COLOURS[colour]) for seat, colour in Seating().completed(rules).colours.items()],
        "no_pawns": Scene(pawns=None),
        "sheets": sheets,
        "is_star": is_star,
        "one_more": len(sheets) + 1 if len(sheets) < MOST_SHEETS else None,
    }
    return render(request, "tournaments/hall/paper/log_sheet.html", context)


def _columns(first: int, rows: int) -> list[range]:
    return [range(first + column * rows, first + (column + 1) * rows) for column in range(COLUMNS)]


@lru_cache(maxsize=32)
def _usual_length(rules: engine.Rules) -> float:
    """Simulated, because the options change the length of a game as much as the number of players does."""
    most = MOST_SHEETS * COLUMNS * ROWS_ALONE
    return median(len(engine.simulate(rules, seed, most).lines) for seed in range(5))
