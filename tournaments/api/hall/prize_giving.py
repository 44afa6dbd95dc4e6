"""Holding the standings back, and revealing the prizes."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import REFUSED, EventView, validated
from tournaments.domain.hall import prize_giving
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Role


class PrizeWinner(serializers.Serializer[Any]):
    entry = serializers.IntegerField(source="entry.number")
    name = serializers.CharField(source="entry.name")
    points = serializers.FloatField(allow_null=True, help_text="Null for a jury prize, as `rank` is.")
    rank = serializers.IntegerField(
        allow_null=True, help_text="In the standings, or its category's, which also list those who withdrew."
    )


class PrizeAward(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    kind = serializers.CharField(help_text="`exact-score`, `poedelprijs`, `jury`, `category` or `place`.")
    value = serializers.FloatField(help_text="The place, or else the points. It is 0 for a jury prize.")
    key = serializers.CharField(source="slot.key")
    name = serializers.CharField(source="slot.name", help_text="The organiser's name for it, if any.")
    title = serializers.CharField(help_text="Its name and what it is for, as the screen shows them.")
    category = serializers.CharField(source="slot.category", help_text="The label of its category, if any.")
    reason = serializers.CharField(help_text="The jury's, if any.")
    winners = PrizeWinner(many=True)


class PrizeGiving(serializers.Serializer[Any]):
    held = serializers.BooleanField(help_text="Whether the standings are kept from all but staff.")
    step = serializers.IntegerField(help_text="The prizes up to this step are revealed.")
    prizes = PrizeAward(many=True, help_text="In the order of revealing. Only staff get those still to come.")


class PrizeStep(serializers.Serializer[Any]):
    step = serializers.IntegerField(min_value=0, help_text="The `step` you last saw, so that a repeat does no harm.")


def _prizes_answer(event: Event, *, for_staff: bool) -> Response:
    prizes = prize_giving.awards(event) if for_staff else prize_giving.public_awards(event)
    return Response(
        PrizeGiving({"held": Visibility(event).is_held, "step": event.prizes_revealed, "prizes": prizes}).data
    )


class PrizeGivingView(EventView):
    public = True

    @extend_schema(summary="The prizes", responses=PrizeGiving)
    def get(self, request: Request, slug: str) -> Response:
        return _prizes_answer(self.event, for_staff=self.actor is not None)


class HoldView(EventView):
    writers = (Role.DESK,)

    @extend_schema(summary="Hold the standings back, or release them", request=None, responses=PrizeGiving)
    def post(self, request: Request, slug: str, act: Callable[[Event, str], None]) -> Response:
        act(self.event, self.by)
        return _prizes_answer(self.event, for_staff=True)


class PrizeStepView(EventView):
    writers = (Role.DESK,)

    @extend_schema(summary="Reveal a prize, or undo that", request=PrizeStep, responses={200: PrizeGiving, **REFUSED})
    def post(self, request: Request, slug: str, act: Callable[[Event, str, int], None]) -> Response:
        act(self.event, self.by, validated(PrizeStep, request)["step"])
        return _prizes_answer(self.event, for_staff=True)
