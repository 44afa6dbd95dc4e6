"""What a team can do through the API. The code of its private page is all that it needs."""

from django.utils.cache import add_never_cache_headers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from referee.api import case_serializers as shapes
from referee.api.cases import documented
from referee.domain.calls import call_referee
from referee.domain.cases import open_case
from referee.domain.team_cases import cases_of
from referee.views.team_cases import find_own_table, find_team
from tournaments.api.base import validated


class TeamView(APIView):
    authentication_classes = ()


class TeamCasesView(TeamView):
    @documented(shapes.RefereeCase(many=True))
    def get(self, request: Request, code: str) -> Response:
        """The cases and rulings of every table at which the team played, the latest first."""
        response = Response(shapes.RefereeCase(cases_of(find_team(code)), many=True).data)
        add_never_cache_headers(response)
        return response


class TeamCallView(TeamView):
    @documented(shapes.RefereeCall, request=shapes.NewCall)
    def post(self, request: Request, code: str, round_number: int, number: int) -> Response:
        """Calls the referee to the team's table. Calling twice is one call."""
        entry, table = find_own_table(code, round_number, number)
        return Response(shapes.RefereeCall(call_referee(table, str(entry), **validated(shapes.NewCall, request))).data)


class TeamDisputeView(TeamView):
    @documented(shapes.RefereeCase, 201, request=shapes.NewDispute)
    def post(self, request: Request, code: str, round_number: int, number: int) -> Response:
        """Opens a dispute on one of the team's tables, or on one of its moves."""
        entry, table = find_own_table(code, round_number, number)
        case = open_case(table, str(entry), entry=entry, **validated(shapes.NewDispute, request))
        return Response(shapes.RefereeCase(case).data, status=201)
