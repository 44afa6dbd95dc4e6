"""What the bracket, the cross tables and the chart of places are drawn from."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView
from tournaments.domain.standings.brackets import stage_bracket
from tournaments.domain.standings.cross_tables import cross_tables, has_cross_table
from tournaments.domain.standings.place_history import places_by_round
from tournaments.web.lookup import find_entry


class BracketSideSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(help_text="While the entry is unknown: where it will come from.")
    score = serializers.FloatField(allow_null=True, help_text="Pawns home, or points where those are entered.")
    through = serializers.BooleanField()
    absent = serializers.BooleanField(help_text="It did not show up, or left before this round was drawn.")
    withdrawn = serializers.BooleanField()


class BracketGameSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    bye = serializers.BooleanField(source="is_bye")
    sides = BracketSideSerializer(many=True)
    note = serializers.CharField(help_text="Explains a winner or a seat that the scores do not. Usually empty.")


class BracketRoundSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    games = BracketGameSerializer(many=True)


class MeetingSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    opponent = serializers.IntegerField()
    outcome = serializers.CharField(help_text="`won`, `lost`, `drawn`, `no-show-win`, `absent` or `no-result`.")
    score = serializers.FloatField(allow_null=True, help_text="Pawns home, or points where those are entered.")
    against = serializers.FloatField(allow_null=True)


class CrossByeSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    points = serializers.FloatField(allow_null=True)


class CrossRowSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null while the standings are held.")
    points = serializers.FloatField(allow_null=True)
    meetings = MeetingSerializer(many=True)
    byes = CrossByeSerializer(many=True)
    adjustment = serializers.FloatField(allow_null=True, help_text="Points that a referee added or deducted.")


class CrossTableSerializer(serializers.Serializer[Any]):
    group = serializers.CharField(help_text="Empty for a stage without groups.")
    rows = CrossRowSerializer(many=True)


class PlaceAfterSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    place = serializers.IntegerField()
    of = serializers.IntegerField()


class BracketView(EventView):
    public = True

    @extend_schema(responses=BracketRoundSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A knock-out stage's rounds. Games that feed the same game are next to each other."""
        stage = get_object_or_404(self.event.stages, number=number)
        if not stage.is_knock_out:
            raise Http404
        rounds = stage_bracket(self.event, stage, staff=self.actor is not None)
        return Response(BracketRoundSerializer(rounds, many=True).data)


class CrossTablesView(EventView):
    public = True

    @extend_schema(responses=CrossTableSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A stage's cross table, or one for each group. 404 if the stage is too large, or a table has more sides."""
        stage = get_object_or_404(self.event.stages, number=number)
        if not has_cross_table(self.event, stage):
            raise Http404
        tables = cross_tables(self.event, stage, staff=self.actor is not None)
        return Response(CrossTableSerializer(tables, many=True).data)


class PlacesView(EventView):
    public = True

    @extend_schema(responses=PlaceAfterSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """An entry's place after each round. Empty for the public while the standings are held."""
        entry = find_entry(self.event, number)
        places = places_by_round(self.event, entry.number, staff=self.actor is not None)
        return Response(PlaceAfterSerializer(places, many=True).data)
