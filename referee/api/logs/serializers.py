"""The bodies of the log and verification API."""

from typing import Any

from rest_framework import serializers

from games.replay import Replay
from referee.models import LogRevision
from tournaments.models import Report, Verification

Shape = serializers.Serializer[Any]

ENDINGS = "`won`, `time` or `open`."


class LogFinding(Shape):
    line = serializers.IntegerField(help_text="Counted from the top of the log's text.")
    code = serializers.CharField()
    message = serializers.CharField()
    seat = serializers.CharField(allow_null=True, help_text="The player at fault, if the log shows who that is.")
    folds = serializers.ListField(child=serializers.DictField(), required=False)


class LogRepair(Shape):
    line = serializers.IntegerField()
    text = serializers.CharField(allow_blank=True)
    change = serializers.CharField(help_text="`replace` that line, `insert` before it, or `delete` it.")
    message = serializers.CharField()


class LogVerification(Shape):
    status = serializers.ChoiceField(Verification.choices)
    revision = serializers.IntegerField()
    file = serializers.CharField()
    game = serializers.IntegerField()
    verdict = serializers.CharField(help_text="`ok`, `faults` or `unreadable`.")
    ended = serializers.CharField(help_text=ENDINGS)
    winner = serializers.ListField(child=serializers.CharField())
    stopped = serializers.IntegerField(allow_null=True)
    home = serializers.DictField(child=serializers.IntegerField(), allow_null=True)
    position = serializers.DictField(child=serializers.ListField(child=serializers.CharField()), allow_null=True)
    findings = LogFinding(many=True)
    warnings = LogFinding(many=True)
    result = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    repaired = serializers.BooleanField()
    repairs = LogRepair(many=True, help_text="Changes of one line that would remove the findings, likeliest first.")
    looks_swapped = serializers.BooleanField(help_text="The result or the names would fit with the sides swapped.")


class LogVersion(Shape):
    revision = serializers.IntegerField(source="number")
    kind = serializers.CharField(help_text=", ".join(f"`{kind}`" for kind in LogRevision.Kind.values))
    who = serializers.CharField()
    at = serializers.DateTimeField()
    reason = serializers.CharField(allow_blank=True)


class LogReplaces(Shape):
    replaces = serializers.IntegerField(
        min_value=0, required=False, help_text="The revision last seen, 0 for none. Any other one gives a 409."
    )


class LogUpload(LogReplaces):
    reason = serializers.CharField(required=False, allow_blank=True, max_length=2000)


class HistoryQuery(Shape):
    after = serializers.IntegerField(
        min_value=0, max_value=999_999_999, default=0, help_text="Only the revisions with a higher number."
    )
    limit = serializers.IntegerField(min_value=1, max_value=999_999_999, required=False, help_text="By default all.")


class LogSetAside(LogReplaces):
    reason = serializers.CharField(max_length=2000)


class SetAsideLog(Shape):
    round = serializers.IntegerField(source="round_number")
    table = serializers.IntegerField(source="table_number")
    who = serializers.CharField()
    at = serializers.DateTimeField()
    reason = serializers.CharField()
    text = serializers.CharField(allow_blank=True)
    revisions = LogVersion(many=True)


class LogReport(Shape):
    state = serializers.CharField(help_text=", ".join(f"`{state}`" for state in Report.State.values))
    slip = serializers.DictField()


class LogOfTable(Shape):
    round = serializers.IntegerField(source="table.round.number")
    table = serializers.IntegerField(source="table.number")
    revision = serializers.IntegerField()
    status = serializers.ChoiceField(Verification.choices, source="table.verification")


class LogProgress(Shape):
    total = serializers.IntegerField()
    done = serializers.IntegerField(help_text="The logs that are not pending.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By status.")


class FeaturedTable(Shape):
    featured = serializers.BooleanField()


class PublicGame(Shape):
    round = serializers.IntegerField(source="round.number")
    table = serializers.IntegerField(source="number")
    featured = serializers.BooleanField()
    finished = serializers.BooleanField(source="has_result")


class LiveGame(Shape):
    names = serializers.DictField(source="seating.names", child=serializers.CharField())
    colours = serializers.DictField(source="seating.colours", child=serializers.CharField())
    moves = serializers.IntegerField()
    told = serializers.CharField(help_text="The last line, in words.")
    outlook = serializers.CharField(allow_blank=True)
    ended = serializers.CharField(help_text=ENDINGS)
    home = serializers.ListField(child=serializers.IntegerField(), allow_null=True, help_text="For each side.")
    scene = serializers.DictField(source="scene.as_json", help_text="`pawns` by square, `turn`, and the last move.")


class ReplayedGame(Shape):
    names = serializers.DictField(child=serializers.CharField())
    colours = serializers.DictField(child=serializers.CharField())
    moments = serializers.ListField(child=serializers.DictField(), help_text="The opening, then one for each line.")
    accuracy = serializers.CharField(required=False, help_text="Of their `chances`: trained, approximate or absent.")


def replayed_game(replay: Replay) -> dict[str, Any]:
    """The body that `ReplayedGame` describes."""
    seating = {"names": replay.seating.names, "colours": replay.seating.colours}
    return seating | {"moments": [moment.as_json() for moment in replay.moments], "accuracy": replay.accuracy}
