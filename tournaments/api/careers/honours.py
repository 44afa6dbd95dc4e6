"""The roll of honour, for the organiser and for the public."""

from typing import Any

from django.http import JsonResponse
from django.http.response import HttpResponseBase
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.api.base import OrganiserView, validated
from tournaments.api.careers.own_page import names
from tournaments.api.fields import Points, operation
from tournaments.api.ratings import EXAMPLE, TAG, RatingSerializer
from tournaments.domain.careers.honours import honours_of
from tournaments.domain.careers.roll import public_state, roll_of, update_roll
from tournaments.domain.ratings.read import rating_list
from tournaments.models import RollOfHonour
from tournaments.web.caching import conditional
from tournaments.web.careers import find_public_roll, is_about_example


class RollSerializer(serializers.ModelSerializer[RollOfHonour]):
    class Meta:
        model = RollOfHonour
        fields = ("slug", "name", "public")
        read_only_fields = ("slug",)


class EventWinnerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    players = names()


class EventHonourSerializer(serializers.Serializer[Any]):
    event = serializers.SlugField(source="event.slug")
    name = serializers.CharField(source="event.name")
    date = serializers.DateField(source="event.known_date", allow_null=True)
    winners = EventWinnerSerializer(many=True)
    of = serializers.IntegerField(help_text="How many entries took part.")


class SeasonHonourSerializer(serializers.Serializer[Any]):
    championship = serializers.SlugField(source="championship.slug")
    name = serializers.CharField(source="championship.name")
    winners = names()
    is_decided = serializers.BooleanField(help_text="Until then, the winners only lead.")


class RecordSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    figure = Points()
    holders = names()
    events = names(help_text="For the most points: the names of the events in which they were scored.")


class PublicRatingSerializer(RatingSerializer):
    name = serializers.CharField(source="stored.player.name")
    public_key = serializers.CharField()


class HonoursSerializer(RollSerializer):
    simulated = serializers.BooleanField()
    seasons = SeasonHonourSerializer(many=True)
    events = EventHonourSerializer(many=True)
    records = RecordSerializer(many=True)
    players = PublicRatingSerializer(many=True, help_text="Those who agreed, ranked among themselves.")

    class Meta:
        model = RollOfHonour
        fields = (*RollSerializer.Meta.fields, "simulated", "seasons", "events", "records", "players")


def _honours(request: Request, roll: RollOfHonour, *, public: bool) -> dict[str, Any]:
    found = honours_of(roll.organisation, is_about_example(request, roll.organisation), public=public)
    players = rating_list(roll.organisation_id, found.simulated, public=True)
    whole: Any = {**vars(roll), **vars(found), "players": players}
    return HonoursSerializer(whole).data


class HonoursView(OrganiserView):
    @operation(TAG, "The roll of honour and the records", answers=HonoursSerializer, parameters=[EXAMPLE])
    def get(self, request: Request) -> Response:
        return Response(_honours(request, roll_of(self.account.organisation), public=False))

    @operation(TAG, "Names the roll of honour, and opens it to the public or closes it", RollSerializer, RollSerializer)
    def patch(self, request: Request) -> Response:
        roll = update_roll(self.account.organisation, **validated(RollSerializer, request, partial=True))
        return Response(RollSerializer(roll).data)


class PublicHonoursView(APIView):
    public = True

    @operation(
        TAG, "A public roll of honour", answers=HonoursSerializer, parameters=[EXAMPLE], operation_id="honours_public"
    )
    def get(self, request: Request, roll: str) -> HttpResponseBase:
        found = find_public_roll(roll)
        state = public_state(found.organisation)
        return conditional(request, state, lambda: JsonResponse(_honours(request, found, public=True)))
