"""Backups and snapshots."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from keezen_site.backup.comparison import compare
from keezen_site.backup.copy_state import is_laptop
from keezen_site.backup.listing import kept_copies
from keezen_site.backup.live_restore import restore_live
from keezen_site.backup.reading import opened
from keezen_site.installation.api.base import TAG, OperatorView
from keezen_site.installation.web import backup_response, snapshot_or_404
from keezen_site.web.request_limits import upload_ticket
from tournaments.api.base import GivesFiles, validated
from tournaments.api.events.transfer import FileSerializer
from tournaments.api.fields import operation
from tournaments.models import Account
from tournaments.transfer import kept


class InstallationSerializer(serializers.Serializer[Any]):
    is_laptop = serializers.BooleanField(help_text="Only a laptop copies to a folder.")
    ticket = serializers.CharField(help_text="As `?ticket=`, it lets a backup of over 200 MB be uploaded, for a day.")


class InstallationView(OperatorView):
    @operation(TAG, "What kind of installation this is", answers=InstallationSerializer)
    def get(self, request: Request) -> Response:
        return Response(InstallationSerializer({"is_laptop": is_laptop(), "ticket": upload_ticket()}).data)


class BackupView(GivesFiles, OperatorView):
    @operation(TAG, "The whole installation in one file", None, {(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        return backup_response()


class EventProgressSerializer(serializers.Serializer[Any]):
    entries = serializers.IntegerField()
    rounds = serializers.IntegerField()
    results = serializers.IntegerField()
    changed_at = serializers.DateTimeField(allow_null=True)


class ComparedEventSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    date = serializers.DateField()
    here = EventProgressSerializer(allow_null=True)
    file = EventProgressSerializer(allow_null=True)
    is_lost = serializers.BooleanField(help_text="A restore takes away the event, or later work in it.")


class BackupComparisonSerializer(serializers.Serializer[Any]):
    events = ComparedEventSerializer(many=True)
    accounts = serializers.ListField(child=serializers.CharField(), help_text="The organisers in the file.")
    changed_at = serializers.DateTimeField(allow_null=True, help_text="The file's last change to an event.")
    state = serializers.CharField()


class RestoreSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(required=False, help_text="From a comparison: 409 `changed` if it no longer holds.")


class RestoreFileSerializer(FileSerializer, RestoreSerializer):
    pass


class RestoredSerializer(serializers.Serializer[Any]):
    previous = serializers.CharField(source="previous.stem", help_text="The snapshot of what was replaced.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was kept against the file.")


@contextmanager
def _on_disk(upload: IO[bytes]) -> Iterator[Path]:
    path = kept.held_upload(kept.WHOLE_INSTALLATION, kept.hold_upload(kept.WHOLE_INSTALLATION, upload))
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def _compared(path: Path) -> Response:
    with opened(path) as backup:
        return Response(BackupComparisonSerializer(compare(backup.rows)).data)


def _restored(path: Path, by: Account, state: str | None) -> Response:
    with opened(path) as backup:
        return Response(RestoredSerializer(restore_live(backup, by, state)).data)


class CompareView(OperatorView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "Compare a backup with the installation", FileSerializer, BackupComparisonSerializer)
    def post(self, request: Request) -> Response:
        with _on_disk(validated(FileSerializer, request)["file"]) as path:
            return _compared(path)


class RestoreView(OperatorView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "Replace the installation with a backup", RestoreFileSerializer, RestoredSerializer)
    def post(self, request: Request) -> Response:
        asked = validated(RestoreFileSerializer, request)
        with _on_disk(asked["file"]) as path:
            return _restored(path, self.account, asked.get("state"))


class KeptSnapshotSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    taken_at = serializers.DateTimeField()
    occasion = serializers.CharField(help_text="`before-draw`, `before-upgrade` or `before-restore`.")
    size = serializers.IntegerField(help_text="In bytes.")


class SnapshotsView(OperatorView):
    @operation(
        TAG,
        "The snapshots, latest first",
        None,
        KeptSnapshotSerializer(many=True),
        operation_id="installation_snapshots_list",
    )
    def get(self, request: Request) -> Response:
        return Response(KeptSnapshotSerializer(kept_copies(), many=True).data)


class SnapshotView(OperatorView):
    @operation(TAG, "Compare a snapshot with the installation", None, BackupComparisonSerializer)
    def get(self, request: Request, snapshot: str) -> Response:
        return _compared(snapshot_or_404(snapshot).path)

    @operation(TAG, "Go back to a snapshot", RestoreSerializer, RestoredSerializer)
    def post(self, request: Request, snapshot: str) -> Response:
        state = validated(RestoreSerializer, request).get("state")
        return _restored(snapshot_or_404(snapshot).path, self.account, state)
