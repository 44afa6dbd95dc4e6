"""The prizes' names, and the prizes that a jury awards."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, validated
from tournaments.api.fields import entry_numbers, operation
from tournaments.domain.hall import prizes
from tournaments.domain.standings.prize_order import prize_order
from tournaments.models import Role

TAG = "Prizes"


class PrizeOnOffer(serializers.Serializer[Any]):
    key = serializers.CharField()
    kind = serializers.CharField(help_text="`exact-score`, `poedelprijs`, `jury`, `category` or `place`.")
    earned_by = serializers.CharField(help_text="What it is for, such as “First place”.")
    name = serializers.CharField()


class PrizeNames(serializers.Serializer[Any]):
    names = serializers.DictField(
        child=serializers.CharField(max_length=limits.NAME_LENGTH, allow_blank=True),
        help_text="By the prizes' keys. An empty name takes it away.",
    )


class JuryDecision(serializers.Serializer[Any]):
    entries = entry_numbers(max_length=limits.JURY_WINNERS, help_text="The winners. None takes the decision back.")
    reason = serializers.CharField(max_length=limits.ANSWER_LENGTH, allow_blank=True, default="")


class NewJuryPrize(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)


class Prizes(EventView):
    public = True

    @operation(TAG, "The prizes on offer, in the order of revealing", None, PrizeOnOffer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(PrizeOnOffer(prize_order(self.event), many=True).data)

    @operation(TAG, "Name prizes", PrizeNames, PrizeOnOffer(many=True))
    def patch(self, request: Request, slug: str) -> Response:
        prizes.name_prizes(self.event, self.by, validated(PrizeNames, request)["names"])
        return self.get(request, slug)

    @operation(TAG, "Add a prize that a jury awards", NewJuryPrize, {201: PrizeOnOffer})
    def post(self, request: Request, slug: str) -> Response:
        key = prizes.add_jury_prize(self.event, self.by, **validated(NewJuryPrize, request))["key"]
        return Response(PrizeOnOffer(next(slot for slot in prize_order(self.event) if slot.owner == key)).data, 201)


class JuryPrizeView(EventView):
    writers = (Role.DESK,)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if prizes.find_jury_prize(self.event, kwargs["key"]) is None:
            raise Http404

    @operation(TAG, "Note the jury's decision", JuryDecision, JuryDecision)
    def put(self, request: Request, slug: str, key: str) -> Response:
        as_volunteer = not (self.actor and self.actor.is_organiser)
        decision = validated(JuryDecision, request)
        prize = prizes.award_jury_prize(self.event, self.by, key, as_volunteer=as_volunteer, **decision)
        return Response(JuryDecision(prize).data)

    @operation(TAG, "Remove a jury prize")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        self.organisers_only()
        prizes.remove_jury_prize(self.event, self.by, key)
        return Response(status=204)
