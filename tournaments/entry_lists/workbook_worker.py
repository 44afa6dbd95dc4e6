"""Reads a workbook from standard input and prints its tabs as JSON. Runs as a script, in a process of its own.

The reader lays a sheet out as one block of memory, and ends its whole process if it cannot have that much.
One stray cell or damaged byte is enough, so it must not run inside the server.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from typing import NamedTuple
from xml.parsers import expat

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 500_000_000
MAX_UNPACKED = 100_000_000
MAX_CHARACTERS = 20_000_000

_CELL_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")
_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*\bt=["'])e(?=["'])""")
_ODS_ERROR = re.compile(rb'\soffice:string-value=""')


class TooLarge(Exception):
    pass


class Limits(NamedTuple):
    rows: int
    columns: int
    cells: int

    def check(self, rows: int, columns: int) -> None:
        if rows > self.rows or columns > self.columns or rows * columns > self.cells:
            raise TooLarge


class Extent:
    """Follows the XML of an xlsx or ods sheet, to refuse a far-away value before memory is asked for it."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.row = self.column = self.width = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "table":
                self.row = self.width = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row, self.column = self.row + int(attributes.get("table:number-rows-repeated", 1)), 0
            case "c":
                self._move_to(attributes.get("r", ""))
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._found_value()
            case "v" | "is":
                self._found_value()

    def _move_to(self, address: str) -> None:
        if parts := _CELL_ADDRESS.fullmatch(address.upper()):
            self.row, self.column = int(parts[2]), 0
            for letter in parts[1][:4]:
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        else:
            self.column += 1

    def _found_value(self) -> None:
        self.width = max(self.width, self.column)
        self.limits.check(self.row, self.width)


def checked_archive(data: bytes, limits: Limits) -> bytes:
    """The archive with each formula's error, such as #N/A, made text. The reader would give an empty cell."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as checked:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLarge
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                parser = expat.ParserCreate()
                parser.StartElementHandler = Extent(limits).start
                parser.Parse(content, True)
                content = _ODS_ERROR.sub(b"", _XLSX_ERROR.sub(rb"\1str", content))
            checked.writestr(name, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return copy.getvalue()


def read_tabs(data: bytes, limits: Limits) -> list[tuple[str, list[list[str]]]]:
    if data.startswith(b"PK"):
        data = checked_archive(data, limits)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = []
    size = 0
    for tab in workbook.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet or tab.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(tab.name)
        if sheet.end is None:
            continue
        limits.check(sheet.end[0] + 1, sheet.end[1] + 1)
        rows = [[as_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
        size += sum(len(cell) + 1 for row in rows for cell in row)
        if size > MAX_CHARACTERS:
            raise TooLarge
        tabs.append((tab.name, rows))
    return tabs


def as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may not take the limit.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    answer: dict[str, object]
    try:
        answer = {"tabs": read_tabs(sys.stdin.buffer.read(), Limits(*map(int, sys.argv[1:])))}
    except (TooLarge, MemoryError):
        answer = {"refused": "too-large"}
    except PasswordError:
        answer = {"refused": "password"}
    sys.stdout.buffer.write(json.dumps(answer).encode("ascii"))


if __name__ == "__main__":
    main()
