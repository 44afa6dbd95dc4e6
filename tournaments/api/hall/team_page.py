"""What a team's private page shows and does, for the holder of its code."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import PrivateView, Refusal, validated
from tournaments.codes import read_code
from tournaments.domain.hall.clock import read_clock
from tournaments.domain.hall.team_page import Seat, find_progress, find_seat, own_table, report_at_own_table, signature
from tournaments.domain.results import phone_reports
from tournaments.models import Entry, Report
from tournaments.ranking import Slip
from tournaments.web.throttling import Guess, throttle

TAGS = ["teams"]


class TeamReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    entry = serializers.IntegerField(source="entry.number", allow_null=True, help_text="Who reported it.")
    state = serializers.CharField(help_text="waiting, conflict, counted, agreed, replaced or overruled.")
    slip = serializers.JSONField(help_text="As a table's result.")


class TeamTableSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    room = serializers.CharField(help_text="Or empty.")
    pairing = serializers.CharField(help_text="Send it with a report, to have it refused after a redraw.")
    sides = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()), help_text="The first side deals first."
    )
    clock = serializers.CharField(help_text="waiting, running or paused.")
    seconds_left = serializers.IntegerField()
    reports = TeamReportSerializer(many=True)


class TeamRoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    outcome = serializers.CharField()
    points = serializers.JSONField(allow_null=True)
    opponents = serializers.ListField(child=serializers.IntegerField())


class TeamSerializer(serializers.Serializer[Any]):
    event = serializers.CharField()
    number = serializers.IntegerField()
    name = serializers.CharField()
    round = serializers.IntegerField(allow_null=True, help_text="The latest published round.")
    bye = serializers.BooleanField()
    table = TeamTableSerializer(allow_null=True)
    may_report = serializers.BooleanField()
    announcements = serializers.ListField(child=serializers.CharField())
    results = TeamRoundSerializer(many=True)
    rank = serializers.IntegerField(allow_null=True, help_text="Null while the standings are held.")
    points = serializers.JSONField(allow_null=True)
    current = serializers.BooleanField(help_text="False while a newer result waits to be counted.")


class ContestSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=limits.TEXT_LENGTH, allow_blank=True, default="")


def _entry(request: Request, code: str) -> Entry:
    throttle(request, Guess.CODE, code)
    return get_object_or_404(Entry.objects.select_related("event"), code=read_code(code))


def _table(seat: Seat) -> dict[str, Any] | None:
    if seat.table is None:
        return None
    clock = read_clock(seat.table.round, seat.table)
    return {
        "number": seat.table.number,
        "room": seat.entry.event.room_of(seat.table.number),
        "pairing": seat.table.code,
        "sides": seat.table.side_numbers,
        "clock": clock.state,
        "seconds_left": clock.seconds_left(timezone.now()),
        "reports": seat.table.reports.exclude(state=Report.State.REPLACED).select_related("entry"),
    }


class TeamView(PrivateView):
    @extend_schema(tags=TAGS, summary="Our table, time, results and place", responses=TeamSerializer)
    def get(self, request: Request, code: str) -> Response:
        entry = _entry(request, code)
        seat, progress = find_seat(entry), find_progress(entry)
        news = {
            "event": entry.event.slug,
            "number": entry.number,
            "name": entry.name,
            "round": seat.round and seat.round.number,
            "bye": seat.has_bye,
            "table": _table(seat),
            "may_report": seat.may_report,
            "announcements": entry.event.announcements.values_list("text", flat=True),
            "results": progress.rounds,
            "rank": progress.row and progress.row.rank,
            "points": progress.row and progress.row.points,
            "current": progress.is_current,
        }
        return Response(TeamSerializer(news).data)


class TeamReportView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="Report the score",
        description="The body is that of a table's result, with an optional `pairing`.",
        request=OpenApiTypes.OBJECT,
        responses={200: TeamReportSerializer, 409: Refusal},
    )
    def post(self, request: Request, code: str, number: int) -> Response:
        entry, body = _entry(request, code), request.data
        pairing = body.pop("pairing", None) if isinstance(body, dict) else None
        table = own_table(entry, number, pairing)
        report = phone_reports.submit_report(table, signature(entry), Slip.from_json(body), entry)
        return Response(TeamReportSerializer(report).data)


class ConfirmView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="Confirm the other side's report",
        request=None,
        responses={200: TeamReportSerializer, 409: Refusal},
    )
    def post(self, request: Request, code: str, pk: int) -> Response:
        entry = _entry(request, code)
        report = phone_reports.confirm_report(report_at_own_table(entry, pk), signature(entry), entry)
        return Response(TeamReportSerializer(report).data)


class ContestView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="Contest the other side's report",
        request=ContestSerializer,
        responses={200: TeamReportSerializer, 409: Refusal},
    )
    def post(self, request: Request, code: str, pk: int) -> Response:
        entry = _entry(request, code)
        report = report_at_own_table(entry, pk)
        phone_reports.contest_report(report, signature(entry), entry, validated(ContestSerializer, request)["reason"])
        return Response(TeamReportSerializer(report).data)
