"""Checks a round that somebody paired by hand."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.domain.errors import BadInput
from tournaments.domain.rounds.storage import Sides
from tournaments.formatting import short_list


def hand_draw(
    stage_format: str, request: pairing.Request, tables: Sequence[Sides], byes: Sequence[int] = ()
) -> pairing.Draw:
    """Checks tables that were named by hand, and makes a draw of them.

    Those left over sit out, if they are too few for a table or are named in `byes`.
    """
    for number, sides in enumerate(tables, 1):
        _check_shape(request, number, sides)
    named = Counter([*(entry for sides in tables for side in sides for entry in side), *byes])
    present = {entrant.number for entrant in request.entrants}
    if twice := [entry for entry, times in named.items() if times > 1]:
        raise BadInput(_("These numbers are seated more than once: %(entries)s.") % {"entries": short_list(twice)})
    if strangers := [entry for entry in named if entry not in present]:
        message = _("These numbers are unknown, withdrawn or not present in this round: %(entries)s.")
        raise BadInput(message % {"entries": short_list(strangers)})
    if not tables:
        raise BadInput(_("Name at least one table."))

    left_over = sorted(present - named.keys())
    if stage_format == "knock-out" and request.history:
        left_over = []  # they are out
    if len(left_over) >= request.sides_per_table * request.entries_per_side:
        message = _("These numbers are present but have no seat: %(entries)s. Seat them, or give them a bye.")
        raise BadInput(message % {"entries": short_list(left_over)})
    seatings = tuple(pairing.Seating(number, as_sides(sides)) for number, sides in enumerate(tables, 1))
    return pairing.annotate(stage_format, request, pairing.Draw(seatings, tuple(sorted([*byes, *left_over]))))


def as_sides(sides: Sides) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, sides))


def _check_shape(request: pairing.Request, number: int, sides: Sides) -> None:
    fits = 2 <= len(sides) <= request.sides_per_table
    # Two or three individuals have no partners to play with.
    size = request.entries_per_side if len(request.entrants) > 3 else 1
    if not fits or any(len(side) != size for side in sides):
        message = _("Table %(table)s does not fit: a table here has %(sides)s sides of %(entries)s number(s) each.")
        raise BadInput(
            message % {"table": number, "sides": request.sides_per_table, "entries": request.entries_per_side}
        )
