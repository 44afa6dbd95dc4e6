"""Photos of a table, for staff and for the teams that sit there."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView, GivesFiles, PrivateView, validated
from tournaments.api.fields import operation
from tournaments.domain.hall.team_page import signature
from tournaments.domain.photos import photos
from tournaments.domain.photos.coverage import coverage
from tournaments.models import Entry, Photo, Role, Table
from tournaments.permissions import ALL_STAFF
from tournaments.web.lookup import find_round, find_table, find_table_of, find_team
from tournaments.web.photos import find_photo, picture_response

TAG = "photos"
JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}


class PhotoSerializer(serializers.ModelSerializer[Photo]):
    round = serializers.IntegerField(source="table.round.number")
    table = serializers.IntegerField(source="table.number")
    entry = serializers.IntegerField(source="entry.number", allow_null=True, help_text="Who sent it, unless staff did.")

    class Meta:
        model = Photo
        fields = ["id", "round", "table", "subject", "size", "entry", "who", "at"]


class NewPhotoSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A JPEG or a PNG.")
    subject = serializers.ChoiceField(Photo.Subject.choices, default=Photo.Subject.BOARD.value)


class CoverageSerializer(serializers.Serializer[Any]):
    verified = serializers.IntegerField(help_text="Tables whose move log bears out the result.")
    photographed = serializers.IntegerField(help_text="Other tables with a result and a photo.")
    only_reported = serializers.IntegerField(help_text="The rest of the tables with a result.")
    still_out = serializers.IntegerField(help_text="Tables without a result.")
    photo_missing = serializers.ListField(
        child=serializers.IntegerField(), help_text="The numbers of the tables that lack a required photo."
    )


def _listed(table: Table) -> Response:
    return Response(PhotoSerializer(table.photos.select_related("entry"), many=True).data)


def _added(request: Request, table: Table, by: str, entry: Entry | None = None) -> Response:
    photo = photos.add_photo(table, by, entry=entry, **validated(NewPhotoSerializer, request))
    return Response(PhotoSerializer(photo).data, 201)


class TablePhotos(EventView):
    readers = writers = ALL_STAFF
    parser_classes = [MultiPartParser]

    @operation(TAG, "List a table's photos", answers=PhotoSerializer(many=True))
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        return _listed(find_table(self.event, round_number, number))

    @operation(TAG, "Add a photo to a table", NewPhotoSerializer, {201: PhotoSerializer})
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        return _added(request, find_table(self.event, round_number, number), self.by)


class TablePhoto(GivesFiles, EventView):
    readers = ALL_STAFF
    writers = (Role.REFEREE,)

    @operation(TAG, "Download a photo", answers=JPEG)
    def get(self, request: Request, slug: str, round_number: int, number: int, pk: int) -> HttpResponse:
        return picture_response(find_photo(find_table(self.event, round_number, number), pk))

    @operation(TAG, "Erase a photo for good")
    def delete(self, request: Request, slug: str, round_number: int, number: int, pk: int) -> Response:
        photo = find_photo(find_table(self.event, round_number, number), pk)
        photos.erase_photo(photo, self.by, is_organiser=bool(self.actor and self.actor.is_organiser))
        return Response(status=204)


class EventPhotos(EventView):
    @operation(TAG, "List the event's photos", answers=PhotoSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(PhotoSerializer(self.event.photos.select_related("table__round", "entry"), many=True).data)

    @operation(TAG, "Erase all of the event's photos for good")
    def delete(self, request: Request, slug: str) -> Response:
        photos.erase_all_photos(self.event, self.by)
        return Response(status=204)


class RoundEvidence(EventView):
    readers = ALL_STAFF

    @operation(TAG, "Count a round's tables by their evidence", answers=CoverageSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(CoverageSerializer(coverage(find_round(self.event, number))).data)


class TeamPhotos(PrivateView):
    parser_classes = [MultiPartParser]

    @operation(TAG, "List the photos of the team's table", answers=PhotoSerializer(many=True))
    def get(self, request: Request, code: str, round_number: int, number: int) -> Response:
        return _listed(find_table_of(find_team(request, code), round_number, number))

    @operation(TAG, "Add a photo to the team's table", NewPhotoSerializer, {201: PhotoSerializer})
    def post(self, request: Request, code: str, round_number: int, number: int) -> Response:
        entry = find_team(request, code)
        return _added(request, find_table_of(entry, round_number, number), signature(entry), entry)


class TeamPhoto(GivesFiles, PrivateView):
    @operation(TAG, "Download a photo of the team's table", answers=JPEG)
    def get(self, request: Request, code: str, round_number: int, number: int, pk: int) -> HttpResponse:
        return picture_response(find_photo(find_table_of(find_team(request, code), round_number, number), pk))
