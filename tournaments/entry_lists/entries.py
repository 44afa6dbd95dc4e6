"""From a sheet and its layout to entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournaments.entry_lists import cells
from tournaments.entry_lists.cells import Unclear
from tournaments.entry_lists.headings import NAME_PARTS
from tournaments.entry_lists.layout import ANSWER, Layout, check_layout
from tournaments.entry_lists.names import name_key, shared_surname, split_names
from tournaments.entry_lists.sheet import MAX_NAME, Sheet, SheetRow
from tournaments.entry_lists.unread import unread_parts
from tournaments.text import Invalid, Sentence, gettext_noop

_MAX_MESSAGES = 100
_TOTAL = re.compile(r"(totaal|total|aantal|gesamt|summe|anzahl)( (teams|koppels|spelers|players|spieler))?[\W\d]*")

_ByRow = dict[int, Sentence]


@dataclass(frozen=True, slots=True)
class ListedEntry:
    """`row` is where it starts in the sheet. `name` is empty if the list gives no team name.

    `players` is empty for a team whose names follow later. `answers` has cells with their questions' keys.
    """

    row: int
    number: int | None
    name: str
    players: tuple[str, ...]
    email: str = ""
    phone: str = ""
    keep_apart: str = ""
    fixed_table: int | None = None
    paid: bool = False
    answers: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class EntryList:
    """What a sheet says. `notes` names all that was left out or filled in, for a preview.

    `without_place` has the rows that are marked as cancelled or waiting.
    """

    entries: list[ListedEntry]
    without_place: list[ListedEntry]
    notes: list[Sentence]


def read_entries(sheet: Sheet, layout: Layout, players_per_entry: int = 2) -> list[ListedEntry]:
    """All the entries, or one `Invalid` that names each unclear row and its cause."""
    return read_list(sheet, layout, players_per_entry).entries


def read_list(sheet: Sheet, layout: Layout, players_per_entry: int = 2) -> EntryList:
    """As `read_entries`, with the cancelled rows and with notes on what is not read."""
    check_layout(layout, sheet)
    problems: _ByRow = {}
    remarks: _ByRow = {}
    entries, without_place = [], []
    for row in _body(sheet, layout):
        status = _status_without_place(row, layout.roles)
        try:
            entry = _read_row(row, layout.roles, players_per_entry, remarks)
        except Unclear as unclear:
            entry = None
            if not status:
                problems[row.number] = unclear.cause
        if status:
            remarks[row.number] = Sentence(
                gettext_noop("not entered, because it is marked “%(text).40s”."), text=status
            )
            without_place += [entry] if entry else []
        elif entry:
            entries.append(entry)

    if players_per_entry == 2 and not any(role.startswith("player-2") for role in layout.roles):
        entries, without_place = _join_team_mates(entries, problems), _join_team_mates(without_place, {})
    has_players = any(entry.players for entry in entries)
    for entry in entries:
        if cause := _wrong_players(entry, players_per_entry, has_players):
            problems.setdefault(entry.row, cause)
    entries = _without_repeats([entry for entry in entries if entry.row not in problems], problems, remarks)

    if problems:
        raise _refusal(problems)
    if not entries and not without_place:
        raise Invalid(Sentence(gettext_noop("This list has no entries.")))
    _remark_on_namesakes(entries, remarks)
    return EntryList(entries, without_place, [*unread_parts(sheet, layout), *_with_rows(remarks)])


def _with_rows(causes: _ByRow) -> list[Sentence]:
    return [Sentence(gettext_noop("Row %(row)s: %(cause)s"), row=row, cause=causes[row]) for row in sorted(causes)]


def _refusal(problems: _ByRow) -> Invalid:
    sentences = _with_rows(problems)[:_MAX_MESSAGES]
    if len(problems) > _MAX_MESSAGES:
        more = len(problems) - _MAX_MESSAGES
        sentences.append(Sentence(gettext_noop("Unclear rows not shown here: %(count)s."), count=more))
    return Invalid(*sentences)


def _body(sheet: Sheet, layout: Layout) -> Iterator[SheetRow]:
    """The rows under the heading, less that heading again at the top of each printed page."""
    heading = next((row.cells for row in sheet.rows if row.number == layout.heading_row), None)
    return (row for row in sheet.rows if row.number > (layout.heading_row or 0) and row.cells != heading)


def _status_without_place(row: SheetRow, roles: Sequence[str]) -> str:
    """The cell that says that this row has cancelled or waits, if there is one."""
    for role, cell in zip(roles, row.cells, strict=True):
        if role in ("status", "cancelled", "paid") and cells.has_no_place(cell[:MAX_NAME]):
            return cell
        if role == "cancelled" and (cells.is_yes(cell) or cells.is_date(cell)):
            return cell
    return ""


def _read_row(row: SheetRow, roles: Sequence[str], players_per_entry: int, remarks: _ByRow) -> ListedEntry | None:
    values: dict[str, str] = {}
    for role, cell in zip(roles, row.cells, strict=True):
        if role not in ("ignore", "cancelled") and not role.startswith(ANSWER) and _says_something(role, cell):
            values.setdefault(role, cell)
    if _is_no_entry(row, values):
        if any(character.isalpha() for cell in row.cells for character in cell):
            remarks[row.number] = Sentence(gettext_noop("“%(text).60s” is not read as an entry."), text=row.text)
        return None
    if row.overlong:
        raise Unclear(gettext_noop("there are more cells than columns. Put a name with , or ; in quotation marks."))
    if surname := shared_surname(values.get("players", "")[: 3 * MAX_NAME]):
        remarks[row.number] = Sentence(gettext_noop("both players are given the surname “%(name)s”."), name=surname)
    return ListedEntry(
        row=row.number,
        number=cells.number(values.get("number", "")),
        name=cells.text(values.get("team", "")) if players_per_entry == 2 else "",
        players=_players(values, surname),
        email=cells.email(values.get("email", "")),
        phone=cells.phone(values.get("phone", "")),
        keep_apart=cells.text(values.get("keep-apart", "")),
        fixed_table=cells.fixed_table(values.get("fixed-table", "")),
        paid=cells.paid(values.get("paid", "")) or cells.says_paid(values.get("status", "")),
        answers=tuple(
            (role.removeprefix(ANSWER), cells.typed(cell))
            for role, cell in zip(roles, row.cells, strict=True)
            if cell and role.startswith(ANSWER)
        ),
    )


def _says_something(role: str, cell: str) -> bool:
    # "Geen" and "Null" mean nothing in other columns, but a team or a family may be called so.
    if role == "team" or (role.endswith("surname") and cell.isalpha()):
        return bool(cell)
    return not (cells.is_no_address(cell) if role == "email" else cells.is_blank(cell))


def _is_no_entry(row: SheetRow, values: dict[str, str]) -> bool:
    """A line numbered in advance and never filled in, or the total under the list."""
    if not values.keys() - {"number", "paid", "status"}:
        return len(values.get("number", "")) < 10 or not any(map(str.isalpha, values["number"]))
    first, *others = filter(None, row.cells)
    return bool(_TOTAL.fullmatch(first.lower())) and not any(c.isalpha() for cell in others for c in cell)


def _players(values: dict[str, str], surname_of_both: str) -> tuple[str, ...]:
    if "players" in values:
        cells.text(values["players"], 3 * MAX_NAME)
        names = split_names(values["players"])
        if surname_of_both:
            names[0] += f" {surname_of_both}"
        return tuple(map(cells.person, names))
    names = []
    for player in ("player-1", "player-2"):
        parts = [values[f"{player}-{part}"] for part in NAME_PARTS if f"{player}-{part}" in values]
        if name := values.get(player) or " ".join(parts):
            names.append(cells.person(name))
    return tuple(names)


def _join_team_mates(entries: Sequence[ListedEntry], problems: _ByRow) -> list[ListedEntry]:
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


def _joined(first: ListedEntry, second: ListedEntry, problems: _ByRow) -> ListedEntry:
    for one, other in ((first.number, second.number), (first.fixed_table, second.fixed_table)):
        if one and other and one != other:
            template = gettext_noop("this team has %(one)s here, but %(other)s in row %(row)s.")
            problems[first.row] = Sentence(template, one=one, other=other, row=second.row)
    return replace(
        first,
        number=first.number or second.number,
        name=first.name or second.name,
        players=first.players + second.players,
        email=first.email or second.email,
        phone=first.phone or second.phone,
        keep_apart=first.keep_apart or second.keep_apart,
        fixed_table=first.fixed_table or second.fixed_table,
        paid=first.paid or second.paid,
        answers=first.answers + second.answers,
    )


def _wrong_players(entry: ListedEntry, players_per_entry: int, list_has_players: bool) -> Sentence | None:
    names = "; ".join(entry.players)
    if not entry.players and not entry.name:
        return Sentence(gettext_noop("no player is named."))
    if not entry.players:
        # Among full rows, a bare text is as likely a subheading or a footnote.
        is_doubtful = list_has_players and not (entry.number or entry.email or entry.phone)
        template = gettext_noop("no player is named. If “%(name)s” is a team, give it a number or an e-mail address.")
        return Sentence(template, name=entry.name) if is_doubtful else None
    if len(entry.players) < players_per_entry:
        return Sentence(gettext_noop("only one player is named (%(names)s), and a team has two."), names=names)
    if len(entry.players) > players_per_entry:
        template = gettext_noop("%(count)s players are named (%(names)s), and an entry has %(most)s.")
        return Sentence(template, count=len(entry.players), names=names, most=players_per_entry)
    if len(set(map(name_key, entry.players))) < len(entry.players):
        template = gettext_noop("both players are called %(name)s. Add something to tell them apart.")
        return Sentence(template, name=entry.players[0])
    return None


def _without_repeats(entries: Sequence[ListedEntry], problems: _ByRow, remarks: _ByRow) -> list[ListedEntry]:
    """A form that was sent twice, or by both partners, counts once. What is only partly the same is a problem."""
    kept: dict[object, ListedEntry] = {}
    rows_by_number: dict[int, int] = {}
    rows_by_name: dict[object, int] = {}
    for entry in entries:
        name, players = name_key(entry.name), frozenset(map(name_key, entry.players))
        # Two individuals may well share a name; their numbers or addresses tell them apart.
        whole = (entry.number, players or name, entry.email.lower() if len(players) == 1 else "")
        if first := kept.get(whole):
            is_identified = len(players) != 1 or entry.number or entry.email
            if is_identified and len({name, name_key(first.name)} - {""}) < 2:
                kept[whole] = replace(_joined(first, entry, problems), players=first.players)
                template = gettext_noop("the same as row %(row)s, so it counts once.")
                remarks[entry.row] = Sentence(template, row=first.row)
            else:
                template = gettext_noop("%(names)s is also in row %(row)s. Remove one, or give each its own number.")
                problems[entry.row] = Sentence(template, names=" & ".join(entry.players), row=first.row)
            continue
        kept[whole] = entry
        if entry.number and (row := rows_by_number.setdefault(entry.number, entry.row)) != entry.row:
            template = gettext_noop("number %(number)s is also in row %(row)s.")
            problems[entry.row] = Sentence(template, number=entry.number, row=row)
        elif name and (row := rows_by_name.setdefault((name, entry.number), entry.row)) != entry.row:
            template = gettext_noop("the team name “%(name)s” is also in row %(row)s. Change one, or remove it.")
            problems[entry.row] = Sentence(template, name=entry.name, row=row)
    return list(kept.values())


def _remark_on_namesakes(entries: Sequence[ListedEntry], remarks: _ByRow) -> None:
    """They may be two people, or a team that is listed twice with a slip in the other name."""
    rows: dict[str, int] = {}
    for entry in entries:
        for player in entry.players:
            if (row := rows.setdefault(name_key(player), entry.row)) != entry.row:
                template = gettext_noop("%(name)s is also in row %(row)s. They are taken for two people.")
                remarks[entry.row] = Sentence(template, name=player, row=row)
