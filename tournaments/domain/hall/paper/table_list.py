"""Who sits where in a round: by table, or by the entries' numbers or names."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.domain.hall.lists import seats
from tournaments.domain.hall.paper.listing import Section, height_for, listing
from tournaments.domain.hall.paper.printout import Data, Printout, in_sheets
from tournaments.domain.rounds.storage import label_title
from tournaments.models import Entry, Round, Table

ORDERS = ("table", "number", "name")
# In mm: about what a name has alone on its line or beside another, and the least height of a table.
WIDE, NARROW = 134, 66
PLAIN_TABLE, LABELLED_TABLE = 8.5, 12.5


def table_list(round_: Round, order: str = "table") -> Printout:
    if order == "table":
        layout, variant, rows = "table_list.typ", "", _by_table(round_)
        headings = [_("Table"), f"{round_} · {_('Whoever is listed first deals first.')}"]
    else:
        layout, variant = "seat_list.typ", _("By name") if order == "name" else _("By number")
        has_partners = round_.event.entries_per_side > 1
        rows = _by_entry(round_, order == "name", has_partners)
        headings = [_("No."), _("Name"), *([_("Partner")] if has_partners else []), f"{round_}: {_('table')}"]
    title = _("Tables for round %(number)s") % {"number": round_.number}
    section = Section(title if round_.is_published else f"{title} ({_('Draft')})", rows)
    return listing(round_.event, layout, f"{_('Table list')} · {round_}", [section], {"headings": headings}, variant)


def _by_table(round_: Round) -> list[Data]:
    tables = [
        _table(str(table.number), _label(round_, table), [side.entries for side in table.sides])
        for table in round_.tables.with_details()
    ]
    return tables + [_table(_("Bye"), "", [[entry]]) for entry in round_.byes]


def _label(round_: Round, table: Table) -> str:
    return " · ".join(filter(None, [round_.event.room_of(table.number), label_title(round_.stage, table.label)]))


def _table(number: str, label: str, sides: Sequence[Sequence[Entry]]) -> Data:
    """The sides stand two abreast."""
    shown: list[list[Data]] = [
        [{"number": entry.number, "name": entry.name, "height": height_for(entry.name, NARROW)} for entry in side]
        for side in sides
    ]
    heights = [max(sum(entry["height"] for entry in side) for side in two) for two in in_sheets(shown, 2)]
    height = max(sum(heights), LABELLED_TABLE if label else PLAIN_TABLE)
    return {"table": number, "label": label, "sides": shown, "height": height}


def _by_entry(round_: Round, by_name: bool, has_partners: bool) -> list[Data]:
    rows = []
    for seat in seats(round_, by_name=by_name):
        names = [seat.entry.name, str(seat.partner or "")] if has_partners else [seat.entry.name]
        room = round_.event.room_of(seat.table) if seat.table else ""
        height = max(height_for(name, NARROW if has_partners else WIDE) for name in names)
        table = {"table": seat.table or _("Bye"), "room": room}
        rows.append({"number": seat.entry.number, "names": names, **table, "height": height})
    return rows
