"""From a file or pasted text to a sheet."""

from games.encodings import encoding_of
from tournaments.entry_lists.delimited import read_delimited
from tournaments.entry_lists.sheet import MAX_BYTES, Sheet, not_a_list
from tournaments.entry_lists.workbooks import SIGNATURES, read_workbook
from tournaments.text import Invalid, Sentence, gettext_noop


def read_sheet(data: bytes | str, tab: str = "", *, wide: bool = False) -> Sheet:
    """Reads xlsx, xls, ods, CSV or pasted cells, going by the content alone. `tab` names one of a workbook.

    A `wide` sheet, such as one of results, is known to have several columns.
    """
    if len(data) > MAX_BYTES:
        raise Invalid(Sentence(gettext_noop("This file is larger than %(most)s MB."), most=MAX_BYTES // 1_000_000))
    if isinstance(data, str):
        sheet = read_delimited(data, wide)
    elif data.startswith(SIGNATURES):
        sheet = read_workbook(data, tab)
    elif encoding := encoding_of(data):
        sheet = read_delimited(data.decode(encoding), wide)
    else:
        raise not_a_list()
    if not sheet.rows:
        raise Invalid(Sentence(gettext_noop("This list has no entries.")))
    return sheet
