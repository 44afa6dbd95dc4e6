"""The staff of an event, and fellow organisers."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, OrganiserView, Refusal, validated
from tournaments.domain.accounts import accounts
from tournaments.domain.accounts import staff as volunteers
from tournaments.models import Staff
from tournaments.permissions import ALL_STAFF
from tournaments.web.addresses import full_address


class InvitationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    role = serializers.ChoiceField([role.value for role in ALL_STAFF])
    secret = serializers.CharField(read_only=True, help_text="Also this volunteer's API token.")
    link = serializers.SerializerMethodField()

    def get_link(self, staff: Staff) -> str:
        return full_address(self.context["request"], reverse("staff-invitation", args=[staff.secret]))


class InvitationsView(EventView):
    @extend_schema(tags=["staff"], summary="The event's volunteers", responses=InvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(InvitationSerializer(self.event.staff.all(), many=True, context={"request": request}).data)

    @extend_schema(
        tags=["staff"],
        summary="Invite a volunteer",
        request=InvitationSerializer,
        responses={201: InvitationSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str) -> Response:
        staff = volunteers.invite(self.event, self.by, **validated(InvitationSerializer, request))
        return Response(InvitationSerializer(staff, context={"request": request}).data, status=201)


class InvitationView(EventView):
    @extend_schema(tags=["staff"], summary="Withdraw an invitation", responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        volunteers.revoke(get_object_or_404(self.event.staff, pk=pk), self.by)
        return Response(status=204)


class OrganiserSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="username")


class OrganisersView(OrganiserView):
    @extend_schema(tags=["staff"], summary="Your organisation's organisers", responses=OrganiserSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(OrganiserSerializer(accounts.organisers(self.account.organisation), many=True).data)


class FellowView(OrganiserView):
    @extend_schema(tags=["staff"], summary="Remove a fellow organiser", responses={204: None, 400: Refusal})
    def delete(self, request: Request, pk: int) -> Response:
        fellow = get_object_or_404(accounts.organisers(self.account.organisation), pk=pk)
        accounts.remove_organiser(fellow, self.account)
        return Response(status=204)
