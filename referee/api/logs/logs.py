"""Move logs, their verification, and the games that the public may watch."""

from collections.abc import Collection
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games import engine
from games.language import language
from referee.api.logs import serializers as shapes
from referee.domain.logs import logs, protection, results, setting_aside, watching
from referee.domain.logs.reading import MOST_BYTES
from referee.domain.logs.repairs import described, repairs_of
from referee.domain.logs.verification import Progress, judge, verify_event
from referee.web.lookup import log_or_404, revision_asked
from tournaments.api.base import EventView, GivesFiles, Refusal, validated, validated_query
from tournaments.models import Role, Table, Verification
from tournaments.permissions import ALL_STAFF, Actor
from tournaments.web.lookup import find_table

TAGS = ["logs"]
REFUSED = {400: Refusal, 404: Refusal, 409: Refusal}


class LogsView(EventView):
    readers = ALL_STAFF
    writers: Collection[str] = ALL_STAFF

    def table(self) -> Table:
        return find_table(self.event, self.kwargs["round_number"], self.kwargs["number"])

    @property
    def staff(self) -> Actor:
        assert self.actor is not None
        return self.actor


class LogView(GivesFiles, LogsView):
    @extend_schema(
        summary="The log as it was written",
        tags=TAGS,
        parameters=[OpenApiParameter("revision", int, description="By default the latest.")],
        responses={(200, "text/plain"): str, 404: Refusal},
    )
    def get(self, request: Request, **_numbers: Any) -> HttpResponse:
        log = log_or_404(self.table())
        return HttpResponse(log.text_at(revision_asked(request, log)), "text/plain; charset=utf-8")

    @extend_schema(
        summary="Upload a log, faults or not, as a new version",
        tags=TAGS,
        parameters=[shapes.LogUpload],
        request={"text/plain": str},
        responses={200: shapes.LogVersion, **REFUSED},
    )
    def put(self, request: Request, **_numbers: Any) -> Response:
        query = validated_query(shapes.LogUpload, request)
        expected, reason = query.get("replaces"), query.get("reason", "")
        data = request.stream.read(MOST_BYTES + 1) if request.stream else b""
        revision = protection.upload_as(self.table(), self.staff, data, expected=expected, reason=reason)
        return Response(shapes.LogVersion(revision).data)


class RevisionsView(LogsView):
    @extend_schema(
        summary="A log's history",
        tags=TAGS,
        parameters=[shapes.HistoryQuery],
        responses={200: shapes.LogVersion(many=True), 400: Refusal, 404: Refusal},
    )
    def get(self, request: Request, **_numbers: Any) -> Response:
        asked = validated_query(shapes.HistoryQuery, request)
        revisions = log_or_404(self.table()).revisions.filter(number__gt=asked["after"]).defer("added")
        return Response(shapes.LogVersion(revisions[: asked.get("limit")], many=True).data)


class SwapView(LogsView):
    @extend_schema(
        summary="Move everybody in the log one seat further",
        tags=TAGS,
        request=shapes.LogReplaces,
        responses={200: shapes.LogVersion, **REFUSED},
    )
    def post(self, request: Request, **_numbers: Any) -> Response:
        expected = validated(shapes.LogReplaces, request).get("replaces")
        return Response(shapes.LogVersion(protection.swap_as(self.table(), self.staff, expected=expected)).data)


class SetAsideView(LogsView):
    @extend_schema(
        summary="Take an empty or misplaced log off its table",
        tags=TAGS,
        request=shapes.LogSetAside,
        responses={200: shapes.SetAsideLog, **REFUSED},
    )
    def post(self, request: Request, **_numbers: Any) -> Response:
        given = validated(shapes.LogSetAside, request)
        kept = setting_aside.set_aside(self.table(), self.staff, given["reason"], expected=given.get("replaces"))
        return Response(shapes.SetAsideLog(kept).data)


class SetAsideLogsView(LogsView):
    @extend_schema(summary="The logs that were set aside", tags=TAGS, responses=shapes.SetAsideLog(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.SetAsideLog(self.event.set_aside_logs.prefetch_related("revisions"), many=True).data)


class ReportView(LogsView):
    @extend_schema(
        summary="Send a finished log's result as a report",
        tags=TAGS,
        request=shapes.LogReplaces,
        responses={200: shapes.LogReport, **REFUSED},
    )
    def post(self, request: Request, **_numbers: Any) -> Response:
        expected = validated(shapes.LogReplaces, request).get("replaces")
        return Response(shapes.LogReport(results.report_outcome(self.table(), self.by, expected=expected)).data)


class VerificationView(LogsView):
    @extend_schema(
        summary="What the replay finds, and how the log compares with the result",
        tags=TAGS,
        responses={200: shapes.LogVerification, 404: Refusal},
    )
    def get(self, request: Request, **_numbers: Any) -> Response:
        log = log_or_404(self.table())
        game = log.game()
        judgement = judge(log, engine.replay(game))
        repairs = repairs_of(log) if judgement.verdict.findings else ()
        is_owed = log.table.verification == Verification.PENDING
        return Response(
            {
                "status": Verification.PENDING if is_owed else judgement.status,
                "revision": log.revision,
                "file": log.file_name(log.revision),
                "game": 1,
                **judgement.verdict.as_json(language()),
                "repairs": [described(repair) for repair in repairs],
                "looks_swapped": results.looks_swapped(log, game, judgement),
            }
        )


class EventLogsView(LogsView):
    @extend_schema(summary="The event's logs", tags=TAGS, responses=shapes.LogOfTable(many=True))
    def get(self, request: Request, slug: str) -> Response:
        found = self.event.logs.select_related("table__round").defer("text")
        return Response(shapes.LogOfTable(found.order_by("table__round__number", "table__number"), many=True).data)


class EventVerificationView(LogsView):
    writers = [Role.REFEREE]

    @extend_schema(
        operation_id="events_verification_progress",
        summary="How far the verification of all logs is",
        tags=TAGS,
        responses=shapes.LogProgress,
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.LogProgress(Progress.of(self.event)).data)

    @extend_schema(summary="Verify every log again", tags=TAGS, request=None, responses={202: shapes.LogProgress})
    def post(self, request: Request, slug: str) -> Response:
        verify_event(self.event, self.by)
        return Response(shapes.LogProgress(Progress.of(self.event)).data, status=202)


class FeaturedView(LogsView):
    writers = [Role.REFEREE]

    @extend_schema(
        summary="Let the public follow this table, or stop that",
        tags=TAGS,
        request=shapes.FeaturedTable,
        responses={200: shapes.FeaturedTable, **REFUSED},
    )
    def put(self, request: Request, **_numbers: Any) -> Response:
        table = self.table()
        watching.feature_table(table, self.by, validated(shapes.FeaturedTable, request)["featured"])
        return Response(shapes.FeaturedTable(table).data)


class GamesView(EventView):
    public = True

    @extend_schema(
        summary="The games that can be followed or replayed", tags=TAGS, responses=shapes.PublicGame(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.PublicGame(watching.public_tables(self.event).select_related("round"), many=True).data)


class LiveView(LogsView):
    public = True

    @extend_schema(
        summary="The board of a featured table, with nothing that would help its players",
        tags=TAGS,
        responses={200: shapes.LiveGame, 404: Refusal},
    )
    def get(self, request: Request, **_numbers: Any) -> Response:
        table = self.table()
        if not self.actor:
            get_object_or_404(watching.public_tables(self.event), pk=table.pk)
        return Response(shapes.LiveGame(watching.glance(table, logs.find_log(table))).data)


class ReplayView(LogsView):
    public = True

    @extend_schema(
        summary="Every moment of a game; public once its result counts, where the organiser allows it",
        tags=TAGS,
        responses={200: shapes.ReplayedGame, 404: Refusal},
    )
    def get(self, request: Request, **_numbers: Any) -> Response:
        table = self.table()
        if not self.actor and not watching.may_replay(table):
            raise Http404
        return Response(shapes.replayed_game(watching.replay_of(log_or_404(table))))
