"""From a sheet and its columns to evenings with results."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeVar

from tournaments.entry_lists import Sheet, SheetRow, name_key
from tournaments.entry_lists.cells import Unclear
from tournaments.entry_lists.names import split_names
from tournaments.score_sheets import checks, figures, people
from tournaments.score_sheets.columns import Columns, rows_below
from tournaments.score_sheets.dates import find_date, read_dates
from tournaments.score_sheets.headings import headings_of, is_plainly_an_evening, is_summary, kind_of
from tournaments.text import Invalid, Sentence, gettext_noop

MOST_RESULTS = 100_000

# The day in such a line is not the one on which they played.
_ABOUT_THE_FILE = re.compile(r"bijgewerkt|gewijzigd|afgedrukt|print|export|updated|generated|erstellt", re.IGNORECASE)

Value = TypeVar("Value")


class Competitor(NamedTuple):
    """A row of the sheet, with one name or the two of a pair."""

    row: int
    names: tuple[str, ...]


class Result(NamedTuple):
    """Only a final ranking has places, and it may lack the points."""

    points: Decimal | None
    place: int | None = None


@dataclass(frozen=True)
class Evening:
    """`name` is the heading without its date. Whoever was absent is not in `results`.

    A final ranking is one evening, with the title of the sheet as its heading.
    """

    column: int
    heading: str
    name: str
    date: datetime.date | None
    results: dict[Competitor, Result]


@dataclass(frozen=True)
class History:
    """`notes` name all that was left out, or that does not add up."""

    title: str
    pairs: bool
    is_ranking: bool
    competitors: list[Competitor]
    evenings: list[Evening]
    notes: list[Sentence]


def read_history(sheet: Sheet, columns: Columns) -> History:
    """Reads names by evenings with points, or a final ranking. Raises Invalid with every cell that is unclear."""
    return _Reading(sheet, columns).history()


def _may_be_places(evening: Evening) -> bool:
    numbers = sorted(result.points or 0 for result in evening.results.values())
    return len(set(numbers)) > 2 and all(own == numbers.index(own) + 1 for own in set(numbers))


class _Reading:
    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self.sheet, self.columns = sheet, columns
        self.headings, heading_rows = headings_of(sheet, columns.heading_row)
        self.above = [row for row in sheet.rows if row.number < min(heading_rows, default=columns.heading_row)]
        self.body = rows_below(sheet, columns.heading_row)
        self.names = people.name_columns(columns.roles, self.headings, "name")
        self.partners = people.name_columns(columns.roles, self.headings, "partner")
        self.is_ranking = not self.of("evening")
        self.scored = self.of("total") + self.of("place") if self.is_ranking else self.of("evening")
        self.notes: list[Sentence] = []
        self.problems: list[Sentence] = []

    def of(self, role: str) -> list[int]:
        return [index for index, own in enumerate(self.columns.roles) if own == role]

    def history(self) -> History:
        if problems := list(self._unusable_columns()):
            raise Invalid(*problems)
        self.notes += self._unread_parts()
        rows, summaries = self._sorted_rows()
        self.problems += people.listed_twice(dict(rows.keys()))
        evenings = [self._ranking(rows)] if self.is_ranking else self._evenings(rows)
        if self.problems:
            raise Invalid(*self.problems)
        if not any(evening.results for evening in evenings):
            raise Invalid(Sentence(gettext_noop("This sheet has no results.")))
        if sum(len(evening.results) for evening in evenings) > MOST_RESULTS:
            raise Invalid(Sentence(gettext_noop("A sheet holds at most %(most)s results."), most=MOST_RESULTS))
        if not self.is_ranking:
            self.notes += self._sums(rows, summaries, evenings)
        self.notes += self._about_evenings(evenings)
        self.notes += self._about_names(list(rows))
        played = [evening for evening in evenings if evening.results]
        title = next((cell for row in self.above for cell in row.cells if cell), "")
        return History(" ".join(title.split()), self.columns.pairs, self.is_ranking, list(rows), played, self.notes)

    def _unusable_columns(self) -> Iterator[Sentence]:
        if not self.body:
            yield Sentence(gettext_noop("This sheet has no results."))
            return
        if not self.names:
            yield Sentence(gettext_noop("No column with names was found. Put “Name” above it."))
            return
        for column in self.of("unknown"):
            template = gettext_noop(
                "Column %(column)s has numbers, but its heading does not say what they are. "
                "Put a date or “Evening 1” above an evening, and “Points” above a final ranking."
            )
            yield Sentence(template, column=self._label(column))
        if not self.scored and not self.of("unknown"):
            yield Sentence(gettext_noop("No column with points or places was found beside the names."))
        for role in ("total", "place") if self.is_ranking else ():
            if len(self.of(role)) > 1:
                template = gettext_noop(
                    "A final ranking has one column of points and one of places, and not: %(columns)s."
                )
                yield Sentence(template, columns=", ".join(map(self._label, self.of(role))))
        repeated = Counter(name_key(self.headings[column]) for column in self.of("evening") if self.headings[column])
        for heading in (heading for heading, count in repeated.items() if count > 1):
            yield Sentence(gettext_noop("Two evenings have the heading “%(text)s”. Tell them apart."), text=heading)

    def _label(self, column: int) -> str:
        return f"{column + 1} (“{self.headings[column]}”)" if self.headings[column] else str(column + 1)

    def _unread_parts(self) -> Iterator[Sentence]:
        if self.sheet.other_tabs:
            template = gettext_noop("Only the tab “%(tab)s” is read, and not: %(others)s.")
            yield Sentence(template, tab=self.sheet.tab, others=", ".join(self.sheet.other_tabs))
        for row in self.above:
            template = gettext_noop("Row %(row)s is above the headings, and has no results: “%(text).60s”.")
            yield Sentence(template, row=row.number, text=row.text)
        if unread := [column for column in self.of("ignore") if any(row.cells[column] for row in self.body)]:
            template = gettext_noop("These columns are not read: %(columns)s.")
            yield Sentence(template, columns=", ".join(map(self._label, unread)))
        if unsaid := [each for each in self.of("evening") if not is_plainly_an_evening(self.headings[each])]:
            template = gettext_noop("These columns are read as evenings: %(columns)s.")
            yield Sentence(template, columns=", ".join(map(self._label, unsaid)))

    def _sorted_rows(self) -> tuple[dict[Competitor, SheetRow], list[SheetRow]]:
        """The rows of those who have a result, and the rows that add up the columns."""
        rows: dict[Competitor, SheetRow] = {}
        summaries = []
        heading = next((row.cells for row in self.sheet.rows if row.number == self.columns.heading_row), ())
        for row in self.body:
            name, partner = (
                " ".join(filter(None, (row.cells[i] for i in each))) for each in (self.names, self.partners)
            )
            label = name or next((cell for cell in row.cells if cell), "")
            has_results = not all(figures.is_absence(row.cells[column]) for column in self.scored)
            is_remark = not name and sum(map(bool, row.cells)) == 1 and (self.is_ranking or not has_results)
            if row.overlong and has_results:
                self._problem(row, gettext_noop("it has more cells than there are headings. Save the sheet as xlsx."))
            elif is_summary(label) or (not name and has_results and self._adds_up(row, list(rows.values()))):
                summaries += [row] if not name or kind_of(label) == "total" else []
                self._leave_out(row, gettext_noop("Row %(row)s sums up the others, and is not read: “%(text).60s”."))
            elif row.cells == heading or not has_results or is_remark:
                self._leave_out(row, gettext_noop("Row %(row)s has no results, and is not read: “%(text).60s”."))
            elif not name and not partner:
                self._problem(row, gettext_noop("it has results, but no name."))
            elif self._is_no_name(name):
                self._problem(
                    row, gettext_noop("it looks like headings. Put names below each other, evenings beside them.")
                )
            elif names := self._read(row, self.names[0], people.read_names, name, partner, self.columns.pairs):
                rows[Competitor(row.number, names)] = row
        return rows, summaries

    def _is_no_name(self, name: str) -> bool:
        is_an_evening = kind_of(name) == "evening" and any(map(str.isdigit, name))
        return is_an_evening or name_key(name) == name_key(self.headings[self.names[0]])

    def _adds_up(self, row: SheetRow, above: Sequence[SheetRow]) -> bool:
        fits = [
            sum(figures.number(each.cells[column]) or 0 for each in above) == stated
            for column in self.scored
            if len(above) > 1 and row.number > self.body[-1].number - 5
            if (stated := figures.number(row.cells[column])) is not None
        ]
        return 2 * sum(fits) > len(fits)

    def _leave_out(self, row: SheetRow, template: str) -> None:
        self.notes.append(Sentence(template, row=row.number, text=row.text))

    def _problem(self, row: SheetRow, cause: str) -> None:
        self.problems.append(Sentence(gettext_noop("Row %(row)s: %(cause)s"), row=row.number, cause=Sentence(cause)))

    def _read(self, row: SheetRow, column: int, reader: Callable[..., Value], *values: object) -> Value | None:
        try:
            return reader(*values or (row.cells[column],))
        except Unclear as unclear:
            template = gettext_noop("Row %(row)s, column %(column)s: %(cause)s")
            self.problems.append(Sentence(template, row=row.number, column=self._label(column), cause=unclear.cause))
            return None

    def _dated(self, headings: Sequence[str]) -> list[tuple[str, str, datetime.date | None]]:
        """Each heading with its name and its date."""
        dates, notes = read_dates(headings, " ".join([*(row.text for row in self.above), self.sheet.tab]))
        self.notes += notes
        return [
            (heading, written.rest if date and (written := find_date(heading)) else heading, date)
            for heading, date in zip(headings, dates, strict=True)
        ]

    def _evenings(self, rows: dict[Competitor, SheetRow]) -> list[Evening]:
        evenings = []
        for column, about in zip(self.scored, self._dated([self.headings[each] for each in self.scored]), strict=True):
            points = {who: self._read(row, column, figures.points) for who, row in rows.items()}
            evenings.append(
                Evening(column, *about, {who: Result(own) for who, own in points.items() if own is not None})
            )
        cells = dict.fromkeys(row.cells[column] for row in rows.values() for column in self.scored)
        if absences := [f"“{cell}”" for cell in cells if cell and figures.is_absence(cell)]:
            template = gettext_noop("These count as an absence, as an empty cell does: %(texts)s.")
            self.notes.append(Sentence(template, texts=", ".join(absences[:20])))
        return evenings

    def _ranking(self, rows: dict[Competitor, SheetRow]) -> Evening:
        results: dict[Competitor, Result] = {}
        last = Result(None)
        for who, row in rows.items():
            problems = len(self.problems)
            points = next((self._read(row, column, figures.points) for column in self.of("total")), None)
            place = next((self._read(row, column, figures.place) for column in self.of("place")), None)
            if place is None and points is not None and points == last.points:
                place = last.place  # A shared place is often written once.
            if len(self.problems) == problems and [points, place].count(None) > 2 - len(self.scored):
                self._problem(row, gettext_noop("its place or its points are missing."))
            results[who] = last = Result(points, place)
        titles = (cell for row in self.above[:3] for cell in row.cells if not _ABOUT_THE_FILE.search(cell))
        title = " ".join(" ".join(titles).split())
        return Evening(self.scored[0], *self._dated([title[:300]])[0], results)

    def _sums(
        self, rows: dict[Competitor, SheetRow], summaries: Sequence[SheetRow], evenings: Sequence[Evening]
    ) -> Iterator[Sentence]:
        points = {
            who: [own.points or Decimal(0) for each in evenings if (own := each.results.get(who))] for who in rows
        }

        def stated(column: int) -> list[checks.Stated]:
            return [checks.Stated(who.row, " & ".join(who.names), points[who], rows[who].cells[column]) for who in rows]

        for column in self.of("total"):
            yield from checks.wrong_totals(stated(column))
        for column in self.of("average"):
            yield from checks.wrong_averages(stated(column), sum(bool(each.results) for each in evenings))
        for row in summaries[-1:]:
            for each in evenings:
                column_points = [own.points or Decimal(0) for own in each.results.values()]
                yield from checks.wrong_totals(
                    [checks.Stated(row.number, f"“{each.heading}”", column_points, row.cells[each.column])]
                )

    def _about_evenings(self, evenings: Sequence[Evening]) -> Iterator[Sentence]:
        if empty := [self._label(each.column) for each in evenings if not each.results]:
            yield Sentence(gettext_noop("These columns have no results yet: %(columns)s."), columns=", ".join(empty))
        if zeros := [
            self._label(each.column) for each in evenings if set(each.results.values()) == {Result(Decimal(0))}
        ]:
            template = gettext_noop(
                "These columns have only zeros, and count as played: %(columns)s. Empty them if they were not."
            )
            yield Sentence(template, columns=", ".join(zeros))
        if not self.is_ranking and all(_may_be_places(each) for each in evenings if each.results):
            yield Sentence(gettext_noop("The numbers may be places, but are read as points: the highest wins."))
        if undated := [f"“{each.heading}”" for each in evenings if each.results and not each.date]:
            if self.is_ranking:
                yield Sentence(gettext_noop("The sheet does not say on which day this was played."))
            else:
                template = gettext_noop("These columns name no day with a year, and stay without a date: %(columns)s.")
                yield Sentence(template, columns=", ".join(undated))

    def _about_names(self, competitors: Sequence[Competitor]) -> Iterator[Sentence]:
        for who in competitors:
            if len(who.names) == 1 and len(split_names(who.names[0])) > 1:
                template = gettext_noop("Row %(row)s: “%(name)s” is read as one name.")
                yield Sentence(template, row=who.row, name=who.names[0])
            elif is_summary(who.names[0].split()[0]):
                template = gettext_noop("Row %(row)s: “%(name)s” is read as a name, and not as a sum.")
                yield Sentence(template, row=who.row, name=who.names[0])
        yield from people.alike([name for who in competitors for name in who.names])
