"""Announcements to the hall."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import REFUSED, EventView, validated
from tournaments.domain.hall.announcements import announce, remove_announcement
from tournaments.models import Announcement
from tournaments.permissions import ALL_STAFF


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    class Meta:
        model = Announcement
        fields = ["id", "text", "at"]
        read_only_fields = ["at"]


class AnnouncementsView(EventView):
    public = True
    writers = ALL_STAFF

    @extend_schema(summary="The announcements, newest first", responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(AnnouncementSerializer(self.event.announcements.all(), many=True).data)

    @extend_schema(
        summary="Make an announcement",
        request=AnnouncementSerializer,
        responses={201: AnnouncementSerializer, **REFUSED},
    )
    def post(self, request: Request, slug: str) -> Response:
        made = announce(self.event, self.by, validated(AnnouncementSerializer, request)["text"])
        return Response(AnnouncementSerializer(made).data, status=201)


class AnnouncementView(EventView):
    writers = ALL_STAFF

    @extend_schema(summary="Remove an announcement", responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        remove_announcement(get_object_or_404(self.event.announcements.all(), pk=pk), self.by)
        return Response(status=204)
