"""Which row holds the headings, and what each column is for."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tournaments.entry_lists import cells
from tournaments.entry_lists.headings import NAME_PARTS, Meaning, find_heading
from tournaments.entry_lists.names import name_key, split_names
from tournaments.entry_lists.sheet import Sheet
from tournaments.text import Invalid, Sentence, gettext_noop

ROLES = {
    "ignore": gettext_noop("Do not use"),
    "number": gettext_noop("Entry number"),
    "team": gettext_noop("Team name"),
    "players": gettext_noop("Both players' names"),
    "player-1": gettext_noop("Player 1: full name"),
    "player-1-first-name": gettext_noop("Player 1: first name"),
    "player-1-infix": gettext_noop("Player 1: infix"),
    "player-1-surname": gettext_noop("Player 1: surname"),
    "player-2": gettext_noop("Player 2: full name"),
    "player-2-first-name": gettext_noop("Player 2: first name"),
    "player-2-infix": gettext_noop("Player 2: infix"),
    "player-2-surname": gettext_noop("Player 2: surname"),
    "email": gettext_noop("E-mail address"),
    "phone": gettext_noop("Phone number"),
    "keep-apart": gettext_noop("Club or family to keep apart"),
    "fixed-table": gettext_noop("Fixed table"),
    "paid": gettext_noop("Paid"),
    "status": gettext_noop("Status, such as “cancelled”"),
    "cancelled": gettext_noop("Has cancelled: yes or no"),
}

# The role of a column with the answers to a question is this, and then the question's key.
ANSWER = "answer-"

# Of several such columns, the first that is filled in is used.
_REPEATABLE = ("ignore", "email", "phone", "keep-apart", "paid", "status", "cancelled")
_SAMPLE_ROWS = 200
_MOST_STATUSES = 4
_FULL_NAME = re.compile(r"[^\W\d_]\D* \D+$")
_PHONE = re.compile(r"[+(0-9][0-9 ()/-]{7,}")
_REMARKS = re.compile(
    r"^$|\b(opm|aanmerking|toelichting|bijzonderh|notiti|info|comment|remark|note|bemerk|anmerk|kommentar|notiz)"
    r"|^(aanwezig|komt|deelname|attending|attendance|anwesend|teilnahme)\W*$"
)
_FORM_TIME = re.compile(r"tijd van voltooien|voltooiingstijd|completion time|fertigstellungszeit")

_Column = Sequence[str]


@dataclass(frozen=True)
class Layout:
    """`heading_row` is a row's number; entries start below it. `roles` has a key of `ROLES` for each column."""

    heading_row: int | None
    roles: tuple[str, ...]


def guess_layout(sheet: Sheet, players_per_entry: int = 2, questions: Mapping[str, str] | None = None) -> Layout:
    """Goes by the headings, and by what is in the columns where headings are missing or leave doubt.

    `questions` has the event's own, by key. A column with one as its heading holds the answers.
    """
    if not (answers := _answer_columns(sheet, questions or {})):
        return _guess(sheet, players_per_entry)
    # A question may have words such as "phone" or "partner", so the other columns are guessed without it.
    rows = tuple(
        row._replace(cells=tuple("" if column in answers else cell for column, cell in enumerate(row.cells)))
        for row in sheet.rows
    )
    layout = _guess(replace(sheet, rows=rows), players_per_entry)
    return replace(layout, roles=tuple(answers.get(column, role) for column, role in enumerate(layout.roles)))


def _answer_columns(sheet: Sheet, questions: Mapping[str, str]) -> dict[int, str]:
    """The role by column. Of two with one heading it is the last, as in a download."""
    heading = find_heading(sheet.rows) if questions else None
    titles = next((row.cells for row in sheet.rows if heading and row.number == heading.row), ())
    columns = {cells.typed(title).casefold(): column for column, title in enumerate(titles)}
    return {columns[text.casefold()]: ANSWER + key for key, text in questions.items() if text.casefold() in columns}


def _guess(sheet: Sheet, players_per_entry: int) -> Layout:
    heading = find_heading(sheet.rows)
    heading_row = heading.row if heading else _foreign_heading_row(sheet)
    body = [row for row in sheet.rows if row.number > (heading_row or 0)][:_SAMPLE_ROWS]
    columns = [[row.cells[i][:300] for row in body if row.cells[i]] for i in range(sheet.width)]
    titles = next((row.cells for row in sheet.rows if row.number == heading_row), ("",) * sheet.width)
    if heading is None:
        roles = _by_content(columns, players_per_entry)
    else:
        meanings = _without_senders_name(heading.meanings, titles, columns, players_per_entry)
        roles = _by_headings(meanings, columns, players_per_entry)
    if "team" in roles and _leaves_players_unread(roles, columns):
        roles[roles.index("team")] = "ignore"
    # "Afgemeld" among the remarks counts too, but not under "Lunch".
    for index, role in enumerate(roles):
        is_for_remarks = role == "ignore" and _REMARKS.search(name_key(titles[index][:300]))
        if is_for_remarks and any(cells.is_not_coming(row.cells[index][:300]) for row in sheet.rows):
            roles[index] = "status"
    return Layout(heading_row, tuple(roles))


def _leaves_players_unread(roles: Sequence[str], columns: Sequence[_Column]) -> bool:
    """Names under headings that we do not know must not pass for a list of teams alone: the organiser then chooses."""
    unread = (column for role, column in zip(roles, columns, strict=True) if role == "ignore")
    has_players = any(role.startswith("player") for role in roles)
    return not has_players and any(_mostly(_FULL_NAME.match, column) for column in unread)


def check_layout(layout: Layout, sheet: Sheet) -> None:
    if len(layout.roles) != sheet.width or not all(role in ROLES or role.startswith(ANSWER) for role in layout.roles):
        raise Invalid(Sentence(gettext_noop("Choose what each of the %(count)s columns is for."), count=sheet.width))
    for role, count in Counter(layout.roles).items():
        if count > 1 and role in ROLES and role not in _REPEATABLE:
            template = gettext_noop("More than one column is read as “%(role)s”. Choose one.")
            raise Invalid(Sentence(template, role=Sentence(ROLES[role])))
    names = {role for role in layout.roles if role.startswith("player")}
    if not names and "team" not in layout.roles:
        template = gettext_noop(
            "No column with players' names was found. Choose what each column is for, "
            "or put headings such as “Team”, “Player 1” and “Player 2” above the list."
        )
        raise Invalid(Sentence(template))
    for whole, part in (("players", "player-"), ("player-1", "player-1-"), ("player-2", "player-2-")):
        if whole in names and any(role.startswith(part) for role in names):
            template = gettext_noop("The column “%(role)s” holds names that other columns hold too. Choose one.")
            raise Invalid(Sentence(template, role=Sentence(ROLES[whole])))


def _foreign_heading_row(sheet: Sheet) -> int | None:
    """Headings in words that we do not know still show by their numbering: "Joueur 1", "Joueur 2"."""
    if len(sheet.rows) < 2:
        return None
    top, below = sheet.rows[:2]
    for cell, cell_below in zip(top.cells, below.cells, strict=True):
        word = cell.removesuffix("1")
        if word != cell and word.strip().isalpha() and f"{word}2" in top.cells and not cell_below.startswith(word):
            return top.number
    return None


def _without_senders_name(
    meanings: Sequence[Meaning], titles: Sequence[str], columns: Sequence[_Column], players_per_entry: int
) -> list[Meaning]:
    """Microsoft Forms adds a "Name" of its own, before the questions. It is used only if those leave a player out."""
    kept = list(meanings)
    sender = next((index for index, meaning in enumerate(meanings) if meaning == Meaning("name")), None)
    if sender is None:
        return kept
    others = [index for index, meaning in enumerate(meanings) if index != sender and columns[index]]
    asked = sum({"name": 1, "player": 1, "surname": 1, "players": 2}.get(meanings[index].kind, 0) for index in others)
    is_from_forms = any(_FORM_TIME.fullmatch(name_key(title)) for title in titles[:sender])
    is_repeated = any(columns[index] == columns[sender] for index in others)
    if asked >= players_per_entry and (is_from_forms or is_repeated or not columns[sender]):
        kept[sender] = Meaning()
    return kept


def _by_headings(meanings: Sequence[Meaning], columns: Sequence[_Column], players_per_entry: int) -> list[str]:
    meanings = [_seen_in_cells(meaning, column) for meaning, column in zip(meanings, columns, strict=True)]
    meanings = [_plain_name(meaning, meanings) if meaning.kind == "name" else meaning for meaning in meanings]
    roles = ["ignore"] * len(meanings)
    # Headings that say whose name they hold choose first, and the others take the player who is left.
    for index, (kind, player) in sorted(enumerate(meanings), key=lambda item: not item[1].player):
        if kind == "player" or kind in NAME_PARTS:
            suffix = "" if kind == "player" else f"-{kind}"
            player = player or _whose(kind, index, roles)
            roles[index] = f"player-{player}{suffix}"
        elif kind and not (kind == "number" and kind in roles):
            roles[index] = kind
    _settle_names(roles, columns, players_per_entry)
    return roles


def _seen_in_cells(meaning: Meaning, column: _Column) -> Meaning:
    """A "Team" may be a number, and a "Spieler" may be two."""
    if meaning.kind == "team" and _mostly(cells.is_number, column):
        return Meaning("number")
    if meaning == Meaning("player") and _mostly(_has_two_names, column):
        return Meaning("players")
    return meaning


def _whose(kind: str, index: int, roles: Sequence[str]) -> int:
    if kind == "player":
        return 2 if "player-1" in roles else 1
    # A list may have an infix for the second player only.
    follows_second = index > 0 and kind == "infix" and roles[index - 1].startswith("player-2")
    return 2 if f"player-1-{kind}" in roles or follows_second else 1


def _plain_name(own: Meaning, meanings: Sequence[Meaning]) -> Meaning:
    """A bare "Name" is the surname beside a first name, the team beside two players, and else a player."""
    kinds = Counter(meaning.kind for meaning in meanings)
    if kinds["first-name"] > kinds["surname"]:
        return Meaning("surname", own.player)
    others = kinds["player"] + kinds["surname"] + 2 * kinds["players"]
    others += sum(meaning.kind == "name" and meaning.player > 0 for meaning in meanings)
    if not own.player and others >= 2:
        return Meaning("" if kinds["team"] else "team")
    return Meaning("player", own.player)


def _settle_names(roles: list[str], columns: Sequence[_Column], players_per_entry: int) -> None:
    """Where one column has all the names, its cells show whether it has one or two a row."""
    for player in ("player-1", "player-2"):
        if {player, f"{player}-first-name", f"{player}-surname"} <= set(roles):
            roles[roles.index(player)] = "ignore"
    names = [index for index, role in enumerate(roles) if role.startswith("player")]
    if len(names) > 2 and "players" in roles:
        roles[roles.index("players")] = "ignore"
    elif len(names) == 1 and roles[names[0]] in ("players", "player-1"):
        if _mostly(_has_two_names, columns[names[0]]):
            roles[names[0]] = "players"
        elif players_per_entry == 1:
            roles[names[0]] = "player-1"
    elif not names and "team" in roles:
        team = roles.index("team")
        if players_per_entry == 1:
            roles[team] = "player-1"
        elif _mostly(_has_two_names, columns[team]):
            roles[team] = "players"


def _by_content(columns: Sequence[_Column], players_per_entry: int) -> list[str]:
    roles: list[str] = []
    for column in columns:
        role = _role_of_values(column)
        roles.append("ignore" if role == "number" and role in roles else role)
    texts = [index for index, role in enumerate(roles) if not role]
    for index, role in zip(texts, _name_roles([columns[i] for i in texts], players_per_entry), strict=False):
        roles[index] = role
    return [role or "ignore" for role in roles]


def _role_of_values(column: _Column) -> str:
    """Empty for a column of names."""
    if _mostly(lambda cell: "@" in cell, column):
        return "email"
    if _mostly(cells.is_date, column):
        return "ignore"
    if _mostly(_PHONE.fullmatch, column):
        return "phone"
    if _mostly(cells.is_number, column):
        return "number"
    if any(map(cells.is_not_coming, column)) and len(set(column)) <= _MOST_STATUSES:
        return "status"
    if _mostly(cells.is_yes_or_no, column):
        return "paid"
    return "" if _mostly(lambda cell: any(map(str.isalpha, cell)), column) else "ignore"


def _name_roles(columns: Sequence[_Column], players_per_entry: int) -> Sequence[str]:
    """Nothing where columns without headings can be read in several ways: the organiser then chooses."""
    if len(columns) == 1:
        if players_per_entry == 1:
            return ["player-1"]
        if any(";" in cell or "@" in cell for cell in columns[0]):
            return ["players"]
        # Up to a third may be team names such as "Kees & Co".
        return ["players" if 3 * sum(map(_has_two_names, columns[0])) > len(columns[0]) else "team"]
    if players_per_entry == 1:
        single_words = len(columns) == 2 and _mostly(lambda cell: " " not in cell, columns[0])
        return ["player-1-first-name", "player-1-surname"] if single_words else []
    if len(columns) == 2:
        if _mostly(_has_two_names, columns[1]):
            return ["team", "players"]
        if _mostly(_has_two_names, columns[0]):
            return ["players", "team"]
        return ["team", "player-1"] if _comes_in_twos(columns[0]) else ["player-1", "player-2"]
    if len(columns) == 3:
        if _comes_in_twos(columns[0]):
            return ["team", "player-1-first-name", "player-1-surname"]
        return ["team", "player-1", "player-2"]
    return []


def _mostly(test: Callable[[str], object], column: _Column) -> bool:
    return sum(bool(test(cell)) for cell in column) > len(column) / 2


def _has_two_names(cell: str) -> bool:
    return len(split_names(cell)) == 2


def _comes_in_twos(column: _Column) -> bool:
    counts = Counter(column)
    return _mostly(lambda cell: counts[cell] == 2, column)
