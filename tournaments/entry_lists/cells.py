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
_NO_ADDRESS = re.compile(r"anonymous|anoniem|anonym")
_NOT_COMING = re.compile(
    r"(afgemeld|afgezegd|afmelding|geannuleerd|annulering|teruggetrokken|vervallen|uitgeschreven|komt niet|komen niet"
    r"|cancell?ed|withdrawn|refunded|not coming|abgemeldet|abgesagt|storniert|zuruckgezogen)"
    # A date or a reason may follow, but "komt niet eten" is another matter.
    r"( ?[^\w ].*| (\d|(op|per|door|wegens|ivm|on|by|am|wegen) ).*)?"
)
_WAITING = re.compile(r"(op (de )?)?(wachtlijst|reserve(lijst)?|wait(ing)? ?list(ed)?|warteliste)[ \d.]*")
# A spreadsheet takes a phone number for a figure, and drops the 0 or the + in front of it.
_LOST_ZERO = re.compile(r"[1-9][0-9]{8}|1[5-7][0-9]{8,9}")
_LOST_PLUS = re.compile(r"3[12][1-9][0-9]{8}|49[1-9][0-9]{9,10}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}\b")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]+")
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


def is_not_coming(cell: str) -> bool:
    return bool(_NOT_COMING.fullmatch(name_key(cell)))


def has_no_place(cell: str) -> bool:
    """Whether a status says that the entry has cancelled, or waits for a place."""
    return is_not_coming(cell) or bool(_WAITING.fullmatch(name_key(cell)))


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def says_paid(status: str) -> bool:
    return name_key(status[:MAX_NAME]) in ("betaald", "voldaan", "paid", "bezahlt")


def is_yes(cell: str) -> bool:
    return bool(_YES.fullmatch(name_key(cell[:MAX_NAME])))


def text(cell: str, longest: int = MAX_NAME) -> str:
    cell = " ".join(cell.split())
    if len(cell) > longest:
        raise Unclear(gettext_noop("“%(text).30s…” is longer than %(most)s characters."), text=cell, most=longest)
    if "\ufffd" in cell:
        raise Unclear(gettext_noop("“%(text)s” has lost a letter. Save the list as xlsx or as UTF-8."), text=cell)
    if _FORMULA_ERROR.fullmatch(cell):
        raise Unclear(gettext_noop("“%(text)s” is a formula's error."), text=cell)
    return cell


def typed(cell: str) -> str:
    """On one line, and without the apostrophe with which a download keeps it from being a formula."""
    return " ".join(re.sub(r"^'(?=[-=+@])", "", cell).split())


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


def is_no_address(cell: str) -> bool:
    return is_blank(cell) or bool(_NO.fullmatch(cell.lower()) or _NO_ADDRESS.fullmatch(cell.lower()))


def email(cell: str) -> str:
    """The first address, also out of "Jan <jan@example.org>"."""
    if is_no_address(cell):
        return ""
    cell = text(cell, MAX_EMAIL)
    for word in re.split(r"[\s<>;,/]+", cell.removeprefix("mailto:")):
        if _EMAIL.fullmatch(word.rstrip(".")):
            return word.rstrip(".")
    raise Unclear(gettext_noop("“%(text)s” is not an e-mail address."), text=cell)


def phone(cell: str) -> str:
    """As it is written, but with the 0 or + back that a Dutch, Belgian or German number loses as a figure."""
    if is_blank(cell):
        return ""
    cell = text(cell.removeprefix("'"), MAX_PHONE)
    if _ROUNDED.fullmatch(cell):
        raise Unclear(gettext_noop("the phone number “%(text)s” has lost digits. Save the list as xlsx."), text=cell)
    if _LOST_ZERO.fullmatch(cell):
        return f"0{cell}"
    return f"+{cell}" if _LOST_PLUS.fullmatch(cell) else cell


def paid(cell: str) -> bool:
    """Only a clear yes or an amount counts: a fee wrongly marked as open is asked about at the door."""
    key = name_key(text(cell[:MAX_NAME]))
    if amount := _AMOUNT.fullmatch(key):
        return float(amount[1].replace(",", ".")) > 0
    return bool(_YES.fullmatch(key))
