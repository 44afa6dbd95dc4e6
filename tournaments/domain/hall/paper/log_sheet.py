"""The sheet on which a game is written down, with a box for each turn."""

from functools import lru_cache
from statistics import median

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import engine
from games.picture.layout import layout
from games.seating import COLOURS, Seating
from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout
from tournaments.models import Event

COLUMNS = 9
# What is left of an A4 for rows of 5 mm. A board with more than four arms must be drawn larger.
ROWS_UNDER_A_CROSS, ROWS_UNDER_A_STAR, ROWS_ALONE = 37, 32, 51
MOST_SHEETS = 4


def log_sheet(event: Event, seats: int | None = None, asked: int | None = None) -> Printout:
    """Has as many sheets as a usual game needs, or as `asked`. A smaller table gets its own board by its `seats`."""
    rules = event.rules_for(seats or event.seats)
    is_star = len(rules.board.sections) > 4
    rows = ROWS_UNDER_A_STAR if is_star else ROWS_UNDER_A_CROSS
    sheets, boxes = [{"first": 1, "rows": rows}], rows * COLUMNS
    while len(sheets) < min(asked or MOST_SHEETS, MOST_SHEETS) and (asked or boxes < _usual_length(rules)):
        sheets.append({"first": boxes + 1, "rows": ROWS_ALONE})
        boxes += ROWS_ALONE * COLUMNS
    data = {"columns": COLUMNS, "is_star": is_star, "board": _board(rules), **_words()}
    return Printout(event, f"{LAYOUTS}/log_sheet.typ", _("Move-log sheet"), sheets, data)


@lru_cache(maxsize=32)
def _usual_length(rules: engine.Rules) -> float:
    """Simulated, because the options change the length of a game as much as the number of players does."""
    most = MOST_SHEETS * COLUMNS * ROWS_ALONE
    return median(len(engine.simulate(rules, seed, most).lines) for seed in range(5))


def _board(rules: engine.Rules) -> Data:
    plan, board, colours = layout(rules, "A"), rules.board, Seating().completed(rules).colours
    return {
        "radius": plan.radius,
        "box_radius": plan.box_radius,
        "track": [{"name": name, "at": plan.squares[name], "colour": colours.get(name[0])} for name in board.track],
        "seats": [
            {
                "letter": seat,
                "colour": colour,
                "colour_name": COLOURS[colour],
                "box": plan.squares[seat],
                "entrance": plan.squares[board.entrances[seat]],
                "lane": [plan.squares[square] for square in board.lanes[seat]],
            }
            for seat, colour in colours.items()
        ],
    }


def _words() -> Data:
    return {
        "fields": {"round": _("Round"), "table": _("Table"), "first": _("First to play")},
        "how": _(
            "Fill one box for each turn, from top to bottom. "
            "Write the card, and the pawn's square if the player had a choice."
        ),
        "key": [
            ("9", _("a 9 that had only one move")),
            ("9 C2", _("a 9 with the pawn on C2")),
            (_("K start"), _("a pawn comes into play")),
            ("7 A9 3 A0", _("3 steps from A9, the rest from A0")),
            (_("J A5 C3"), _("a swap")),
            (_("fold 2 3 Q"), _("no card can be played")),
            ("9 A0-A10", _("a miscount that stood")),
            (_("talk A"), _("a penalty for discussing")),
            (pgettext("line of a move log", "time"), _("time was called")),
        ],
        "squares": _("A square has the letter of the start before it: A0, A1 … A's home is AH1 to AH4."),
    }
