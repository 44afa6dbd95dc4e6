"""A list of entries as rows of clean text, whatever file it came from."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from tournaments.text import Invalid, Sentence, gettext_noop

MAX_BYTES = 10_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000
MAX_NAME = 120

# UTF-8 that was opened as Windows-1252 and saved again, as Excel does to a CSV file: "MÃ¼ller".
_GARBLED = re.compile("[ÃÄÅ][^\x00-\x7f]|â€")
_JOINER = "\u200d"


class SheetRow(NamedTuple):
    """`number` is the one a spreadsheet shows. An `overlong` line of a CSV file has more cells than it should."""

    number: int
    cells: tuple[str, ...]
    overlong: bool = False

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, all equally wide. `tab` names the workbook's tab that was read."""

    rows: tuple[SheetRow, ...]
    tab: str = ""
    other_tabs: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    def to_json(self) -> dict[str, Any]:
        rows = [[row.number, list(row.cells), row.overlong] for row in self.rows]
        return {"tab": self.tab, "other_tabs": list(self.other_tabs), "rows": rows}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Sheet":
        rows = tuple(SheetRow(number, tuple(cells), overlong) for number, cells, overlong in data["rows"])
        return cls(rows, data["tab"], tuple(data.get("other_tabs", ())))


def tidy_sheet(raw_rows: Iterable[SheetRow], tab: str = "") -> Sheet:
    rows = []
    width = 0
    for row in raw_rows:
        if any(row.cells[MAX_COLUMNS:]):
            raise too_large()
        cells = [clean(cell) for cell in row.cells[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        rows.append(row._replace(cells=tuple(cells)))
        width = max(width, len(cells))
        if row.number > MAX_ROWS or len(rows) * width > MAX_CELLS:
            raise too_large()
    return Sheet(tuple(row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows), clean(tab))


def clean(cell: str) -> str:
    """Single spaces and nothing invisible. A line break stays, because it may part two names."""
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    if _GARBLED.search(cell):
        with suppress(UnicodeError):
            cell = cell.encode("cp1252").decode("utf-8")
    lines = (" ".join("".join(filter(_is_visible, line)).split()) for line in cell.splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, (line.strip(_JOINER + " ") for line in lines))))


def too_large() -> Invalid:
    template = gettext_noop(
        "This list is too large: at most %(rows)s rows, %(columns)s columns and %(cells)s cells can be read. "
        "Look for a stray cell far below or beside the list, or copy the list to a new sheet."
    )
    return Invalid(Sentence(template, rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS))


def not_a_list() -> Invalid:
    template = gettext_noop(
        "This file is damaged, or is not a spreadsheet. Save the list as xlsx, xls, ods or CSV, or paste its cells."
    )
    return Invalid(Sentence(template))


def _is_visible(character: str) -> bool:
    # The joiner holds composed emoji together, which team names do have.
    return character.isspace() or character == _JOINER or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
