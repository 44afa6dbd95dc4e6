"""The round clock."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import REFUSED, EventView, Refusal, validated
from tournaments.domain.hall import clock
from tournaments.models import Round
from tournaments.permissions import ALL_STAFF
from tournaments.web.lookup import find_round, find_table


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
