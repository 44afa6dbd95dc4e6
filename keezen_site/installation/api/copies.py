"""The folder that gets a copy after each round."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from keezen_site.backup import copies, places
from keezen_site.backup.copy_state import CopyState, copy_state
from keezen_site.installation.api.base import TAG, OperatorView
from keezen_site.installation.forms import PATH_LENGTH
from tournaments.api.base import validated
from tournaments.api.fields import operation


class CopyFailureSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    code = serializers.CharField(help_text="`absent`, `full`, `not-writable`, `disk-full`, `slow`, or an error's name.")
    reason = serializers.CharField()


class CopyingSerializer(serializers.Serializer[Any]):
    folder = serializers.CharField(max_length=PATH_LENGTH, help_text="Empty if none is chosen.")
    is_on_own_disk = serializers.BooleanField(read_only=True)
    is_under_way = serializers.BooleanField(read_only=True)
    made_at = serializers.DateTimeField(read_only=True, allow_null=True)
    file = serializers.CharField(read_only=True, help_text="The name of the last copy.")
    failure = CopyFailureSerializer(read_only=True, allow_null=True, help_text="Null unless the last attempt failed.")


def _present(status: int = 200) -> Response:
    return Response(CopyingSerializer(copy_state() or CopyState()).data, status)


class CopiesView(OperatorView):
    @operation(TAG, "The folder for copies, and how the last one went", answers=CopyingSerializer)
    def get(self, request: Request) -> Response:
        return _present()

    @operation(TAG, "Choose the folder", CopyingSerializer, CopyingSerializer)
    def put(self, request: Request) -> Response:
        copies.choose_folder(validated(CopyingSerializer, request)["folder"])
        return _present()

    @operation(TAG, "Have a copy made now", None, {202: CopyingSerializer})
    def post(self, request: Request) -> Response:
        copies.copy_now()
        return _present(202)

    @operation(TAG, "Stop making copies")
    def delete(self, request: Request) -> Response:
        copies.stop_copying()
        return Response(status=204)


class FolderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    path = serializers.CharField()


class FoldersView(OperatorView):
    @operation(
        TAG,
        "The laptop's drives, or the folders in one",
        answers=FolderSerializer(many=True),
        parameters=[OpenApiParameter("folder", str)],
    )
    def get(self, request: Request) -> Response:
        copies.refuse_unless_laptop()
        if folder := request.query_params.get("folder"):
            found = places.folders_in(places.existing_folder(folder))
        else:
            found = [*places.drives(), *places.own_folders()]
        return Response(FolderSerializer(found, many=True).data)
