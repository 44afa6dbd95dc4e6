"""A table's move log, for staff."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import engine
from games.language import language
from games.log_text import split_lines, with_rules
from games.replay import Replay
from referee.domain.logs import logs, protection, results, setting_aside
from referee.domain.logs.history import History
from referee.domain.logs.reading import seating_of
from referee.domain.logs.repairs import apply_repair, described, repairs_of
from referee.domain.logs.verification import judge, same_game
from referee.forms.logs import CorrectionForm, RepairForm, RevisionForm, SetAsideForm, UploadForm
from referee.models import TableLog
from referee.web.lookup import log_or_404, revision_asked
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.slips import side_lines
from tournaments.models import Event, Role, Table, Verification
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.lookup import find_table
from tournaments.web.paging import asked_number, page_of
from tournaments.web.responses import posted, refusals_on

EDITS_A_PAGE = 20
REPAIRS_SHOWN = 3


def to_log_page(table: Table) -> HttpResponse:
    return redirect("table-log", table.round.event.slug, table.round.number, table.number)


@contextmanager
def writing(form: RevisionForm, table: Table) -> Iterator[None]:
    """A refused form keeps what was typed. Once warned of a newer revision, its sender may send it again."""
    with refusals_on(form):
        try:
            yield
        except Conflict:
            log = logs.find_log(table)
            form.data = {**dict(form.data.items()), "expected": log.revision if log else 0}
            raise


def _expected(request: HttpRequest) -> int:
    form = RevisionForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Somebody else has just changed this log. Look at it again first."))
    return form.cleaned_data["expected"]


@staff_view(*ALL_STAFF)
def table_log(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    log = logs.find_log(table)
    form = UploadForm(posted(request), request.FILES or None, initial={"expected": log.revision if log else 0})
    if form.is_valid():
        with writing(form, table):
            protection.upload_as(table, request.actor, form.cleaned_data["log"], expected=form.cleaned_data["expected"])
            messages.success(request, _("The move log is saved."))
            return to_log_page(table)
    sides = list(zip(table.rules.sides, table.sides, strict=False))
    context: dict[str, Any] = {"event": event, "table": table, "log": log, "form": form, "sides": sides}
    context["set_aside"] = event.set_aside_logs.filter(round_number=round_number, table_number=number)
    if log:
        context |= _findings(log) | {
            "may_replace": protection.may_replace(log, request.actor),
            "may_swap": protection.may_swap(log, request.actor),
            "history": page_of(request, History(log), EDITS_A_PAGE),
        }
        if request.actor.referees or not log.has_moves:
            context["aside_form"] = SetAsideForm(initial={"expected": log.revision}, prefix="aside")
    return render(request, "referee/logs/table.html", context)


def _findings(log: TableLog) -> dict[str, Any]:
    table, game = log.table, log.game()
    replay = Replay(game, seating_of(table, game), language())
    judgement = judge(log, replay.timeline.verdict)
    text = split_lines(log.text)
    home = judgement.verdict.result or [None] * len(table.sides)
    counted = side_lines(log.event, table, judgement.result)
    reported = [report.as_slip for report in logs.open_log_reports(table)]
    repairs = repairs_of(log)[:REPAIRS_SHOWN] if judgement.status == Verification.FAULTS else ()
    return {
        "repairs": [described(each) | {"now": "".join(text[each.line - 1 :][:1])} for each in repairs],
        "replay": replay,
        "moment": replay.moment(replay.last_move),
        "judgement": judgement,
        "findings": [finding | {"text": "".join(text[finding["line"] - 1 :][:1])} for finding in replay.findings],
        "warnings": [warning.as_json(language()) for warning in game.warnings],
        "comparison": list(zip(log.rules.sides, counted, home, strict=False)),
        "can_swap": results.can_swap(game),
        "looks_swapped": results.looks_swapped(log, game, judgement),
        "is_reported": bool(reported and judgement.outcome and same_game(judgement.outcome, reported[0])),
    }


@staff_view(Role.REFEREE)
def correct_log(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    log = log_or_404(table)
    initial = {"expected": log.revision, "text": log.text_at(revision_asked(request, log))}
    form = CorrectionForm(posted(request), initial=initial)
    if form.is_valid():
        with writing(form, table):
            logs.correct_log(table, request.actor.name, **form.cleaned_data)
            messages.success(request, _("The move log is saved."))
            return to_log_page(table)
    context = {"event": event, "table": table, "form": form, "line": asked_number(request, "line")}
    return render(request, "referee/logs/correct.html", context)


@staff_view(*ALL_STAFF)
@require_POST
def repair_log(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    form = RepairForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("This is not one of the repairs that are offered for this log."))
    expected = form.cleaned_data.pop("expected")
    apply_repair(table, request.actor, engine.Repair(**form.cleaned_data), expected=expected)
    messages.success(request, _("The move log is saved."))
    return to_log_page(table)


@staff_view(*ALL_STAFF)
@require_POST
def swap_sides(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    protection.swap_as(table, request.actor, expected=_expected(request))
    messages.success(request, _("Everybody in the log has moved one seat further."))
    return to_log_page(table)


@staff_view(*ALL_STAFF)
@require_POST
def set_aside(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    form = SetAsideForm(request.POST, prefix="aside")
    if not form.is_valid():
        raise BadInput(_("Give a reason."))
    setting_aside.set_aside(table, request.actor, **form.cleaned_data)
    messages.success(request, _("The move log is set aside. This table now has none."))
    return to_log_page(table)


@staff_view(*ALL_STAFF)
@require_safe
def set_aside_log(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    """Shows a log that was set aside, with its history. With `?download` it gives the file."""
    log = get_object_or_404(event.set_aside_logs, pk=pk)
    if "download" in request.GET:
        return _as_file(log.text, log.file_name)
    edits = page_of(request, History(log), EDITS_A_PAGE)
    return render(request, "referee/logs/set_aside.html", {"event": event, "log": log, "history": edits})


@staff_view(*ALL_STAFF)
@require_POST
def report_outcome(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    report = results.report_outcome(table, request.actor.name, expected=_expected(request))
    messages.success(request, _("The log's result is reported: %(state)s.") % {"state": report.get_state_display()})
    return to_log_page(table)


@staff_view(*ALL_STAFF)
@require_safe
def download_log(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    """With the event's rules in its tags, so that `keezen verify` finds in the file what is found here."""
    log = log_or_404(find_table(event, round_number, number))
    revision = revision_asked(request, log)
    return _as_file(with_rules(log.text_at(revision), log.rules), log.file_name(revision))


def _as_file(text: str, name: str) -> HttpResponse:
    response = HttpResponse(text, "text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
