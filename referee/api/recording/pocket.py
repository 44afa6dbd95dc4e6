"""The pocket referee through the API, with the same query as its page."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import engine
from games.language import language
from referee.forms.recording.pocket import QUESTIONS, Question, read_rules
from tournaments.api.base import Refusal
from tournaments.domain.errors import BadInput


class PocketQuery(serializers.Serializer[Any]):
    rules = serializers.CharField(required=False, help_text="A preset. Add any option by its name: `&five=push`.")
    seats = serializers.IntegerField(required=False)
    position = serializers.CharField(required=False, help_text="Such as `A: A3 B5 AH4; C: C0`.")
    ask = serializers.ChoiceField(QUESTIONS)
    seat = serializers.CharField(help_text="Who talked, holds the hand, or moves.")
    cards = serializers.CharField(required=False, help_text="For `hand`: `2 9 Q`.")
    card = serializers.CharField(required=False, help_text="For `move`.")
    move = serializers.CharField(required=False, help_text="For `move`: `A0-A9`.")


class PocketAnswer(serializers.Serializer[Any]):
    question = serializers.CharField()
    yes = serializers.BooleanField(help_text="A pawn goes back, the hand can play, or the move is allowed.")
    text = serializers.CharField()
    squares = serializers.ListField(child=serializers.CharField(), help_text="The pawns that go back or can move.")
    after = serializers.CharField(allow_null=True, help_text="The position after a penalty or an allowed move.")


class PocketView(APIView):
    authentication_classes = ()
    permission_classes = ()
    public = True

    @extend_schema(
        tags=["recording"],
        summary="Ask the pocket referee",
        parameters=[PocketQuery],
        responses={200: PocketAnswer, 400: Refusal},
    )
    def get(self, request: Request) -> Response:
        try:
            answer = Question(read_rules(request.query_params), request.query_params).answer()
        except engine.EngineError as error:
            raise BadInput(error.message(language())) from None
        return Response(PocketAnswer(answer).data)
