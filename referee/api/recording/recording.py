"""Recording through the API. The recording page is a client of these same routes."""

from typing import Any

from django.http import Http404
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import engine
from games.language import language
from games.seating import Seating
from referee.api.recording import serializers as shapes
from referee.domain.cases.calls import call_referee
from referee.domain.logs.logs import find_log, require_log
from referee.domain.logs.results import report_outcome
from referee.domain.recording import recording
from referee.domain.recording.screen import screen, stamp
from referee.models import RecorderLink
from tournaments.api.base import EventView, Refusal, validated
from tournaments.domain.errors import BadInput
from tournaments.models import Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.addresses import full_address
from tournaments.web.lookup import find_table
from tournaments.web.throttling import Guess, throttle

TAGS = ["recording"]
REFUSED = {400: Refusal, 404: Refusal, 409: Refusal}
ANSWERS = {200: shapes.RecorderScreen, **REFUSED}


class LinkView(EventView):
    readers = writers = ALL_STAFF

    @extend_schema(tags=TAGS, summary="A table's recorder link", responses={200: shapes.RecorderLink, 404: Refusal})
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        link = recording.find_link(find_table(self.event, round_number, number))
        if link is None:
            raise Http404
        return self._answer(link)

    @extend_schema(
        tags=TAGS,
        summary="Make or replace a table's recorder link",
        request=shapes.NewRecorderLink,
        responses={200: shapes.RecorderLink, **REFUSED},
    )
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        return self._answer(recording.give_link(table, self.by, **validated(shapes.NewRecorderLink, request)))

    def _answer(self, link: RecorderLink) -> Response:
        address = full_address(self.request, reverse("record", args=[link.code]))
        return Response({"code": link.code, "url": address})


class RecorderView(APIView):
    """Under `recording/CODE/`. The link's code is all the right that is needed."""

    authentication_classes = ()
    permission_classes = ()

    table: Table

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        throttle(request, Guess.CODE, kwargs["code"])
        table = recording.table_for_code(kwargs["code"], brief=True)
        if table is None:
            raise Http404
        self.table = table

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        refusal = BadInput(exc.message(language())) if isinstance(exc, engine.EngineError) else exc
        return super().handle_exception(refusal)

    def show(self, seat: str | None = None) -> Response:
        return Response(screen(require_log(self.table, None), seat))


class ScreenView(RecorderView):
    @extend_schema(
        tags=TAGS,
        summary="The game so far, and what can be played",
        parameters=[shapes.ScreenQuery],
        responses={204: None, **ANSWERS},
    )
    def get(self, request: Request, code: str) -> Response:
        if (known := request.query_params.get("known")) and known == stamp(self.table):
            return Response(status=204)
        seat = request.query_params.get("seat")
        return self.show(seat and self.table.rules.check_seat(seat))


class SeatingView(RecorderView):
    @extend_schema(tags=TAGS, summary="Who sits where", responses={200: shapes.RecorderSeating, 404: Refusal})
    def get(self, request: Request, code: str) -> Response:
        log = find_log(self.table)
        seating, dealer = recording.present_seating(self.table, log)
        return Response({**vars(seating), "dealer": dealer, "revision": log.revision if log else 0})

    @extend_schema(tags=TAGS, summary="Confirm who sits where", request=shapes.RecorderSeating, responses=ANSWERS)
    def put(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecorderSeating, request)
        seating = Seating(given["names"], given["colours"])
        recording.seat_players(self.table, seating, given["dealer"], expected=given["revision"])
        return self.show()


class LinesView(RecorderView):
    @extend_schema(tags=TAGS, summary="Record a line", request=shapes.RecordedLine, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecordedLine, request)
        written = recording.record_line(self.table, given["line"], expected=given["revision"], key=given["key"])
        return Response(screen(written.log))


class UndoView(RecorderView):
    @extend_schema(tags=TAGS, summary="Undo the last line", request=shapes.RecorderWrite, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecorderWrite, request)
        written = recording.undo(self.table, expected=given["revision"], key=given["key"])
        return Response(screen(written.log))


class SevenView(RecorderView):
    @extend_schema(
        tags=TAGS,
        summary="How a 7 can go on",
        parameters=[shapes.SevenQuery],
        responses={200: shapes.RecorderChoice, **REFUSED},
    )
    def get(self, request: Request, code: str) -> Response:
        query = shapes.SevenQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(recording.continue_seven(self.table, **query.validated_data).as_json())


class CallView(RecorderView):
    @extend_schema(tags=TAGS, summary="Call the referee", request=None, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        require_log(self.table, None)
        call_referee(self.table, recording.recorder())
        return self.show()


class ReportView(RecorderView):
    @extend_schema(tags=TAGS, summary="Report the log's result", request=shapes.RecorderRevision, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecorderRevision, request)
        report_outcome(self.table, recording.recorder(), expected=given["revision"])
        return self.show()
