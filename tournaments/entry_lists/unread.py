"""Names the tabs, rows and columns of a file that a layout leaves out, so that nothing is dropped in silence."""

import re
from collections.abc import Iterator

from tournaments.entry_lists import cells
from tournaments.entry_lists.layout import Layout
from tournaments.entry_lists.names import name_key
from tournaments.entry_lists.sheet import MAX_NAME, Sheet
from tournaments.text import Sentence, gettext_noop

_MOST_STATUSES = 10
_SCORES = re.compile(
    r"\b(scores?|punten|points|pts|punkte|pionnen|pawns|uitslag|result|ergebnis|totaal|total|gesamt"
    r"|(ronde|round|runde|partij|game|spel|spiel|r) ?\d+)\b"
)


def unread_parts(sheet: Sheet, layout: Layout) -> Iterator[Sentence]:
    heading_row = layout.heading_row or 0
    if sheet.other_tabs:
        template = gettext_noop("Only the tab “%(tab)s” is read, and not: %(others)s.")
        yield Sentence(template, tab=sheet.tab, others=", ".join(sheet.other_tabs))
    for row in sheet.rows:
        if row.number < heading_row:
            template = gettext_noop("Row %(row)s is above the headings, and is not read: “%(text).60s”.")
            yield Sentence(template, row=row.number, text=row.text)

    titles = next((row.cells for row in sheet.rows if row.number == heading_row), ("",) * sheet.width)
    body = [row for row in sheet.rows if row.number > heading_row]
    scores, others = [], []
    for column, role in enumerate(layout.roles):
        if role == "ignore" and (sample := next((row.cells[column] for row in body if row.cells[column]), "")):
            title = titles[column][:MAX_NAME]
            if not title:
                template = gettext_noop("Column %(number)s is not read. It starts with “%(text).60s”.")
                yield Sentence(template, number=column + 1, text=sample)
            elif _SCORES.search(name_key(title)):
                scores.append(title)
            else:
                others.append(title)
        elif role == "status":
            said = dict.fromkeys(row.cells[column][:MAX_NAME] for row in body)
            if unread := [cell for cell in said if cell and not cells.has_no_place(cell) and not cells.says_paid(cell)]:
                template = gettext_noop("Rows that are marked like this are entered as usual: %(texts)s.")
                yield Sentence(template, texts="; ".join(unread[:_MOST_STATUSES]))
    if scores:
        template = gettext_noop("Scores are not imported (%(columns)s). Results are entered at the score desk.")
        yield Sentence(template, columns=", ".join(scores))
    if others:
        yield Sentence(gettext_noop("These columns are not read: %(columns)s."), columns=", ".join(others))
