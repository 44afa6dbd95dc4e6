"""The results of an event that has results only."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, validated
from tournaments.api.fields import operation
from tournaments.domain.clubs.given_results import add_result, correct_results
from tournaments.domain.clubs.members import members_of
from tournaments.domain.errors import BadInput
from tournaments.models import Entry, Player
from tournaments.score_sheets import Result
from tournaments.score_sheets.figures import MOST_POINTS
from tournaments.web.lookup import find_entry

TAG = "clubs"


class GivenSerializer(serializers.Serializer[Any]):
    points = serializers.DecimalField(
        9, 2, coerce_to_string=False, min_value=-MOST_POINTS, max_value=MOST_POINTS, allow_null=True, default=None
    )
    place = serializers.IntegerField(
        min_value=1, max_value=limits.ENTRIES, allow_null=True, default=None, help_text="Only in a final ranking."
    )


class GivenResultSerializer(GivenSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class NameOrId(serializers.Field):
    def to_internal_value(self, data: Any) -> str | int:
        if isinstance(data, str):
            return str(serializers.CharField(max_length=limits.NAME_LENGTH).run_validation(data))
        return int(serializers.IntegerField().run_validation(data))


class NewGivenResultSerializer(GivenSerializer):
    players = serializers.ListField(
        child=NameOrId(), max_length=2, help_text="The id of each known player, or the name of a new one."
    )


def _as_json(entry: Entry) -> Any:
    given = {"number": entry.number, "name": entry.name, "points": entry.given_points, "place": entry.given_place}
    return GivenResultSerializer(given).data


class GivenResults(EventView):
    @operation(TAG, "The results of an event with results only", answers=GivenResultSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response([_as_json(entry) for entry in self.event.entries.all() if self.event.results_only])

    @operation(TAG, "Add somebody who was left out", NewGivenResultSerializer, {201: GivenResultSerializer})
    def post(self, request: Request, slug: str) -> Response:
        asked = validated(NewGivenResultSerializer, request)
        players = [self._player(each) for each in asked.pop("players")]
        return Response(_as_json(add_result(self.event, self.by, players, Result(**asked))), status=201)

    def _player(self, said: str | int) -> str | Player:
        if isinstance(said, str):
            return said
        members = members_of(self.event.organisation_id, simulated=self.event.simulated)
        if known := members.filter(pk=said).first():
            return known
        raise BadInput(_("That player is not known to this organisation."))


class GivenResult(EventView):
    @operation(TAG, "Correct a result of an event with results only", GivenSerializer, GivenResultSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        entry = find_entry(self.event, number)
        correct_results(self.event, self.by, {entry.number: Result(**validated(GivenSerializer, request))})
        return Response(_as_json(find_entry(self.event, number)))

    @operation(TAG, "Remove a result: that entry was absent")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        correct_results(self.event, self.by, {find_entry(self.event, number).number: None})
        return Response(status=204)
