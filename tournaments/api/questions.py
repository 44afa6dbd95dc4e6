"""The sign-up form's own questions."""

from typing import Any, get_args

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, validated, validated_query
from tournaments.api.fields import Anyway, operation
from tournaments.domain.registration import questions
from tournaments.models.questions import Kind

TAG = "registration"


def _with_label(fields: dict[str, Any]) -> dict[str, Any]:
    """Declared as attributes, `label` and `required` would hide the serializer's own."""
    return fields | {"label": serializers.CharField(max_length=limits.NAME_LENGTH)}


class QuestionChoice(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=8, required=False, help_text="Send it along to keep a choice's answers.")
    category = serializers.BooleanField(required=False, help_text="It is public, and has its own ranking.")
    prizes = serializers.IntegerField(
        min_value=0, max_value=limits.CATEGORY_PRIZES, required=False, help_text="A category's. It starts with one."
    )

    def get_fields(self) -> dict[str, Any]:
        return _with_label(super().get_fields())


class OwnQuestion(serializers.Serializer[Any]):
    key = serializers.CharField(read_only=True)
    kind = serializers.RegexField(f"^({'|'.join(get_args(Kind))})$", help_text="`text`, `choice` or `tick`.")
    choices = serializers.ListField(child=QuestionChoice(), max_length=limits.CHOICES, required=False)

    def get_fields(self) -> dict[str, Any]:
        return _with_label(super().get_fields()) | {"required": serializers.BooleanField(required=False)}


class QuestionChange(OwnQuestion, Anyway):
    kind = None  # type: ignore[assignment]
    position = serializers.IntegerField(min_value=0, max_value=limits.QUESTIONS, required=False, help_text="From 0.")


class Questions(EventView):
    public = True

    @operation(TAG, "The form's own questions", None, OwnQuestion(many=True), operation_id="events_questions_list")
    def get(self, request: Request, slug: str) -> Response:
        return Response(OwnQuestion(self.event.questions, many=True).data)

    @operation(TAG, "Add a question", OwnQuestion, {201: OwnQuestion})
    def post(self, request: Request, slug: str) -> Response:
        question = questions.add_question(self.event, self.by, **validated(OwnQuestion, request))
        return Response(OwnQuestion(question).data, 201)


class OneQuestion(EventView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if questions.find_question(self.event, kwargs["key"]) is None:
            raise Http404

    @operation(TAG, "Change or move a question. It asks before it touches answers", QuestionChange, OwnQuestion)
    def patch(self, request: Request, slug: str, key: str) -> Response:
        changes = validated(QuestionChange, request, partial=True)
        return Response(OwnQuestion(questions.change_question(self.event, self.by, key, **changes)).data)

    @operation(TAG, "Remove a question. It asks before it erases answers", parameters=[Anyway])
    def delete(self, request: Request, slug: str, key: str) -> Response:
        questions.remove_question(self.event, self.by, key, **validated_query(Anyway, request))
        return Response(status=204)
