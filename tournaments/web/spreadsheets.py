"""Rows as an xlsx or CSV download, in which users' text can never become a formula."""

import csv
import io
from collections.abc import Sequence

import xlsxwriter
from django.http import Http404, HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from tournaments.formatting import Cell

Rows = Sequence[Sequence[Cell]]

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet_response(name: str, kind: str, rows: Rows) -> HttpResponse:
    """`kind` is `xlsx` or `csv`. The first row holds the headings."""
    if kind == "xlsx":
        response = HttpResponse(_xlsx(rows), content_type=XLSX)
    elif kind == "csv":
        response = HttpResponse(_csv(rows), content_type="text/csv; charset=utf-8")
    else:
        raise Http404
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    return response


def _xlsx(rows: Rows) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        for row_number, row in enumerate(rows):
            for column, cell in enumerate(row):
                # Not `write`, which takes “{=…}” for a formula even with strings_to_formulas off.
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                if cell is not None:
                    write(row_number, column, cell, None if row_number else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def _csv(rows: Rows) -> bytes:
    """As Excel opens it with a double click: a byte-order mark, and semicolons where the comma is the decimal mark."""
    decimal_mark = get_format("DECIMAL_SEPARATOR")

    def written(cell: Cell) -> Cell:
        if isinstance(cell, float):
            return str(round(cell, 4)).replace(".", decimal_mark)
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    csv.writer(text, delimiter=";" if decimal_mark == "," else ",").writerows(map(written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
