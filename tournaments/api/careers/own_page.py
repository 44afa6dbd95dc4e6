"""A player's career: for the organiser, for the holder of the private link, and for the public."""

from typing import Any

from django.http import JsonResponse
from django.http.response import HttpResponseBase
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.api.base import PrivateView, validated
from tournaments.api.fields import Points, operation
from tournaments.api.players import PlayerBase
from tournaments.api.ratings import TAG, RatingSerializer
from tournaments.domain.careers.career import career_of, public_career
from tournaments.domain.careers.roll import public_state
from tournaments.domain.players.pages import make_private, make_public
from tournaments.models import PlayerPage
from tournaments.web.caching import conditional
from tournaments.web.careers import find_own_page, find_public_page


def names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class CareerScoreSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class AcquaintanceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    public_key = serializers.CharField(allow_null=True)
    score = CareerScoreSerializer(help_text="Of the player whose career this is.")


class CareerEventSerializer(serializers.Serializer[Any]):
    event = serializers.SlugField(source="event.slug")
    name = serializers.CharField(source="event.name")
    date = serializers.DateField(source="event.known_date", allow_null=True)
    partners = names()
    substitute = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True)
    remark = serializers.CharField(allow_blank=True, help_text="Why the prizes did not go by that place, in words.")
    of = serializers.IntegerField()
    points = Points(allow_null=True)


class RecordedGameSerializer(serializers.Serializer[Any]):
    event = serializers.SlugField(source="event.slug")
    round = serializers.IntegerField(source="round_number")
    table = serializers.IntegerField(source="table_number")
    won = serializers.BooleanField()


class CareerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    simulated = serializers.BooleanField()
    rating = RatingSerializer(allow_null=True, help_text="Null before the first game. The public gets no rank.")
    current = serializers.BooleanField(help_text="False while a rebuild of the ratings is owed.")
    score = CareerScoreSerializer()
    events = CareerEventSerializer(many=True, help_text="Oldest first.")
    partners = AcquaintanceSerializer(many=True)
    opponents = AcquaintanceSerializer(many=True)
    recorded = RecordedGameSerializer(many=True)


class ConsentSerializer(serializers.Serializer[Any]):
    public = serializers.BooleanField()


class OwnPageSerializer(CareerSerializer):
    public = serializers.BooleanField()
    public_key = serializers.CharField(allow_null=True)


class CareerView(PlayerBase):
    @operation(TAG, "What the player's own page shows", answers=CareerSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(CareerSerializer(career_of(self.find(pk))).data)


def _own(page: PlayerPage) -> Response:
    consent = {"public": bool(page.public_key), "public_key": page.public_key}
    return Response(OwnPageSerializer(vars(career_of(page.player)) | consent).data)


class OwnPageView(PrivateView):
    @operation(TAG, "The player's own page, by the secret in the private link", answers=OwnPageSerializer)
    def get(self, request: Request, secret: str) -> Response:
        return _own(find_own_page(request, secret))

    @operation(TAG, "Agrees to a public page, or takes that back", ConsentSerializer, OwnPageSerializer)
    def patch(self, request: Request, secret: str) -> Response:
        page = find_own_page(request, secret)
        if validated(ConsentSerializer, request).get("public"):
            make_public(page)
        else:
            make_private(page.player)
        page.refresh_from_db()
        return _own(page)


class PublicPlayerView(APIView):
    public = True

    @operation(TAG, "The public page of a player who agreed to one", answers=CareerSerializer)
    def get(self, request: Request, profile: str) -> HttpResponseBase:
        player = find_public_page(profile).player
        state = public_state(player.organisation)
        return conditional(request, state, lambda: JsonResponse(CareerSerializer(public_career(player)).data))
