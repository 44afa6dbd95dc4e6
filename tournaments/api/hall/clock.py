"""The round clock, announcements and the prize-giving."""

from collections.abc import Callable
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventView, Refusal, validated
from tournaments.domain.hall import clock, prize_giving
from tournaments.domain.hall.announcements import announce, remove_announcement
from tournaments.models import Announcement, Event, Role, Round
from tournaments.permissions import ALL_STAFF
from tournaments.web.lookup import find_round, find_table

REFUSED = {400: Refusal, 409: Refusal}


class ExtraTime(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    seconds = serializers.IntegerField()


class RoundClock(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="`waiting`, `running` or `paused`.")
    now = serializers.DateTimeField(help_text="The server's time.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="While it runs.")
    seconds_left = serializers.IntegerField(help_text="Negative once time is up.")
    extra_time = ExtraTime(many=True, help_text="What single tables get on top of that.")


class Extension(serializers.Serializer[Any]):
    minutes = serializers.IntegerField(
        min_value=-clock.MOST_MINUTES, max_value=clock.MOST_MINUTES, help_text="Negative takes time off."
    )


def _clock_answer(round_: Round) -> Response:
    now, read = timezone.now(), clock.read_clock(round_)
    extended = round_.tables.exclude(extra_seconds=0)
    shown = {
        "state": read.state,
        "now": now,
        "ends_at": read.ends_at,
        "seconds_left": read.seconds_left(now),
        "extra_time": [{"table": table.number, "seconds": table.extra_seconds} for table in extended],
    }
    with timezone.override(round_.event.zone):
        return Response(RoundClock(shown).data)


class ClockView(EventView):
    public = True

    @extend_schema(summary="The clock of a round", responses=RoundClock)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return _clock_answer(find_round(self.event, number))


class ClockActionView(EventView):
    """`start` also resumes. `reset` goes back to before the start, and drops all extra time."""

    writers = ALL_STAFF

    @extend_schema(summary="Start, pause or reset the clock", request=None, responses={200: RoundClock, 409: Refusal})
    def post(self, request: Request, slug: str, number: int, act: Callable[[Round, str], None]) -> Response:
        round_ = find_round(self.event, number, drafts=True)
        act(round_, self.by)
        return _clock_answer(round_)


class ExtendRoundView(EventView):
    writers = ALL_STAFF

    @extend_schema(summary="Give the round more time", request=Extension, responses={200: RoundClock, **REFUSED})
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = find_round(self.event, number, drafts=True)
        clock.extend_round(round_, self.by, validated(Extension, request)["minutes"])
        return _clock_answer(round_)


class ExtendTableView(EventView):
    writers = ALL_STAFF

    @extend_schema(summary="Give one table more time", request=Extension, responses={200: RoundClock, **REFUSED})
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number, drafts=True)
        clock.extend_table(table, self.by, validated(Extension, request)["minutes"])
        return _clock_answer(table.round)


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    class Meta:
        model = Announcement
        fields = ["id", "text", "at"]
        read_only_fields = ["at"]


class AnnouncementsView(EventView):
    public = True
    writers = ALL_STAFF

    @extend_schema(summary="The announcements, newest first", responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(AnnouncementSerializer(self.event.announcements.all(), many=True).data)

    @extend_schema(
        summary="Make an announcement",
        request=AnnouncementSerializer,
        responses={201: AnnouncementSerializer, **REFUSED},
    )
    def post(self, request: Request, slug: str) -> Response:
        made = announce(self.event, self.by, validated(AnnouncementSerializer, request)["text"])
        return Response(AnnouncementSerializer(made).data, status=201)


class AnnouncementView(EventView):
    writers = ALL_STAFF

    @extend_schema(summary="Remove an announcement", responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        remove_announcement(get_object_or_404(self.event.announcements.all(), pk=pk), self.by)
        return Response(status=204)


class PrizeWinner(serializers.Serializer[Any]):
    entry = serializers.IntegerField(source="entry.number")
    name = serializers.CharField(source="entry.name")
    points = serializers.FloatField()


class PrizeAward(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    kind = serializers.CharField(help_text="`exact-score`, `poedelprijs` or `place`.")
    value = serializers.FloatField(help_text="The place, or else the points.")
    winners = PrizeWinner(many=True)


class PrizeGiving(serializers.Serializer[Any]):
    held = serializers.BooleanField(help_text="Whether the standings are kept from all but staff.")
    step = serializers.IntegerField(help_text="The prizes up to this step are revealed.")
    prizes = PrizeAward(many=True, help_text="In the order of revealing. Only staff get those still to come.")


class PrizeStep(serializers.Serializer[Any]):
    step = serializers.IntegerField(min_value=0, help_text="The `step` you last saw, so that a repeat does no harm.")


def _prizes_answer(event: Event, *, for_staff: bool) -> Response:
    prizes = prize_giving.awards(event) if for_staff else prize_giving.public_awards(event)
    return Response(PrizeGiving({"held": event.standings_held, "step": event.prizes_revealed, "prizes": prizes}).data)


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
