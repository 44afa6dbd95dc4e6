"""Score slips: those of a round, and blank ones."""

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.codes import show_code
from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout, Span, in_sheets, lazy_qr_code
from tournaments.domain.rounds.storage import label_title
from tournaments.models import Event, Round, Side, Table

LAYOUT = f"{LAYOUTS}/slips.typ"


def slips(round_: Round, site: str, span: Span, of_rounds: int = 1) -> Printout:
    """`site` is how the addresses in the QR codes begin. `of_rounds` is how many rounds share the PDF."""
    event, members = round_.event, "placements__entry__members"
    tables, rest_from = span.rows(
        round_.tables.with_details().prefetch_related(f"{members}__player", f"{members}__substitutions__player"),
        of_rounds,
    )
    sheets = in_sheets([_slip(round_, table, site) for table in tables], _a_sheet(event))
    return Printout(event, LAYOUT, f"{_('Score slips')} · {round_}", sheets, _form(event), str(span), rest_from)


def all_slips(event: Event, site: str, span: Span) -> Printout:
    """Those of the drafts that were drawn ahead. Each round begins on a new sheet."""
    drafts = list(event.rounds.filter(drawn_ahead=True, published_at=None).select_related("stage"))
    rounds = [slips(draft, site, span, len(drafts)) for draft in drafts]
    sheets = [sheet for each in rounds for sheet in each.sheets]
    rest_from = min((each.rest_from for each in rounds if each.rest_from), default=None)
    return Printout(event, LAYOUT, _("Score slips of all rounds"), sheets, _form(event), str(span), rest_from)


def blank_slips(event: Event) -> Printout:
    blank = {
        **dict.fromkeys(("table", "round", "code", "desk_qr", "record_qr")),
        "room": "",
        "sides": [{"numbers": [], "names": [], "players": ""}] * event.sides_per_table,
        "dealer": _("Whoever is listed first deals first."),
    }
    return Printout(event, LAYOUT, _("Blank slips"), [[blank] * _a_sheet(event)], _form(event))


def _a_sheet(event: Event) -> int:
    return {2: 4, 3: 3}.get(event.sides_per_table, 2)


def _form(event: Event) -> Data:
    """What is the same on every slip."""
    in_points, has_one_winner = event.scheme.entered_points, event.sides_per_table == 2
    return {
        "a_sheet": _a_sheet(event),
        "date": date_format(event.date, "j F Y"),
        "has_one_winner": has_one_winner,
        "headings": [
            _("No."),
            _("Team") if event.players_per_side == 2 else _("Player"),
            _("Points") if in_points else _("Pawns home"),
            _("Winner") if has_one_winner else pgettext("place at the table", "Finish"),
            _("Signature"),
        ],
        "endings": [*([] if in_points else [_("Won inside the time"), _("Time was called")]), _("No-show")],
        "words": {
            "table": _("Table"),
            "round": _("Round"),
            "desk": _("For the desk"),
            "record": _("Scan to record your own game"),
        },
    }


def _slip(round_: Round, table: Table, site: str) -> Data:
    recording = site + reverse("record-slip", args=[table.code])
    return {
        "table": table.number,
        "round": " · ".join(filter(None, [str(round_), label_title(round_.stage, table.label)])),
        "room": round_.event.room_of(table.number),
        "code": show_code(table.code),
        "desk_qr": lazy_qr_code(site + reverse("slip-code", args=[table.code])),
        "record_qr": lazy_qr_code(recording) if round_.event.self_recording else None,
        "sides": [_side(side, round_) for side in table.sides],
        "dealer": _("No. %(number)s deals first.") % {"number": table.sides[0].key},
    }


def _side(side: Side, round_: Round) -> Data:
    """Names the players unless the side's name says it already. A substitute is named for the one replaced."""
    players = " & ".join(player.name for entry in side.entries for player in entry.players_in(round_.number))
    return {
        "numbers": side.numbers,
        "names": [entry.name for entry in side.entries],
        "players": "" if players == side.name else players,
    }
