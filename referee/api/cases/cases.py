"""The referee's work through the API."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.language import language
from referee.api.cases import serializers as shapes
from referee.domain.cases import calls, cases
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.decisions import if_taken_back
from referee.domain.cases.estimates import Estimates, of_position
from referee.domain.cases.evidence import Evidence, Seen
from referee.domain.cases.penalties import Complaint, assess, likely_the_same, uphold_penalty
from referee.domain.cases.queue import waiting_for_referee
from referee.domain.cases.rulings import AlreadyGiven, Order, give_ruling
from referee.domain.cases.taking_back import may_take_back
from referee.models import Case
from referee.web.lookup import find_call, find_case
from tournaments.api.base import EventView, Refusal, validated
from tournaments.models import Role
from tournaments.permissions import ALL_STAFF
from tournaments.ranking import Slip
from tournaments.web.lookup import find_table


def documented(answer: Any, status: int = 200, **more: Any) -> Any:
    more.setdefault("request", None)
    return extend_schema(tags=["referee"], responses={status: answer, 400: Refusal, 409: Refusal}, **more)


class RefereeView(EventView):
    readers = writers = (Role.REFEREE,)

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, AlreadyGiven):
            response.data["already_given"] = {"case": exc.ruling.case_id, "ruling": exc.ruling.number}
        return response


class QueueView(RefereeView):
    @documented(shapes.QueueItem(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Calls, open cases, conflicting reports and doubtful logs, in that order."""
        return Response(
            shapes.QueueItem(waiting_for_referee(self.event), many=True, context={"event": self.event}).data
        )


class CallView(EventView):
    writers = ALL_STAFF

    @documented(shapes.RefereeCall, request=shapes.NewCall)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """Calls the referee to this table. Calling twice is one call."""
        table = find_table(self.event, round_number, number)
        call = calls.call_referee(table, self.by, **validated(shapes.NewCall, request))
        return Response(shapes.RefereeCall(call).data)


class AnswerCallView(RefereeView):
    @documented(shapes.RefereeCall)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Tells the table that you are on the way."""
        call = find_call(self.event, pk)
        calls.answer_call(call, self.by)
        return Response(shapes.RefereeCall(call).data)


class CloseCallView(RefereeView):
    @documented(shapes.RefereeCall)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Takes the call out of the queue."""
        call = find_call(self.event, pk)
        calls.close_call(call, self.by)
        return Response(shapes.RefereeCall(call).data)


class NewCaseView(EventView):
    writers = ALL_STAFF

    @documented(shapes.RefereeCase, 201, request=shapes.NewDispute)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """Opens a dispute on this table, or on one of its moves."""
        table = find_table(self.event, round_number, number)
        case = cases.open_case(table, self.by, **validated(shapes.NewDispute, request))
        return Response(shapes.RefereeCase(case).data, status=201)


class TakeUpView(RefereeView):
    @documented(shapes.RefereeCase)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """Makes a case of this table's conflicting reports or doubtful log, or gives the case that is open."""
        case = cases.take_up(find_table(self.event, round_number, number), self.by)
        return Response(shapes.RefereeCase(case).data)


class CasesView(RefereeView):
    @documented(shapes.RefereeCase(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every case, with its rulings."""
        return Response(shapes.RefereeCase(Case.objects.filter(event=self.event).with_details(), many=True).data)


class CaseView(RefereeView):
    @documented(shapes.CaseFile)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """A case with all there is to go on. A ruling sends its `seen` back."""
        case = find_case(self.event, pk)
        evidence = Evidence(case.table)
        judgement = evidence.judgement
        file = {
            "case": case,
            "seen": evidence.seen,
            "reports": case.table.reports.select_related("entry"),
            "log_status": judgement.status if judgement else None,
            "log_result": judgement.outcome.to_json() if judgement and judgement.outcome else None,
            "findings": [{"move": move, "finding": finding} for move, finding in evidence.findings],
            "positions": case.positions.all(),
            "photos": case.table.photos.select_related("entry"),
            "players": conduct_at(evidence),
            "taking_back": [
                {"ruling": ruling.number, "restores": if_taken_back(case.table, ruling)}
                for ruling in case.rulings.all()
                if may_take_back(ruling)
            ],
            "estimates": _estimates(case, Estimates(evidence)),
        }
        return Response(shapes.CaseFile(file).data)


def _estimates(case: Case, estimates: Estimates) -> dict[str, Any]:
    by_ruling = {ruling.number: estimates.of_ruling(ruling) for ruling in case.rulings.all()}
    return {
        "accuracy": estimates.accuracy,
        "moves": [{"move": move, "estimate": each} for move, each in estimates.by_move.items()],
        "rulings": [{"ruling": number, "estimate": each} for number, each in by_ruling.items() if each],
        "positions": [of_position(estimates.rules, attached.position) for attached in case.positions.all()],
        "broken_off": estimates.broken_off,
    }


class RulingsView(RefereeView):
    @documented(shapes.GivenRuling, 201, request=shapes.NewRuling)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Gives a ruling, which settles the case, or takes one back."""
        case = find_case(self.event, pk)
        body = validated(shapes.NewRuling, request)
        seen = Seen(**body.pop("seen"))
        slip = Slip.from_json(body.pop("result")) if "result" in body else None
        ruling = give_ruling(case, self.by, Order(slip=slip, **body), seen)
        return Response(shapes.GivenRuling(ruling).data, status=201)


class PositionsView(RefereeView):
    @documented(shapes.CasePosition, 201, request=shapes.CasePosition)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Attaches a position, with a question about it and the answer."""
        case = find_case(self.event, pk)
        attached = cases.attach_position(case, self.by, **{"position": ""} | validated(shapes.CasePosition, request))
        return Response(shapes.CasePosition(attached).data, status=201)


class PenaltyView(RefereeView):
    @documented(shapes.PenaltyPreview, parameters=[shapes.PenaltyQuestion])
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """What a discussion penalty would do. It changes nothing."""
        evidence = Evidence(find_table(self.event, round_number, number))
        question = shapes.PenaltyQuestion(data=request.query_params.dict())
        question.is_valid(raise_exception=True)
        complaint = Complaint(**question.validated_data)
        assessment, estimates = assess(evidence, complaint), Estimates(evidence)
        penalty = assessment.penalty
        preview = {
            "seen": evidence.seen,
            "can_be_upheld": assessment.can_be_upheld,
            "game_over": assessment.game_over,
            "effect": penalty and penalty.case,
            "square": penalty and penalty.square,
            "message": penalty and penalty.message(language()),
            "already_given": likely_the_same(evidence.table, assessment, None),
            "impossible": [vars(move) for move in assessment.impossible],
            "players": conduct_at(evidence),
            "accuracy": estimates.accuracy,
            "estimate": estimates.of_proposal(complaint.seat, assessment),
        }
        return Response(shapes.PenaltyPreview(preview).data)

    @documented(shapes.RefereeCase, 201, request=shapes.NewPenalty)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """Upholds a discussion penalty, and writes it into the table's log if there is one."""
        table = find_table(self.event, round_number, number)
        body = validated(shapes.NewPenalty, request)
        complaint = Complaint(body.pop("seat"), body.pop("after", None), body.pop("position", None))
        seen = Seen(**body.pop("seen"))
        case = get_object_or_404(Case, event=self.event, pk=body.pop("case")) if "case" in body else None
        ruling = uphold_penalty(table, self.by, complaint, seen, case=case, **body)
        return Response(shapes.RefereeCase(find_case(self.event, ruling.case_id)).data, status=201)
