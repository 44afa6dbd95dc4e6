"""A round's tables, as the staff's page and the public one both show them."""

from typing import Any

from django.http import HttpRequest

from tournaments.domain.entries.names import entry_names
from tournaments.domain.rounds.storage import label_title, note_sentences
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Round
from tournaments.web.paging import page_of, search_text

TABLES_A_PAGE = 60
MOST_MATCHES = 500


def seating_plan(request: HttpRequest, round_: Round, *, staff: bool = False) -> dict[str, Any]:
    visibility = Visibility(round_.event, staff)
    search = search_text(request)
    tables = round_.tables.all()
    if search:
        found = [number for number, listing in entry_names(round_.event).items() if listing.matches(search)]
        tables = tables.filter(placements__entry__number__in=found[:MOST_MATCHES]).distinct()
    page = page_of(request, tables.with_details(), TABLES_A_PAGE)
    visibility.conceal(page, round_.number)
    return {
        "held": visibility.is_held,
        "event": round_.event,
        "round": round_,
        "search": search,
        "page": page,
        "tables": [(table, label_title(round_.stage, table.label), note_sentences(table.notes)) for table in page],
        "byes": round_.byes,
    }
