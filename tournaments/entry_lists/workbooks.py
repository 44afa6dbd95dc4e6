"""xlsx, xls and ods files."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from tournaments.entry_lists.headings import find_heading
from tournaments.entry_lists.names import name_key
from tournaments.entry_lists.sheet import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    Sheet,
    SheetRow,
    clean,
    not_a_list,
    tidy_sheet,
    too_large,
)
from tournaments.text import Invalid, Sentence, gettext_noop

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_WORKER = Path(__file__).with_name("workbook_worker.py")
_SECONDS = 30


def read_workbook(data: bytes, wanted: str = "") -> Sheet:
    """The `wanted` tab, the first visible one that has headings of a list, or else the first with anything on it."""
    tabs = _tabs(data)
    chosen = [(tab, rows) for tab, rows in tabs if not wanted or name_key(tab) == name_key(wanted)]
    if wanted and not chosen:
        template = gettext_noop("This file has no tab “%(tab)s”, but: %(others)s.")
        raise Invalid(Sentence(template, tab=wanted, others=", ".join(clean(tab) for tab, _rows in tabs)))
    sheet = _likeliest(chosen)
    return replace(sheet, other_tabs=tuple(name for tab, _rows in tabs if (name := clean(tab)) != sheet.tab))


def _likeliest(tabs: list[tuple[str, list[list[str]]]]) -> Sheet:
    first = Sheet(())
    for tab, rows in tabs:
        sheet = tidy_sheet((SheetRow(number, tuple(cells)) for number, cells in enumerate(rows, 1)), tab)
        heading = find_heading(sheet.rows)
        if heading and heading.row < sheet.rows[-1].number:
            return sheet
        if not first.rows:
            first = sheet
    return first


def _tabs(data: bytes) -> list[tuple[str, list[list[str]]]]:
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(_WORKER), str(MAX_ROWS), str(MAX_COLUMNS), str(MAX_CELLS)]
    try:
        worker = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=True)
    except subprocess.TimeoutExpired as error:
        raise too_large() from error
    except subprocess.CalledProcessError as error:
        raise (too_large() if b"memory allocation" in error.stderr else not_a_list()) from error
    answer = json.loads(worker.stdout)
    if answer.get("refused") == "password":
        raise Invalid(Sentence(gettext_noop("This file has a password. Save a copy without one.")))
    if "refused" in answer:
        raise too_large()
    return answer["tabs"]
