"""The score desk: table, pawns, pawns, Enter."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.codes import read_code
from tournaments.domain.errors import REFUSALS, reasons
from tournaments.domain.results.results import record_result
from tournaments.domain.results.slips import side_lines
from tournaments.formatting import figure
from tournaments.forms.results.desk import DeskEntry
from tournaments.models import Event, Report, Role, Round, Table
from tournaments.ranking import Slip
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_round
from tournaments.web.paging import asked_number
from tournaments.web.throttling import Guess, throttle

LATEST_SHOWN = 5


def _desk_round(request: HttpRequest, event: Event) -> Round | None:
    """The round asked for; otherwise the latest that still has tables out, or just the latest."""
    if number := asked_number(request, "round"):
        return find_round(event, number)
    waiting = event.rounds.filter(pk__in=Table.objects.filter(round__event=event).still_out().values("round"))
    return waiting.last() or event.current_round


@staff_view(Role.DESK)
def desk(request: StaffRequest, event: Event) -> HttpResponse:
    round_ = _desk_round(request, event)
    if round_ is None:
        return render(request, "tournaments/rounds/no_rounds.html", {"event": event, "for_desk": True})
    entry = DeskEntry(round_, request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and _save(request, entry):
        return redirect(f"{reverse('desk', args=[event.slug])}?round={round_.number}")

    context = {"event": event, "round": round_, "entry": entry}
    if request.htmx.target == "verdict":
        return render(request, "tournaments/results/desk_preview.html", context)
    return render(request, "tournaments/results/desk.html", context | _progress(round_))


def _save(request: StaffRequest, entry: DeskEntry) -> bool:
    if entry.is_other_pairing:
        entry.problems.append(_("The round was drawn again. Check the names, and save once more."))
    elif not entry.problems and not entry.is_complete:
        entry.problems.append(_("Type the table and a score for each side."))
    if entry.problems or not entry.table or not entry.slip or entry.is_doubted:
        return False
    if entry.corrects and not entry.reason.strip():
        return False
    try:
        record_result(
            entry.table,
            request.actor.name,
            entry.slip,
            reason=entry.reason,
            replaces=entry.replaces,
            even_if_finished=request.actor.is_organiser,
        )
    except REFUSALS as refusal:
        entry.problems += reasons(refusal)
        return False
    messages.success(request, _saved(entry.table, entry.slip))
    return True


def _saved(table: Table, slip: Slip) -> str:
    sides = (
        _("%(side)s: %(points)s points") % {"side": line.side.name, "points": figure(line.points)}
        for line in side_lines(table.round.event, table, slip)
    )
    return _("Table %(table)s saved.") % {"table": table.number} + " " + " · ".join(sides)


def _progress(round_: Round) -> dict[str, object]:
    reported = Report.objects.filter(table__round=round_)
    # A conflict sorts before a report that waits, and so is the one that stays.
    open_states = dict(
        reported.filter(state__in=Report.OPEN_STATES).order_by("-state").values_list("table__number", "state")
    )
    out = list(round_.tables.still_out().values_list("number", flat=True))
    latest = reported.filter(state=Report.State.COUNTED).order_by("-pk").values_list("table", flat=True)
    recent = list(latest[:LATEST_SHOWN])
    return {
        "rounds": round_.event.rounds.filter(published_at__isnull=False),
        "out": [(number, open_states.get(number, "")) for number in out],
        "conflicts": sorted(number for number, state in open_states.items() if state == Report.State.CONFLICT),
        "total": round_.tables.count(),
        "latest": sorted(round_.tables.filter(pk__in=recent).with_details(), key=lambda table: recent.index(table.pk)),
    }


@never_cache
def slip_code(request: HttpRequest, code: str) -> HttpResponse:
    """The QR code on a slip. The desk itself asks who is there."""
    throttle(request, Guess.CODE, code)
    table = Table.objects.published().filter(code=read_code(code)).select_related("round__event").first()
    if table is None:
        return render(request, "tournaments/results/old_slip.html", status=404)
    return redirect(f"{reverse('desk', args=[table.round.event.slug])}?round={table.round.number}&table={table.code}")
