"""Who runs the installation."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from keezen_site.installation.api.base import TAG, OperatorView
from tournaments import limits
from tournaments.api.accounts import OrganiserSerializer
from tournaments.api.base import validated
from tournaments.api.fields import operation
from tournaments.domain.accounts import operators
from tournaments.domain.accounts.accounts import find_account
from tournaments.domain.errors import BadInput


class AppointmentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH, help_text="Of an organiser.")


class OperatorsView(OperatorView):
    @operation(TAG, "The operators", answers=OrganiserSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(OrganiserSerializer(operators.operators(), many=True).data)

    @operation(TAG, "Make an organiser an operator", AppointmentSerializer, {201: OrganiserSerializer})
    def post(self, request: Request) -> Response:
        asked = validated(AppointmentSerializer, request)
        if (account := find_account(asked["name"])) is None:
            raise BadInput(_("There is no organiser named %(name)s.") % asked)
        operators.appoint(account)
        return Response(OrganiserSerializer(account).data, 201)


class OneOperatorView(OperatorView):
    @operation(TAG, "Make an operator a plain organiser again")
    def delete(self, request: Request, pk: int) -> Response:
        operators.dismiss(get_object_or_404(operators.operators(), pk=pk))
        return Response(status=204)
