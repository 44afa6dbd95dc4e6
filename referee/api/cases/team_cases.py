"""What a team can do through the API. The code of its private page is all that it needs."""

from rest_framework.request import Request
from rest_framework.response import Response

from referee.api.cases import serializers as shapes
from referee.api.cases.cases import documented
from referee.domain.cases.calls import call_referee
from referee.domain.cases.cases import cases_of, open_case
from referee.web.lookup import find_own_table
from tournaments.api.base import PrivateView, validated
from tournaments.domain.hall.team_page import signature
from tournaments.web.lookup import find_team


class TeamCasesView(PrivateView):
    @documented(shapes.RefereeCase(many=True))
    def get(self, request: Request, code: str) -> Response:
        """The cases and rulings of every table at which the team played, the latest first."""
        return Response(shapes.TeamCase(cases_of(find_team(request, code)), many=True).data)


class TeamCallView(PrivateView):
    @documented(shapes.RefereeCall, request=shapes.NewCall)
    def post(self, request: Request, code: str, round_number: int, number: int) -> Response:
        """Calls the referee to the team's table. Calling twice is one call."""
        entry, table = find_own_table(request, code, round_number, number)
        call = call_referee(table, signature(entry), **validated(shapes.NewCall, request))
        return Response(shapes.RefereeCall(call).data)


class TeamDisputeView(PrivateView):
    @documented(shapes.RefereeCase, 201, request=shapes.NewDispute)
    def post(self, request: Request, code: str, round_number: int, number: int) -> Response:
        """Opens a dispute on one of the team's tables, or on one of its moves."""
        entry, table = find_own_table(request, code, round_number, number)
        case = open_case(table, signature(entry), entry=entry, **validated(shapes.NewDispute, request))
        return Response(shapes.TeamCase(case).data, status=201)
