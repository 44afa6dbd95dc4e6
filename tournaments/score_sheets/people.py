"""Who a row of a sheet of results is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tournaments.entry_lists import cells, likely_matches, name_key
from tournaments.entry_lists.cells import Unclear
from tournaments.entry_lists.headings import NAME_PARTS, meaning_of
from tournaments.entry_lists.names import shared_surname, split_names
from tournaments.text import Invalid, Sentence, gettext_noop


def name_columns(roles: Sequence[str], headings: Sequence[str], role: str) -> list[int]:
    """The columns of one person's name, first name first. Raises Invalid if they hold several names."""
    parts = {index: meaning_of(headings[index]).kind for index, own in enumerate(roles) if own == role}
    whole = [index for index, part in parts.items() if part not in NAME_PARTS]
    if len(whole) > 1 or len(set(parts.values())) < len(parts):
        template = gettext_noop("The columns %(columns)s all hold names. Only one list can be read at a time.")
        raise Invalid(Sentence(template, columns=", ".join(str(index + 1) for index in parts)))
    # "Naam" is the surname beside "Voornaam", and the first name beside "Achternaam".
    as_whole = -1 if "surname" in parts.values() else len(NAME_PARTS)
    return sorted(parts, key=lambda index: as_whole if index in whole else NAME_PARTS.index(parts[index]))


def read_names(name: str, partner: str, pairs: bool) -> tuple[str, ...]:
    """One name, or the two of a pair. "Jan en Els de Vries" gives both the surname."""
    if not pairs:
        return (cells.person(" & ".join(filter(None, (name, partner)))),)
    names = [name, partner] if partner else split_names(name[: 3 * cells.MAX_EMAIL])
    if len(names) != 2 or not all(names):
        template = gettext_noop("“%(text).60s” is not two names, as the other rows are. Write a pair as “Jan & Els”.")
        raise Unclear(template, text=name or partner)
    if not partner and (surname := shared_surname(name)):
        names[0] += f" {surname}"
    if name_key(names[0]) == name_key(names[1]):
        raise Unclear(gettext_noop("“%(text).60s” is named as both players."), text=names[0])
    return tuple(map(cells.person, names))


def listed_twice(line_ups: dict[int, tuple[str, ...]]) -> Iterator[Sentence]:
    """`line_ups` has the names by row."""
    rows = defaultdict(list)
    for row, names in line_ups.items():
        rows[frozenset(map(name_key, names))].append(row)
    for same in rows.values():
        if len(same) > 1:
            template = gettext_noop(
                "“%(name)s” is in the rows %(rows)s. Put the results in one row, "
                "or tell the names apart with an initial or “jr.”."
            )
            yield Sentence(template, name=" & ".join(line_ups[same[0]]), rows=", ".join(map(str, same[:10])))


def alike(names: Sequence[str]) -> Iterator[Sentence]:
    """Names in one sheet that may be two spellings."""
    said = set()
    for name, others in likely_matches(names, names).items():
        for other in others:
            if name_key(other) != name_key(name) and (pair := frozenset((name, other))) not in said:
                said.add(pair)
                template = gettext_noop("“%(one)s” and “%(other)s” are alike, and are read as two people.")
                yield Sentence(template, one=name, other=other)
