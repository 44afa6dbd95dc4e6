"""Downloading and uploading one event."""

from typing import Any

from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView, GivesFiles, OrganiserView, validated
from tournaments.api.events.events import TAG
from tournaments.api.events.serializers import EventSerializer
from tournaments.api.fields import operation
from tournaments.models import Event, Organisation
from tournaments.transfer.event_file import compare_file, upload_event
from tournaments.transfer.kept import replaced_versions
from tournaments.web.events import event_file_response, find_version


class Download(GivesFiles, EventView):
    @operation(TAG, "The whole event in one file", None, {(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> FileResponse:
        return event_file_response(self.event)


class FileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class EventFileSerializer(FileSerializer):
    replace = serializers.BooleanField(default=False, help_text="Replaces the event if the organisation has it.")
    state = serializers.CharField(required=False, help_text="From a comparison: 409 `changed` if it no longer holds.")


class UploadedEventSerializer(EventSerializer):
    notes = serializers.SerializerMethodField(help_text="What was kept against the file, or came with it.")

    class Meta(EventSerializer.Meta):
        fields = (*EventSerializer.Meta.fields, "notes")

    def get_notes(self, event: Event) -> list[str]:
        return self.context["notes"]


def _uploaded(organisation: Organisation, by: str, **asked: Any) -> Response:
    notes: list[str] = []
    event = upload_event(organisation, by, tell=notes.append, **asked)
    return Response(UploadedEventSerializer(event, context={"notes": notes}).data, 201)


class Upload(OrganiserView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "Upload an event's file", EventFileSerializer, {201: UploadedEventSerializer})
    def post(self, request: Request) -> Response:
        return _uploaded(self.account.organisation, self.account.username, **validated(EventFileSerializer, request))


class VersionSummarySerializer(serializers.Serializer[Any]):
    entries = serializers.IntegerField()
    sign_ups = serializers.IntegerField(help_text="Those without a place.")
    rounds = serializers.IntegerField()
    results = serializers.IntegerField()
    logs = serializers.IntegerField()
    is_finished = serializers.BooleanField()
    changed_at = serializers.DateTimeField(allow_null=True)


class FileComparisonSerializer(serializers.Serializer[Any]):
    event = serializers.CharField(source="event.slug")
    here = VersionSummarySerializer()
    file = VersionSummarySerializer()
    file_is_older = serializers.BooleanField()
    lost_results = serializers.IntegerField(help_text="Results here that the file lacks or has otherwise.")
    lost_changes = serializers.ListField(child=serializers.CharField(), help_text="From the audit trail, latest first.")
    state = serializers.CharField()


class Compare(OrganiserView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "Compare a file with the event that it would replace", FileSerializer, FileComparisonSerializer)
    def post(self, request: Request) -> Response:
        comparison = compare_file(self.account.organisation, validated(FileSerializer, request)["file"])
        if comparison is None:
            raise Http404
        return Response(FileComparisonSerializer(comparison).data)


class ReplacedVersionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    replaced_at = serializers.DateTimeField()


class Versions(EventView):
    @operation(
        TAG,
        "The versions that files replaced",
        None,
        ReplacedVersionSerializer(many=True),
        operation_id="events_versions_list",
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(ReplacedVersionSerializer(replaced_versions(self.event), many=True).data)


class ReplacedVersion(EventView):
    @operation(TAG, "Compare a replaced version with the event", None, FileComparisonSerializer)
    def get(self, request: Request, slug: str, version: str) -> Response:
        with find_version(self.event, version).path.open("rb") as file:
            return Response(FileComparisonSerializer(compare_file(self.event.organisation, file)).data)

    @operation(TAG, "Bring a replaced version back", None, {201: UploadedEventSerializer})
    def post(self, request: Request, slug: str, version: str) -> Response:
        with find_version(self.event, version).path.open("rb") as file:
            return _uploaded(self.event.organisation, self.by, file=file, replace=True)
