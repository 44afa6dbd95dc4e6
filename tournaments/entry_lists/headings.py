"""What a column's heading means, in Dutch, English and German, and which row holds the headings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tournaments.entry_lists.names import name_key
from tournaments.entry_lists.sheet import SheetRow

_ROWS_TO_SEARCH = 40
_LONGEST_HEADING = 200

# A heading is understood only if all of its words are here, so that "Remarks about your team" is left alone.
_WORDS_BY_MEANING = {
    "number": "nr no num nummer number startnummer startnr volgnummer volgnr inschrijfnummer",
    "team": "team teams koppel koppels ploeg duo paar pair couple mannschaft entry",
    "name": "naam name",
    "player": "speler speelster deelnemer persoon lid player participant person member spieler spielerin teilnehmer "
    "teilnehmerin mitglied captain aanvoerder",
    "players": "spelers deelnemers namen leden players participants names members mitglieder",
    "partner": "partner partnerin maat maatje medespeler teamgenoot teammate mate mitspieler mitspielerin",
    "first-name": "voornaam roepnaam firstname forename givenname vorname rufname",
    "infix": "tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels tussenv tv tussen infix prefix namenszusatz zusatz",
    "surname": "achternaam familienaam surname lastname familyname nachname familienname zuname",
    "1": "1 a i een one eins eerste first erste erster ersten",
    "2": "2 b ii twee two zwei tweede second zweite zweiter zweiten",
    "": "van het de je jouw uw jullie wat is of the your what der des die dein deine deines ihr euer eures vom von "
    "volledige full vollstandiger en and und e st nd ste s n in lfd start beide both",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS_BY_MEANING.items() for word in words.split()}
_COMPOUND = re.compile(r"(team|koppel|ploeg|paar|mannschaft|speler|spieler|deelnemer|teilnehmer|player|partner)s?(.+)")
_REWRITES = (
    (re.compile(r"(voor|vor)\W*(en|und)? ?(achternaam|nachname)|first (name )?(and|&) (last |sur)name"), "name"),
    (re.compile(r"\b(first|given|last|family)[ _-]name"), r"\1name"),
    (re.compile(r"\bmiddle[ _-]?name"), "infix"),
    (re.compile(r"#|\bn°"), " nr "),
)
_DETAILS = {
    "email": re.compile(r"\b(e ?)?mail(adres|adresse|address)?\b"),
    "phone": re.compile(r"\b(tel|telnr|telefo\w+|(tele)?phone\w*|mobiel\w*|mobil\w*|handy\w*|gsm|06)\b"),
    "paid": re.compile(r"^(?!.*\b(niet|not|nicht)\b).*\b(betaald|voldaan|paid|bezahlt)\b"),
    "fixed-table": re.compile(r"\b(vaste tafel|fixed table|fester tisch)\b"),
    "status": re.compile(r"^(\w+ )?(inschrijf|inschrijvings|aanmeld|anmelde|betaal|order|ticket)?status( \w+)?$"),
    "cancelled": re.compile(
        r"^(afgemeld|geannuleerd|teruggetrokken|cancell?ed|withdrawn|abgemeldet|storniert)( op| on| am)?$"
    ),
    "keep-apart": re.compile(
        r"^(naam |name )?(club|klub|vereniging|verein|familie|family)s?(naam| ?name)?$"
        r"|\b(keep apart|uit elkaar|apart houden)\b"
    ),
}
NAME_PARTS = ("first-name", "infix", "surname")
_NAMING = ("team", "name", "player", "players", *NAME_PARTS)
_LIKE_A_TEAM_NAME = re.compile(r"(het|de|'t|the|der|die|das) (?!.*(naam|namen?)\b)\D+")
_SAYS_NAME = re.compile(r"^(team|voor|achter|vor|nach|first |last |full )?(naam|namen?|names)$")
_TITLE = re.compile(r"\w+ (deelnemers|teams|koppels|participants|teilnehmer)")


class Meaning(NamedTuple):
    """`player` is 1 or 2 where the heading says whose name it is."""

    kind: str = ""
    player: int = 0


class Heading(NamedTuple):
    row: int
    meanings: tuple[Meaning, ...]

    @property
    def known(self) -> int:
        return sum(bool(meaning.kind) for meaning in self.meanings)


def find_heading(rows: Sequence[SheetRow]) -> Heading | None:
    """The row near the top with the most headings that we know."""
    rows = rows[:_ROWS_TO_SEARCH]
    found = [Heading(row.number, tuple(meaning_of(cell[:_LONGEST_HEADING]) for cell in row.cells)) for row in rows]
    candidates = [index for index, heading in enumerate(found) if _may_be_heading(heading, rows, index)]
    if not candidates:
        return None
    best = max(candidates, key=lambda index: found[index].known)
    if best + 1 in candidates and _is_subheading(found[best + 1]):
        return _joined(found[best], found[best + 1])
    if best - 1 in candidates and _is_subheading(found[best]):
        return _joined(found[best - 1], found[best])
    if best + 1 in candidates and found[best + 1].known == found[best].known == 1 and best + 2 not in candidates:
        return found[best + 1]  # The row above it is a title, such as "Deelnemers".
    return found[best]


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning:
    text = name_key(heading)
    if "@" in text:
        return Meaning()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    words = _words(text)
    for kind, pattern in _DETAILS.items():
        if pattern.search(" ".join(words)) and not (kind == "phone" and words[:1] == ["06"] and words[-1].isdigit()):
            return Meaning(kind)
    meaning = _from_words(words)
    return meaning if meaning.kind else _from_words(_words(re.sub(r"\([^()]*\)", " ", text)))


def _words(text: str) -> list[str]:
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", text):
        compound = None if word in _MEANINGS else _COMPOUND.fullmatch(word)
        words += compound.groups() if compound and compound[2] in _MEANINGS else [word]
    return words


def _from_words(words: Sequence[str]) -> Meaning:
    if not all(word in _MEANINGS for word in words):
        return Meaning()
    said = {_MEANINGS[word] for word in words}
    if {"1", "2"} <= said:
        return Meaning("players" if said & {"player", "players", "name"} else "")
    player = 1 if "1" in said else 2 if said & {"2", "partner"} else 0
    if "number" in said and not player:
        return Meaning("" if {"lid", "member", "mitglied", "players"} & set(words) else "number")
    for part in NAME_PARTS:
        if part in said:
            return Meaning(part, player)
    if "players" in said and not player:
        return Meaning("players")
    if said & {"player", "players", "partner"}:
        return Meaning("player", player)
    if "team" in said:
        return Meaning("" if player else "team")
    return Meaning("name" if "name" in said else "", player)


def _may_be_heading(heading: Heading, rows: Sequence[SheetRow], index: int) -> bool:
    """A wrong yes costs every row down to this one, so an entry with a telling word in it must not pass."""
    cells = rows[index].cells
    own, *below = map(_filled, rows[index : index + 3])
    # "Het team" and "De spelers" are headings if there is nothing else in their row, and only a title above it.
    is_all_known = (
        all(_filled(row) < own for row in rows[:index])
        and heading.known == own
        and (own > 1 or Meaning("players") in heading.meanings)
    )
    kinds = [
        meaning.kind
        for meaning, cell in zip(heading.meanings, cells, strict=True)
        if meaning.kind and (is_all_known or not _is_like_a_team_name(cell))
    ]
    names_something = any(kind in _NAMING for kind in kinds)
    if len(kinds) > 1 and names_something:
        return True
    if not kinds or any(cell.isdigit() or "@" in cell for cell in cells):
        return False
    follows_a_row = index and rows[index - 1].number + 1 == rows[index].number and _filled(rows[index - 1]) >= own > 1
    if follows_a_row and not any(_SAYS_NAME.search(name_key(cell[:_LONGEST_HEADING])) for cell in cells):
        return False  # The list has begun above it.
    # One known word may as well be a title above a wider list, or a note in a row of names.
    return len(kinds) > 1 or (names_something and (own > 1 or not below or min(below) == 1))


def _filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells))


def _is_like_a_team_name(cell: str) -> bool:
    """As "Het Duo" and "De Spelers" are."""
    key = name_key(cell[:_LONGEST_HEADING])
    return bool(_LIKE_A_TEAM_NAME.fullmatch(key)) and not _TITLE.fullmatch(key)


def _is_subheading(heading: Heading) -> bool:
    return sum(meaning.kind in NAME_PARTS for meaning in heading.meanings) > 1


def _joined(upper: Heading, lower: Heading) -> Heading:
    """Headings over two rows: "Player 1" above "First name" and "Surname"."""
    above = upper.meanings + (Meaning(),) * len(lower.meanings)
    return Heading(lower.row, tuple(own if own.kind else above[i] for i, own in enumerate(lower.meanings)))
