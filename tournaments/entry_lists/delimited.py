"""CSV files and pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from tournaments.entry_lists.headings import find_heading
from tournaments.entry_lists.sheet import MAX_COLUMNS, MAX_ROWS, Sheet, SheetRow, not_a_list, tidy_sheet, too_large
from tournaments.text import Invalid, Sentence, gettext_noop

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 100
_MAX_LINES = 1_100_000  # Excel may save a sheet's million empty rows too.
_MAX_LINES_A_ROW = 100
_SEP_LINE = re.compile(r'"?sep=([^\w"\n])"?[;,\t ]*\n', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*\{|\{\s*\")", re.IGNORECASE)
# The apostrophe with which a download, ours too, keeps a spreadsheet from taking text for a formula.
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def read_delimited(text: str, wide: bool = False) -> Sheet:
    text = re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff"))
    start = text[:2000]
    if _OTHER_FORMAT.match(start) or len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        raise not_a_list()
    if text.count("\n") > _MAX_LINES:
        raise too_large()
    if stated := _SEP_LINE.match(text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text[:200_000], candidate, wide))
    rows = list(islice(_rows(text, delimiter), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_large()
    return tidy_sheet(rows if delimiter == "\t" else _mark_overlong(rows))


def _rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    """The rows that are not empty. A quoted line break does not start a new one."""
    lines = io.StringIO(text)
    number = 0
    while line := lines.readline():
        number += 1
        if not line.strip(delimiter + " \n"):
            continue
        position = lines.tell()
        record = chain([line], islice(lines, _MAX_LINES_A_ROW))
        try:
            cells = next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            lines.seek(position)
            cells = _loosely_quoted(line, delimiter, number)
        if any(cells):
            if any(cells[MAX_COLUMNS:]):
                raise too_large()
            yield SheetRow(number, tuple(_FORMULA_GUARD.sub("", cell) for cell in cells[:MAX_COLUMNS]))


def _loosely_quoted(line: str, delimiter: str, number: int) -> list[str]:
    """Reads a line that was typed or pasted without CSV's rules for quotes, such as `"De" Keezers`."""
    if len(line) > csv.field_size_limit():
        raise too_large()
    if delimiter == "\t":
        return line.rstrip("\n").split("\t")
    if line.count('"') % 2:
        raise Invalid(Sentence(gettext_noop("Row %(row)s: a quotation mark is opened but not closed."), row=number))
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    as_typed = line.rstrip("\n").split(delimiter)
    if len(as_typed) != len(cells):
        return cells
    return [cell if typed.strip().endswith('"') else typed for cell, typed in zip(cells, as_typed, strict=True)]


def _fit(text: str, delimiter: str, wide: bool) -> tuple[int, int, int]:
    """How well a delimiter suits: by the headings it gives, then by the rows of the expected width."""
    rows: list[SheetRow] = []
    with suppress(Invalid):
        for row in islice(_rows(text, delimiter), _SAMPLE_ROWS):
            rows.append(row)
    usual, count = _usual_width(rows)
    if heading := find_heading(rows):
        width = next(len(row.cells) for row in rows if row.number == heading.row)
        # Left whole, "Naam;1;2" passes for one heading above the names of two players.
        if not wide or min(width, usual) > 1:
            return heading.known, width > 1, sum(len(row.cells) == width for row in rows)
    return 0, usual > 1, count


def _usual_width(rows: Sequence[SheetRow]) -> tuple[int, int]:
    widths = Counter(len(row.cells) for row in rows)
    return widths.most_common(1)[0] if widths else (0, 0)


def _mark_overlong(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """A delimiter in a name that is not quoted pushes the rest of its row into the wrong columns."""
    heading = find_heading(rows)
    usual, count = _usual_width([row for row in rows if not heading or row.number > heading.row])
    width = next((len(row.cells) for row in rows if heading and row.number == heading.row), usual)
    # Lines that all end in a delimiter, or all have a column without a heading, are in order.
    allowed = max(width, usual) if count > 1 else width

    def is_overlong(cells: tuple[str, ...]) -> bool:
        return len(cells) > allowed and (count > 1 or any(cells[allowed:]))

    return [row._replace(overlong=True) if is_overlong(row.cells) else row for row in rows]
