"""A club's next evening, and who plays in it."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, OrganiserView, validated
from tournaments.api.clubs.given_results import TAG
from tournaments.api.events.serializers import EventSerializer
from tournaments.api.fields import operation
from tournaments.api.players import PlayerSerializer
from tournaments.domain.clubs.members import tick_members, ticks
from tournaments.domain.clubs.next_evening import make_next_evening, propose


class NextEveningSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, max_length=limits.NAME_LENGTH, help_text="Otherwise it counts on.")
    date = serializers.DateField(required=False, help_text="Otherwise today, or after an evening that is not past.")


class TickSerializer(serializers.Serializer[Any]):
    players = PlayerSerializer(many=True)
    regular = serializers.BooleanField(help_text="False for those who have not played in the event's season.")
    number = serializers.IntegerField(allow_null=True, help_text="Of its entry, if it plays.")


class MembersSerializer(serializers.Serializer[Any]):
    pairs = TickSerializer(many=True, help_text="Where entries are pairs: those who have played together.")
    players = TickSerializer(many=True)


def _line_ups(help_text: str) -> serializers.ListField:
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), min_length=1, max_length=2
    )
    return serializers.ListField(child=ids, default=list, max_length=limits.ENTRIES, help_text=help_text)


class TickingSerializer(serializers.Serializer[Any]):
    coming = _line_ups("The id of each player, or the ids of each pair, as a list.")
    not_coming = _line_ups("The same for those whose entries are deleted.")
    by_lot = serializers.BooleanField(default=False, help_text="Draws partners for the single players.")


class TickedSerializer(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    dropped = serializers.IntegerField()


class NextEveningView(OrganiserView):
    """Serves an event and a championship alike."""

    @operation(TAG, "Make the next evening, in the same season", NextEveningSerializer, {201: EventSerializer})
    def post(self, request: Request, slug: str = "", championship: str = "") -> Response:
        organisation = self.account.organisation
        if championship:
            proposal = propose(get_object_or_404(organisation.championships, slug=championship))
        else:
            proposal = propose(get_object_or_404(organisation.events, slug=slug))
        event = make_next_evening(replace(proposal, **validated(NextEveningSerializer, request)), self.account.username)
        return Response(EventSerializer(event).data, status=201)


class MembersView(EventView):
    @operation(TAG, "The members who can be ticked", answers=MembersSerializer)
    def get(self, request: Request, slug: str) -> Response:
        pairs, players = ticks(self.event)
        return Response(MembersSerializer({"pairs": pairs, "players": players}).data)

    @operation(TAG, "Tick who plays, and who does not", TickingSerializer, TickedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        added, dropped = tick_members(self.event, self.by, **validated(TickingSerializer, request))
        return Response({"added": added, "dropped": dropped})
