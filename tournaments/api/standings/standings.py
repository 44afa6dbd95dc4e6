"""The standings, as JSON and as a file."""

from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api import fields
from tournaments.api.base import EventView, GivesFiles, validated_query
from tournaments.api.fields import Points, operation
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.standings.categories import category_rankings, file_stem
from tournaments.domain.standings.export import standings_sheet
from tournaments.domain.standings.final_places import FinalPlaces, final_places
from tournaments.domain.standings.visibility import Visibility
from tournaments.ranking import Outcome, Row
from tournaments.web.sharing import SHARED_KINDS, shared_file
from tournaments.web.spreadsheets import spreadsheet_response

TAG = "Standings"
ROW_FIELDS = ("rank", "entry", "points", "wins", "played", "adjustment", "withdrawn", "disqualified", "tie_breaks")
ROUND_FIELDS = ("round", "outcome", "table", "points", "dropped")


class StandingsQuerySerializer(serializers.Serializer[Any]):
    after = fields.round_number(required=False, help_text="The standings as they were after this round.")
    stage = serializers.IntegerField(min_value=1, max_value=limits.STAGES, required=False, help_text="One stage only.")
    category = serializers.CharField(max_length=8, required=False, help_text="The key of a choice that is a category.")


class RoundScoreSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    outcome = serializers.CharField(help_text=", ".join(Outcome))
    table = serializers.IntegerField(allow_null=True)
    points = Points(allow_null=True)
    dropped = serializers.BooleanField()


class StandingsRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    prize_place = serializers.IntegerField(allow_null=True, help_text="Its place among those who can win a prize.")
    entry = serializers.IntegerField()
    name = serializers.CharField()
    points = Points()
    wins = serializers.IntegerField()
    played = serializers.IntegerField()
    adjustment = Points()
    withdrawn = serializers.BooleanField()
    disqualified = serializers.BooleanField()
    tie_breaks = serializers.DictField(child=Points(allow_null=True))
    rounds = RoundScoreSerializer(many=True)


class StandingsSerializer(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a newer result waits to be counted.")
    held = serializers.BooleanField(help_text="Held back until the prize-giving: only staff get rows.")
    rows = StandingsRowSerializer(many=True)


class StandingsView(EventView):
    public = True

    def category(self, asked: dict[str, Any]) -> str:
        if "category" in asked and asked["category"] not in self.event.categories:
            raise Http404
        return asked.get("category", "")

    def asked(self) -> tuple[list[Row], FinalPlaces]:
        """The rows that the query asks for, and their places."""
        query = validated_query(StandingsQuerySerializer, self.request)
        ranking = self.visibility.ranking(query.get("after"))
        rows = ranking.rows
        if "stage" in query and not self.visibility.is_held:
            if query["stage"] not in ranking.stages:
                raise Http404
            rows = ranking.stages[query["stage"]].rows
        if category := self.category(query):
            rows = category_rankings(self.event, rows)[category]
        return rows, final_places(self.event, ranking, rows, "" if "stage" in query else category)


class Standings(StandingsView):
    @operation(TAG, "The standings", None, StandingsSerializer, parameters=[StandingsQuerySerializer])
    def get(self, request: Request, slug: str) -> Response:
        names = dict(self.event.entries.values_list("number", "name"))
        ranked, places = self.asked()
        # By hand, because a serializer takes seconds over ten thousand rows.
        rows = [
            {
                **{name: getattr(row, name) for name in ROW_FIELDS},
                "name": names[row.entry],
                "prize_place": places.by_entry.get(row.entry),
                "rounds": [{name: getattr(score, name) for name in ROUND_FIELDS} for score in row.rounds],
            }
            for row in ranked
            if row.entry in names
        ]
        return Response(
            {"current": self.event.standings_are_current, "held": Visibility(self.event).is_held, "rows": rows}
        )


class StandingsFileQuerySerializer(StandingsQuerySerializer):
    page = fields.picture_number()


class StandingsFile(GivesFiles, StandingsView):
    @operation(
        TAG,
        "The standings as `xlsx`, `csv`, `png`, `pdf`, `html` or `txt`",
        None,
        {(200, "*/*"): OpenApiTypes.BINARY},
        parameters=[StandingsFileQuerySerializer],
    )
    def get(self, request: Request, slug: str, kind: str) -> HttpResponseBase:
        if self.visibility.is_held:
            raise Http404
        if kind not in SHARED_KINDS:
            stem = file_stem(self.event, self.category(validated_query(StandingsQuerySerializer, request)))
            return spreadsheet_response(stem, kind, standings_sheet(self.event, *self.asked()))
        asked, is_staff = validated_query(StandingsFileQuerySerializer, request), self.actor is not None
        shared = SharedEvent(self.event, asked.get("after"), asked.get("stage"), is_staff, self.category(asked))
        if shared.stage is not None and shared.stage not in shared.ranking.stages:
            raise Http404
        return shared_file(request, shared, kind, asked["page"], private=is_staff)
