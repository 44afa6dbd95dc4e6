from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from tournaments.api.base import OrganiserView
from tournaments.models import Account

TAG = "installation"


class IsOperator(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, Account) and request.user.is_operator


class OperatorView(OrganiserView):
    """A route for an operator's token only."""

    permission_classes = [IsOperator]
