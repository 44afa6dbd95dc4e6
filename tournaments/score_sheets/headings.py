"""What a heading of a sheet of results means, and which row holds the headings."""

import re
from itertools import pairwise

from tournaments.entry_lists import Sheet, SheetRow, name_key
from tournaments.entry_lists.headings import NAME_PARTS, meaning_of
from tournaments.score_sheets import figures
from tournaments.score_sheets.dates import find_date, is_month

LONGEST_HEADING = 200
NAMING = ("name", "partner", "team")

_ROWS_TO_SEARCH = 40
_EVENING = r"\w*(avond|middag|ronde|speeldag|toernooi|drive|evening|night|round|abend|runde|spieltag|turnier)"
# The first that fits counts, so "Totaal na avond 3" is no evening.
_KINDS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "average": r"\b(gem|gemid\w*|avg|average|mean|\w*schnitt|moyenne)\b|^o$"
        rf"|^(punten |points |punkte )?(per|pro) {_EVENING}$",
        "other": r"\b(aantal(?! punten)|gespeeld\w*|aanwezig\w*|keer|attended|played|count|anzahl|beste?|hoogste"
        r"|laagste|slechtste|highest|lowest|max|min|saldo|verschil|achterstand|difference|gewonnen|verloren|winst|wins"
        r"|won|lost|aftrek|schrap\w*|dropped|vorige?|previous|lid ?n\w+|leeftijd|age|contributie|inleg|opmerking\w*"
        r"|pionnen|pawns|remarks?|sub ?totaa?l|tussenstand|cumul\w*|kumul\w*|t m|tm|(na|after|nach) \w+ \w+"
        r"|tafel|table|tisch|tegen|against|gegen|betaald|paid|bezahlt)\b",
        "total": r"\b((eind)?totaal\w*|totale?|tot|som|sum|summe|gesamt\w*|eindscore)\b|^σ$",
        "place": r"^((eind|final |end)?(pl|plaats|plek|pos|positie|position|rang|rank|ranking|klassering|place|platz"
        r"|platzierung|stand|uitslag)|#)$",
        "evening": rf"\b({_EVENING}|week|wk|dag|day|partij|game|wedstrijd|tournament|event)(\b|\d)|^(av?|r|w|e) ?\d+$",
        "points": r"^(aantal )?(punten|pnt|ptn|pt|pts|points|score|punkte|pkt|resultaat|result|ergebnis)$",
    }.items()
}
_PLACE_IN_AN_EVENING = re.compile(r"\b(pl|plaats|plek|positie|rang|rank|place|platz|stand)\b")
_SUMMARY = re.compile(
    r"((sub|eind|avond)?(totaal|totalen|total|totals|gemiddelde?n?)|som|sum|summe|gesamt|gem|average|durchschnitt"
    r"|aantal|count|anzahl|aanwezigen?|deelnemers|opkomst|hoogste|laagste|highest|lowest|maximum|minimum|controle)"
    r"( (per|van|punten|points|score|spelers|deelnemers|players|avond|aanwezig\w*|generaal|dames|heren|jeugd"
    r"|tafels|teams|koppels|leden|groep|poule)\b.*)?"
)
_USUAL_WORDS = re.compile(rf"{_EVENING}|week|wk|dag|day|av?|r|w|e|ste|de|st|nd|rd|th|nr|{_KINDS['points'].pattern}")


def kind_of(heading: str) -> str:
    """A key of `_KINDS` or one of `NAMING`, "number" for a bare number, or nothing if the heading is not known."""
    heading = heading[:LONGEST_HEADING]
    words = _words(heading)
    meaning = meaning_of(heading)
    if meaning.kind in ("name", "player", "players", *NAME_PARTS):
        return "partner" if meaning.player == 2 else "name"
    if _PLACE_IN_AN_EVENING.search(words) and (find_date(heading) or any(map(str.isdigit, words))):
        return "other"
    if kind := next((kind for kind, pattern in _KINDS.items() if pattern.search(words)), ""):
        return kind
    if find_date(heading) or _names_a_month(words):
        return "evening"
    if meaning.kind:
        return "team" if meaning.kind == "team" else "other"
    return "number" if figures.is_place(heading) else ""


def _names_a_month(words: str) -> bool:
    """As "sep 2025" does, and "Jan Smit" does not."""
    return any(map(is_month, re.findall(r"[^\W\d]+", words))) and not _other_words(words)


def is_plainly_an_evening(heading: str) -> bool:
    """Whether it gives an evening's number or date, and says nothing else that may change its meaning."""
    written = find_date(heading)
    return kind_of(heading) in ("evening", "number") and not _other_words(_words(written.rest if written else heading))


def _other_words(words: str) -> list[str]:
    return [each for each in re.findall(r"[^\W\d]+", words) if not is_month(each) and not _USUAL_WORDS.fullmatch(each)]


def is_summary(name: str) -> bool:
    """Whether this is the name of a row of totals or averages."""
    return bool(_SUMMARY.fullmatch(_words(name[:LONGEST_HEADING])))


def find_heading_row(sheet: Sheet) -> int:
    """The number of the row near the top that is most like headings, or 0."""
    best = max(sheet.rows[:_ROWS_TO_SEARCH], key=_likeness)
    return best.number if _likeness(best)[0] else 0


def headings_of(sheet: Sheet, heading_row: int) -> tuple[list[str], set[int]]:
    """Each column's heading, and the rows that they take: a second one may have the evenings' dates or the names."""
    rows = {row.number: row for row in sheet.rows}
    if heading_row not in rows:
        return [""] * sheet.width, set()
    own = rows[heading_row]
    taken = [
        row
        for number in (heading_row - 1, heading_row, heading_row + 1)
        if (row := rows.get(number)) and (row is own or _continues(own, row))
    ]
    joined = [
        " ".join(" ".join(dict.fromkeys(cells)).split()) for cells in zip(*(row.cells for row in taken), strict=True)
    ]
    for column, cell in enumerate(own.cells):
        if kind_of(cell) in NAMING:
            joined[column] = cell
    return [heading[:LONGEST_HEADING] for heading in joined], {row.number for row in taken}


def _continues(own: SheetRow, row: SheetRow) -> bool:
    kinds = [kind_of(cell) for cell in row.cells if cell and _words(cell) not in ("datum", "date")]
    # "Jan" and "Mei" below the heading of the names are no months.
    has_a_name = any(
        kind_of(above) in NAMING and is_month(cell) for above, cell in zip(own.cells, row.cells, strict=True)
    )
    if kinds.count("evening") > 1 and all(kinds) and not has_a_name:
        return True
    lacks_names = not any(kind_of(cell) in NAMING for cell in own.cells)
    return lacks_names and len(kinds) > 1 and all(kinds) and "name" in kinds and row.number > own.number


def _likeness(row: SheetRow) -> tuple[int, int]:
    """Numbers count only if they count up, as those of evenings do: any row of points has numbers."""
    filled = [cell for cell in row.cells if cell]
    kinds = [kind_of(cell) for cell in filled]
    numbers = [figures.place(cell) or 0 for cell, kind in zip(filled, kinds, strict=True) if kind == "number"]
    counts_up = len(numbers) > 1 and all(later == earlier + 1 for earlier, later in pairwise(numbers))
    known = sum(kind not in ("", "number") for kind in kinds)
    has_names = any(kind in NAMING for kind in kinds) or any(
        _words(cell).startswith(("naam ", "name ")) for cell in filled
    )
    first = kinds[0] if filled and row.cells[0] and not has_names else None
    if (first in ("", "evening", "number") and known < 2) or (first in ("", "evening") and numbers):
        return 0, 0  # Somebody's points, or a title.
    return (known + counts_up * len(numbers) + has_names if len(filled) > 1 else 0), len(filled)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", name_key(text)))
