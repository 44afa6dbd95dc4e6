"""The JSON of the recording routes."""

from typing import Any

from rest_framework import serializers

from referee.domain.logs.logs import KEY_LENGTH
from referee.domain.recording.choices import JOKER, SEVEN
from referee.domain.recording.table_penalties import ANSWERS

Shape = serializers.Serializer[Any]


class RecorderLink(Shape):
    code = serializers.CharField()
    url = serializers.URLField()


class TableRecorderLink(RecorderLink):
    table = serializers.IntegerField()


class NewRecorderLink(Shape):
    replace = serializers.BooleanField(default=False, help_text="Gives a new link, and ends the old one.")


class RecorderRevision(Shape):
    revision = serializers.IntegerField(min_value=0, help_text="The one last seen. Another gives 409, `stale`.")


class RecorderWrite(RecorderRevision):
    key = serializers.CharField(max_length=KEY_LENGTH, help_text="Your own. The same key again writes nothing.")


class RecordedLine(RecorderWrite):
    line = serializers.CharField(help_text="Any line of a log but `talk`, such as `A 9 A0-A9`. It may be illegal.")


class RecorderSeating(RecorderRevision):
    names = serializers.DictField(child=serializers.CharField(), help_text="By seat. Partners may change places.")
    colours = serializers.DictField(child=serializers.CharField(), help_text="By seat: `red`, `blue` and so on.")
    dealer = serializers.CharField(help_text="The seat that deals first.")


class PenaltyAnswer(RecorderRevision):
    seat = serializers.CharField(max_length=1, help_text="Of the player who is said to have talked.")
    answer = serializers.ChoiceField(ANSWERS, default="accept", help_text="The first `accept` proposes it.")


class ProposedPenalty(Shape):
    seat = serializers.CharField()
    square = serializers.CharField(allow_null=True, help_text="Of the pawn that would go back, if any.")
    owner = serializers.CharField(allow_null=True, help_text="That pawn's seat.")
    accepted_by = serializers.CharField(allow_blank=True, help_text="The seats of the sides that have accepted.")
    may_accept = serializers.BooleanField()
    may_withdraw = serializers.BooleanField()


class ScreenQuery(Shape):
    seat = serializers.CharField(required=False, help_text="Whose cards to offer, if not those of the next to play.")
    known = serializers.CharField(required=False, help_text="The last `stamp`. If nothing changed, the answer is 204.")


class SevenQuery(Shape):
    seat = serializers.CharField()
    card = serializers.ChoiceField([SEVEN, JOKER])
    parts = serializers.CharField(help_text="The parts so far, such as `A0-A3 B5-B6`.")


class RecorderChoice(Shape):
    """One tap. It has a `line` to record, or `choices` that follow, or the `parts` of a 7 that needs more."""

    squares = serializers.ListField(child=serializers.CharField(), required=False)
    line = serializers.CharField(required=False)
    parts = serializers.ListField(child=serializers.ListField(child=serializers.CharField()), required=False)
    ask = serializers.CharField(required=False, help_text="`move`, `pawn`, `other`, `steps` or `card`.")
    choices = serializers.ListField(child=serializers.DictField(), required=False, help_text="Each of this shape.")

    def get_fields(self) -> dict[str, Any]:
        # As an attribute it would hide the serializer's own `label`.
        return {"label": serializers.CharField(required=False), **super().get_fields()}


class RecorderMoment(Shape):
    """The table after one line."""

    line = serializers.CharField()
    final = serializers.CharField(allow_blank=True, help_text="Why its line cannot be undone, if it cannot.")
    scene = serializers.DictField(help_text="`pawns` (square to seat), and the line as it is drawn on the board.")
    fresh = serializers.ListField(child=serializers.CharField())
    lost = serializers.BooleanField(help_text="The replay needs a `position` line; the pawns are the last known.")
    ended = serializers.BooleanField()
    dealer = serializers.CharField(allow_null=True)
    deal = serializers.IntegerField()
    when_stuck = serializers.CharField(help_text="`fold`, `discard` or `redraw`.")
    upcoming = serializers.ListField(child=serializers.CharField(), help_text="By deal, the turns if nobody folds.")


class RecorderFinding(Shape):
    move = serializers.IntegerField(allow_null=True)
    code = serializers.CharField()
    message = serializers.CharField()


class RecorderScreen(Shape):
    revision = serializers.IntegerField()
    stamp = serializers.CharField()
    names = serializers.DictField(child=serializers.CharField())
    colours = serializers.DictField(child=serializers.CharField())
    moves = serializers.IntegerField(help_text="How many lines the game has.")
    turn = serializers.CharField(allow_null=True, help_text="Null after a gap, and after the end.")
    seat = serializers.CharField(help_text="Whose `cards` these are.")
    cards = RecorderChoice(many=True, help_text="Those that can be played; `label` is the card.")
    moments = RecorderMoment(many=True, help_text="The last few, ending with the present.")
    findings = RecorderFinding(many=True)
    changes = serializers.ListField(child=serializers.DictField(), help_text="The latest revisions.")
    result = serializers.DictField(allow_null=True, help_text="Once the game has ended, with its report's `status`.")
    call = serializers.CharField(help_text="The referee: `none`, `called` or `coming`.")
    penalty = ProposedPenalty(allow_null=True, help_text="One that the players have proposed, and not yet settled.")
