"""Reading the lists of entries that organisers bring: file, then sheet, then layout, then entries."""

from tournaments.entry_lists.entries import EntryList, ListedEntry, read_entries, read_list
from tournaments.entry_lists.layout import ANSWER, ROLES, Layout, guess_layout
from tournaments.entry_lists.names import likely_matches, name_key
from tournaments.entry_lists.reading import read_sheet
from tournaments.entry_lists.sheet import MAX_BYTES, MAX_NAME, Sheet, SheetRow

__all__ = [
    "ANSWER",
    "MAX_BYTES",
    "MAX_NAME",
    "ROLES",
    "EntryList",
    "Layout",
    "ListedEntry",
    "Sheet",
    "SheetRow",
    "guess_layout",
    "likely_matches",
    "name_key",
    "read_entries",
    "read_list",
    "read_sheet",
]
