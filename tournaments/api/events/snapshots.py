"""Whether the installation's last snapshot failed."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import OrganiserView
from tournaments.api.fields import operation
from tournaments.transfer.snapshot_failure import last_failure


class SnapshotFailureSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    code = serializers.CharField(help_text="`disk-full`, or the system's or SQLite's name for the error.")
    reason = serializers.CharField()


class SnapshotsSerializer(serializers.Serializer[Any]):
    failure = SnapshotFailureSerializer(allow_null=True, help_text="Null unless the last snapshot failed.")


class SnapshotsView(OrganiserView):
    @operation("events", "Whether the last snapshot failed", answers=SnapshotsSerializer)
    def get(self, request: Request) -> Response:
        return Response(SnapshotsSerializer({"failure": last_failure()}).data)
