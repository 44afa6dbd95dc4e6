"""The lists that the hall reads, on the projector and on paper: who sits where, and who stands where."""

from dataclasses import dataclass

from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.domain.standings.categories import category_rankings
from tournaments.domain.standings.final_places import FinalPlaces, final_places
from tournaments.domain.standings.read import stored_ranking
from tournaments.models import Entry, Event, Round, Table
from tournaments.ranking import Row


@dataclass(frozen=True)
class Seat:
    """Without a table, the entry has a bye. Only individuals have a partner."""

    entry: Entry
    table: int | None
    partner: Entry | None

    @property
    def sort_name(self) -> str:
        return slugify(self.entry.name) or self.entry.name.casefold()

    @property
    def initial(self) -> str:
        return self.sort_name[:1].upper()


def seats(round_: Round, *, by_name: bool = False) -> list[Seat]:
    sides: dict[tuple[int | None, int], list[Entry]] = {}
    for placement in round_.placements.select_related("entry", "table"):
        table = placement.table.number if placement.table else None
        sides.setdefault((table, placement.side), []).append(placement.entry)
    found = []
    for (table, _side), entries in sides.items():
        for entry in entries:
            partner = next((other for other in entries if other != entry), None) if table else None
            found.append(Seat(entry, table, partner))
    return sorted(found, key=lambda seat: (seat.sort_name if by_name else "", seat.entry.number))


@dataclass(frozen=True)
class RankedLine:
    row: Row
    entry: Entry
    prize_place: int | None
    remark: str


@dataclass(frozen=True)
class RankedList:
    title: str
    lines: list[RankedLine]
    note: str = ""


def ranked_lists(event: Event) -> list[RankedList]:
    """One for each group while groups play, or else one of all and one a category. None before the first result."""
    ranking = stored_ranking(event)
    if not any(row.played for row in ranking.rows):
        return []
    entries = {entry.number: entry for entry in event.entries.all()}

    def lines(rows: list[Row], places: FinalPlaces) -> list[RankedLine]:
        listed = (row for row in rows if row.entry in entries)
        return [
            RankedLine(row, entries[row.entry], places.by_entry.get(row.entry), places.remark(row)) for row in listed
        ]

    title = _title(event, ranking.after_round)
    latest = ranking.stages[max(ranking.stages)]
    groups = [
        RankedList(_("Group %(name)s") % {"name": name}, lines(rows, final_places(event, ranking, rows)), title)
        for name, rows in latest.groups.items()
    ]
    if groups and not event.finished_at:
        return groups
    note = _("By how far each came. The points are those of the first stage.") if len(ranking.stages) > 1 else ""
    places = final_places(event, ranking)
    categories = []
    for key, rows in category_rankings(event, ranking.rows).items():
        if rows:
            within = final_places(event, ranking, rows, key)
            subtitle = f"{title}. {within.note}" if within.note else title
            categories.append(RankedList(event.categories[key]["label"], lines(rows, within), subtitle))
    return [RankedList(title, lines(ranking.rows, places), f"{places.note} {note}".strip()), *groups, *categories]


def _title(event: Event, after_round: int) -> str:
    if event.finished_at:
        return _("Final standings")
    if Table.objects.filter(round__event=event, round__number=after_round).still_out().exists():
        return _("Standings during round %(number)s") % {"number": after_round}
    return _("Standings after round %(number)s") % {"number": after_round}
