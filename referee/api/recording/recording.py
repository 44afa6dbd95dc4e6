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
from referee.domain.recording import recording, table_penalties
from referee.domain.recording.screen import screen, stamp
from referee.domain.recording.self_recording import join_recording, sender
from referee.models import RecorderLink
from referee.web.lookup import find_slip_table
from tournaments.api.base import EventView, PrivateView, Refusal, validated, validated_query
from tournaments.domain.errors import BadInput
from tournaments.domain.hall.team_page import own_table
from tournaments.models import Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.addresses import full_address
from tournaments.web.lookup import find_round, find_table, find_team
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
        return Response(_shown(request, link))

    @extend_schema(
        tags=TAGS,
        summary="Make or replace a table's recorder link",
        request=shapes.NewRecorderLink,
        responses={200: shapes.RecorderLink, **REFUSED},
    )
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        link = recording.give_link(table, self.by, **validated(shapes.NewRecorderLink, request))
        return Response(_shown(request, link))


class RoundLinksView(EventView):
    readers = writers = ALL_STAFF

    @extend_schema(
        tags=TAGS,
        summary="Make the recorders' links that a round lacks, and list them all",
        request=None,
        responses={200: shapes.TableRecorderLink(many=True), **REFUSED},
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = find_round(self.event, number)
        recording.give_links(round_, self.by)
        links = recording.links_of_round(round_)
        return Response([{"table": link.table.number, **_shown(request, link)} for link in links])


class TeamLinkView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="Start recording our own game, or take it over",
        request=None,
        responses={200: shapes.RecorderLink, **REFUSED},
    )
    def post(self, request: Request, code: str, number: int) -> Response:
        entry = find_team(request, code)
        return Response(_shown(request, join_recording(own_table(entry, number), entry)))


class SlipLinkView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="Start recording a game by the code on its slip",
        request=None,
        responses={200: shapes.RecorderLink, **REFUSED},
    )
    def post(self, request: Request, code: str) -> Response:
        return Response(_shown(request, join_recording(find_slip_table(request, code), None)))


def _shown(request: Request, link: RecorderLink) -> dict[str, str]:
    return {"code": link.code, "url": full_address(request, reverse("record", args=[link.code]))}


class RecorderView(APIView):
    """Under `recording/CODE/`. The link's code is all the right that is needed."""

    authentication_classes = ()
    permission_classes = ()

    link: RecorderLink
    table: Table

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        throttle(request, Guess.CODE, kwargs["code"])
        link = recording.link_for_code(kwargs["code"], brief=True)
        if link is None:
            raise Http404
        self.link, self.table = link, link.table

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        refusal = BadInput(exc.message(language())) if isinstance(exc, engine.EngineError) else exc
        return super().handle_exception(refusal)

    def show(self, seat: str | None = None) -> Response:
        return Response(screen(require_log(self.table, None), seat, self.link))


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
        recording.seat_players(
            self.table, seating, given["dealer"], expected=given["revision"], by_players=self.link.for_players
        )
        return self.show()


class LinesView(RecorderView):
    @extend_schema(tags=TAGS, summary="Record a line", request=shapes.RecordedLine, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecordedLine, request)
        written = recording.record_line(
            self.table, given["line"], expected=given["revision"], key=given["key"], by_players=self.link.for_players
        )
        return Response(screen(written.log, link=self.link))


class UndoView(RecorderView):
    @extend_schema(tags=TAGS, summary="Undo the last line", request=shapes.RecorderWrite, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecorderWrite, request)
        written = recording.undo(
            self.table, expected=given["revision"], key=given["key"], by_players=self.link.for_players
        )
        return Response(screen(written.log, link=self.link))


class SevenView(RecorderView):
    @extend_schema(
        tags=TAGS,
        summary="How a 7 can go on",
        parameters=[shapes.SevenQuery],
        responses={200: shapes.RecorderChoice, **REFUSED},
    )
    def get(self, request: Request, code: str) -> Response:
        query = validated_query(shapes.SevenQuery, request)
        return Response(recording.continue_seven(self.table, **query).as_json())


class CallView(RecorderView):
    @extend_schema(tags=TAGS, summary="Call the referee", request=None, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        require_log(self.table, None)
        call_referee(self.table, sender(self.link))
        return self.show()


class ReportView(RecorderView):
    @extend_schema(tags=TAGS, summary="Report the log's result", request=shapes.RecorderRevision, responses=ANSWERS)
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.RecorderRevision, request)
        report_outcome(self.table, sender(self.link), expected=given["revision"], link=self.link)
        return self.show()


class PenaltyView(RecorderView):
    @extend_schema(
        tags=TAGS, summary="Settle a discussion penalty at the table", request=shapes.PenaltyAnswer, responses=ANSWERS
    )
    def post(self, request: Request, code: str) -> Response:
        given = validated(shapes.PenaltyAnswer, request)
        table_penalties.answer_penalty(self.link, given["seat"], given["answer"], expected=given["revision"])
        return self.show()
