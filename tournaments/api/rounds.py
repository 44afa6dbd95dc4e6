"""Drawing and publishing rounds."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api import fields
from tournaments.api.base import EventView, validated
from tournaments.api.fields import Anyway, Reasoned, operation
from tournaments.domain.rounds import ahead, knock_outs, publishing, qualifying
from tournaments.domain.rounds.draws import DrawOrder, draw_round, swap_entries
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.rounds.staleness import is_stale
from tournaments.domain.rounds.storage import label_title, note_sentences, read_draw
from tournaments.models import Round, Stage
from tournaments.permissions import ALL_STAFF
from tournaments.web.lookup import find_round, find_table

TAG = "Rounds"


def _sides() -> serializers.ListField:
    return serializers.ListField(child=fields.entry_numbers(max_length=2), max_length=8)


def _seed() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**31 - 1, required=False)


class DrawSerializer(Anyway):
    number = fields.round_number()
    tables = serializers.ListField(
        child=_sides(), required=False, max_length=limits.ENTRIES, help_text="Pairs by hand."
    )
    byes = fields.entry_numbers(required=False)
    seed = _seed()
    without_absentees = serializers.BooleanField(default=False)
    replace_draft = serializers.BooleanField(default=False, help_text="Draws again if there is a draft.")


class SeatingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    room = serializers.CharField(help_text="Or empty.")
    sides = _sides()
    title = serializers.CharField(help_text="Such as “Group A” or “Final”, or empty.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="Why the table is unusual; staff only.")


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    stage = serializers.IntegerField()
    published = serializers.BooleanField()
    stale = serializers.BooleanField()
    drawn_ahead = serializers.BooleanField()
    tables = SeatingSerializer(many=True)
    byes = fields.entry_numbers()


class RoundView(EventView):
    def described(self, round_: Round) -> dict[str, Any]:
        draw = read_draw(round_)
        notes = dict(round_.tables.exclude(notes=[]).values_list("number", "notes")) if self.actor else {}
        tables = [
            {
                "number": table.number,
                "room": self.event.room_of(table.number),
                "sides": table.sides,
                "title": label_title(round_.stage, table.label),
                "notes": note_sentences(notes.get(table.number, [])),
            }
            for table in draw.tables
        ]
        state = {
            "stage": round_.stage.number,
            "published": round_.is_published,
            "stale": is_stale(round_),
            "drawn_ahead": round_.drawn_ahead,
        }
        return {"number": round_.number, **state, "tables": tables, "byes": draw.byes}

    def round(self, number: int) -> Round:
        return find_round(self.event, number, drafts=self.actor is not None)


class RoundList(RoundView):
    public = True

    @operation(
        TAG, "All rounds; drafts for staff only", None, RoundSerializer(many=True), operation_id="events_rounds_list"
    )
    def get(self, request: Request, slug: str) -> Response:
        found = self.event.rounds.select_related("stage")
        return Response([self.described(round_) for round_ in found if self.actor or round_.is_published])

    @operation(TAG, "Draw a round, or pair it by hand", DrawSerializer, {200: RoundSerializer, 201: RoundSerializer})
    def post(self, request: Request, slug: str) -> Response:
        round_, is_new = draw_round(self.event, self.by, DrawOrder(**validated(DrawSerializer, request)))
        return Response(self.described(round_), 201 if is_new else 200)


class AheadSerializer(serializers.Serializer[Any]):
    again = serializers.BooleanField(default=False, help_text="Replaces the drafts that were drawn ahead before.")
    seed = _seed()


class DrawAhead(RoundView):
    @operation(TAG, "Draw all rounds by lot beforehand; gives the drafts", AheadSerializer, RoundSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        ahead.draw_ahead(self.event, self.by, **validated(AheadSerializer, request))
        return Response([self.described(draft) for draft in self.event.rounds.filter(published_at=None)])


class Repair(RoundView):
    @operation(TAG, "Fit a draft that was drawn ahead to those who play it now", None, RoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = self.round(number)
        ahead.repair_draft(round_, self.by)
        return Response(self.described(round_))


class RoundDetail(RoundView):
    public = True

    @operation(TAG, "A round's tables", None, RoundSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(self.described(self.round(number)))

    @operation(TAG, "Throw a draft away")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        publishing.discard_draft(self.round(number), self.by)
        return Response(status=204)


class Publish(RoundView):
    @operation(TAG, "Publish a draft", Anyway, RoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = self.round(number)
        publishing.before_publishing(self.event, number)
        publishing.publish_round(round_, self.by, **validated(Anyway, request))
        return Response(self.described(round_))


class TakeBack(RoundView):
    @operation(TAG, "Make a round without results a draft again", Reasoned, RoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = self.round(number)
        publishing.take_back_round(round_, self.by, **validated(Reasoned, request))
        return Response(self.described(round_))


class SwapSerializer(serializers.Serializer[Any]):
    first = fields.entry_number()
    second = fields.entry_number()


class Swap(RoundView):
    @operation(TAG, "Let two entries of a draft change places", SwapSerializer, RoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = self.round(number)
        swap_entries(round_, self.by, **validated(SwapSerializer, request))
        return Response(self.described(round_))


class TieSerializer(serializers.Serializer[Any]):
    level = fields.entry_numbers()
    places_left = serializers.IntegerField()


class TieChoiceSerializer(Reasoned):
    chosen = fields.entry_numbers()


class TieAtCut(EventView):
    readers = ALL_STAFF

    def stage(self) -> Stage:
        if plan := next_stage(self.event):
            return plan.stage
        raise Http404

    @operation(TAG, "Who is level at the cut for the next stage; 404 if nobody is", None, TieSerializer)
    def get(self, request: Request, slug: str) -> Response:
        if tie := qualifying.open_tie(self.stage()):
            return Response(TieSerializer(tie).data)
        raise Http404

    @operation(TAG, "Say who of them goes through", TieChoiceSerializer)
    def post(self, request: Request, slug: str) -> Response:
        qualifying.settle_tie(self.stage(), self.by, **validated(TieChoiceSerializer, request))
        return Response(status=204)


class DecisionSerializer(Reasoned):
    reseat = serializers.BooleanField(help_text="Seat the new winner, or else let the next table play on as it sits.")


class CorrectedWinner(EventView):
    @operation(TAG, "Decide about a knock-out winner corrected after the next round began", DecisionSerializer)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        for hold in knock_outs.open_decisions(self.event):
            if hold.table == table:
                knock_outs.decide(hold, self.by, **validated(DecisionSerializer, request))
                return Response(status=204)
        raise Http404
