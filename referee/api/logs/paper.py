"""For logs that come from paper: typing one key by key, and repairing a line."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import engine
from referee.api.logs.logs import LogsView
from referee.api.logs.serializers import LogReplaces, LogVersion, Shape
from referee.domain.logs.keyboard import MOST_KEYS, type_keys
from referee.domain.logs.reading import MOST_BYTES
from referee.domain.logs.repairs import apply_repair
from tournaments import limits
from tournaments.api.base import validated
from tournaments.api.fields import operation


class LogKeys(Shape):
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False, max_length=MOST_BYTES)
    keys = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=MOST_KEYS,
        help_text="The `waiting` of the answer before, and the new keys.",
    )


class TypedLog(Shape):
    text = serializers.CharField(allow_blank=True)
    waiting = serializers.CharField(allow_blank=True, help_text="The keys that are not part of a line yet.")
    refusal = serializers.CharField(allow_blank=True, help_text="Why the waiting keys cannot make a line.")
    ask = serializers.CharField(help_text="seat, play, card, pawn, other, target, steps, shown or line.")
    answers = serializers.ListField(child=serializers.CharField())
    moves = serializers.IntegerField()
    last_line = serializers.CharField(allow_blank=True)
    outlook = serializers.CharField(allow_blank=True)
    findings = serializers.ListField(child=serializers.CharField(), help_text="The first three, in words.")
    scene = serializers.DictField()


class ChosenRepair(LogReplaces):
    line = serializers.IntegerField(min_value=1)
    text = serializers.CharField(default="", allow_blank=True, max_length=limits.TEXT_LENGTH)
    change = serializers.CharField(default="replace", max_length=10)


class KeysView(LogsView):
    @operation("logs", "Add keys to a log that is being typed; nothing is stored", LogKeys, TypedLog)
    def post(self, request: Request, **_numbers: Any) -> Response:
        return Response(TypedLog(type_keys(self.table(), **validated(LogKeys, request))).data)


class RepairView(LogsView):
    @operation("logs", "Apply one of the `repairs` of the log's verification", ChosenRepair, LogVersion)
    def post(self, request: Request, **_numbers: Any) -> Response:
        given = validated(ChosenRepair, request)
        repair = engine.Repair(given["line"], given["text"], given["change"])
        return Response(LogVersion(apply_repair(self.table(), self.staff, repair, expected=given.get("replaces"))).data)
