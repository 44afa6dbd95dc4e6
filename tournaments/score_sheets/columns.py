"""What each column of a sheet of results holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tournaments.entry_lists import Sheet, SheetRow
from tournaments.entry_lists.names import split_names
from tournaments.score_sheets import figures
from tournaments.score_sheets.headings import NAMING, find_heading_row, headings_of, is_summary, kind_of
from tournaments.text import gettext_noop

ROLES = {
    "ignore": gettext_noop("Do not read"),
    "name": gettext_noop("Name"),
    "partner": gettext_noop("Partner"),
    "evening": gettext_noop("An evening's points"),
    "place": gettext_noop("Place in the ranking"),
    "total": gettext_noop("Total"),
    "average": gettext_noop("Average"),
    "unknown": gettext_noop("Not chosen yet"),
}

Cells = Sequence[str]


@dataclass(frozen=True)
class Columns:
    """`roles` has a key of `ROLES` for each column. `heading_row` is 0 in a sheet without headings."""

    heading_row: int
    roles: tuple[str, ...]
    pairs: bool


def rows_below(sheet: Sheet, heading_row: int) -> list[SheetRow]:
    last = max(headings_of(sheet, heading_row)[1], default=heading_row)
    return [row for row in sheet.rows if row.number > last]


def guess_columns(sheet: Sheet) -> Columns:
    """Goes by the headings and the cells. Numbers that may or may not be an evening get the role "unknown"."""
    heading_row = find_heading_row(sheet)
    headings, _rows = headings_of(sheet, heading_row)
    rows = rows_below(sheet, heading_row)
    body = [row.cells for row in rows if not row.overlong and not any(map(is_summary, row.cells[:3]))]
    # A title or a footnote says nothing about its column.
    body = [row for row in body if sum(map(bool, row)) > 1] or body
    columns: list[Cells] = list(zip(*body, strict=True)) or [()] * sheet.width
    kinds = _with_names([kind_of(heading) if heading else "" for heading in headings], columns)
    first_name = kinds.index("name") if "name" in kinds else 0
    roles = [
        _role(kind, bool(heading), cells, index < first_name)
        for index, (kind, heading, cells) in enumerate(zip(kinds, headings, columns, strict=True))
    ]
    roles = _settled(roles, headings, columns)
    names = [cell for cell in columns[first_name] if cell]
    pairs = "partner" in roles or 2 * sum(len(split_names(name[:300])) == 2 for name in names) > len(names)
    return Columns(heading_row, tuple(roles), pairs)


def _with_names(kinds: list[str], columns: Sequence[Cells]) -> list[str]:
    """Without a heading that says so, the names are those of the teams, or else the first column of words."""
    worded = [index for index, cells in enumerate(columns) if any(cells) and not _has_figures(cells)]
    kinds = ["other" if kind in NAMING and index not in worded else kind for index, kind in enumerate(kinds)]
    if "name" not in kinds:
        candidates = [index for index in worded if kinds[index] == "team"] or worded
        if candidates:
            kinds[candidates[0]] = "name"
    return kinds


def _role(kind: str, has_heading: bool, cells: Cells, is_before_names: bool) -> str:
    if kind in ("name", "partner", "evening"):
        return kind
    if kind == "number":
        return "evening"
    if kind in ("other", "team") or not _has_figures(cells):
        return "ignore"
    if kind:
        return "total" if kind == "points" else kind
    if is_before_names and not has_heading and _counts_down_a_list(cells):
        return "place"
    return "unknown"


def _has_figures(cells: Cells) -> bool:
    filled = [cell for cell in cells if not figures.is_absence(cell)]
    numbers = sum(figures.number(cell) is not None or figures.is_place(cell) for cell in filled)
    return 0 < len(filled) <= 2 * numbers


def _counts_down_a_list(cells: Cells) -> bool:
    places = [figures.place(cell) or 0 for cell in cells if figures.is_place(cell)]
    return bool(places) and (places == sorted(places) or places[::-1] == sorted(places)) and min(places) <= 1


def _settled(roles: list[str], headings: Sequence[str], columns: Sequence[Cells]) -> list[str]:
    """Columns of numbers under an unknown heading, such as "Kerst", are told by the total or by their neighbours."""
    unknown = [index for index, role in enumerate(roles) if role == "unknown"]
    evenings = [index for index, role in enumerate(roles) if role == "evening"]
    named = [index for index in unknown if headings[index]]
    totals = [index for index, role in enumerate(roles) if role == "total"]
    if not unknown:
        return roles
    if totals and named and _add_up(evenings + named, totals[-1], columns):
        found = dict.fromkeys(named, "evening")
    elif totals and (not evenings or _add_up(evenings, totals[-1], columns)):
        found = dict.fromkeys(unknown, "ignore")
    elif len(evenings) > 1 and not headings[unknown[-1]] and _add_up(evenings, unknown[-1], columns):
        found = {unknown[-1]: "total"}
    elif evenings:
        found = {index: "evening" for index in named if evenings[0] < index < evenings[-1]}
    else:
        found = dict.fromkeys(named, "evening") if len(named) > 1 and "place" not in roles else {}
    return [found.get(index, role) for index, role in enumerate(roles)]


def _add_up(parts: Sequence[int], total: int, columns: Sequence[Cells]) -> bool:
    """Whether these columns give the total in most rows."""
    rows = zip(columns[total], *(columns[index] for index in parts), strict=True)
    fits = [
        abs(sum(figures.number(cell) or Decimal(0) for cell in cells) - stated) < figures.CENT
        for cell_with_total, *cells in rows
        if (stated := figures.number(cell_with_total)) is not None
    ]
    return 2 * sum(fits) > len(fits)
