"""Finds which of an event's entries each row of a list is about, also if the row has been corrected."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from tournaments.domain.entries.line_up import are_alike, same_generation
from tournaments.entry_lists import ListedEntry, name_key
from tournaments.models import Entry

# What more entries share, such as a secretary's address, points at none of them.
MOST_CANDIDATES = 20

Keys = Callable[[int | None, str, Sequence[str], str], list[Hashable]]


def match_rows(rows: Sequence[ListedEntry], entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entry for each row that has one, by row number. Fetch the entries with `members__player`.

    The surest signs go first, and no entry is given to two rows.
    """
    matched: dict[int, Entry] = {}
    taken: set[int] = set()
    passes: list[tuple[Keys, Callable[[ListedEntry, Entry], bool]]] = [
        (_by_number, has_same_names),
        (_by_line_up_and_email, _may_have_other_number),
        (_by_line_up, _may_have_other_number),
        (_by_any_sign, _is_correction),
    ]
    for keys, fits in passes:
        index: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in (entry for entry in entries if entry.pk not in taken):
            for key in keys(entry.number, entry.team_name, names_of(entry), entry.email):
                index[key].append(entry)
        for row in (row for row in rows if row.row not in matched):
            groups = (index[key] for key in keys(row.number, row.name, row.players, row.email))
            found = (each for group in groups if len(group) <= MOST_CANDIDATES for each in group)
            if match := next((each for each in found if each.pk not in taken and fits(row, each)), None):
                matched[row.row] = match
                taken.add(match.pk)
    return matched


def names_of(entry: Entry) -> list[str]:
    return [player.name for player in entry.players]


def has_same_names(row: ListedEntry, entry: Entry) -> bool:
    """The same players or, for a row without any, the same team name."""
    if not row.players:
        return name_key(row.name) == name_key(entry.name)
    return _people(row.players) == _people(names_of(entry))


def resembles(one: str, other: str) -> bool:
    """Whether two names may be one person's. That includes "Jan" and "Jan de Vries"."""
    shorter, longer = sorted((name_key(one), name_key(other)), key=len)
    is_completed = longer.startswith(f"{shorter} ") and same_generation(one, other)
    return shorter == longer or is_completed or are_alike(one, other)


def _people(names: Sequence[str]) -> frozenset[str]:
    return frozenset(map(name_key, names))


def _by_number(number: int | None, name: str, players: Sequence[str], email: str) -> list[Hashable]:
    return [number]


def _by_line_up(number: int | None, name: str, players: Sequence[str], email: str) -> list[Hashable]:
    return [_people(players)] if players else []


def _by_line_up_and_email(number: int | None, name: str, players: Sequence[str], email: str) -> list[Hashable]:
    return [(_people(players), email.lower())] if players and email else []


def _by_any_sign(number: int | None, name: str, players: Sequence[str], email: str) -> list[Hashable]:
    signs = [("team", name_key(name)), *(("player", name_key(player)) for player in players), ("email", email.lower())]
    return [sign for sign in [("number", number), *signs] if sign[1]]


def _may_have_other_number(row: ListedEntry, entry: Entry) -> bool:
    """Two individuals may share a name, and then their numbers tell them apart."""
    return len(row.players) > 1 or row.number is None


def _is_correction(row: ListedEntry, entry: Entry) -> bool:
    """One sign alone is not enough: two teams may each have a Jan de Vries, and a list may number its rows anew."""
    names = names_of(entry)
    same_number = row.number == entry.number
    same_name = bool(row.name) and name_key(row.name) == name_key(entry.team_name)
    same_email = bool(row.email) and row.email.lower() == entry.email.lower()
    alike = sum(any(resembles(listed, name) for name in names) for listed in row.players)
    if alike == 2 and _people(row.players) & _people(names):
        return True
    if row.number and not same_number:
        return same_name and bool(alike or not names or not row.players)
    if not names or not row.players:
        return same_name or (same_number and (same_email or are_alike(row.name, entry.name)))
    return sum((same_number, same_name, bool(alike))) > 1 or (same_email and (same_name or bool(alike)))
