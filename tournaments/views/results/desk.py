"""The score desk: table, pawns, pawns, Enter."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.codes import read_code
from tournaments.domain.errors import REFUSALS, reasons
from tournaments.domain.results.results import dismiss_reports, record_result
from tournaments.domain.results.slips import side_lines, too_early
from tournaments.domain.rounds.publishing import tables_out
from tournaments.formatting import figure
from tournaments.forms.results.desk import DeskEntry
from tournaments.forms.results.tables import open_report_ids
from tournaments.models import Event, Report, Role, Round, Table
from tournaments.ranking import Slip
from tournaments.web.decorators import StaffRequest, repeatable, staff_view
from tournaments.web.throttling import Guess, throttle

LATEST_SHOWN = 5
STOPPED = "stopped-"


def _newest(event: Event) -> str:
    """Differs once another round is published. An open desk sends it along, and so finds out that it is behind."""
    current = event.current_round
    return f"{current.published_at:%Y%m%d%H%M%S%f}" if current else ""


def _desk_round(event: Event, typed: QueryDict) -> Round | None:
    """The round asked for; otherwise the latest that still has tables out, or just the latest."""
    published = event.rounds.filter(published_at__isnull=False)
    asked = next((each for each in published if str(each.number) == typed.get("round")), None)
    waiting = published.filter(pk__in=Table.objects.filter(round__event=event).still_out().values("round"))
    return asked or waiting.last() or event.current_round


def _round_in_doubt(round_: Round, typed: QueryDict, is_behind: bool) -> Round | None:
    """The likeliest round for a slip that may be of another round than the desk is on. None if there is no doubt."""
    number = typed.get("table", "").strip()
    if "round_checked" in typed or not (number.isascii() and number.isdigit() and len(number) < 8):
        return None
    earlier = Table.objects.filter(round__event=round_.event, round__number__lt=round_.number).still_out()
    table = earlier.filter(number=number).order_by("round__number").last()
    return round_.event.rounds.get(pk=table.round_id) if table else round_ if is_behind else None


@repeatable
@staff_view(Role.DESK)
def desk(request: StaffRequest, event: Event) -> HttpResponse:
    """Shows the desk, previews a slip while it is typed, and saves it.

    The page's script sends slips one by one, and gets JSON: `saved` with a sentence, or `stopped` with a form.
    """
    typed = request.POST if request.method == "POST" else request.GET
    newest = _newest(event)
    is_behind = typed.get("newest", newest) != newest
    round_ = event.current_round if is_behind else _desk_round(event, typed)
    if round_ is None:
        return render(request, "tournaments/rounds/no_rounds.html", {"event": event, "for_desk": True})
    rounds = event.rounds.filter(published_at__isnull=False)
    context: dict[str, Any] = {"event": event, "round": round_, "rounds": rounds, "newest": newest}

    if request.method == "POST":
        doubted = _round_in_doubt(round_, typed, is_behind)
        entry = DeskEntry(doubted or round_, typed, STOPPED)
        saved = "" if doubted else _save(request, entry)
        context |= {"stopped": entry, "asks_round": doubted is not None}
        if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
            stopped = "" if saved else render_to_string("tournaments/results/desk_stopped.html", context, request)
            return JsonResponse({"saved": saved, "stopped": stopped})
        if saved:
            messages.success(request, saved)
            return redirect(reverse("desk", args=[event.slug], query={"round": round_.number}))
        typed = QueryDict()

    context["entry"] = DeskEntry(round_, typed, STOPPED if request.htmx.target == f"{STOPPED}verdict" else "")
    if request.htmx.target in ("verdict", f"{STOPPED}verdict"):
        return render(request, "tournaments/results/desk_preview.html", context)
    return render(request, "tournaments/results/desk.html", context | _progress(round_))


def _save(request: StaffRequest, entry: DeskEntry) -> str:
    """Gives what was saved, in words, or nothing if somebody has to look at the slip first."""
    if entry.is_other_pairing:
        entry.problems.append(_("The round was drawn again. Check the names, and save once more."))
    elif not entry.problems and not entry.is_complete:
        entry.problems.append(_("Type the table and a score for each side."))
    if entry.problems or not entry.table or not entry.slip or entry.is_doubted:
        return ""
    if entry.corrects and not entry.reason.strip():
        if entry.replaces:
            entry.problems.append(_("A correction needs a reason."))
        return ""
    try:
        if entry.objections:
            if entry.typed.get("reports") != open_report_ids(entry.table):
                return ""
            dismiss_reports(entry.table, request.actor.name, _("The slip at the desk shows the same result."))
        else:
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
        return ""
    return _saved(entry.table, entry.slip)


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
        "out_elsewhere": [each for each in tables_out(round_.event) if each[0] < round_.number],
        # As text, because a template is slow to format 500 numbers.
        "out": [(str(number), open_states.get(number, "")) for number in out],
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
        return render(
            request, "tournaments/results/old_slip.html", {"too_early": too_early(read_code(code))}, status=404
        )
    return redirect(reverse("desk", args=[table.round.event.slug], query={"table": table.code}))
