"""Downloading and uploading one event."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView, OrganiserView, validated
from tournaments.api.events.events import TAG
from tournaments.api.events.serializers import EventSerializer
from tournaments.api.fields import operation
from tournaments.transfer.event_file import upload_event
from tournaments.web.events import event_file_response


class Download(EventView):
    @operation(TAG, "The whole event in one file", None, {(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> FileResponse:
        return event_file_response(self.event)


class EventFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    replace = serializers.BooleanField(default=False, help_text="Replaces the event if the organisation has it.")


class Upload(OrganiserView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "Upload an event's file", EventFileSerializer, {201: EventSerializer})
    def post(self, request: Request) -> Response:
        asked = validated(EventFileSerializer, request)
        return Response(
            EventSerializer(upload_event(self.account.organisation, self.account.username, **asked)).data, 201
        )
