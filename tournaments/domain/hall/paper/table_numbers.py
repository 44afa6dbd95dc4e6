"""A sheet for each table, which folds into a tent."""

from math import ceil

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.domain.hall.paper.printout import LAYOUTS, Printout, Span, batch
from tournaments.models import Event, Table


def table_numbers(event: Event, span: Span) -> Printout:
    numbers, rest_from = batch(span.numbers(_highest_table(event)), int)
    layout = f"{LAYOUTS}/table_numbers.typ"
    return Printout(event, layout, _("Table numbers"), list(numbers), {"table": _("Table")}, str(span), rest_from)


def _highest_table(event: Event) -> int:
    playing = event.entries.filter(withdrawn_at=None)
    needed = ceil(playing.count() * event.players_per_entry / event.seats)
    fixed = playing.aggregate(highest=Max("fixed_table"))["highest"]
    drawn = Table.objects.filter(round__event=event).aggregate(highest=Max("number"))["highest"]
    return max(needed, fixed or 0, drawn or 0)
