"""The organiser's list of ratings, and an event's seeds by them."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView, OrganiserView
from tournaments.api.fields import operation
from tournaments.api.players import PlayerSerializer
from tournaments.domain.ratings.compute import ratings_are_current
from tournaments.domain.ratings.read import rating_list
from tournaments.domain.ratings.seeding import seeded_entries
from tournaments.web.careers import is_about_example

TAG = "players"
EXAMPLE = OpenApiParameter(
    "example", bool, description="About the simulated events, the default while there are no others."
)


class RatingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null before enough games.")
    rating = serializers.IntegerField(help_text="1000 is average.")
    deviation = serializers.FloatField(source="stored.deviation", help_text="Its standard deviation.")
    likely = serializers.ListField(
        child=serializers.IntegerField(), help_text="The real strength lies between these two, nine times in ten."
    )
    certainty = serializers.CharField(help_text="In words.")
    games = serializers.IntegerField(source="stored.games")
    wins = serializers.IntegerField(source="stored.wins")


class RatedPlayerSerializer(RatingSerializer):
    player = PlayerSerializer(source="stored.player")


class RatingListSerializer(serializers.Serializer[Any]):
    simulated = serializers.BooleanField()
    current = serializers.BooleanField(help_text="False while a rebuild is owed.")
    ratings = RatedPlayerSerializer(many=True)


class SeedSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField()
    entry = serializers.IntegerField(source="entry.number")
    rating = serializers.IntegerField(allow_null=True)


class RatingsView(OrganiserView):
    @operation(TAG, "Every player's rating, the ranked first", answers=RatingListSerializer, parameters=[EXAMPLE])
    def get(self, request: Request) -> Response:
        organisation = self.account.organisation
        simulated = is_about_example(request, organisation)
        found = {"simulated": simulated, "current": ratings_are_current(organisation)}
        return Response(RatingListSerializer(found | {"ratings": rating_list(organisation.pk, simulated)}).data)


class SeedingView(EventView):
    @operation(TAG, "The entries in the order that `seed_by_rating` gives now", answers=SeedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(SeedSerializer(seeded_entries(self.event), many=True).data)
