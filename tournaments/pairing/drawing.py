"""The steps of a draw that are the same for every format."""

from collections import Counter
from copy import copy
from dataclasses import replace
from math import isfinite
from random import Random

from tournaments.text import Invalid, Sentence, gettext_noop

from .explaining import Explainer
from .format import Format
from .formats import FORMATS
from .past import Past
from .tables import number_tables, share_first_deal
from .values import Draw, Request, Seating


def draw(format_name: str, request: Request) -> Draw:
    """The next round, with table numbers and notes. The same request gives the same draw."""
    chosen = _format_named(format_name)
    _check(chosen, request)
    past = Past(request.history)
    rng = Random(f"{request.plan_seed} {len(request.history)} {request.seed}")
    seated = chosen.label(request, chosen.seat(request, _sparing_the_late(request, past), rng))
    in_order = rng.sample(request.entrants, len(request.entrants)) if request.tables_by_lot else request.entrants
    rank = {entrant.number: place for place, entrant in enumerate(in_order)}
    tables = sorted(
        seated.tables, key=lambda table: (chosen.precedence(table), min(map(rank.__getitem__, table.entries)))
    )
    if not chosen.chooses_dealer:
        tables = [share_first_deal(table, past, rng) for table in tables]
    numbered = Draw(number_tables(tables, request.entrants), tuple(sorted(seated.byes)))
    return _with_notes(chosen, request, past, numbered)


def annotate(format_name: str, request: Request, draw: Draw) -> Draw:
    """A draw that was made or changed by hand, with the labels and notes that fit it now. Nobody is moved."""
    chosen = _format_named(format_name)
    return _with_notes(chosen, request, Past(request.history), chosen.label(request, draw))


def _sparing_the_late(request: Request, past: Past) -> Past:
    """The past as if late entries had sat out more often than anybody, since byes go to those who had the fewest."""
    if not request.late:
        return past
    spared = copy(past)
    spared.byes = past.byes + Counter(dict.fromkeys(request.late, max(past.byes.values(), default=0) + 1))
    return spared


def _with_notes(chosen: Format, request: Request, past: Past, draw: Draw) -> Draw:
    explain = Explainer(request, past, draw)

    def explained(table: Seating) -> Seating:
        notes = (*chosen.table_notes(table, explain), *explain.odd_shape(table), *explain.fixed_tables(table))
        return replace(table, notes=notes)

    bye_notes = {number: notes for number in draw.byes if (notes := tuple(chosen.bye_notes(number, explain)))}
    return Draw(tuple(map(explained, draw.tables)), draw.byes, bye_notes)


def _format_named(name: str) -> Format:
    if name not in FORMATS:
        template = gettext_noop("There is no format called “%(name)s”. Choose from: %(formats)s.")
        raise Invalid(Sentence(template, name=name, formats=", ".join(FORMATS)))
    return FORMATS[name]


def _check(chosen: Format, request: Request) -> None:
    sides, entries = request.sides_per_table, request.entries_per_side
    if not chosen.fits(sides, entries):
        template = gettext_noop("“%(format)s” cannot be played with %(sides)s sides of %(entries)s at a table.")
        raise Invalid(Sentence(template, format=chosen.title, sides=sides, entries=entries))
    if len(request.entrants) < chosen.fewest_present:
        raise Invalid(Sentence(gettext_noop("A draw needs at least two entries that are present.")))
    if request.settings.legs not in (1, 2):
        raise Invalid(Sentence(gettext_noop("In a round robin, entries meet once or twice.")))
    for listed in (request.entrants, request.field):
        for number, times in Counter(entrant.number for entrant in listed).items():
            if times > 1:
                raise Invalid(Sentence(gettext_noop("Number %(entry)s is in the draw twice."), entry=number))
    for entrant in request.entrants:
        if not isfinite(entrant.points):
            template = gettext_noop("The points of number %(entry)s cannot be counted.")
            raise Invalid(Sentence(template, entry=entrant.number))
