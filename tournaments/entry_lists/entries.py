"""From a sheet and its layout to entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournaments.entry_lists import cells
from tournaments.entry_lists.cells import Unclear
from tournaments.entry_lists.headings import NAME_PARTS
from tournaments.entry_lists.layout import Layout, check_layout
from tournaments.entry_lists.names import name_key, split_names
from tournaments.entry_lists.sheet import MAX_NAME, Sheet, SheetRow
from tournaments.text import Invalid, Sentence, gettext_noop

_MAX_MESSAGES = 100
_TOTAL = re.compile(r"(totaal|total|aantal|gesamt|summe|anzahl)( (teams|koppels|spelers|players|spieler))?[\W\d]*")

_Problems = dict[int, Sentence]


@dataclass(frozen=True, slots=True)
class ListedEntry:
    """`row` is where it starts in the sheet. `name` is empty if the list gives no team name."""

    row: int
    number: int | None
    name: str
    players: tuple[str, ...]
    email: str = ""
    phone: str = ""
    keep_apart: str = ""
    fixed_table: int | None = None
    paid: bool = False


def read_entries(sheet: Sheet, layout: Layout, players_per_entry: int = 2) -> list[ListedEntry]:
    """All the entries, or one `Invalid` that names each unclear row and its cause."""
    check_layout(layout, sheet)
    problems: _Problems = {}
    entries = []
    for row in _body(sheet, layout):
        try:
            if entry := _read_row(row, layout.roles, players_per_entry):
                entries.append(entry)
        except Unclear as unclear:
            problems[row.number] = unclear.cause

    if players_per_entry == 2 and not any(role.startswith("player-2") for role in layout.roles):
        entries = _join_team_mates(entries, problems)
    for entry in entries:
        if cause := _wrong_players(entry, players_per_entry):
            problems.setdefault(entry.row, cause)
    entries = _without_repeats([entry for entry in entries if entry.row not in problems], problems)

    if problems:
        raise _refusal(problems)
    if not entries:
        raise Invalid(Sentence(gettext_noop("This list has no entries.")))
    return entries


def _refusal(problems: _Problems) -> Invalid:
    template = gettext_noop("Row %(row)s: %(cause)s")
    sentences = [Sentence(template, row=row, cause=problems[row]) for row in sorted(problems)[:_MAX_MESSAGES]]
    if len(problems) > _MAX_MESSAGES:
        more = len(problems) - _MAX_MESSAGES
        sentences.append(Sentence(gettext_noop("Unclear rows not shown here: %(count)s."), count=more))
    return Invalid(*sentences)


def _body(sheet: Sheet, layout: Layout) -> Iterator[SheetRow]:
    """The rows under the heading, less that heading again at the top of each printed page."""
    heading = next((row.cells for row in sheet.rows if row.number == layout.heading_row), None)
    return (row for row in sheet.rows if row.number > (layout.heading_row or 0) and row.cells != heading)


def _read_row(row: SheetRow, roles: Sequence[str], players_per_entry: int) -> ListedEntry | None:
    values: dict[str, str] = {}
    for role, cell in zip(roles, row.cells, strict=True):
        if role != "ignore" and _says_something(role, cell):
            values.setdefault(role, cell)
    if _is_no_entry(row, values):
        return None
    if row.overlong:
        raise Unclear(gettext_noop("there are more cells than columns. Put a name with , or ; in quotation marks."))
    return ListedEntry(
        row=row.number,
        number=cells.number(values.get("number", "")),
        name=cells.text(values.get("team", "")) if players_per_entry == 2 else "",
        players=_players(values),
        email=cells.email(values.get("email", "")),
        phone=cells.phone(values.get("phone", "")),
        keep_apart=cells.text(values.get("keep-apart", "")),
        fixed_table=cells.fixed_table(values.get("fixed-table", "")),
        paid=cells.paid(values.get("paid", "")),
    )


def _says_something(role: str, cell: str) -> bool:
    # "Geen" and "Null" mean nothing in other columns, but a team or a family may be called so.
    if role == "team" or (role.endswith("surname") and cell.isalpha()):
        return bool(cell)
    return not cells.is_blank(cell)


def _is_no_entry(row: SheetRow, values: dict[str, str]) -> bool:
    """A line numbered in advance and never filled in, or the total under the list."""
    if not values.keys() - {"number", "paid"}:
        return len(values.get("number", "")) < 10 or not any(map(str.isalpha, values["number"]))
    first, *others = filter(None, row.cells)
    return bool(_TOTAL.fullmatch(first.lower())) and not any(c.isalpha() for cell in others for c in cell)


def _players(values: dict[str, str]) -> tuple[str, ...]:
    if "players" in values:
        cells.text(values["players"], 3 * MAX_NAME)
        return tuple(map(cells.person, split_names(values["players"])))
    names = []
    for player in ("player-1", "player-2"):
        parts = [values[f"{player}-{part}"] for part in NAME_PARTS if f"{player}-{part}" in values]
        if name := values.get(player) or " ".join(parts):
            names.append(cells.person(name))
    return tuple(names)


def _join_team_mates(entries: Sequence[ListedEntry], problems: _Problems) -> list[ListedEntry]:
    """Makes one team of two rows that share a team name, or else a number."""
    if _is_named_on_first_rows_only(entries):
        return [_joined(first, second, problems) for first, second in zip(entries[::2], entries[1::2], strict=True)]
    teams: dict[object, list[ListedEntry]] = {}
    for entry in entries:
        shared = (name_key(entry.name) or entry.number) if len(entry.players) == 1 else None
        teams.setdefault(shared or ("row", entry.row), []).append(entry)
    # Where the rows of a team have different numbers, those count the players and not the teams.
    numbers_players = all(rows[0].number != rows[1].number for rows in teams.values() if len(rows) == 2)
    joined = []
    for first, *others in teams.values():
        if len(others) > 1:
            rows = ", ".join(str(entry.row) for entry in [first, *others[:9]])
            template = gettext_noop("this team is on more than two rows: %(rows)s.")
            problems[first.row] = Sentence(template, rows=rows)
        elif not others:
            joined.append(first)
        elif numbers_players and first.number and others[0].number:
            joined.append(_joined(replace(first, number=None), replace(others[0], number=None), problems))
        else:
            joined.append(_joined(first, others[0], problems))
    return joined


def _is_named_on_first_rows_only(entries: Sequence[ListedEntry]) -> bool:
    """What a list looks like if each team's name is a cell merged over its two rows."""
    if len(entries) % 2 or any(len(entry.players) != 1 for entry in entries):
        return False
    return all(
        (first.name or first.number) and not second.name and second.number is None and second.row == first.row + 1
        for first, second in zip(entries[::2], entries[1::2], strict=True)
    )


def _joined(first: ListedEntry, second: ListedEntry, problems: _Problems) -> ListedEntry:
    for one, other in ((first.number, second.number), (first.fixed_table, second.fixed_table)):
        if one and other and one != other:
            template = gettext_noop("this team has %(one)s here, but %(other)s in row %(row)s.")
            problems[first.row] = Sentence(template, one=one, other=other, row=second.row)
    return replace(
        first,
        number=first.number or second.number,
        players=first.players + second.players,
        email=first.email or second.email,
        phone=first.phone or second.phone,
        keep_apart=first.keep_apart or second.keep_apart,
        fixed_table=first.fixed_table or second.fixed_table,
        paid=first.paid or second.paid,
    )


def _wrong_players(entry: ListedEntry, players_per_entry: int) -> Sentence | None:
    names = "; ".join(entry.players)
    if not entry.players:
        return Sentence(gettext_noop("no player is named."))
    if len(entry.players) < players_per_entry:
        return Sentence(gettext_noop("only one player is named (%(names)s), and a team has two."), names=names)
    if len(entry.players) > players_per_entry:
        template = gettext_noop("%(count)s players are named (%(names)s), and an entry has %(most)s.")
        return Sentence(template, count=len(entry.players), names=names, most=players_per_entry)
    if len(set(map(name_key, entry.players))) < len(entry.players):
        template = gettext_noop("both players are called %(name)s. Add something to tell them apart.")
        return Sentence(template, name=entry.players[0])
    return None


def _without_repeats(entries: Sequence[ListedEntry], problems: _Problems) -> list[ListedEntry]:
    """A form that was sent twice counts once. Entries that are only partly the same are put to the organiser."""
    kept: dict[object, ListedEntry] = {}
    rows_by_number: dict[int, int] = {}
    rows_by_name: dict[object, int] = {}
    rows_by_players: dict[object, int] = {}
    for entry in entries:
        name, players = name_key(entry.name), frozenset(map(name_key, entry.players))
        # Two individuals may well share a name; only a number or an address shows that they are one.
        is_identified = len(players) > 1 or entry.number or entry.email
        whole = (entry.number, name, players, entry.email.lower()) if is_identified else entry.row
        if whole in kept:
            kept[whole] = replace(_joined(kept[whole], entry, problems), players=kept[whole].players)
            continue
        kept[whole] = entry
        if entry.number and (row := rows_by_number.setdefault(entry.number, entry.row)) != entry.row:
            template = gettext_noop("number %(number)s is also in row %(row)s.")
            problems[entry.row] = Sentence(template, number=entry.number, row=row)
        elif name and (row := rows_by_name.setdefault((name, entry.number), entry.row)) != entry.row:
            template = gettext_noop("the team name “%(name)s” is also in row %(row)s. Change one, or remove it.")
            problems[entry.row] = Sentence(template, name=entry.name, row=row)
        elif (row := rows_by_players.setdefault((players, entry.number, entry.email.lower()), entry.row)) != entry.row:
            template = gettext_noop("%(names)s is also in row %(row)s. Remove one, or give each its own number.")
            problems[entry.row] = Sentence(template, names=" & ".join(entry.players), row=row)
    return list(kept.values())
