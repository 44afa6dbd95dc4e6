"""Fields and schema helpers that the API's views share."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers

from tournaments import limits
from tournaments.api.base import Refusal
from tournaments.ranking.exact import MAX_POINTS, is_points


@extend_schema_field(OpenApiTypes.NUMBER)
class Points(serializers.Field):
    """A JSON number that stays whole if it is."""

    default_error_messages = {"invalid": f"A number from -{MAX_POINTS} to {MAX_POINTS} is required."}

    def to_internal_value(self, data: Any) -> float:
        if not is_points(data, least=-MAX_POINTS):
            self.fail("invalid")
        return data

    def to_representation(self, value: float) -> float:
        return value


def entry_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=limits.ENTRY_NUMBER, **options)


def round_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=limits.ROUNDS, **options)


def picture_number() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, default=1, help_text="For `png`: which picture of a long list.")


def entry_numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=entry_number(), **{"max_length": limits.ENTRIES, **options})


def answers(**options: Any) -> serializers.DictField:
    """By the questions' keys. The action checks the values."""
    return serializers.DictField(
        help_text="By the question's key: a text, `true` for a tick, or a list with the key of a choice.",
        **{"required": False, **options},
    )


def reason() -> serializers.CharField:
    return serializers.CharField(max_length=limits.TEXT_LENGTH, allow_blank=True, default="")


class Reasoned(serializers.Serializer[Any]):
    reason = reason()


class Anyway(serializers.Serializer[Any]):
    anyway = serializers.BooleanField(default=False, help_text="Go on in spite of the warning. This is logged.")


def operation(tag: str, summary: str, request: Any = None, answers: Any = None, **options: Any) -> Any:
    """Describes a method in the OpenAPI schema.

    `answers` is the body of a 200, or a body for each status. Without it the answer is 204.
    """
    successes = answers if isinstance(answers, dict) else {200: answers} if answers else {204: None}
    refusals = {
        400: OpenApiResponse(OpenApiTypes.ANY, "Bad input: `detail`, or messages for each field."),
        **dict.fromkeys((401, 403, 404, 409), Refusal),
    }
    return extend_schema(tags=[tag], summary=summary, request=request, responses=successes | refusals, **options)
