"""Who plays in a stage: its qualifiers, its groups, and those who left it."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import fields
from tournaments.api.base import EventView, validated
from tournaments.api.fields import Reasoned, operation
from tournaments.api.rounds import TAG, TieSerializer
from tournaments.domain.rounds import groups, qualifying
from tournaments.domain.standings.leavers import set_annulled
from tournaments.models import Stage
from tournaments.web.lookup import find_entry


class StageView(EventView):
    def stage(self) -> Stage:
        return get_object_or_404(self.event.stages, number=self.kwargs["number"])


class GroupsSerializer(serializers.Serializer[Any]):
    groups = serializers.ListField(
        child=fields.entry_numbers(), max_length=500, help_text="Each group's entries. Empty leaves it to the draw."
    )


class Groups(StageView):
    @operation(TAG, "The groups that the stage's first draw would make", None, GroupsSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response({"groups": groups.planned_groups(self.stage())})

    @operation(TAG, "Arrange the groups by hand", GroupsSerializer, GroupsSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        groups.arrange_groups(self.stage(), self.by, validated(GroupsSerializer, request)["groups"])
        return self.get(request, slug, number)


class QualificationSerializer(serializers.Serializer[Any]):
    ties = TieSerializer(many=True, help_text="The ties at the cut, settled or not.")
    chosen = fields.entry_numbers(source="stage.chosen_at_cut", help_text="Who was let through on a tie.")
    due = fields.entry_numbers(help_text="Qualified, but not drawn.")
    not_due = fields.entry_numbers(help_text="Drawn, but no longer qualified.")
    needs_decision = serializers.BooleanField()


class QualificationChoiceSerializer(Reasoned):
    take_back = serializers.BooleanField(help_text="Remove the stage's rounds, or else play on as drawn.")


class Qualification(StageView):
    @operation(TAG, "Whether those drawn in a later stage are still its qualifiers", None, QualificationSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(QualificationSerializer(qualifying.qualification(self.stage())).data)

    @operation(TAG, "Decide about changed qualifiers", QualificationChoiceSerializer, QualificationSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        asked = validated(QualificationChoiceSerializer, request)
        act = qualifying.take_back_stage if asked["take_back"] else qualifying.keep_field
        act(self.stage(), self.by, reason=asked["reason"])
        return self.get(request, slug, number)


class Annulment(EventView):
    @operation(TAG, "Annul the games of an entry that left a round robin or a group", Reasoned)
    def post(self, request: Request, slug: str, number: int) -> Response:
        set_annulled(find_entry(self.event, number), self.by, **validated(Reasoned, request))
        return Response(status=204)

    @operation(TAG, "Count its games again")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        set_annulled(find_entry(self.event, number), self.by, annulled=False)
        return Response(status=204)
