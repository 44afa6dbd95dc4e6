"""Calls, cases, rulings and penalties as JSON."""

from typing import Any

from rest_framework import serializers

from games import engine
from games.language import language
from referee.domain.cases.decisions import decision
from referee.domain.cases.rulings import EFFECTS
from referee.domain.logs.watching import is_in_play
from referee.models import AttachedPosition, Call, Case, Ruling
from tournaments import limits
from tournaments.api.photos import PhotoSerializer
from tournaments.models import Report


def text(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.TEXT_LENGTH, **options)


def whole(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=999_999_999, **options)


def entry_number() -> serializers.IntegerField:
    return serializers.IntegerField(source="entry.number", allow_null=True)


class AtTable(serializers.Serializer[Any]):
    round = serializers.IntegerField(source="table.round.number")
    table = serializers.IntegerField(source="table.number")


class RefereeCall(AtTable, serializers.ModelSerializer[Call]):
    class Meta:
        model = Call
        fields = ["id", "round", "table", "who", "note", "at", "answered_by", "closed_at"]


class NewCall(serializers.Serializer[Any]):
    note = text(required=False, allow_blank=True)


class GivenRuling(serializers.ModelSerializer[Ruling]):
    kind = serializers.CharField(help_text=", ".join(Ruling.Kind.values))
    effect = serializers.CharField(help_text="Of a discussion penalty: own, partner or none.")
    decision = serializers.SerializerMethodField()
    entry = entry_number()
    player = serializers.CharField(source="player.name", allow_null=True)
    points = serializers.FloatField(source="adjustment.points", allow_null=True, help_text="Negative for a deduction.")
    result = serializers.DictField(source="result.slip", allow_null=True)

    class Meta:
        model = Ruling
        fields = [
            *("number", "kind", "decision", "reason", "who", "at", "superseded_by", "entry", "player", "points"),
            *("result", "move", "old_line", "new_line", "effect", "square", "position"),
        ]

    def get_decision(self, ruling: Ruling) -> str:
        return decision(ruling)


class RefereeCase(AtTable, serializers.ModelSerializer[Case]):
    kind = serializers.CharField(help_text=", ".join(Case.Kind.values))
    entry = entry_number()
    open = serializers.BooleanField(source="is_open")
    rulings = GivenRuling(many=True)

    class Meta:
        model = Case
        fields = [
            *("id", "number", "round", "table", "kind", "description", "move", "move_text"),
            *("entry", "who", "at", "open", "rulings"),
        ]


class TeamCase(RefereeCase):
    """A case as its teams read it. While their game is on, it quotes no move."""

    def to_representation(self, instance: Case) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if is_in_play(instance.table):
            shown["move_text"] = ""
            for ruling, fields in zip(instance.rulings.all(), shown["rulings"], strict=True):
                if ruling.kind == Ruling.Kind.CORRECT_LOG:
                    fields.update(old_line="", new_line="", decision=decision(ruling, show_cards=False))
        return shown


class NewDispute(serializers.Serializer[Any]):
    description = text()
    move = whole(required=False, allow_null=True, help_text="Counted from 1, without the log's tags and comments.")


class QueueItem(AtTable):
    kind = serializers.CharField(help_text="call, case, reports or log")
    call = RefereeCall(allow_null=True)
    case = serializers.IntegerField(source="case.pk", allow_null=True, help_text="Its id.")
    log_status = serializers.CharField(help_text="For a log: faults, mismatch or needs-review.")
    room = serializers.SerializerMethodField()

    def get_room(self, item: Any) -> str:
        return str(self.context["event"].room_of(item.table.number))


class TableSeen(serializers.Serializer[Any]):
    """Send it back as you got it. If the table has changed since, the answer is 409 with the code `stale`."""

    result_version = whole()
    reports = whole()
    log_revision = whole()
    rulings = whole()


class CasePosition(serializers.ModelSerializer[AttachedPosition]):
    class Meta:
        model = AttachedPosition
        fields = ["position", "question", "answer", "who", "at"]
        read_only_fields = ["who", "at"]


class CaseReport(serializers.ModelSerializer[Report]):
    state = serializers.CharField()
    entry = entry_number()
    slip = serializers.DictField()

    class Meta:
        model = Report
        fields = ["slip", "state", "version", "entry", "who", "reason", "at"]


class Estimate(serializers.Serializer[Any]):
    """One side's chance to win, from 0 to 1. It is an estimate, and decides nothing."""

    team = serializers.CharField(help_text="The side's name.")
    without = serializers.FloatField()
    actual = serializers.FloatField()
    against = serializers.CharField(help_text="legal-move, playable-card, right-penalty, old-line or before.")
    instead = serializers.CharField(allow_null=True, help_text="The line that it is compared with.")
    text = serializers.CharField()


class MoveEstimate(serializers.Serializer[Any]):
    move = serializers.IntegerField()
    estimate = Estimate()


class RulingEstimate(serializers.Serializer[Any]):
    ruling = serializers.IntegerField(help_text="Its number.")
    estimate = Estimate()


class SideChances(serializers.Serializer[Any]):
    teams = serializers.ListField(child=serializers.CharField())
    chances = serializers.ListField(child=serializers.FloatField())
    move = serializers.IntegerField(allow_null=True)


class CaseEstimates(serializers.Serializer[Any]):
    accuracy = serializers.CharField(help_text="trained, approximate or absent.")
    moves = MoveEstimate(many=True, help_text="For the log's findings, penalties and corrections of the board.")
    rulings = RulingEstimate(many=True, help_text="For the case's penalties and corrections of the log.")
    positions = serializers.ListField(child=SideChances(allow_null=True), help_text="For each attached position.")
    broken_off = SideChances(allow_null=True, help_text="At the last known position of a game that nobody has won.")


class CaseFinding(serializers.Serializer[Any]):
    move = serializers.IntegerField(allow_null=True)
    line = serializers.CharField(required=False, help_text="The move as it is written.")
    code = serializers.CharField(source="finding.code", allow_null=True)
    message = serializers.SerializerMethodField()

    def get_message(self, found: dict[str, engine.Finding | None]) -> str:
        return found["finding"].message(language()) if found["finding"] else ""


class PlayerConduct(serializers.Serializer[Any]):
    seat = serializers.CharField()
    entry = serializers.IntegerField(source="person.entry.number")
    player = serializers.IntegerField(source="person.place", help_text="1 or 2, within the entry.")
    name = serializers.CharField(source="person.player.name")
    penalties = serializers.IntegerField(help_text="In this event.")
    warnings = serializers.IntegerField()
    notes = serializers.IntegerField(source="note_count", help_text="On conduct.")


class TakingBack(serializers.Serializer[Any]):
    ruling = serializers.IntegerField(help_text="Its number.")
    restores = serializers.CharField(help_text="What taking it back would do now, in words.")


class CaseFile(serializers.Serializer[Any]):
    case = RefereeCase()
    seen = TableSeen()
    reports = CaseReport(many=True)
    log_status = serializers.CharField(allow_null=True)
    log_result = serializers.DictField(allow_null=True, help_text="Once the log's game has ended.")
    findings = CaseFinding(many=True)
    positions = CasePosition(many=True)
    photos = PhotoSerializer(many=True)
    players = PlayerConduct(many=True)
    taking_back = TakingBack(many=True, help_text="For each ruling that can be taken back.")
    estimates = CaseEstimates(required=False)


class NewRuling(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text=", ".join(EFFECTS))
    reason = text()
    seen = TableSeen()
    supersedes = whole(required=False, allow_null=True, help_text="A ruling in this case; take-back needs it.")
    entry = whole(required=False, help_text="For forfeit, deduct, warn and disqualify.")
    player = whole(required=False, help_text="For warn: 1 or 2, within the entry.")
    points = serializers.DecimalField(8, 2, required=False, help_text="For deduct: how many, as a positive number.")
    result = serializers.DictField(required=False, help_text="For set-result: as for a table's result.")
    move = whole(required=False, help_text="For correct-log. One more than the last move adds to the end.")
    lines = text(required=False, allow_blank=True, help_text="For correct-log: what takes that move's place.")


class PenaltyQuestion(serializers.Serializer[Any]):
    seat = serializers.CharField(max_length=1, help_text="Who started the discussion.")
    after = whole(required=False, allow_null=True, help_text="The move after which it happened. By default: now.")
    position = text(required=False, allow_blank=True, help_text="Where no log shows the board.")


class PenaltyPreview(serializers.Serializer[Any]):
    seen = TableSeen()
    can_be_upheld = serializers.BooleanField()
    game_over = serializers.BooleanField()
    effect = serializers.CharField(allow_null=True, help_text="own, partner or none; null without a position.")
    square = serializers.CharField(allow_null=True)
    message = serializers.CharField(allow_null=True)
    already_given = GivenRuling(allow_null=True, help_text="A penalty that may be for this same discussion.")
    impossible = CaseFinding(many=True, help_text="The first later moves that it would make impossible.")
    players = PlayerConduct(many=True)
    accuracy = serializers.CharField(required=False, help_text="Of the estimate: trained, approximate or absent.")
    estimate = Estimate(required=False, allow_null=True)


class NewPenalty(PenaltyQuestion):
    seen = TableSeen()
    reason = text(required=False, allow_blank=True)
    effect = serializers.CharField(required=False, help_text="Without a position: own, partner or none.")
    case = whole(required=False, help_text="The id of a case at this table. By default it makes one.")
