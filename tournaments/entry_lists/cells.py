"""The value of one cell. Each reader raises `Unclear` with the cause if the cell cannot be used."""

import re

from tournaments.entry_lists.names import name_key
from tournaments.entry_lists.sheet import MAX_NAME
from tournaments.text import Sentence, gettext_noop

MAX_NUMBER = 99_999
MAX_EMAIL = 254
MAX_PHONE = 40

_YES = re.compile(
    r"(ja|yes)([,!.:].*| \(.*)?|[jyxv✓✔✅☑]\ufe0f?|ok|true|waar|wahr"
    r"|betaald|voldaan|paid|bezahlt|contant|cash|bar|pin|tikkie"
)
_NO = re.compile(r"nee|n|no|nein|false|onwaar|falsch|0")
_NOTHING = re.compile(r"[-–—?.]*|n\.?v\.?t\.?|n/a|n\.n\.|geen|none|null|keine|onbekend")
_WHOLE_NUMBER = re.compile(r"(?:#|'|(?:nr|no|team|koppel|tafel|table|tisch)\.?)? ?([0-9]{1,9})(?:[.,]0{1,2}|[.)])?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,9})?[Ee]\+0[0-4]")
_EMAIL = re.compile(r"[^\s@<>(),;:\"]+@(?:[\w-]+\.)+\w{2,}")
_AMOUNT = re.compile(r"(?:€|eur|chf)? ?([0-9]{1,6}(?:[.,][0-9]{1,2})?)(?:[.,]-)? ?(?:€|euro?|chf)?")
_FORMULA_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/[ABV]|NV)")


class Unclear(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.cause = Sentence(template, **values)


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.lower()))


def is_yes_or_no(cell: str) -> bool:
    return bool(_YES.fullmatch(cell.lower()) or _NO.fullmatch(cell.lower()))


def text(cell: str, longest: int = MAX_NAME) -> str:
    cell = " ".join(cell.split())
    if len(cell) > longest:
        raise Unclear(gettext_noop("“%(text).30s…” is longer than %(most)s characters."), text=cell, most=longest)
    if "\ufffd" in cell:
        raise Unclear(gettext_noop("“%(text)s” has lost a letter. Save the list as xlsx or as UTF-8."), text=cell)
    if _FORMULA_ERROR.fullmatch(cell):
        raise Unclear(gettext_noop("“%(text)s” is a formula's error."), text=cell)
    return cell


def person(cell: str) -> str:
    name = text(cell)
    if _EMAIL.search(name) or not any(map(str.isalpha, name)):
        raise Unclear(gettext_noop("“%(text)s” is not a person's name."), text=name)
    return name


def is_number(cell: str) -> bool:
    return bool(_WHOLE_NUMBER.fullmatch(cell.lower())) and not cell[0].isalpha()


def number(cell: str) -> int | None:
    if is_blank(cell):
        return None
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{float(cell.replace(',', '.')):f}".rstrip("0")
    found = _WHOLE_NUMBER.fullmatch(cell.lower())
    if found and 1 <= int(found[1]) <= MAX_NUMBER:
        return int(found[1])
    raise Unclear(
        gettext_noop("“%(text)s” is not a whole number from 1 to %(most)s."), text=text(cell), most=MAX_NUMBER
    )


def fixed_table(cell: str) -> int | None:
    return None if _NO.fullmatch(cell.lower()) else number(cell)


def email(cell: str) -> str:
    """The first address, also out of "Jan <jan@example.org>"."""
    if is_blank(cell) or _NO.fullmatch(cell.lower()):
        return ""
    cell = text(cell, MAX_EMAIL)
    for word in re.split(r"[\s<>;,/]+", cell.removeprefix("mailto:")):
        if _EMAIL.fullmatch(word.rstrip(".")):
            return word.rstrip(".")
    raise Unclear(gettext_noop("“%(text)s” is not an e-mail address."), text=cell)


def phone(cell: str) -> str:
    return "" if is_blank(cell) else text(cell.removeprefix("'"), MAX_PHONE)


def paid(cell: str) -> bool:
    """Only a clear yes or an amount counts: a fee wrongly marked as open is asked about at the door."""
    key = name_key(cell[:MAX_NAME])
    if amount := _AMOUNT.fullmatch(key):
        return float(amount[1].replace(",", ".")) > 0
    return bool(_YES.fullmatch(key))
