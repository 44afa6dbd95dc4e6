"""An event's logo and sponsors."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, GivesFiles, validated
from tournaments.api.fields import operation
from tournaments.api.requests import JSONParser
from tournaments.domain.face import actions
from tournaments.models.json_types import StoredSponsor
from tournaments.web.addresses import full_address
from tournaments.web.face import find_sponsor, image_path, image_response

TAG = "Logo and sponsors"
IMAGE = {(200, "image/*"): OpenApiTypes.BINARY}


class ImageSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A PNG, JPEG or WebP.")


class NewSponsorSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    url = serializers.CharField(
        max_length=limits.LINK_LENGTH, allow_blank=True, required=False, help_text="Its website."
    )
    file = serializers.FileField(required=False, help_text="A PNG, JPEG or WebP, in a multipart form.")


class SponsorSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Stays the same when the order changes.")
    name = serializers.CharField()
    url = serializers.CharField(help_text="Its website, or empty.")
    image = serializers.CharField(help_text="The image's address for the public, or empty.")


class SponsorOrderSerializer(serializers.Serializer[Any]):
    keys = serializers.ListField(child=serializers.CharField(), max_length=limits.SPONSORS, help_text="Of all of them.")


class Logo(GivesFiles, EventView):
    public = True
    parser_classes = [MultiPartParser]

    @operation(TAG, "Download the logo", answers=IMAGE)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return image_response(self.event, self.event.logo)

    @operation(TAG, "Set the logo", ImageSerializer)
    def put(self, request: Request, slug: str) -> Response:
        actions.set_logo(self.event, self.by, **validated(ImageSerializer, request))
        return Response(status=204)

    @operation(TAG, "Remove the logo")
    def delete(self, request: Request, slug: str) -> Response:
        actions.remove_logo(self.event, self.by)
        return Response(status=204)


class SponsorsView(EventView):
    parser_classes = [JSONParser, MultiPartParser]

    def as_json(self, sponsor: StoredSponsor) -> dict[str, object]:
        path = image_path(self.event, sponsor["image"])
        return {**sponsor, "image": path and full_address(self.request, path)}

    def listed(self) -> Response:
        return Response([self.as_json(sponsor) for sponsor in self.event.sponsors])


class Sponsors(SponsorsView):
    public = True

    @operation(TAG, "The sponsors, in their order", answers=SponsorSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.listed()

    @operation(TAG, "Add a sponsor", NewSponsorSerializer, {201: SponsorSerializer})
    def post(self, request: Request, slug: str) -> Response:
        sponsor = actions.add_sponsor(self.event, self.by, **validated(NewSponsorSerializer, request))
        return Response(self.as_json(sponsor), 201)


class SponsorOrder(SponsorsView):
    @operation(TAG, "Put the sponsors in order", SponsorOrderSerializer, SponsorSerializer(many=True))
    def put(self, request: Request, slug: str) -> Response:
        actions.order_sponsors(self.event, self.by, **validated(SponsorOrderSerializer, request))
        return self.listed()


class Sponsor(SponsorsView):
    @operation(TAG, "Change a sponsor's name, link or image", NewSponsorSerializer, SponsorSerializer)
    def patch(self, request: Request, slug: str, key: str) -> Response:
        find_sponsor(self.event, key)
        asked = validated(NewSponsorSerializer, request, partial=True)
        return Response(self.as_json(actions.change_sponsor(self.event, self.by, key, **asked)))

    @operation(TAG, "Remove a sponsor")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        find_sponsor(self.event, key)
        actions.remove_sponsor(self.event, self.by, key)
        return Response(status=204)


class SponsorImage(GivesFiles, EventView):
    public = True

    @operation(TAG, "Download a sponsor's image", answers=IMAGE)
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        return image_response(self.event, find_sponsor(self.event, key)["image"])

    @operation(TAG, "Remove a sponsor's image")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        find_sponsor(self.event, key)
        actions.change_sponsor(self.event, self.by, key, remove_image=True)
        return Response(status=204)
