"""An organisation's players over all its events."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import OrganiserView, Refusal, validated
from tournaments.domain.players.duplicates import Duplicates, mark_different
from tournaments.domain.players.erasing import erase_name, erase_player
from tournaments.domain.players.history import history
from tournaments.domain.players.merging import merge_namesakes, merge_players
from tournaments.domain.players.players import delete_player, find_players, rename_player
from tournaments.models import Player

PLAYERS_A_PAGE = 200


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=limits.NAME_LENGTH)


class PlayerPageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = PlayerSerializer(many=True)


class AppearanceSerializer(serializers.Serializer[Any]):
    event = serializers.SlugField(source="event.slug")
    date = serializers.DateField(source="event.date")
    entry = serializers.IntegerField(source="entry.number")
    partners = PlayerSerializer(many=True)
    substitute = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True)
    of = serializers.IntegerField(help_text="How many entries the event ranks.")
    points = serializers.FloatField(allow_null=True)
    withdrawn = serializers.BooleanField()
    disqualified = serializers.BooleanField()


class PlayerHistorySerializer(PlayerSerializer):
    erased = serializers.BooleanField()
    history = AppearanceSerializer(many=True, help_text="Oldest first.")


class OtherPlayerSerializer(serializers.Serializer[Any]):
    other = serializers.IntegerField(min_value=1, help_text="The id of the other record.")


class LikelyPairSerializer(serializers.Serializer[Any]):
    first = PlayerSerializer()
    second = PlayerSerializer()


class DuplicatesSerializer(serializers.Serializer[Any]):
    likely = LikelyPairSerializer(many=True)
    namesakes = serializers.ListField(child=PlayerSerializer(many=True), help_text="What `merge-namesakes` merges.")


class MergedSerializer(serializers.Serializer[Any]):
    merged = serializers.IntegerField(help_text="How many records went into an older one.")


@extend_schema(tags=["players"])
class PlayerBase(OrganiserView):
    def find(self, pk: int) -> Player:
        return get_object_or_404(Player, organisation=self.account.organisation_id, pk=pk)

    def other(self) -> Player:
        return self.find(validated(OtherPlayerSerializer, self.request)["other"])

    def show(self, player: Player) -> Response:
        return Response(PlayerHistorySerializer({**vars(player), "history": history(player)}).data)


class PlayersView(PlayerBase):
    @extend_schema(
        operation_id="players_list",
        parameters=[OpenApiParameter("q", description="Parts of a name."), OpenApiParameter("page", int)],
        responses=PlayerPageSerializer,
    )
    def get(self, request: Request) -> Response:
        """The players by name, 200 a page."""
        pages = PageNumberPagination()
        pages.page_size = PLAYERS_A_PAGE
        found: Any = find_players(self.account.organisation, request.query_params.get("q", ""))
        return pages.get_paginated_response(PlayerSerializer(pages.paginate_queryset(found, request), many=True).data)


class PlayerView(PlayerBase):
    @extend_schema(responses=PlayerHistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A player's events, partners, places and points."""
        return self.show(self.find(pk))

    @extend_schema(request=PlayerSerializer, responses={200: PlayerHistorySerializer, 409: Refusal})
    def patch(self, request: Request, pk: int) -> Response:
        """Renames the player in every event."""
        player = self.find(pk)
        rename_player(player, self.account.username, validated(PlayerSerializer, request)["name"])
        return self.show(player)

    @extend_schema(responses={204: None, 409: Refusal})
    def delete(self, request: Request, pk: int) -> Response:
        """Deletes a player who is in no event. Others can be erased."""
        delete_player(self.find(pk))
        return Response(status=204)


class MergeView(PlayerBase):
    @extend_schema(request=OtherPlayerSerializer, responses={200: PlayerHistorySerializer, 400: Refusal, 409: Refusal})
    def post(self, request: Request, pk: int) -> Response:
        """Merges the other record into this one, for good. Two who play in one event are 409 `same-event`."""
        player = self.find(pk)
        merge_players(player, self.other(), self.account.username)
        return self.show(player)


class DifferentView(PlayerBase):
    @extend_schema(request=OtherPlayerSerializer, responses={204: None, 400: Refusal})
    def post(self, request: Request, pk: int) -> Response:
        """Says that these are two people, so that they are no longer suggested."""
        mark_different(self.find(pk), self.other())
        return Response(status=204)


class EraseView(PlayerBase):
    @extend_schema(request=None, responses={200: PlayerHistorySerializer, 409: Refusal})
    def post(self, request: Request, pk: int) -> Response:
        """Erases the name and the contact details, for good. The games stay."""
        player = self.find(pk)
        erase_player(player, self.account.username)
        return self.show(player)


class EraseNameView(PlayerBase):
    @extend_schema(
        operation_id="players_erase_name", request=PlayerSerializer, responses={204: None, 400: Refusal, 409: Refusal}
    )
    def post(self, request: Request) -> Response:
        """Erases somebody who has no record any more, such as a player whose entry was cancelled."""
        erase_name(self.account.organisation, self.account.username, validated(PlayerSerializer, request)["name"])
        return Response(status=204)


class DuplicatesView(PlayerBase):
    @extend_schema(responses=DuplicatesSerializer)
    def get(self, request: Request) -> Response:
        """Records that may be one person."""
        found = Duplicates(self.account.organisation)
        return Response(DuplicatesSerializer({"likely": found.likely(), "namesakes": found.namesakes()}).data)


class NamesakesView(PlayerBase):
    @extend_schema(request=None, responses=MergedSerializer)
    def post(self, request: Request) -> Response:
        """Merges all exact namesakes, for good, unless two different people are known to have that name."""
        return Response({"merged": merge_namesakes(self.account.organisation, self.account.username)})
