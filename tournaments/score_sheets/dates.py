"""The days that the headings of a sheet name, in Dutch, English and German."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tournaments.entry_lists import name_key
from tournaments.text import Sentence, gettext_noop

_MONTH_NAMES = (
    *("jan januari january januar", "feb febr februari february februar", "mrt maa maart mar march mär mrz märz"),
    *("apr april", "mei may mai", "jun juni june", "jul juli july", "aug augustus august", "sep sept september"),
    *("okt oct oktober october", "nov november", "dec dez december dezember"),
)
_MONTHS = {name_key(name): number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = "(?P<month>" + "|".join(sorted(" ".join(_MONTH_NAMES).split(), key=len, reverse=True)) + r")(?![^\W\d])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d|\d\d)(?![\d:])"
_TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?"
_FORMS = [
    re.compile(rf"(?<![^\W_]){form}{_TIME}(?!\d)", re.IGNORECASE)
    for form in (
        r"(?P<year>(?:19|20)\d\d)(?P<sign>[-/.]?)(?P<month>\d\d)(?P=sign)(?P<day>\d\d)",
        r"(?P<year>(?:19|20)\d\d)(?P<sign>[-/.])(?P<month>\d\d?)(?P=sign)(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)(?P<either>[-/.]) ?(?P<month>\d\d?)(?P=either) ?'?{_YEAR}",
        rf"{_MONTH} {_DAY},? (?P<year>(?:19|20)\d\d)",
        # "Avond 1 sep 2025" has the number of an evening, and no day.
        r"(?<!avond )(?<!ronde )(?<!evening )(?<!round )(?<!week )(?<!abend )(?<!runde )"
        rf"{_DAY}\.?[-/ ]?{_MONTH}(?:,?[-/ ]?['’]?{_YEAR})?",
        r"(?P<day>\d\d?)(?P<either>[-/]|\.(?=\d\d?\.))(?P<month>\d\d?)\.?(?![-/]\d)",
    )
]
_WEEKDAY = re.compile(
    r"(ma|di|wo|do|vr|za|zo|mon|tue|wed|thu|fri|sat|sun|mo|mi|fr|sa|so|mittwoch|\w+(dag|day|tag))\.?", re.IGNORECASE
)
_SEASON = re.compile(r"(?<!\d)((?:19|20)\d\d)(?: ?[-/–] ?((?:19|20)?\d\d))?(?![-/]?\d)")
# A date cell that lost its format shows the days since this one. These are the years 2000 to 2059.
_DAY_ZERO = datetime.date(1899, 12, 30)
_SERIALS = range(36_526, 58_441)
_FIRST_MONTH_OF_A_SEASON = 7


@dataclass(frozen=True)
class Written:
    """A date as a heading has it. `either` is the sign between two numbers, of which either may be the day."""

    day: int
    month: int
    year: int | None
    either: str
    rest: str

    def swapped(self) -> "Written":
        return replace(self, day=self.month, month=self.day) if self.either else self

    def in_year(self, year: int | None) -> datetime.date | None:
        try:
            return datetime.date(year, self.month, self.day) if year else None
        except ValueError:
            return None


def find_date(heading: str) -> Written | None:
    """`rest` is what the heading says besides."""
    heading = " ".join(heading[:300].split())
    if re.fullmatch(r"[0-9]{5}([.,]0+)?", heading) and int(heading[:5]) in _SERIALS:
        date = _DAY_ZERO + datetime.timedelta(int(heading[:5]))
        return Written(date.day, date.month, date.year, "", "")
    found = next(filter(None, (form.search(heading) for form in _FORMS)), None)
    if not found:
        return None
    parts = found.groupdict()
    month = int(parts["month"]) if parts["month"].isdecimal() else _MONTHS[name_key(parts["month"])]
    year = int(parts["year"]) if parts.get("year") else None
    if year is not None and year < 100:
        year += 1900 if year >= 70 else 2000
    around = f"{heading[: found.start()]} {heading[found.end() :]}"
    words = [word for word in around.split() if word.strip("()[],:-–") and not _WEEKDAY.fullmatch(word.strip("(,"))]
    rest = " ".join(words).strip(",:-– ")
    return Written(int(parts["day"]), month, year, parts.get("either") or "", rest)


def is_month(word: str) -> bool:
    return name_key(word) in _MONTHS


def read_dates(headings: Sequence[str], title: str) -> tuple[list[datetime.date | None], list[Sentence]]:
    """The day of each heading that gives one, and notes. Years that the headings lack come from the sheet's title."""
    found = {index: date for index, heading in enumerate(headings) if (date := find_date(heading))}
    swapped = {index: date.swapped() for index, date in found.items()}
    day_first, month_first = _days(found, title), _days(swapped, title)
    notes = []
    if any(date.month > 12 for date in found.values()):
        dates = month_first if all(date.month <= 12 for date in swapped.values()) else day_first
    else:
        dates = day_first
        doubts = [headings[index] for index, date in found.items() if date.either == "/" and date.day != date.month]
        if doubts and all(date.month <= 12 for date in swapped.values()):
            template = gettext_noop("In dates such as “%(text)s” the day is read first, and then the month.")
            if _in_order(month_first) and not _in_order(day_first):
                dates = month_first
                template = gettext_noop(
                    "In dates such as “%(text)s” the month is read first, because only then are the evenings in order."
                )
            notes.append(Sentence(template, text=doubts[0]))
    return [dates.get(index) for index in range(len(headings))], notes


def _days(found: dict[int, Written], title: str) -> dict[int, datetime.date | None]:
    yearless = {index: date for index, date in found.items() if not date.year}
    years = dict(zip(yearless, _years(list(yearless.values()), title), strict=False))
    return {index: date.in_year(date.year or years.get(index)) for index, date in found.items()}


def _in_order(dates: dict[int, datetime.date | None]) -> bool:
    known = [date for date in dates.values() if date]
    return len(known) == len(dates) and known == sorted(known)


def _years(dates: list[Written], title: str) -> list[int]:
    """The year of each, if the title leaves no doubt: "2025-2026", or "2025" above dates within one year."""
    season = _SEASON.search(title)
    if not season or not dates:
        return []
    first = int(season[1])
    turns = [index for index in range(1, len(dates)) if dates[index].month < dates[index - 1].month]
    if not season[2]:
        return [] if turns else [first] * len(dates)
    if int(season[2]) % 100 != (first + 1) % 100 or len(turns) > 1:
        return []
    new_year = turns[0] if turns else len(dates) * (dates[0].month >= _FIRST_MONTH_OF_A_SEASON)
    return [first + (index >= new_year) for index in range(len(dates))]
